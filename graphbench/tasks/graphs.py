"""Predicting the classes or values of whole graphs, on mini-batches."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from graphbench import ops
from graphbench.config.checks import Count, Rate
from graphbench.data.dataset import Dataset
from graphbench.data.structure import Inputs
from graphbench.graph.batch import Batch, Packed
from graphbench.interfaces import Objective
from graphbench.layers.readout import Pooled, PooledAtEveryDepth
from graphbench.tasks.base import Build, Columns, HeldOut, Request, Schema, Setup, Trained, identified, vectors
from graphbench.tasks.labelled import LabelledTask, shuffled_batches
from graphbench.tasks.pictures import Picture
from graphbench.tasks.targets import Target

_SPARSE_FROM = 256  # narrower features are faster to batch and to multiply as a dense matrix


class GraphObjective(Objective):
    def __init__(self, model: nn.Module, task: "GraphClassification") -> None:
        super().__init__()
        self.model, self.monitor, self.batch_size = model, task.monitor, task.batch_size
        self.target: Target = task.target
        self.packed, self.graphs, self.truth = task.packed, task.rows["train"], task.truth["train"]
        self.val, self.val_truth = task.held_out["val"], task.truth["val"]

    def batches(self) -> Sequence[Tensor]:
        return shuffled_batches(len(self.graphs), self.batch_size)

    def loss(self, batch: Tensor) -> Tensor:
        return self.target.loss(self.model(self.packed.batch(self.graphs[batch.numpy()])), self.truth[batch])

    def validate(self) -> dict[str, Tensor]:
        return self.target.validate(_over(self.model, self.val), self.val_truth, self.monitor)


class GraphClassification(LabelledTask):
    level = "graph"
    shares = (0.8, 0.1, 0.1)

    def __init__(
        self, data: Dataset, setup: Setup, *, readout: ops.Reduction, per_layer: bool, width: Count, dropout: Rate
    ) -> None:
        super().__init__(data, setup, data.graph.units)
        index, self.batch_size = _graph_index(data), setup.train.batch_size
        inputs = setup.inputs(data, np.flatnonzero(np.isin(index, self.rows["train"])), same_nodes=False)
        self.schema |= inputs.schema() | {
            "readout": readout,
            "per_layer": per_layer,
            "width": width,
            "dropout": dropout,
        }
        self.packed = _packed(inputs, data, setup.sparse, setup.device)
        self.held_out = {part: self.packed.in_pieces(self.rows[part]) for part in ("val", "test")}

    @classmethod
    def network(cls, build: Build, schema: Schema) -> nn.Module:
        encoder = build(inputs=schema["inputs"], outputs=schema["width"])
        if schema["per_layer"]:
            return PooledAtEveryDepth(encoder, schema["outputs"], schema["readout"], schema["dropout"])
        return Pooled(encoder, schema["width"], schema["outputs"], schema["readout"], schema["dropout"])

    def objective(self, model: nn.Module) -> GraphObjective:
        return GraphObjective(model, self)

    def outputs(self, model: nn.Module, part: HeldOut) -> Tensor:
        return _over(model, self.held_out[part])

    def pictures(self, model: Any) -> list[Picture]:
        return [*super().pictures(model), self.sample.map(_over(model.embed, self.packed.in_pieces(self.sample.rows)))]

    @classmethod
    def predict(cls, folds: Sequence[Trained], data: Dataset, request: Request) -> Columns:
        batched = ((fold, _every_graph(fold, data)) for fold in folds)
        outputs = ((fold.schema, _over(model, batches)) for fold, batches in batched for model in fold.models)
        return identified(data, "graph") | cls.predictions(data, outputs)

    @classmethod
    def embed(cls, trained: Trained, data: Dataset) -> Columns:
        return vectors(data, "graph", _over(trained.models[0].embed, _every_graph(trained, data)))


class GraphRegression(GraphClassification):
    regression = True


def _graph_index(data: Dataset) -> np.ndarray:
    return np.zeros(data.num_nodes, np.int64) if data.graph_index is None else data.graph_index


def _packed(inputs: Inputs, data: Dataset, sparse: bool, device: torch.device) -> Packed:
    return Packed(inputs.graph(data, sparse and inputs.width >= _SPARSE_FROM).to(device), _graph_index(data))


def _every_graph(trained: Trained, data: Dataset) -> list[Batch]:
    packed = _packed(Inputs.from_schema(trained.schema), data, trained.sparse, torch.device("cpu"))
    return packed.in_pieces(np.arange(data.size("graph")))


def _over(function: Callable[[Batch], Tensor], batches: Sequence[Batch]) -> Tensor:
    return torch.cat([function(batch) for batch in batches])
