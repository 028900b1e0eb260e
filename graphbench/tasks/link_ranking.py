"""Predictions of link models: for given pairs, or each node's likeliest new links. All known edges pass messages."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor

from graphbench.data.dataset import Dataset
from graphbench.errors import ConfigError
from graphbench.graph import Graph
from graphbench.graph.pairs import pair_codes, pair_pattern, undirected
from graphbench.tasks.base import Columns, Request, Trained, identified_pairs

DEFAULT_TOP = 10
MOST_SCORES = 10**11  # sources x nodes x models: some minutes of work
_SCORES_AT_ONCE = 1 << 23


def predict_links(folds: Sequence[Trained], data: Dataset, request: Request) -> Columns:
    """Several models' scores are averaged before they become probabilities."""
    if request.pairs is not None and (request.top or request.nodes is not None):
        raise ConfigError("--pairs scores the pairs that it lists, so --top and --nodes have no effect. Choose one.")
    members = [(model, graph) for fold in folds for graph in [fold.graph(data)] for model in fold.models]
    if request.pairs is None:
        ends, scores, extra = _top(members, data, request)
    else:
        codes, place = np.unique(pair_codes(request.pairs, data.num_nodes), return_inverse=True)
        pattern = pair_pattern(codes, data.num_nodes, torch.device("cpu"))
        ends, extra = request.pairs, {}
        scores = torch.stack([model(graph, pattern)[0] for model, graph in members]).mean(0)[place]
    logits = members[0][0].gives_logits
    result = {"probability": scores.double().sigmoid().numpy()} if logits else {"score": scores.numpy()}
    return identified_pairs(data, ends) | extra | result


def _top(members: list[tuple[Any, Graph]], data: Dataset, request: Request) -> tuple[np.ndarray, Tensor, Columns]:
    nodes = data.num_nodes
    sources, top = np.arange(nodes) if request.nodes is None else request.nodes, min(request.top or DEFAULT_TOP, nodes)
    if len(sources) * nodes * len(members) > MOST_SCORES:
        raise ConfigError(
            f"Ranking {nodes:,} nodes for each of {len(sources):,}, with {len(members)} model(s), passes the limit of "
            f"{MOST_SCORES:.0e} scores. List fewer with --nodes FILE, use one --seed, or score given --pairs."
        )
    scorers, known = [model.against_all(graph) for model, graph in members], undirected(data.adjacency)
    found = []
    for rows in torch.from_numpy(sources).long().split(max(1, _SCORES_AT_ONCE // nodes)):
        total = scorers[0](rows)
        for scorer in scorers[1:]:
            total += scorer(rows)
        total[known[rows.numpy()].nonzero()] = -torch.inf
        total[torch.arange(len(rows)), rows] = -torch.inf
        found.append(total.topk(top))
    scores, targets = (torch.cat(part) for part in zip(*found, strict=True))
    kept = scores > (-torch.inf if members[0][0].gives_logits else 0)  # a count of zero ranks nothing
    source, rank = kept.numpy().nonzero()
    return np.stack([sources[source], targets[kept].numpy()]), scores[kept] / len(members), {"rank": rank + 1}
