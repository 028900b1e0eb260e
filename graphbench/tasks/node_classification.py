"""Predicting the classes of unlabelled nodes. The model sees the whole graph, and the training nodes' labels."""

from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor

from graphbench import ops
from graphbench.data.dataset import Dataset
from graphbench.data.features import Featuriser
from graphbench.errors import ConfigError, DataError
from graphbench.graph import Graph
from graphbench.interfaces import NodeEncoder, Objective
from graphbench.tasks.base import Build, HeldOut, Setup, Task
from graphbench.tasks.splits import make_split
from graphbench.tasks.targets import Target, fit_target


@dataclass(frozen=True)
class Examples:
    rows: Tensor
    truth: Tensor


class NodeObjective(Objective):
    stackable = True

    def __init__(
        self, model: NodeEncoder, graph: Graph, target: Target, seen: Examples, val: Examples, monitor: str
    ) -> None:
        super().__init__()
        self.model, self.graph, self.target = model, graph, target
        self.seen, self.val, self.monitor = seen, val, monitor

    def loss(self, batch: Any) -> Tensor:
        return self.target.loss(self.model.encode(self.graph, self.seen.rows), self.seen.truth)

    def validate(self) -> dict[str, Tensor]:
        return self.target.validate(self.model.encode(self.graph, self.val.rows), self.val.truth, self.monitor)


class NodeClassification(Task):
    def __init__(self, data: Dataset, setup: Setup) -> None:
        if setup.train.batch_size is not None:
            raise ConfigError("train.batch_size has no effect: this task trains on the whole graph. Leave it out.")
        labels = data.labels
        if labels is None:
            raise DataError("node_classification needs node labels, and this data set has none.")
        split = make_split(labels, data.node.splits, setup.split, setup.fold, setup.folds)
        self.parts = {}
        for part in ("train", "val", "test"):
            rows = split.rows(part)
            truth = torch.from_numpy(labels.values[rows]).to(setup.device)
            self.parts[part] = Examples(ops.constant(torch.from_numpy(rows).to(setup.device)), truth)
        self.target = fit_target(labels, self.parts["train"].truth, setup.train)
        self.monitor = self.target.monitor(setup.train.monitor, self.parts["val"].truth)
        featuriser = Featuriser.fit(data.node, split.rows("train"), setup.features.scale)
        adjacency = ops.Sparse.from_scipy(data.adjacency, weighted=data.weights is not None)
        self.graph = Graph(adjacency, featuriser(data.node, setup.sparse)).to(setup.device)

        self.split = split.summary()
        self.schema = {"features": featuriser.schema(), "labels": {"kind": labels.kind, "names": labels.names}}
        self.baselines = {self.target.baseline_name: self.target.baseline_scores(self.parts["test"].truth)}

    def model(self, build: Build) -> NodeEncoder:
        return build(inputs=self.graph.x.shape[1], outputs=self.target.outputs)

    def objective(self, model: NodeEncoder) -> NodeObjective:
        return NodeObjective(model, self.graph, self.target, self.parts["train"], self.parts["val"], self.monitor)

    def score(self, model: NodeEncoder, part: HeldOut) -> dict[str, float]:
        return self.target.scores(model.encode(self.graph, self.parts[part].rows), self.parts[part].truth)
