"""Dividing a graph into communities. Labels, if there are any, serve only to score the result."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import scipy.sparse as sp
import torch
from torch import Tensor, nn

from graphbench import ops
from graphbench.config.checks import Count, NonNegative
from graphbench.data.dataset import Dataset
from graphbench.errors import ConfigError, DataError
from graphbench.graph import Graph
from graphbench.graph.pairs import undirected
from graphbench.interfaces import NodeEncoder, Objective
from graphbench.tasks.base import Build, Columns, HeldOut, Request, Schema, Setup, Task, Trained, identified
from graphbench.tasks.metrics import finite
from graphbench.tasks.pictures import Picture, Sample
from graphbench.tasks.targets import choose_monitor

_MOST_UNASKED = 16  # communities, when neither the user nor the labels give a number


class Modularity:
    """Newman's Q = tr(C^T (A - d d^T / 2m) C) / 2m of the graph with its directions ignored."""

    def __init__(self, adjacency: sp.csr_array, device: torch.device) -> None:
        links = undirected(adjacency).astype(np.float64)
        links = links + sp.diags_array(links.diagonal())  # a loop counts twice in its node's degree
        links = links / links.sum()
        self.links = ops.Sparse.from_scipy(links, symmetric=True).to(device)
        self.degree = torch.from_numpy(links.sum(axis=1)).to(device)

    def soft(self, shares: Tensor) -> Tensor:
        """For [N, K] shares in each community."""
        return (shares * (self.links @ shares)).sum() - (self.degree.to(shares.dtype) @ shares).square().sum()

    def hard(self, community: Tensor) -> Tensor:
        pattern = self.links.pattern
        inside = (self.links.weights.double() * (community[pattern.row] == community[pattern.col])).sum()
        return inside - torch.zeros_like(self.degree).scatter_add(0, community, self.degree).square().sum()


class CommunityObjective(Objective):
    """DMoN's loss (Tsitsulin et al., 2023; arXiv:2006.16904): -Q, plus a penalty on unequal community sizes."""

    stackable = True

    def __init__(self, model: nn.Module, graph: Graph, modularity: Modularity, balance: float, monitor: str) -> None:
        super().__init__()
        self.model, self.graph, self.modularity, self.balance, self.monitor = model, graph, modularity, balance, monitor

    def loss(self, batch: Any) -> Tensor:
        return self._loss(self.model(self.graph))

    def validate(self) -> dict[str, Tensor]:
        out = self.model(self.graph)
        return {"loss": self._loss(out), "modularity": self.modularity.hard(out.argmax(1))}

    def _loss(self, out: Tensor) -> Tensor:
        shares = out.softmax(1)
        unequal = shares.mean(0).norm() * shares.shape[1] ** 0.5 - 1
        return self.balance * unequal - self.modularity.soft(shares)


class CommunityDetection(Task):
    """Nothing is held out: the epoch is selected on modularity, which needs no labels."""

    averages = False  # different seeds number their communities differently

    def __init__(self, data: Dataset, setup: Setup, *, communities: Count | None, balance: NonNegative) -> None:
        setup.refuse_batches()
        unused = [f"split.{key}" for key, value in setup.split if value not in (None, "auto", 0)]
        for key in [*unused, *["folds"][: setup.folds - 1], *["train.class_weight"][: bool(setup.train.class_weight)]]:
            raise ConfigError(f"{key} has no effect: community_detection uses no labels and holds nothing out.")
        if not data.counts()["edges"]:
            raise DataError("community_detection needs edges, and the graph has none.")
        labels = data.labels
        self.classes = labels.values if labels and (labels.kind, labels.level) == ("classes", "node") else None
        if communities is None:
            unasked = int(np.clip((data.num_nodes / 2) ** 0.5, 2, _MOST_UNASKED))
            communities = unasked if self.classes is None or labels is None else max(2, len(labels.names))
        inputs = setup.inputs(data, np.arange(data.num_nodes), same_nodes=True)
        self.graph = inputs.graph(data, setup.sparse).to(setup.device)
        self.modularity, self.balance = Modularity(data.adjacency, setup.device), balance
        self.monitor = choose_monitor(setup.train.monitor, ["modularity"], "modularity")
        self.split, self.schema = {"kind": "no"}, inputs.schema() | {"outputs": communities}
        self.sample = Sample.of(data, "node")
        self.baselines = {"one_community": self._scores(torch.zeros_like(self.modularity.degree).long(), "test")}

    @classmethod
    def network(cls, build: Build, schema: Schema) -> nn.Module:
        return build(inputs=schema["inputs"], outputs=schema["outputs"])

    def objective(self, model: nn.Module) -> CommunityObjective:
        return CommunityObjective(model, self.graph, self.modularity, self.balance, self.monitor)

    def score(self, model: nn.Module, part: HeldOut) -> dict[str, float]:
        return self._scores(_communities(model, self.graph), part)

    def pictures(self, model: Any) -> list[Picture]:
        return self.node_map(model, self.graph)

    @classmethod
    def predict(cls, folds: Sequence[Trained], data: Dataset, request: Request) -> Columns:
        return identified(data, "node") | {"community": _communities(folds[0].models[0], folds[0].graph(data)).numpy()}

    def _scores(self, community: Tensor, part: HeldOut) -> dict[str, float]:
        scores = {"modularity": float(self.modularity.hard(community))}
        if part == "test" and self.classes is not None:
            from sklearn.metrics import adjusted_rand_score, normalized_mutual_info_score

            known = self.classes[self.classes >= 0], community.cpu().numpy()[self.classes >= 0]
            scores |= {"nmi": float(normalized_mutual_info_score(*known)), "ari": float(adjusted_rand_score(*known))}
        return scores


def _communities(model: nn.Module, graph: Graph) -> Tensor:
    return finite(model(graph)).argmax(1) if isinstance(model, NodeEncoder) else model(graph)
