"""What the runner asks of a task."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Literal

import numpy as np
import torch
from torch import nn

from graphbench.config.job import Job
from graphbench.config.settings import FeatureSettings, SplitSettings, TrainSettings
from graphbench.data.dataset import Dataset, Level
from graphbench.data.structure import Inputs
from graphbench.errors import ConfigError, DataError
from graphbench.graph import Graph
from graphbench.interfaces import Fitted, NodeEncoder, Objective
from graphbench.tasks.pictures import Picture, Sample

Build = Callable[..., Any]  # makes the user's model from the sizes that follow from the data
HeldOut = Literal["val", "test"]
Schema = dict[str, Any]
Columns = dict[str, Any]  # a table of predictions: numpy or Arrow arrays by name


@dataclass(frozen=True)
class Setup:
    """The settings that a task may see, for one fold of a run."""

    split: SplitSettings
    features: FeatureSettings
    train: TrainSettings
    fold: int
    folds: int
    device: torch.device
    model: dict[str, Any]  # the model's `meta`
    public: bool  # whether the data is a named, published set

    @classmethod
    def of(cls, job: Job, fold: int, device: torch.device) -> Setup:
        public = job.dataset.meta.get("task") != "auto"
        return cls(job.split, job.features, job.train, fold, job.run.folds, device, job.model.meta, public)

    @property
    def sparse(self) -> bool:
        return bool(self.model.get("sparse"))

    def inputs(self, data: Dataset, rows: np.ndarray, *, same_nodes: bool) -> Inputs:
        """Fit the features on the training nodes. `same_nodes`: every node to be predicted is there in training."""
        inputs = Inputs.fit(
            data, rows, self.features, identity=same_nodes and self.sparse and not self.model.get("ignores_features")
        )
        if inputs.structure and self.model.get("needs_features"):
            raise DataError("This model learns from node features alone, and the data has none. Choose another.")
        return inputs

    def refuse_batches(self) -> None:
        if self.train.batch_size is not None:
            raise ConfigError("train.batch_size has no effect: this task trains on the whole graph. Leave it out.")


@dataclass(frozen=True)
class Trained:
    """One fold's stored schema and models, in eval mode on the CPU."""

    schema: Schema
    models: Sequence[Any]
    sparse: bool

    def graph(self, data: Dataset) -> Graph:
        return Inputs.from_schema(self.schema).graph(data, self.sparse)


@dataclass(frozen=True)
class Request:
    pairs: np.ndarray | None = None  # [2, P] nodes
    nodes: np.ndarray | None = None  # whose new links to rank
    top: int | None = None


class Task(ABC):
    """One fold of a data set, split and featurised. Its options follow `setup` as keywords.

    The class methods need only the schema, so a stored run predicts without its training data or labels.
    """

    understands: ClassVar[tuple[str, ...]] = ()  # the fields of a `Request` that `predict` uses
    averages: ClassVar[bool] = True  # whether several models' predictions can be combined

    split: dict[str, Any]  # for the record: kind, sizes and a hash
    monitor: str  # the validation score that selects the epoch
    sample: Sample  # what the map of embeddings shows
    schema: Schema  # what a prediction needs beside the weights, as JSON
    baselines: dict[str, dict[str, float]]  # trivial predictors' test scores

    @abstractmethod
    def __init__(self, data: Dataset, setup: Setup) -> None: ...

    @classmethod
    @abstractmethod
    def network(cls, build: Build, schema: Schema) -> nn.Module:
        """The user's model with whatever the task adds to it. These are the weights that a run stores."""

    @abstractmethod
    def objective(self, model: Any) -> Objective:
        """What training sees. It must hold nothing of the test part."""

    @abstractmethod
    def score(self, model: Any, part: HeldOut) -> dict[str, float]:
        """Every metric on one part. It is called in eval mode and without gradients."""

    @abstractmethod
    def pictures(self, model: Any) -> list[Picture]:
        """What the dashboard shows of a trained model."""

    def node_map(self, model: nn.Module, graph: Graph) -> list[Picture]:
        z = _node_vectors(model, graph)
        return [] if z is None else [self.sample.map(z[self.sample.rows])]

    @classmethod
    @abstractmethod
    def predict(cls, folds: Sequence[Trained], data: Dataset, request: Request) -> Columns: ...

    @classmethod
    def embed(cls, trained: Trained, data: Dataset) -> Columns:
        """The first model's vectors."""
        z = _node_vectors(trained.models[0], trained.graph(data))
        if z is None:
            raise ConfigError("This model has no embeddings. Leave out --embeddings, or train a node encoder.")
        return vectors(data, "node", z)


def _node_vectors(model: nn.Module, graph: Graph) -> torch.Tensor | None:
    encoder = next((part for part in model.modules() if isinstance(part, NodeEncoder)), None)
    if encoder is None or isinstance(encoder, Fitted):
        return None
    return encoder.embed(graph) if encoder is model else encoder(graph)


def names(data: Dataset, level: Level, rows: np.ndarray | None = None) -> Any:
    """The user's ids of these nodes or graphs, or their numbers if there are none."""
    ids, rows = data.rows(level).ids, np.arange(data.size(level)) if rows is None else rows
    return rows if ids is None else ids.arrow().take(rows)


def identified(data: Dataset, level: Level, rows: np.ndarray | None = None, column: str = "id") -> Columns:
    """The columns that say which nodes or graphs a table's rows are. Node ids may repeat between graphs."""
    if level == "node" and data.graph_index is not None:
        graphs = data.graph_index if rows is None else data.graph_index[rows]
        return {"graph": names(data, "graph", graphs), column: names(data, level, rows)}
    return {column: names(data, level, rows)}


def identified_pairs(data: Dataset, ends: np.ndarray) -> Columns:
    return identified(data, "node", ends[0], "source") | {"target": names(data, "node", ends[1])}


def vectors(data: Dataset, level: Level, z: torch.Tensor) -> Columns:
    return identified(data, level) | {f"z{number}": column for number, column in enumerate(z.T.contiguous().numpy())}
