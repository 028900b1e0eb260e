"""Scores over seeds and folds."""

import math
import statistics
from collections.abc import Sequence
from typing import Any

_ERRORS = {"loss", "rmse", "mae"}


def lower_is_better(metric: str) -> bool:
    return metric in _ERRORS


def mean(values: Sequence[float]) -> float:
    return math.fsum(values) / len(values)


def variance(values: Sequence[float]) -> float:
    """The sample variance, and 0 for one value. The standard library's exact one is too slow for thousands of runs."""
    centre = mean(values)
    return math.fsum((value - centre) ** 2 for value in values) / max(len(values) - 1, 1)


def summarise(trials: Sequence[dict[str, float]]) -> dict[str, dict[str, Any]]:
    """The mean and sample standard deviation (0 for one trial) of each metric that every trial has."""
    summary = {}
    for name in trials[0]:
        if all(name in trial for trial in trials):
            values = [trial[name] for trial in trials]
            spread = statistics.stdev(values) if len(values) > 1 else 0.0
            summary[name] = {"mean": statistics.fmean(values), "std": spread, "values": values}
    return summary
