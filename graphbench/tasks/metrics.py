"""Metrics, written so that one call scores every stacked seed.

`scores` and `flags` are [M, C]; a flag is 1, 0, or NaN where unknown. Columns where a metric is undefined are left
out of its mean, which is NaN if that leaves none.
"""

from collections.abc import Callable
from functools import partial

import numpy as np
import torch
from torch import Tensor

from graphbench import ops
from graphbench.errors import RunError

HITS = (1, 10, 50, 100)

_Ranking = Callable[[np.ndarray, np.ndarray], float]  # of sorted positives and negatives; numpy sorts faster than torch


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
    return ops.on_host(partial(_by_column, _roc_auc), scores, flags)


def average_precision(scores: Tensor, flags: Tensor) -> Tensor:
    return ops.on_host(partial(_by_column, _average_precision), scores, flags)


def r2(out: Tensor, truth: Tensor) -> Tensor:
    variance = (truth.double() - truth.double().nanmean(0)).square().nanmean(0)
    return (1 - (out - truth).square().nanmean(0) / variance.where(variance > 1e-12, torch.nan)).nanmean()


def link_metrics(positive: Tensor, negative: Tensor, only: str | None = None) -> dict[str, Tensor]:
    """Each link is ranked among all the non-links. Hits at k is left out unless there are at least k of those."""
    functions: dict[str, _Ranking] = {"roc_auc": _roc_auc, "average_precision": _average_precision, "mrr": _mrr}
    functions |= {f"hits_at_{k}": partial(_hits, k) for k in HITS if k <= len(negative)}
    names = [only] if only else list(functions)

    def compute(links: np.ndarray, others: np.ndarray) -> list[float]:
        links, others = np.sort(links), np.sort(others)
        return [functions[name](links, others) for name in names]

    return dict(zip(names, ops.on_host(compute, positive, negative), strict=True))


def _by_column(metric: _Ranking, scores: np.ndarray, flags: np.ndarray) -> float:
    sides = (
        (np.sort(column[truth == 1]), np.sort(column[truth == 0]))
        for column, truth in zip(scores.T, flags.T, strict=True)
    )
    values = [metric(positive, negative) for positive, negative in sides if len(positive) and len(negative)]
    return sum(values) / len(values) if values else np.nan


def _standing(positive: np.ndarray, negative: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each positive, how many negatives score higher, and how many the same."""
    at_most = negative.searchsorted(positive, "right")
    return len(negative) - at_most, at_most - negative.searchsorted(positive)


def _roc_auc(positive: np.ndarray, negative: np.ndarray) -> float:
    """The chance that a positive outscores a negative, with half a point for a tie."""
    above, tied = _standing(positive, negative)
    return 1 - (above.sum() + tied.sum() / 2) / (len(positive) * len(negative))


def _average_precision(positive: np.ndarray, negative: np.ndarray) -> float:
    """The mean, over the positives, of the precision among all that score at least as high."""
    hits, misses = (len(side) - side.searchsorted(positive) for side in (positive, negative))
    return float(np.mean(hits / (hits + misses)))


def _mrr(positive: np.ndarray, negative: np.ndarray) -> float:
    """A tie gives the mean rank."""
    above, tied = _standing(positive, negative)
    return np.mean(1 / (1 + above + tied / 2))


def _hits(k: int, positive: np.ndarray, negative: np.ndarray) -> float:
    """A tie gives the chance of a hit under a random order."""
    above, tied = _standing(positive, negative)
    return np.mean(((k - above) / (tied + 1)).clip(0, 1))


def _overlap(guesses: Tensor, flags: Tensor) -> tuple[Tensor, Tensor]:
    """For each column, the true positives, and the positives plus the guesses."""
    positive, guessed = flags == 1, guesses & ~flags.isnan()
    return (positive & guessed).sum(0).double(), (positive.sum(0) + guessed.sum(0)).double()
