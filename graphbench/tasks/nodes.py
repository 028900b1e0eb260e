"""Predicting the classes or values of nodes."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from torch import Tensor

from graphbench import ops
from graphbench.data.dataset import Dataset
from graphbench.errors import ConfigError
from graphbench.interfaces import Examples, NodeEncoder, Objective
from graphbench.tasks.base import Build, Columns, HeldOut, Request, Schema, Setup, Trained, identified
from graphbench.tasks.labelled import LabelledTask
from graphbench.tasks.pictures import Picture
from graphbench.tasks.targets import Target


class NodeObjective(Objective):
    stackable = True

    def __init__(self, model: NodeEncoder, target: Target, seen: Examples, val: Examples, monitor: str) -> None:
        super().__init__()
        self.model, self.target, self.seen, self.val, self.monitor = model, target, seen, val, monitor
        self.kind, self.balanced = target.kind, target.balanced

    def loss(self, batch: Any) -> Tensor:
        return self.target.loss(self.model.encode(self.seen.graph, self.seen.rows), self.seen.truth)

    def validate(self) -> dict[str, Tensor]:
        return self.target.validate(self.model.encode(self.val.graph, self.val.rows), self.val.truth, self.monitor)


class NodeClassification(LabelledTask):
    """The model sees the whole graph and the training labels. If `inductive`, training sees no validation or test
    node and validation no test node, with neither their features nor their edges."""

    level = "node"

    def __init__(self, data: Dataset, setup: Setup, *, inductive: bool | None) -> None:
        setup.refuse_batches()
        super().__init__(data, setup)
        by_time = self.split["kind"] == "time"
        inductive = by_time if inductive is None else inductive
        if inductive and setup.model.get("transductive"):
            raise ConfigError("This model cannot predict nodes that were unseen in training. Use task.inductive=false.")
        inputs = setup.inputs(data, self.rows["train"], same_nodes=not inductive)
        self.schema |= inputs.schema()
        self.split["inductive"] = inductive

        whole = inputs.graph(data, setup.sparse).to(setup.device)
        self.parts, visible = {}, np.ones(data.num_nodes, bool)
        for part in ("test", "val", "train"):
            rows, graph = self.rows[part], whole
            if inductive and part != "test":
                if by_time and data.node.times is not None:  # later nodes without labels are in the future too
                    visible &= data.node.times <= data.node.times[rows].max()
                graph = inputs.graph(data, setup.sparse, nodes=np.flatnonzero(visible)).to(setup.device)
                rows = np.cumsum(visible)[rows] - 1
            visible[self.rows[part]] = False
            self.parts[part] = Examples(graph, ops.constant(ops.indices(rows, setup.device)), self.truth[part])

    @classmethod
    def network(cls, build: Build, schema: Schema) -> NodeEncoder:
        return build(inputs=schema["inputs"], outputs=schema["outputs"])

    def objective(self, model: NodeEncoder) -> NodeObjective:
        return NodeObjective(model, self.target, self.parts["train"], self.parts["val"], self.monitor)

    def outputs(self, model: NodeEncoder, part: HeldOut) -> Tensor:
        return model.encode(self.parts[part].graph, self.parts[part].rows)

    def pictures(self, model: NodeEncoder) -> list[Picture]:
        return super().pictures(model) + self.node_map(model, self.parts["test"].graph)

    @classmethod
    def predict(cls, folds: Sequence[Trained], data: Dataset, request: Request) -> Columns:
        graphs = ((fold, fold.graph(data)) for fold in folds)
        outputs = ((fold.schema, model(graph)) for fold, graph in graphs for model in fold.models)
        return identified(data, "node") | cls.predictions(data, outputs)


class NodeRegression(NodeClassification):
    regression = True
