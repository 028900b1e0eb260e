"""Metrics as tensor functions with no data-dependent shapes, so that one call scores every stacked seed.

`scores` and `flags` are [M, C]; a flag is 1, 0, or NaN where unknown. Columns where a metric is undefined are left
out of its mean, which is NaN if that leaves none.
"""

import torch
from torch import Tensor


def micro_f1(guesses: Tensor, flags: Tensor) -> Tensor:
    hits, total = _overlap(guesses, flags)
    return 2 * hits.sum() / total.sum().clamp(min=1)


def macro_f1(guesses: Tensor, flags: Tensor) -> Tensor:
    """The mean over the classes that occur or are guessed."""
    hits, total = _overlap(guesses, flags)
    return (2 * hits / total).nanmean()


def roc_auc(scores: Tensor, flags: Tensor) -> Tensor:
    """The chance that a positive outscores a negative, with half a point for a tie."""
    scores, positive, negative = scores.T.contiguous(), flags.T == 1, flags.T == 0
    ordered = _ordered(scores, negative, torch.inf)
    beaten = torch.searchsorted(ordered, scores) + torch.searchsorted(ordered, scores, right=True)
    return ((beaten * positive).sum(1).double() / (2 * positive.sum(1) * negative.sum(1))).nanmean()


def average_precision(scores: Tensor, flags: Tensor) -> Tensor:
    """The mean, over the positives, of the precision among all that score at least as high."""
    scores, positive, known = scores.T.contiguous(), flags.T == 1, ~flags.T.isnan()
    hits, ranked = (
        len(flags) - torch.searchsorted(_ordered(scores, kept, -torch.inf), scores) for kept in (positive, known)
    )
    return ((hits.double() / ranked.clamp(min=1) * positive).sum(1) / positive.sum(1)).nanmean()


def _overlap(guesses: Tensor, flags: Tensor) -> tuple[Tensor, Tensor]:
    """For each column, the true positives, and the positives plus the guesses."""
    positive, guessed = flags == 1, guesses & ~flags.isnan()
    return (positive & guessed).sum(0).double(), (positive.sum(0) + guessed.sum(0)).double()


def _ordered(scores: Tensor, kept: Tensor, filler: float) -> Tensor:
    return scores.where(kept, filler).sort(dim=1).values
