"""A small problem for each task, on which the contract suite runs every model."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from graphbench.data.dataset import TEST
from graphbench.graph.pairs import pair_codes


@dataclass(frozen=True)
class Problem:
    settings: str  # a command line's words, without the task and the model
    metric: str  # a test metric on which every model must beat the trivial baseline
    margin: float  # by at least this much
    tamper: Callable  # the data -> two data sets with one fixed split, which differ only in what is held out


def with_fixed_split(data, level):
    codes = (np.arange(data.size(level)) % 3 + 1).astype(np.int8)
    return replace(data, **{level: replace(data.rows(level), splits=codes[None])}), np.flatnonzero(codes == TEST)


def shuffled_labels(data, rows):
    values = data.labels.values.copy()
    values[rows] = values[np.roll(rows, 1)]
    return replace(data, labels=replace(data.labels, values=values))


def other_test_labels(data):
    data, test = with_fixed_split(data, data.labels.level)
    return data, shuffled_labels(data, test)


def other_test_edges(data):
    """One held-out link moves to a pair that was not linked."""
    data, test = with_fixed_split(data, "edge")
    edges, taken = data.edges.copy(), set(pair_codes(data.edges, data.num_nodes))
    edges[:, test[0]] = 0, next(node for node in range(1, data.num_nodes) if node not in taken)
    return data, replace(data, edges=edges)


def other_labels(data):
    return data, shuffled_labels(data, np.arange(data.num_nodes))


NODES = "dataset=synthetic dataset.nodes=300 dataset.noise=1.5 train.epochs=60"
GRAPHS = "dataset=synthetic dataset.level=graph dataset.graphs=120 dataset.nodes=12 dataset.noise=1.5 train.epochs=15"
CLUSTERED = f"{NODES} dataset.homophily=0.95 dataset.edges=3000"

PROBLEMS = {
    "node_classification": Problem(NODES, "accuracy", 0.3, other_test_labels),
    "node_regression": Problem(f"{NODES} dataset.regression=true dataset.homophily=0.9", "r2", 0.2, other_test_labels),
    "edge_classification": Problem(f"{NODES} dataset.level=edge", "accuracy", 0.1, other_test_labels),
    "edge_regression": Problem(f"{NODES} dataset.level=edge dataset.regression=true", "r2", 0.2, other_test_labels),
    "graph_classification": Problem(GRAPHS, "accuracy", 0.3, other_test_labels),
    "graph_regression": Problem(f"{GRAPHS} dataset.regression=true", "r2", 0.2, other_test_labels),
    "link_prediction": Problem(CLUSTERED, "roc_auc", 0.2, other_test_edges),
    "community_detection": Problem(CLUSTERED, "nmi", 0.5, other_labels),
}
