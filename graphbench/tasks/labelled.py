"""What the tasks that predict the labels of nodes, edges or graphs have in common."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, ClassVar

import numpy as np
import torch
from torch import Tensor

from graphbench.data.dataset import Dataset, Labels, Level
from graphbench.errors import DataError
from graphbench.tasks.base import Columns, HeldOut, Setup, Task
from graphbench.tasks.pictures import Picture, Sample, confusion
from graphbench.tasks.splits import PARTS, Examples, make_split
from graphbench.tasks.targets import averaged, fit_target


class LabelledTask(Task):
    level: ClassVar[Level]
    regression: ClassVar[bool] = False
    shares: ClassVar[Sequence[float]] = (0.6, 0.2, 0.2)

    def __init__(self, data: Dataset, setup: Setup, units: np.ndarray | None = None) -> None:
        labels = self._labels(data)
        scaffolds = data.reading.get("groups") == "scaffold"
        split = make_split(Examples(labels, data.rows(self.level), self.shares, units, scaffolds), setup)
        self.rows = {part: split.rows(part) for part in PARTS}
        self.target = fit_target(labels, self.rows["train"], bool(setup.train.class_weight), setup.device)
        self.truth = {part: self.target.encode(labels.values[rows]) for part, rows in self.rows.items()}
        self.monitor = self.target.monitor(setup.train.monitor, self.truth["val"])
        self.split = split.summary()
        self.schema = {"labels": self.target.schema(), "outputs": len(labels.names)}
        self.baselines = {self.target.baseline_name: self.target.baseline_scores(self.truth["test"])}
        self.sample = Sample.of(data, "graph" if self.level == "graph" else "node")

    @abstractmethod
    def outputs(self, model: Any, part: HeldOut) -> Tensor:
        """[M, C] for one part's examples."""

    def score(self, model: Any, part: HeldOut) -> dict[str, float]:
        return self.target.scores(self.outputs(model, part), self.truth[part])

    def pictures(self, model: Any) -> list[Picture]:
        if self.target.kind != "classes":
            return []
        return confusion(self.target.names, self.outputs(model, "test"), self.truth["test"])

    @classmethod
    def predictions(cls, data: Dataset | None, outputs: Iterable[tuple[dict, Tensor]]) -> Columns:
        """The mean prediction and, if `data` has labels, which rows had one."""
        columns = averaged((schema["labels"], out) for schema, out in outputs)
        if data is not None and data.labels is not None and data.labels.level == cls.level:
            columns["labelled"] = data.labels.known
        return columns

    def _labels(self, data: Dataset) -> Labels:
        """The labels as this task needs them: whole numbers serve as classes or as values."""
        labels, wanted = data.labels, f"{self.level}_{'regression' if self.regression else 'classification'}"
        if labels is None or labels.level != self.level:
            has = "none: name a column with dataset.label" if labels is None else f"{labels.level} labels"
            raise DataError(
                f"{wanted} needs {self.level} labels, and the data has {has}. Or use task={natural_task(data)}."
            )
        if self.regression == (labels.kind == "values"):
            return labels
        try:
            if labels.kind == "classes":
                numbers = np.array([*map(float, labels.names), np.nan])
                return replace(labels, kind="values", values=numbers[labels.values, None], names=["label"])
        except ValueError:
            raise DataError(
                f"{wanted} needs numbers, and the labels are names. Use task={natural_task(data)}."
            ) from None
        if labels.kind == "flags":
            return replace(labels, kind="values")
        lowest = min(0, np.nanmin(labels.values))  # `numbered` would read a negative class as unknown
        classes = Labels.numbered(labels.values - lowest, labels.level)
        if classes.kind == "values" or lowest % 1:
            raise DataError(f"{wanted} needs classes, and the labels are measurements. Use task={natural_task(data)}.")
        shifted = [str(int(name) + int(lowest)) for name in classes.names]
        return replace(classes, names=shifted if classes.kind == "classes" else labels.names)


def natural_task(data: Dataset) -> str:
    """The task that the labels ask for."""
    if data.labels is None:
        return "link_prediction"
    return f"{data.labels.level}_{'regression' if data.labels.kind == 'values' else 'classification'}"


def shuffled_batches(count: int, size: int | None) -> Sequence[Tensor]:
    """The numbers below `count` in batches of at most `size`, evened out so that the last is not tiny."""
    return torch.randperm(count).tensor_split(-(-count // (size or count)))
