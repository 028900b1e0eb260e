"""The graphs without features on which node embeddings are compared."""

import zlib
from pathlib import Path

import numpy as np

from graphbench.data.dataset import Dataset, Labels, Rows
from graphbench.data.download import unpinned
from graphbench.data.strings import Strings
from graphbench.errors import DataError


def edge_list(
    folder: Path, edges: str, lines: int, classes: str | None = None, flags: str | None = None, directed: bool = False
) -> Dataset:
    """`classes` has a node and its class on each line; `flags` has the members of one label on each line."""
    with unpinned(folder / edges):
        pairs = _pairs(folder / edges)
        if len(pairs) != lines:
            raise DataError(f"{folder / edges} has {len(pairs):,} edges, and the published file has {lines:,}.")
    ids, labels = np.unique(pairs), None
    if classes:
        with unpinned(folder / classes):
            table = _pairs(folder / classes)
            if not np.isin(ids, table[:, 0]).all():
                raise DataError(f"{folder / classes} lacks some of the nodes in {edges}.")
        ids, values = table[table[:, 0].argsort()].T
        labels = Labels.numbered(values)
    elif flags:
        members = [np.array(line.split(), np.int64) for line in (folder / flags).read_text("ascii").splitlines()]
        ids = np.union1d(ids, np.concatenate(members))
        labels = Labels.numbered(np.stack([np.isin(ids, nodes) for nodes in members], axis=1))
    links = np.searchsorted(ids, pairs)
    repeats = len(links) - len(np.unique(links[:, 0] * len(ids) + links[:, 1]))
    notes = [f"merged {repeats:,} repeated lines of edges"] if repeats else []
    return Dataset(len(ids), links.T, directed, labels=labels, node=Rows(ids=Strings.of(map(str, ids))), notes=notes)


def blogcatalog(folder: Path) -> Dataset:
    from scipy.io import loadmat

    matrices = loadmat(folder / "blogcatalog.mat")
    links = matrices["network"]
    return Dataset(links.shape[0], np.stack(links.nonzero()), labels=Labels.numbered(matrices["group"].toarray()))


def _pairs(path: Path) -> np.ndarray:
    try:
        return np.loadtxt(path, np.int64, comments=("#", "node label"), usecols=(0, 1), ndmin=2)
    except (ValueError, OSError, EOFError, zlib.error) as error:
        raise DataError(f"{path} is not a list of pairs of numbers: {error}.") from error
