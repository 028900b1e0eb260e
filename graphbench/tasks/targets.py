"""The kinds of label. Each has its loss, metrics, trivial baseline and form of prediction, whatever is labelled."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from graphbench.data.dataset import Labels
from graphbench.errors import ConfigError, DataError, suggestion
from graphbench.tasks import metrics

Metric = Callable[[Tensor, Tensor], Tensor]

_IMBALANCED_BELOW = 0.35  # of two classes, the smaller's share under which accuracy says too little to select on


class Target(ABC):
    """Fitted to the training labels `seen` alone. Its methods take a model's outputs [M, C] and encoded labels."""

    kind: str
    metrics: dict[str, Metric]
    default_monitor: str
    baseline_name = "majority"
    baseline: Tensor  # [C] the outputs of a model that knows only the training labels

    def __init__(self, names: list[str], seen: np.ndarray, balanced: bool, device: torch.device) -> None:
        self.names, self.balanced, self.device = names, balanced, device

    @abstractmethod
    def loss(self, out: Tensor, truth: Tensor) -> Tensor: ...

    @staticmethod
    @abstractmethod
    def decode(schema: dict[str, Any], out: Tensor) -> Tensor:
        """Outputs as probabilities or as values in the labels' units, which can be averaged over models."""

    @staticmethod
    @abstractmethod
    def columns(names: list[str], decoded: np.ndarray) -> dict[str, Any]: ...

    def encode(self, values: np.ndarray) -> Tensor:
        return torch.from_numpy(values).to(self.device, torch.long if self.kind == "classes" else torch.float32)

    def schema(self) -> dict[str, Any]:
        return {"kind": self.kind, "names": self.names}

    def monitor(self, wanted: str | None, truth: Tensor) -> str:
        """The score that selects the epoch, given the validation labels."""
        return choose_monitor(wanted, self.baseline_scores(truth), self.default_monitor)

    def validate(self, out: Tensor, truth: Tensor, monitor: str) -> dict[str, Tensor]:
        name = monitor if monitor in self.metrics else self.default_monitor
        name = name if name in self.metrics else next(iter(self.metrics))
        return {"loss": self.loss(out, truth), name: self.metrics[name](out, truth)}

    def scores(self, out: Tensor, truth: Tensor) -> dict[str, float]:
        """Every metric that is defined for these labels."""
        values = {name: float(metric(metrics.finite(out), truth)) for name, metric in self.metrics.items()}
        return {name: value for name, value in values.items() if np.isfinite(value)}

    def baseline_scores(self, truth: Tensor) -> dict[str, float]:
        return self.scores(self.baseline.expand(len(truth), -1), truth)


class Classes(Target):
    """One class for each example. With two classes, the second is the positive one."""

    kind = "classes"

    def __init__(self, names: list[str], seen: np.ndarray, balanced: bool, device: torch.device) -> None:
        super().__init__(names, seen, balanced, device)
        counts = torch.bincount(self.encode(seen), minlength=len(names)).float()
        if int((counts > 0).sum()) < 2:
            raise DataError(
                f"Every training example has the class {names[int(seen[0])]!r}. Classification needs at least two: "
                "label more examples, or enlarge the training part."
            )
        self.weight = len(seen) / (len(names) * counts.clamp(min=1)) if balanced else None
        self.baseline = counts
        self.metrics = {
            "accuracy": lambda out, truth: (out.argmax(1) == truth).double().mean(),
            "macro_f1": lambda out, truth: metrics.macro_f1(self._flags(out.argmax(1)), self._flags(truth).float()),
        }
        self.default_monitor = "macro_f1" if balanced else "accuracy"
        if len(names) == 2:
            self.metrics["roc_auc"] = _binary(metrics.roc_auc)
            self.metrics["average_precision"] = _binary(metrics.average_precision)
            if counts.min() < _IMBALANCED_BELOW * len(seen):
                self.default_monitor = "roc_auc"

    def loss(self, out: Tensor, truth: Tensor) -> Tensor:
        if out.shape[1] == 2 and self.weight is None:  # the same, but torch's softmax is slow on narrow rows
            first, second = out.unbind(1)
            return functional.binary_cross_entropy_with_logits(second - first, truth.to(out.dtype))
        return functional.cross_entropy(out, truth, self.weight)

    @staticmethod
    def decode(schema: dict[str, Any], out: Tensor) -> Tensor:
        return out.softmax(1)

    @staticmethod
    def columns(names: list[str], decoded: np.ndarray) -> dict[str, Any]:
        return {"prediction": np.array(names, object)[decoded.argmax(1)]} | _named("probability", names, decoded)

    def _flags(self, classes: Tensor) -> Tensor:
        return classes[:, None] == torch.arange(len(self.names), device=classes.device)


