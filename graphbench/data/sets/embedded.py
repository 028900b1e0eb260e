"""Real data sets that ship inside our dependencies, and so need no network."""

import numpy as np

from graphbench.config.checks import Count
from graphbench.data.dataset import Dataset, Labels, Rows
from graphbench.errors import ConfigError


def digits(neighbours: Count) -> Dataset:
    """Each image is joined to those nearest in pixel space. Labels play no part in that."""
    from sklearn.datasets import load_digits

    pixels, classes = load_digits(return_X_y=True)
    if neighbours >= len(pixels):
        raise ConfigError(f"dataset.neighbours={neighbours} is not allowed: there are only {len(pixels)} images.")
    # Pixels are small whole numbers, so the distances are exact and ties break the same way on every machine.
    lengths = np.square(pixels).sum(1)
    distances = lengths[:, None] + lengths - 2 * pixels @ pixels.T
    np.fill_diagonal(distances, np.inf)
    nearest = distances.argsort(axis=1, kind="stable")[:, :neighbours]
    edges = np.stack([nearest.ravel(), np.arange(len(pixels)).repeat(neighbours)])
    return Dataset(len(pixels), edges, node=Rows(pixels.astype(np.float32)), labels=Labels.numbered(classes))


def karate(weighted: bool) -> Dataset:
    import networkx as nx

    club = nx.karate_club_graph()
    sources, targets, weights = np.array(list(club.edges(data="weight"))).T
    names, classes = np.unique([side for _, side in club.nodes(data="club")], return_inverse=True)
    labels = Labels("classes", classes, names.tolist())
    return Dataset(len(club), np.stack([sources, targets]), weights=weights if weighted else None, labels=labels)
