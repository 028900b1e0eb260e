"""Predicting which pairs of nodes are linked."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from graphbench import ops
from graphbench.config.checks import Count
from graphbench.data.dataset import TRAIN, UNUSED, Dataset, Labels, Rows
from graphbench.errors import ConfigError, DataError
from graphbench.graph import Graph
from graphbench.graph.pairs import non_edges, pair_codes, pair_pattern, random_pairs
from graphbench.interfaces import LinkScorer, NodeEncoder, Objective
from graphbench.layers.decoders import DotProduct
from graphbench.tasks.base import Build, Columns, HeldOut, Request, Schema, Setup, Task, Trained
from graphbench.tasks.link_ranking import predict_links
from graphbench.tasks.metrics import finite, link_metrics
from graphbench.tasks.pictures import Picture, Sample
from graphbench.tasks.splits import Examples, make_split
from graphbench.tasks.targets import choose_monitor

_SHARES = (0.85, 0.05, 0.1)  # as in Kipf and Welling (2016)


@dataclass(frozen=True)
class Candidates:
    links: ops.Pattern
    non_links: ops.Pattern


class LinkObjective(Objective):
    """Each epoch draws as many random pairs as there are training links. It avoids those, and knows of no others."""

    def __init__(
        self, model: LinkScorer, graph: Graph, seen: np.ndarray, links: ops.Pattern, val: Candidates, monitor: str
    ) -> None:
        super().__init__()
        self.model, self.graph, self.seen, self.links, self.val, self.monitor = model, graph, seen, links, val, monitor

    def batches(self) -> Sequence[ops.Pattern]:
        random, nodes = np.random.default_rng(int(torch.randint(2**62, ()))), self.graph.num_nodes
        return (pair_pattern(random_pairs(random, len(self.seen), nodes, self.seen), nodes, self.graph.device),)

    def loss(self, batch: ops.Pattern) -> Tensor:
        return _loss(*self.model(self.graph, self.links, batch))

    def validate(self) -> dict[str, Tensor]:
        scores = self.model(self.graph, self.val.links, self.val.non_links)
        name = "roc_auc" if self.monitor in ("loss", "last") else self.monitor
        return {"loss": _loss(*scores), name: link_metrics(scores[0], scores[1], name)[name]}


class LinkPrediction(Task):
    """The examples are unordered pairs, so both directions and all repeats of a held-out link leave the graph.

    Each held-out part has as many non-links as links. They follow `split.seed`, and no pair occurs twice.
    """

    understands = ("pairs", "nodes", "top")

    def __init__(self, data: Dataset, setup: Setup, *, width: Count) -> None:
        setup.refuse_batches()
        if setup.train.class_weight:
            raise ConfigError("train.class_weight has no effect: links and non-links weigh the same. Leave it out.")
        if data.size("graph") > 1:
            raise DataError(f"link_prediction needs one graph, and there are {data.size('graph')}. Name a label.")
        nodes, device = data.num_nodes, setup.device
        listed = data.edges[0] != data.edges[1]  # a loop passes messages, but is no example
        listed &= True if data.weights is None else data.weights > 0
        pairs, pair_of = np.unique(pair_codes(data.edges[:, listed], nodes), return_inverse=True)
        all_links = Labels("classes", np.zeros(len(pairs), np.int64), ["link"], "edge")
        split = make_split(
            Examples(all_links, _per_pair(data, listed, pair_of, len(pairs)), _SHARES, draws=True), setup
        )

        visible = ~listed
        visible[listed] = np.isin(split.codes, [TRAIN, UNUSED] if split.kind in ("public", "given") else TRAIN)[pair_of]
        if split.kind == "time" and data.edge.times is not None:  # a later repeat would add to an earlier weight
            first_held_out = data.edge.times[listed][split.codes[pair_of] != TRAIN].min()
            visible &= data.edge.times < first_held_out
        self.seen = pairs[split.rows("train")]
        touched = np.flatnonzero(np.bincount(np.concatenate(np.divmod(self.seen, nodes))))
        inputs = setup.inputs(data, touched, same_nodes=True)
        self.graph = inputs.graph(data, setup.sparse, data.adjacency_of(visible)).to(device)
        self.links = pair_pattern(self.seen, nodes, device)

        val, test = pairs[split.rows("val")], pairs[split.rows("test")]
        random = np.random.default_rng([setup.split.seed, setup.fold, 1])
        others = np.split(non_edges(random, len(val) + len(test), nodes, pairs), [len(val)])
        self.parts = {
            part: Candidates(pair_pattern(links, nodes, device), pair_pattern(np.sort(non_links), nodes, device))
            for part, links, non_links in zip(("val", "test"), (val, test), others, strict=True)
        }
        self.monitor = choose_monitor(setup.train.monitor, _chance(len(val)), "roc_auc")
        self.split, self.schema = split.summary(*others), inputs.schema() | {"width": width}
        self.sample = Sample.of(data, "node")
        self.baselines = {"chance": _chance(len(test))}

    @classmethod
    def network(cls, build: Build, schema: Schema) -> LinkScorer:
        model = build(inputs=schema["inputs"], outputs=schema["width"])
        return DotProduct(model) if isinstance(model, NodeEncoder) else model

    def objective(self, model: LinkScorer) -> LinkObjective:
        return LinkObjective(model, self.graph, self.seen, self.links, self.parts["val"], self.monitor)

    def score(self, model: LinkScorer, part: HeldOut) -> dict[str, float]:
        links, non_links = map(finite, model(self.graph, self.parts[part].links, self.parts[part].non_links))
        return {name: float(value) for name, value in link_metrics(links, non_links).items()}

    def pictures(self, model: Any) -> list[Picture]:
        return self.node_map(model, self.graph)

    @classmethod
    def predict(cls, folds: Sequence[Trained], data: Dataset, request: Request) -> Columns:
        return predict_links(folds, data, request)


def _loss(links: Tensor, non_links: Tensor) -> Tensor:
    return (functional.softplus(-links).mean() + functional.softplus(non_links).sum() / max(len(non_links), 1)) / 2


def _chance(count: int) -> dict[str, float]:
    return {name: float(value) for name, value in link_metrics(torch.zeros(count), torch.zeros(count)).items()}


def _per_pair(data: Dataset, listed: np.ndarray, pair_of: np.ndarray, count: int) -> Rows:
    """The edge rows' splits, times and groups, for pairs. A pair's time is its first, and its group its lowest."""

    def lowest(values: np.ndarray | None) -> np.ndarray | None:
        if values is None:
            return None
        result = np.empty(count, values.dtype)
        result[pair_of] = values[listed]
        np.minimum.at(result, pair_of, values[listed])
        return result

    splits = None
    if data.edge.splits is not None:
        own = data.edge.splits[:, listed]
        splits = np.zeros((len(own), count), np.int8)
        for merged, codes in zip(splits, own, strict=True):
            np.maximum.at(merged, pair_of, codes)
            if (clash := (codes != UNUSED) & (codes != merged[pair_of])).any():
                ids, ends = data.node.ids, data.edges[:, listed][:, clash.argmax()]
                first, second = (int(end) if ids is None else ids[end] for end in ends)
                raise DataError(
                    f"The pair {first!r}, {second!r} is in two parts of the given split, so a held-out link would be "
                    "seen in training. Give all the rows of a pair, in both directions, the same part."
                )
    return Rows(splits=splits, times=lowest(data.edge.times), groups=lowest(data.edge.groups))
