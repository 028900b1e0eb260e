"""Predicting the classes or values of edges that are known to exist."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from torch import Tensor

from graphbench import ops
from graphbench.config.checks import Count
from graphbench.data.dataset import Dataset
from graphbench.data.features import Featuriser
from graphbench.errors import ConfigError
from graphbench.graph import Graph
from graphbench.graph.pairs import pair_codes
from graphbench.interfaces import Objective
from graphbench.layers.decoders import EdgeHead
from graphbench.tasks.base import Build, Columns, HeldOut, Request, Schema, Setup, Trained, identified_pairs
from graphbench.tasks.labelled import LabelledTask, shuffled_batches
from graphbench.tasks.pictures import Picture
from graphbench.tasks.targets import Target


@dataclass(frozen=True)
class _Edges:
    graph: Graph
    ends: Tensor  # [2, E]
    features: ops.Features | None
    truth: Tensor


class EdgeObjective(Objective):
    def __init__(self, model: EdgeHead, task: "EdgeClassification") -> None:
        super().__init__()
        self.model, self.monitor, self.batch_size = model, task.monitor, task.batch_size
        self.target: Target = task.target
        self.seen, self.val = task.parts["train"], task.parts["val"]

    def batches(self) -> Sequence[Tensor]:
        return shuffled_batches(len(self.seen.truth), self.batch_size)

    def loss(self, batch: Tensor) -> Tensor:
        seen, batch = self.seen, batch.to(self.seen.graph.device)
        features = None if seen.features is None else ops.take_rows(seen.features, batch)
        return self.target.loss(self.model(seen.graph, seen.ends[:, batch], features), seen.truth[batch])

    def validate(self) -> dict[str, Tensor]:
        val = self.val
        return self.target.validate(self.model(val.graph, val.ends, val.features), val.truth, self.monitor)


class EdgeClassification(LabelledTask):
    """Every edge passes messages, and only labels are held out; but under a split by time, a part sees no later edge.

    A random split keeps all the rows of a pair of nodes, in either direction, in one part.
    """

    level = "edge"
    understands = ("pairs",)

    def __init__(self, data: Dataset, setup: Setup, *, width: Count) -> None:
        super().__init__(data, setup, units=np.unique(pair_codes(data.edges, data.num_nodes), return_inverse=True)[1])
        self.batch_size, seen = setup.train.batch_size, self.rows["train"]
        inputs = setup.inputs(data, np.flatnonzero(np.bincount(data.edges[:, seen].ravel())), same_nodes=True)
        own = Featuriser.fit(data.edge, seen, setup.features.scale)
        self.schema |= inputs.schema() | {"edge_features": own.schema(), "edge_inputs": own.width}
        self.schema |= {"width": width, "directed": data.directed}

        whole, features = inputs.graph(data, setup.sparse).to(setup.device), own(data.edge, True) if own.width else None
        self.parts = {}
        for part, rows in self.rows.items():
            graph, times = whole, data.edge.times
            if self.split["kind"] == "time" and times is not None and part != "test":
                graph = inputs.graph(data, setup.sparse, data.adjacency_of(times <= times[rows].max())).to(setup.device)
            x = None if features is None else ops.take_rows(features, ops.indices(rows)).to(setup.device)
            self.parts[part] = _Edges(graph, ops.indices(data.edges[:, rows], setup.device), x, self.truth[part])

    @classmethod
    def network(cls, build: Build, schema: Schema) -> EdgeHead:
        encoder = build(inputs=schema["inputs"], outputs=schema["width"])
        return EdgeHead(encoder, schema["width"], schema["edge_inputs"], schema["outputs"], schema["directed"])

    def objective(self, model: EdgeHead) -> EdgeObjective:
        return EdgeObjective(model, self)

    def outputs(self, model: EdgeHead, part: HeldOut) -> Tensor:
        edges = self.parts[part]
        return model(edges.graph, edges.ends, edges.features)

    def pictures(self, model: EdgeHead) -> list[Picture]:
        return super().pictures(model) + self.node_map(model, self.parts["test"].graph)

    @classmethod
    def predict(cls, folds: Sequence[Trained], data: Dataset, request: Request) -> Columns:
        if request.pairs is not None and folds[0].schema["edge_inputs"]:
            raise ConfigError(
                "This model reads the edges' own columns, which --pairs cannot give. Add the pairs to the edge table "
                "without labels, and pass it as dataset.edges=FILE."
            )
        ends = data.edges if request.pairs is None else request.pairs

        def outputs(fold: Trained) -> list[tuple[Schema, Tensor]]:
            graph, own = fold.graph(data), Featuriser.from_schema(fold.schema["edge_features"])
            features = own(data.edge, True) if own.width else None
            return [(fold.schema, model(graph, ops.indices(ends), features)) for model in fold.models]

        predictions = cls.predictions(data if request.pairs is None else None, (x for f in folds for x in outputs(f)))
        return identified_pairs(data, ends) | predictions


class EdgeRegression(EdgeClassification):
    regression = True
