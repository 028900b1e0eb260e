"""The direction and the weights of a table's edges."""

import re

import numpy as np

from graphbench.data.tables.cells import among, numbers, texts
from graphbench.data.tables.columns import refuse_blanks
from graphbench.data.tables.layout import Layout
from graphbench.data.tables.table import count
from graphbench.errors import DataError


def read_weights(edge: Layout) -> np.ndarray | None:
    table, name = edge.table, edge.one("weight")
    if name is None:
        return None
    weights = numbers(table, name, f", or set dataset.ignore=[{name}]")
    assert weights is not None
    refuse_blanks(table, name, np.isnan(weights), "weight")
    if (negative := weights < 0).any():
        row = int(negative.argmax())
        raise DataError(
            f"{table.where(row)}: the weight {weights[row]:g} in column {name!r} is negative. If these are ratings or "
            f"signs, predict them with dataset.label={name}, or leave them out with dataset.ignore=[{name}]."
        )
    return weights


def stated_direction(edge: Layout, edges: np.ndarray, nodes: int) -> bool:
    """Whether the file says that it is directed: in Gephi's Type column, or in SNAP's or KONECT's comment."""
    if name := edge.one("direction"):
        cells = texts(edge.table, name)
        arcs, lines = among(cells, ["directed"]), among(cells, ["undirected", "mutual"])
        if arcs.any() and lines.any():
            raise DataError(
                f"{edge.table.where(int(max(arcs.argmax(), lines.argmax())))}: column {name!r} has both directed and "
                "undirected edges. Set dataset.directed=true or dataset.directed=false."
            )
        return bool(arcs.any())
    if not re.search(r"^[#%] *(directed|asym)\b", edge.table.comments, re.IGNORECASE | re.MULTILINE):
        return False
    # SNAP also calls a graph directed if it lists each undirected edge both ways.
    return not np.array_equal(_sorted(edges, nodes), _sorted(edges[::-1], nodes))


def describe_edges(edges: np.ndarray, nodes: int, weights: np.ndarray | None, directed: bool) -> list[str]:
    """What `adjacency_matrix` will merge or drop."""
    notes = []
    if weights is not None and not weights.all():
        notes.append(f"{count((weights == 0).sum(), 'edge row')} with the weight 0 will join no nodes.")
        edges = edges[:, weights > 0]
    repeats = _repeats(edges, nodes)
    if repeats:
        how = "" if weights is None else ", adding their weights"
        notes.append(f"Merged {count(repeats, 'repeated edge')}{how}.")
    if not directed and (both := _repeats(np.stack([np.minimum(*edges), np.maximum(*edges)]), nodes) - repeats):
        how = "" if weights is None else ", keeping the greater weight"
        notes.append(
            f"Merged {count(both, 'edge')} listed both ways{how}. To keep them apart, set dataset.directed=true."
        )
    if loops := np.count_nonzero(edges[0] == edges[1]):
        notes.append(f"Kept {count(loops, 'self-loop')}.")
    return notes


def _sorted(edges: np.ndarray, nodes: int) -> np.ndarray:
    pairs = edges[0].astype(np.int64) * nodes + edges[1]
    pairs.sort()
    return pairs


def _repeats(edges: np.ndarray, nodes: int) -> int:
    pairs = _sorted(edges, nodes)
    return int(np.count_nonzero(pairs[1:] == pairs[:-1]))
