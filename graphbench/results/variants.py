"""Runs that differ only in their seeds, pooled."""

import math
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import Any

from graphbench.results.scan import Run
from graphbench.results.significance import half_interval
from graphbench.results.statistics import mean, variance


class Variant:
    """One model with one config and one code, scored on one protocol by one metric."""

    def __init__(self, runs: list[Run], metric: str) -> None:
        self.runs, self.metric, self.model = runs, metric, runs[0].model
        # Where each (fold, seed) is found. Of a seed that ran twice, the later run counts.
        self.trials = {trial: (run, at) for run in runs for at, trial in enumerate(run.trials)}
        self.values = [run.test[metric][at] for run, at in self.trials.values()]
        self.mean, self.folds = mean(self.values), len(runs[0].splits)
        self.seeds = len(self.values) // self.folds

    def validation(self, metric: str) -> float | None:
        if not all(metric in run.val for run in self.runs):
            return None
        return mean([run.val[metric][at] for run, at in self.trials.values()])

    @property
    def std(self) -> float | None:
        return math.sqrt(variance(self.values)) if len(self.values) > 1 else None

    @property
    def seconds(self) -> float:
        """For one seed on one fold."""
        return mean([run.seconds for run, _ in self.trials.values()])

    @property
    def published(self) -> dict[str, Any] | None:
        figures = (run.published for run in self.runs if run.published)
        return next((figure for figure in figures if figure["metric"] == self.metric), None)

    @cached_property
    def fold_means(self) -> list[float]:
        folds: list[list[float]] = [[] for _ in range(self.folds)]
        for (fold, _), value in zip(self.trials, self.values, strict=True):
            folds[fold].append(value)
        return [mean(values) for values in folds]

    @property
    def test_to_train(self) -> float:
        """Validation examples count as training ones, since they select the weights."""
        splits = self.runs[0].splits
        seen = sum(split.get("train", 0) + split.get("val", 0) for split in splits)
        return sum(split.get("test", 0) for split in splits) / seen if seen else 1.0

    @property
    def interval(self) -> float | None:
        """Half the 95% interval: over folds if there are several, and else over seeds."""
        return half_interval(self.fold_means, self.test_to_train) if self.folds > 1 else half_interval(self.values)


def pooled(runs: Iterable[Run], metric: str) -> list[Variant]:
    """`runs` are of one protocol, the oldest first."""
    groups = defaultdict(list)
    for run in runs:
        groups[run.model, run.variant].append(run)
    return [Variant(group, metric) for group in groups.values()]
