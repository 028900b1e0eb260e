"""Metrics as tensor functions with no data-dependent shapes, so that one call scores every stacked seed.

`scores` and `flags` are [M, C]; a flag is 1, 0, or NaN where unknown. Columns where a metric is undefined are left
out of its mean, which is NaN if that leaves none.
"""

import torch
from torch import Tensor

from graphbench import ops
from graphbench.errors import RunError

HITS = (1, 10, 50, 100)


def finite(out: Tensor) -> Tensor:
    if not out.isfinite().all():
        raise RunError("The model's outputs are not finite. Lower train.lr, or use features.scale=auto.")
    return out


def micro_f1(guesses: Tensor, flags: Tensor) -> Tensor:
    hits, total = _overlap(guesses, flags)
    return 2 * hits.sum() / total.sum().clamp(min=1)


def macro_f1(guesses: Tensor, flags: Tensor) -> Tensor:
    """The mean over the classes that occur or are guessed."""
    hits, total = _overlap(guesses, flags)
    return (2 * hits / total).nanmean()


def roc_auc(scores: Tensor, flags: Tensor) -> Tensor:
    """The chance that a positive outscores a negative, with half a point for a tie."""
    positives, negatives = ((flags == flag).sum(0) for flag in (1, 0))
    wanted, others = _ordered(scores, flags == 1, -torch.inf), _ordered(scores, flags == 0, torch.inf)
    beaten = ops.count_below(others, wanted) + ops.count_below(others, wanted, or_equal=True)
    return (beaten.sum(1).double() / (2 * positives * negatives)).nanmean()


def average_precision(scores: Tensor, flags: Tensor) -> Tensor:
    """The mean, over the positives, of the precision among all that score at least as high."""
    wanted, known = _ordered(scores, flags == 1, -torch.inf), _ordered(scores, ~flags.isnan(), -torch.inf)
    hits, ranked = (len(flags) - ops.count_below(among, wanted) for among in (wanted, known))
    return ((hits.double() / ranked * (wanted > -torch.inf)).sum(1) / (flags == 1).sum(0)).nanmean()


def r2(out: Tensor, truth: Tensor) -> Tensor:
    variance = (truth.double() - truth.double().nanmean(0)).square().nanmean(0)
    return (1 - (out - truth).square().nanmean(0) / variance.where(variance > 1e-12, torch.nan)).nanmean()


def link_metrics(positive: Tensor, negative: Tensor, only: str | None = None) -> dict[str, Tensor]:
    """Each link is ranked among all the non-links. A tie gives the mean rank for MRR, and for hits the chance of a
    hit under a random order. Hits at k is left out unless there are at least k non-links."""
    scores = torch.cat([positive, negative])[:, None]
    flags = torch.cat([torch.ones_like(positive), torch.zeros_like(negative)])[:, None]
    values = {
        metric.__name__: metric(scores, flags)
        for metric in (roc_auc, average_precision)
        if only in (None, metric.__name__)
    }
    if only not in values:
        others, wanted = ops.sort_rows(negative[None]), ops.sort_rows(positive[None])
        below, at_most = (ops.count_below(others, wanted, or_equal).double() for or_equal in (False, True))
        above, tied = len(negative) - at_most, at_most - below
        values["mrr"] = (1 / (1 + above + tied / 2)).mean()
        values |= {f"hits_at_{k}": ((k - above) / (tied + 1)).clamp(0, 1).mean() for k in HITS if k <= len(negative)}
    return values


def _overlap(guesses: Tensor, flags: Tensor) -> tuple[Tensor, Tensor]:
    """For each column, the true positives, and the positives plus the guesses."""
    positive, guessed = flags == 1, guesses & ~flags.isnan()
    return (positive & guessed).sum(0).double(), (positive.sum(0) + guessed.sum(0)).double()


def _ordered(scores: Tensor, kept: Tensor, filler: float) -> Tensor:
    """[C, M] each column's kept scores in order, with `filler` for the others."""
    return ops.sort_rows(scores.where(kept, filler).T)
