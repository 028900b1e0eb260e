"""From the users' ids to numbered nodes, edges and graphs."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from graphbench.data.strings import Strings
from graphbench.data.tables.cells import encode, mask, texts
from graphbench.data.tables.columns import refuse_blanks
from graphbench.data.tables.layout import Layout
from graphbench.data.tables.table import count
from graphbench.errors import DataError

_MOST_COMPARED = 2_000_000  # ids that are searched for look-alikes


@dataclass(frozen=True)
class Numbering:
    ids: Strings
    edges: np.ndarray  # [2, E]
    order: np.ndarray | None = None  # [N] each node's row in the node table, if that is not its number
    graph_ids: Strings | None = None
    graph_index: np.ndarray | None = None


def number(edge: Layout, node: Layout | None, notes: list[str]) -> Numbering:
    """Nodes keep the order of the node table, or else that of the sources and then the targets; graph by graph."""
    listed = 0 if node is None else len(node.table)
    columns = ([] if node is None else [_ids(node, "id")]) + [_ids(edge, "source"), _ids(edge, "target")]
    codes, names = encode(*columns)
    _check_spaces(edge, codes[listed:].reshape(2, -1), names)
    graphs, graph_names = _graphs(edge, node, codes, len(names))
    name_of = None
    if graphs is not None:  # the same id in two graphs is two nodes
        pairs = pa.array(graphs.astype(np.int64) * len(names) + codes).dictionary_encode()
        codes = pairs.indices.to_numpy()
        graphs, name_of = np.divmod(pairs.dictionary.to_numpy(), len(names))

    def name(code: int) -> str:
        if name_of is None or graphs is None:
            return repr(names[code].as_py())
        return f"{names[name_of[code]].as_py()!r} of graph {graph_names[graphs[code]].as_py()!r}"

    edges = codes[listed:].reshape(2, -1)
    if node is None:
        notes += _look_alikes(names, edge)
    else:
        _check_listed(codes[:listed], edges, edge, node, name)
    if graphs is None or name_of is None:
        return Numbering(Strings.of(names), edges)
    order = np.argsort(graphs, kind="stable")
    place = np.empty(len(order), np.int32)
    place[order] = np.arange(len(order))
    return Numbering(
        Strings.of(names.take(name_of[order])), place[edges], order, Strings.of(graph_names), graphs[order]
    )


def _ids(layout: Layout, role: str) -> pa.ChunkedArray:
    column = layout.roles[role][0]
    cells = texts(layout.table, column)
    refuse_blanks(layout.table, column, mask(pc.equal(cells, "")), role.replace("_", " "))
    return cells


def _graphs(edge: Layout, node: Layout | None, codes: np.ndarray, names: int) -> tuple[np.ndarray | None, pa.Array]:
    """The graph of each of `codes`. One table's graph ids are enough if no node id is in two graphs."""
    tables = [layout for layout in (node, edge) if layout is not None and layout.one("graph_id")]
    if not tables:
        return None, None
    graphs, graph_names = encode(*(_ids(layout, "graph_id") for layout in tables))
    listed = 0 if node is None else len(node.table)
    if tables[-1] is edge:
        graphs = np.concatenate([graphs, graphs[len(graphs) - len(edge.table) :]])
    if node is None or len(tables) == 2:
        return graphs, graph_names
    told, other = (codes[:listed], edge) if tables[0] is node else (codes[listed:], node)
    graph_of = np.full(names, -1)
    graph_of[told] = graphs
    if (graph_of[told] != graphs).any() or (other is node and (graph_of < 0).any()):
        raise DataError(
            f"{other.table.source} has no column {tables[0].one('graph_id')!r}, and its node ids do not tell the "
            "graphs apart. Add that column."
        )
    graphs = graph_of[codes]
    ends = graphs[listed:].reshape(2, -1)
    if (crossing := (ends[0] != ends[1]) & (ends >= 0).all(0)).any():
        first, second = (graph_names[end].as_py() for end in ends[:, crossing.argmax()])
        raise DataError(
            f"{edge.table.where(int(crossing.argmax()))}: this edge joins the graphs {first!r} and {second!r}. Remove "
            f"it, or set dataset.ignore=[{node.one('graph_id')}] if all is one graph."
        )
    ends[:] = np.where(ends < 0, np.maximum(ends[::-1], 0), ends)  # an unknown node is reported later
    return graphs, graph_names


def _check_listed(own: np.ndarray, edges: np.ndarray, edge: Layout, node: Layout, name: Callable[[int], str]) -> None:
    """Codes are given in order of appearance, so sound node ids are 0, 1, 2... and no end is greater."""
    if (repeated := own != np.arange(len(own))).any():
        row = int(repeated.argmax())
        first = node.table.where(own[row]).rpartition(", ")[2]
        raise DataError(
            f"{node.table.where(row)}: the node id {name(own[row])} is repeated from {first}. Give each node one row"
            + ("." if node.one("graph_id") else ", or set dataset.graph_id=COLUMN if these are several graphs.")
        )
    if (unknown := (edges >= len(own)).any(0)).any():
        row = int(unknown.argmax())
        end = edges[int(edges[0, row] < len(own)), row]
        raise DataError(
            f"{edge.table.where(row)}: node {name(end)} is not in column {node.one('id')!r} of {node.table.source} "
            f"({count(unknown.sum(), 'edge')} with unknown nodes in all). Add it there or remove this edge."
        )


def _check_spaces(edge: Layout, ends: np.ndarray, names: pa.Array) -> None:
    """Neo4j lets :START_ID(User) 1 and :END_ID(Film) 1 be two nodes."""
    spaces = [edge.roles[end][0].lower().partition("_id(")[2] for end in ("source", "target")]
    if spaces[0] != spaces[1] and (shared := np.isin(ends[1], ends[0])).any():
        row = int(shared.argmax())
        raise DataError(
            f"{edge.table.where(row)}: the id {names[ends[1, row]].as_py()!r} is in two id spaces. "
            "Make the ids differ, for example by a prefix."
        )


def _look_alikes(names: pa.Array, edge: Layout) -> list[str]:
    """Without a node table, nothing else would show that one node is spelled in two ways."""
    if len(names) > _MOST_COMPARED or not len(names):
        return []
    plain = names if pc.all(pc.string_is_ascii(names)).as_py() else pc.utf8_normalize(names, "NFKC")
    plain = pc.replace_substring_regex(pc.utf8_lower(plain), r"\.0*$", "")
    if plain.equals(names):
        return []
    codes, distinct = encode(pa.chunked_array([plain]))
    if len(distinct) == len(names):
        return []
    at = int((codes != np.arange(len(codes))).argmax())
    return [
        f"{edge.table.source}: {names[codes[at]].as_py()!r} and {names[at].as_py()!r} look alike, and are kept as two "
        f"nodes ({count(len(names) - len(distinct), 'such id')})."
    ]
