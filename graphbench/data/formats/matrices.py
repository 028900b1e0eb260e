"""Graphs given as arrays: an adjacency matrix, and labels without names."""

import numpy as np
import scipy.sparse as sp

from graphbench.data.dataset import Dataset, Labels, Level, Matrix
from graphbench.errors import DataError

MOST_UNMENTIONED = 1_000_000  # nodes that a file may declare beyond what it could describe
_FEW = 20  # distinct whole numbers that are classes, though stored as floats


def check_declared(nodes: int, mentioned: int, where: str) -> None:
    """A header can ask for any amount of memory, so it must be in proportion to the content."""
    if nodes > mentioned + MOST_UNMENTIONED:
        raise DataError(
            f"{where}: it declares {nodes:,} nodes, and over the limit of {MOST_UNMENTIONED:,} of them have no edge or "
            "feature. Number the nodes without gaps, or give the edges as a table, whose ids may be any text."
        )


def from_matrix(matrix: Matrix, source: str, directed: bool | None, first: int = 0) -> Dataset:
    """Entry (i, j) is the weight of the edge from i to j. The source numbers its rows from `first`."""
    if matrix.ndim != 2 or matrix.shape[0] != matrix.shape[1] or matrix.dtype.kind not in "biuf":
        raise DataError(f"{source} is {matrix.dtype} of shape {matrix.shape}. Give a square matrix of real numbers.")
    entries = sp.coo_array(matrix, dtype=np.float64, copy=True)
    check_declared(matrix.shape[0], 2 * entries.nnz, source)
    if (bad := ~(np.isfinite(entries.data) & (entries.data >= 0))).any():
        at = int(bad.argmax())
        raise DataError(
            f"{source}, row {entries.row[at] + first}, column {entries.col[at] + first}: the weight is "
            f"{entries.data[at]}. Weights must be finite and not negative."
        )
    links, notes = entries.tocsr(), []
    if links.nnz < entries.nnz:
        notes.append(f"merged {entries.nnz - links.nnz:,} repeated entries, adding their weights")
    if zeros := np.count_nonzero(links.data == 0):
        notes.append(f"{zeros:,} entries are zero, and so no edges")
    links.eliminate_zeros()
    if directed is None and (directed := bool((links != links.T).nnz)):
        notes.append("the matrix is not symmetric, so the graph is directed; dataset.directed=false ignores that")
    entries = links.tocoo()
    weights = None if (entries.data == 1).all() else entries.data
    edges = np.stack([entries.row, entries.col])
    return Dataset(matrix.shape[0], edges, bool(directed), weights, notes=notes, reading={"directed": directed})


def array_labels(values: Matrix, level: Level, notes: list[str]) -> Labels:
    """As `Labels.numbered`, but whole floats are classes only if they are few, and -1 against 1 is two classes."""
    values = values.toarray() if isinstance(values, sp.sparray) else values
    table = values.reshape(len(values), -1)
    distinct = np.unique(table[np.isfinite(table)])
    if table.shape[1] == 1 and distinct.tolist() == [-1, 1] and not np.isinf(table).any():
        return Labels("classes", np.where(np.isnan(table), -1, table > 0)[:, 0], ["-1", "1"], level)
    labels = Labels.numbered(table, level)
    if labels.kind == "classes" and table.dtype.kind == "f" and (len(distinct) > _FEW or (distinct < -1).any()):
        return Labels("values", table.astype(np.float64), ["0"], level)
    if labels.kind == "classes" and (negative := np.count_nonzero(table < 0)):
        notes.append(f"{negative:,} {level}s have a negative class, which means no label")
    return labels


def side_by_side(blocks: list[Matrix]) -> Matrix | None:
    if len(blocks) < 2:
        return blocks[0] if blocks else None
    if any(map(sp.issparse, blocks)):
        return sp.hstack([sp.csr_array(block) for block in blocks], format="csr")
    return np.concatenate(blocks, axis=1)
