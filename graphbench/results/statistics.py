"""Scores over seeds and folds."""

import statistics
from collections.abc import Sequence
from typing import Any

_ERRORS = {"loss", "rmse", "mae"}


def lower_is_better(metric: str) -> bool:
    return metric in _ERRORS


def summarise(trials: Sequence[dict[str, float]]) -> dict[str, dict[str, Any]]:
    """The mean and sample standard deviation (0 for one trial) of each metric that every trial has."""
    summary = {}
    for name in trials[0]:
        if all(name in trial for trial in trials):
            values = [trial[name] for trial in trials]
            spread = statistics.stdev(values) if len(values) > 1 else 0.0
            summary[name] = {"mean": statistics.fmean(values), "std": spread, "values": values}
    return summary
