"""The kinds of label. Each has its loss, metrics and trivial baseline, whatever is labelled."""

from abc import ABC, abstractmethod
from collections.abc import Callable

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from graphbench.config.settings import TrainSettings
from graphbench.data.dataset import Labels
from graphbench.errors import ConfigError, DataError, RunError, suggestion
from graphbench.tasks import metrics

Metric = Callable[[Tensor, Tensor], Tensor]


class Target(ABC):
    """Fitted to the training labels alone. Its methods take a model's outputs [M, C] and the true values."""

    outputs: int
    metrics: dict[str, Metric]
    default_monitor: str
    baseline_name: str
    baseline: Tensor  # [C] the outputs of a model that knows only the training labels

    @abstractmethod
    def loss(self, out: Tensor, truth: Tensor) -> Tensor: ...

    def monitor(self, wanted: str | None, truth: Tensor) -> str:
        """The score that selects the epoch, given the validation labels."""
        choices = ["loss", "last", *self.baseline_scores(truth)]
        if wanted is None:
            return self.default_monitor if self.default_monitor in choices else "loss"
        if wanted not in choices:
            raise ConfigError(f"train.monitor={wanted} is not a score of these labels. {suggestion(wanted, choices)}")
        return wanted

    def validate(self, out: Tensor, truth: Tensor, monitor: str) -> dict[str, Tensor]:
        name = monitor if monitor in self.metrics else self.default_monitor
        return {"loss": self.loss(out, truth), name: self.metrics[name](out, truth)}

    def scores(self, out: Tensor, truth: Tensor) -> dict[str, float]:
        """Every metric that is defined for these labels."""
        if not out.isfinite().all():
            raise RunError("The model's outputs are not finite. Lower train.lr, or use features.scale=auto.")
        values = {name: float(metric(out, truth)) for name, metric in self.metrics.items()}
        return {name: value for name, value in values.items() if not np.isnan(value)}

    def baseline_scores(self, truth: Tensor) -> dict[str, float]:
        return self.scores(self.baseline.expand(len(truth), -1), truth)


class Classes(Target):
    """One class for each example. With two classes, the second is the positive one."""

    baseline_name = "majority"

    def __init__(self, names: list[str], seen: Tensor, train: TrainSettings) -> None:
        self.outputs = len(names)
        counts = torch.bincount(seen, minlength=self.outputs).float()
        if int((counts > 0).sum()) < 2:
            raise DataError(
                f"Every training example has the class {names[int(seen[0])]!r}. Classification needs at least two: "
                "label more examples, or enlarge the training part."
            )
        self.weight = len(seen) / (self.outputs * counts.clamp(min=1)) if train.class_weight else None
        self.baseline = counts
        self.metrics = {
            "accuracy": lambda out, truth: (out.argmax(1) == truth).double().mean(),
            "macro_f1": lambda out, truth: metrics.macro_f1(self._flags(out.argmax(1)), self._flags(truth).float()),
        }
        self.default_monitor = "macro_f1" if train.class_weight else "accuracy"
        if self.outputs == 2:
            self.default_monitor = "roc_auc"
            self.metrics["roc_auc"] = _binary(metrics.roc_auc)
            self.metrics["average_precision"] = _binary(metrics.average_precision)

    def loss(self, out: Tensor, truth: Tensor) -> Tensor:
        return functional.cross_entropy(out, truth, self.weight)

    def _flags(self, classes: Tensor) -> Tensor:
        return classes[:, None] == torch.arange(self.outputs, device=classes.device)


class Flags(Target):
    """Any number of labels for each example, some perhaps unknown. `accuracy` is the share with all known ones right."""

    baseline_name = "majority"
    default_monitor = "roc_auc"

    def __init__(self, names: list[str], seen: Tensor, train: TrainSettings) -> None:
        self.outputs = len(names)
        positives, negatives = (seen == 1).sum(0), (seen == 0).sum(0)
        if not (positives * negatives).any():
            raise DataError("No label is both present and absent among the training examples. Label more examples.")
        self.weight = negatives.clamp(min=1) / positives.clamp(min=1) if train.class_weight else None
        self.baseline = (positives - negatives).float()
        self.metrics = {
            "micro_f1": lambda out, truth: metrics.micro_f1(out > 0, truth),
            "macro_f1": lambda out, truth: metrics.macro_f1(out > 0, truth),
            "roc_auc": metrics.roc_auc,
            "average_precision": metrics.average_precision,
            "accuracy": lambda out, truth: (((out > 0) == truth) | truth.isnan()).all(1).double().mean(),
        }

    def loss(self, out: Tensor, truth: Tensor) -> Tensor:
        known = ~truth.isnan()
        each = functional.binary_cross_entropy_with_logits(
            out, truth.nan_to_num(), pos_weight=self.weight, reduction="none"
        )
        return (each * known).sum() / known.sum().clamp(min=1)


def fit_target(labels: Labels, seen: Tensor, train: TrainSettings) -> Target:
    return (Classes if labels.kind == "classes" else Flags)(labels.names, seen, train)


def _binary(metric: Metric) -> Metric:
    return lambda out, truth: metric(out[:, 1:] - out[:, :1], truth[:, None].float())
