"""Finding the nodes that a user lists by id: the pairs to score, or the nodes to rank links for."""

from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
from pyarrow import compute

from graphbench.data.dataset import Dataset
from graphbench.data.tables import names
from graphbench.data.tables.cells import texts
from graphbench.data.tables.columns import lookup
from graphbench.data.tables.read import read_table
from graphbench.data.tables.table import Table
from graphbench.errors import DataError


def find_nodes(data: Dataset, listed: Any, width: int) -> np.ndarray:
    """[width, M] node numbers, from a table file or a sequence, with `width` ids in each row."""
    if data.size("graph") > 1:
        raise DataError("Node ids may repeat among this data's graphs, so they cannot be listed. Predict for all.")
    ids = (
        pa.array(np.arange(data.num_nodes)).cast(pa.large_string()) if data.node.ids is None else data.node.ids.arrow()
    )
    table = _read(Path(listed).expanduser(), ids, width) if isinstance(listed, str | Path) else _wrapped(listed, width)
    columns = _named(table, width) or table.names[:width]
    if len(columns) < width:
        raise DataError(f"{table.source} has one column. Give two, with the ids of each pair.")
    found = []
    for name in columns:
        wanted = texts(table, name).cast(pa.large_string())
        found.append(compute.index_in(wanted, ids).fill_null(-1).to_numpy())
        if (unknown := np.flatnonzero(found[-1] < 0)).size:
            raise DataError(
                f"{table.where(unknown[0])}: there is no node {wanted[unknown[0]].as_py()!r}. Remove the row, or pass "
                "a graph that has the node as dataset.edges and dataset.nodes."
            )
    return np.stack(found).astype(np.int64)


def _named(table: Table, width: int) -> list[str] | None:
    """The columns that have the usual names."""
    for words in names.ENDS if width == 2 else zip(names.ID):
        columns = [column for word in words if (column := lookup(table, word))]
        if len(columns) == width:
            return columns
    return None


def _read(path: Path, ids: pa.Array, width: int) -> Table:
    """A first row that consists of nodes is no header."""
    if not path.is_file():
        raise DataError(f"{path} does not exist. Check the path.")
    table = read_table(path)
    first = pa.array(table.names[:width], pa.large_string())
    if table.headed and not _named(table, width) and compute.all(compute.is_in(first, ids)).as_py():
        return read_table(path, header=False)
    return table


def _wrapped(listed: Any, width: int) -> Table:
    rows = np.asarray(listed, dtype=object)
    if not rows.size or rows.shape[1:] not in ((width,), () if width == 1 else (width,)):
        raise DataError(f"Give a table file, or a list with {width} id(s) in each row, not one of shape {rows.shape}.")
    columns = rows.reshape(-1, width).T
    return Table(pa.table({str(at): list(map(str, column)) for at, column in enumerate(columns)}), "The list")
