"""What the runner asks of a task."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

import torch
from torch import nn

from graphbench.config.job import Job
from graphbench.config.settings import FeatureSettings, SplitSettings, TrainSettings
from graphbench.interfaces import Objective

Build = Callable[..., Any]  # makes the user's model from the sizes that follow from the data
HeldOut = Literal["val", "test"]


@dataclass(frozen=True)
class Setup:
    """The settings that a task may see, for one fold of a run."""

    split: SplitSettings
    features: FeatureSettings
    train: TrainSettings
    fold: int
    folds: int
    device: torch.device
    sparse: bool  # whether the model takes sparse features

    @classmethod
    def of(cls, job: Job, fold: int, device: torch.device) -> "Setup":
        return cls(job.split, job.features, job.train, fold, job.run.folds, device, job.model.meta.get("sparse", False))


class Task(ABC):
    """One fold of a data set, split and featurised. It is built as `Task(data, setup, **options)`."""

    split: dict[str, Any]  # for the record: kind, sizes and a hash
    schema: dict[str, Any]  # what a prediction needs beside the weights, as JSON
    baselines: dict[str, dict[str, float]]  # trivial predictors' test scores

    @abstractmethod
    def model(self, build: Build) -> nn.Module:
        """The user's model with whatever the task adds to it. These are the weights that a run stores."""

    @abstractmethod
    def objective(self, model: Any) -> Objective:
        """What training sees. It must hold nothing of the test part."""

    @abstractmethod
    def score(self, model: Any, part: HeldOut) -> dict[str, float]:
        """Every metric on one part. It is called in eval mode and without gradients."""