class Flags(Target):
    """Any number of labels for each example, some perhaps unknown. `accuracy` asks for all known ones to be right."""

    kind = "flags"
    default_monitor = "roc_auc"

    def __init__(self, names: list[str], seen: np.ndarray, balanced: bool, device: torch.device) -> None:
        super().__init__(names, seen, balanced, device)
        positives, negatives = ((self.encode(seen) == flag).sum(0) for flag in (1, 0))
        if not (positives * negatives).any():
            raise DataError("No label is both present and absent among the training examples. Label more examples.")
        self.weight = negatives.clamp(min=1) / positives.clamp(min=1) if balanced else None
        self.baseline = (positives - negatives).float()
        self.metrics = {
            "micro_f1": lambda out, truth: metrics.micro_f1(out > 0, truth),
            "macro_f1": lambda out, truth: metrics.macro_f1(out > 0, truth),
            "roc_auc": metrics.roc_auc,
            "average_precision": metrics.average_precision,
            "accuracy": lambda out, truth: (((out > 0) == truth) | truth.isnan()).all(1).double().mean(),
        }

    def loss(self, out: Tensor, truth: Tensor) -> Tensor:
        each = functional.binary_cross_entropy_with_logits(
            out, truth.nan_to_num(), pos_weight=self.weight, reduction="none"
        )
        return len(self.names) * _mean_of_known(each, truth)  # for each example, or weight decay would swamp it

    @staticmethod
    def decode(schema: dict[str, Any], out: Tensor) -> Tensor:
        return out.sigmoid()

    @staticmethod
    def columns(names: list[str], decoded: np.ndarray) -> dict[str, Any]:
        return _named("prediction", names, (decoded > 0.5).astype(np.int8)) | _named("probability", names, decoded)


class Values(Target):
    """Numbers, some perhaps unknown. Models learn them standardised; errors are in the labels' own units."""

    kind = "values"
    baseline_name = "mean"

    def __init__(self, names: list[str], seen: np.ndarray, balanced: bool, device: torch.device) -> None:
        super().__init__(names, seen, balanced, device)
        if balanced:
            raise ConfigError("train.class_weight has no effect on a regression. Leave it out.")
        for name, column in zip(names, seen.T, strict=True):
            if np.isnan(column).all() or np.nanmin(column) == np.nanmax(column):
                raise DataError(f"The target {name!r} has fewer than two values in the training part. Label more.")
        self.centre, self.spread = np.nanmean(seen, 0, np.float64), np.nanstd(seen, 0, np.float64)
        self.baseline, unit = torch.zeros(len(names), device=device), torch.from_numpy(self.spread).to(device)
        self.default_monitor = "rmse" if len(names) == 1 else "loss"  # the targets' units may differ
        self.metrics = {
            "rmse": lambda out, truth: ((out - truth).square().nanmean(0).sqrt() * unit).nanmean(),
            "mae": lambda out, truth: ((out - truth).abs().nanmean(0) * unit).nanmean(),
            "r2": metrics.r2,
        }

    def encode(self, values: np.ndarray) -> Tensor:
        return super().encode((values - self.centre) / self.spread)

    def schema(self) -> dict[str, Any]:
        return super().schema() | {"centre": self.centre.tolist(), "spread": self.spread.tolist()}

    def loss(self, out: Tensor, truth: Tensor) -> Tensor:
        return _mean_of_known((out - truth.nan_to_num()).square(), truth)

    @staticmethod
    def decode(schema: dict[str, Any], out: Tensor) -> Tensor:
        centre, spread = torch.tensor([schema["centre"], schema["spread"]], dtype=torch.float64)
        return out * spread + centre

    @staticmethod
    def columns(names: list[str], decoded: np.ndarray) -> dict[str, Any]:
        return {"prediction": decoded[:, 0]} if len(names) == 1 else _named("prediction", names, decoded)


_KINDS: dict[str, type[Target]] = {"classes": Classes, "flags": Flags, "values": Values}


def fit_target(labels: Labels, rows: np.ndarray, balanced: bool, device: torch.device) -> Target:
    return _KINDS[labels.kind](labels.names, labels.values[rows], balanced, device)


def averaged(outputs: Iterable[tuple[dict[str, Any], Tensor]]) -> dict[str, Any]:
    """The prediction columns for several models, from each one's target schema and outputs."""
    total, count = torch.zeros(()), 0
    for schema, out in outputs:
        total, count = total + _KINDS[schema["kind"]].decode(schema, metrics.finite(out)), count + 1
    return _KINDS[schema["kind"]].columns(schema["names"], (total / count).numpy())


def choose_monitor(wanted: str | None, scores: Iterable[str], default: str) -> str:
    choices = ["loss", "last", *scores]
    if wanted is None:
        return default if default in choices else "loss"
    if wanted not in choices:
        raise ConfigError(f"train.monitor={wanted} is not a validation score here. {suggestion(wanted, choices)}")
    return wanted


def _binary(metric: Metric) -> Metric:
    return lambda out, truth: metric(out[:, 1:] - out[:, :1], truth[:, None])


def _mean_of_known(each: Tensor, truth: Tensor) -> Tensor:
    known = ~truth.isnan()
    return (each * known).sum() / known.sum().clamp(min=1)


def _named(prefix: str, names: list[str], table: np.ndarray) -> dict[str, Any]:
    return {f"{prefix}_{name}": column for name, column in zip(names, np.ascontiguousarray(table.T), strict=True)}
