"""From an edge table and a node table to a data set."""

from dataclasses import replace
from typing import Any

import numpy as np

from graphbench.data.dataset import Column, Dataset, Labels, Rows
from graphbench.data.tables import names, report
from graphbench.data.tables.attributes import read_again, read_features
from graphbench.data.tables.columns import lookup, read_groups, read_masks, read_split, read_times
from graphbench.data.tables.graphs import graph_labels, graph_rows
from graphbench.data.tables.ids import Numbering, number
from graphbench.data.tables.labels import read_labels
from graphbench.data.tables.layout import Layout, lay_out
from graphbench.data.tables.leaks import refuse_restated
from graphbench.data.tables.links import describe_edges, read_weights, stated_direction
from graphbench.data.tables.roles import Roles
from graphbench.data.tables.table import Table, listed
from graphbench.errors import DataError

_PARTS = {"split": "splits", "time": "times", "group": "groups"}  # each option's field of `Rows`


def assemble(edges: Table, nodes: Table | None, roles: Roles, reading: dict[str, Any] | None = None) -> Dataset:
    """With the `reading` of a data set that was trained on, only what the model takes in is read, in the same way."""
    edge, node = lay_out(edges, nodes, roles, reading)
    notes: list[str] = []
    numbering = number(edge, node, notes)
    if node is not None and numbering.order is not None:
        node.table = node.table.take(numbering.order)
    data = _again(edge, node, numbering, roles, reading) if reading else _first(edge, node, numbering, roles)
    notes += describe_edges(data.edges, data.num_nodes, data.weights, data.directed)
    read = [note for table in (nodes, edges) if table is not None for note in table.notes]
    return replace(data, notes=list(dict.fromkeys(read + data.notes + notes)))


def _bare(numbering: Numbering, rows: dict[str, Rows], **parts: Any) -> Dataset:
    return Dataset(
        len(numbering.ids),
        numbering.edges,
        graph_index=numbering.graph_index,
        node=replace(rows.get("node", Rows()), ids=numbering.ids),
        edge=rows.get("edge", Rows()),
        graph=replace(rows.get("graph", Rows()), ids=numbering.graph_ids),
        **parts,
    )


def _first(edge: Layout, node: Layout | None, numbering: Numbering, roles: Roles) -> Dataset:
    layouts = [edge] if node is None else [node, edge]
    weights = read_weights(edge)
    directed = stated_direction(edge, numbering.edges, len(numbering.ids)) if roles.directed is None else roles.directed
    index = numbering.graph_index
    graph_of = {} if index is None else {"node": index, "edge": index[numbering.edges[0]]}
    graphs = 1 if index is None else int(index[-1]) + 1

    labels = None
    for layout in layouts:
        if "label" in layout.roles:
            labels = read_labels(layout.table, layout.roles["label"], layout.level, roles.label_type, roles.missing)
            labels = graph_labels(labels, graph_of[layout.level], graphs) if graphs > 1 else labels

    rows, notes = {"graph": Rows()}, []
    reading: dict[str, Any] = {"directed": directed, "weight": edge.one("weight"), "level": labels and labels.level}
    reading["graphs"] = index is not None
    for layout in layouts:
        columns, reading[layout.level], left = read_features(layout, roles)
        if labels is not None and labels.level in (layout.level, "graph"):
            weight = [] if layout is node or weights is None else [Column(edge.roles["weight"][0], "number", weights)]
            units = graph_of[layout.level] if labels.level == "graph" else None
            refuse_restated(columns + weight, labels, layout.table.source, units)
        rows[layout.level] = own = _rows(layout, columns, roles)
        if graph_of:
            rows["graph"] = graph_rows(rows["graph"], own, graph_of[layout.level], graphs)
        notes += report.columns(layout, reading[layout.level], left)
    _check_levels(layouts, rows, labels, roles)
    if labels is None and node is not None and (unused := [node.roles[r][0] for r in _PARTS if r in node.roles]):
        notes.append(f"Links are split by the edge table's columns, and not by the nodes' {listed(unused)}.")
    notes += report.labels(labels, roles) + report.direction(directed, roles)
    return _bare(numbering, rows, directed=directed, weights=weights, labels=labels, notes=notes, reading=reading)


def _rows(layout: Layout, columns: list[Column], roles: Roles) -> Rows:
    split, time, group = (layout.one(role) for role in ("split", "time", "group"))
    splits: np.ndarray | None
    if len(layout.roles.get("split", ())) > 1:
        splits = read_masks(layout.table, layout.roles["split"])
    else:
        splits = None if split is None else read_split(layout.table, split)
    return Rows(
        columns=columns,
        splits=splits,
        times=None if time is None else read_times(layout.table, time, roles.dates),
        groups=None if group is None else read_groups(layout.table, group),
    )


def _check_levels(layouts: list[Layout], rows: dict[str, Rows], labels: Labels | None, roles: Roles) -> None:
    """A split, time or group that the user names must reach the labelled rows, or a random split would replace it."""
    if labels is None:
        return
    for option, part in _PARTS.items():
        owner = next((layout for layout in layouts if option in layout.roles), None)
        meant = option == "split" or getattr(roles, option) is not None
        if owner is not None and meant and getattr(rows[labels.level], part) is None:
            name, level = owner.one(option), labels.level
            cause = "is not one for each graph" if level == "graph" else f"is not in the {level} table"
            raise DataError(
                f"{owner.table.source}: the labels belong to {level}s, but the {option} in column {name!r} {cause}. "
                f"Give each {level} one {option}, or use dataset.ignore=[{name}] and not dataset.{option}."
            )


def _again(edge: Layout, node: Layout | None, numbering: Numbering, roles: Roles, reading: dict[str, Any]) -> Dataset:
    if node is None and reading.get("node"):
        raise DataError(
            f"The model was trained on the node column {next(iter(reading['node']))!r}. Give dataset.nodes."
        )
    edge.roles.pop("weight", None)
    if name := reading.get("weight"):
        found = lookup(edge.table, name) or edge.usual(names.WEIGHT)
        if found is None:
            raise DataError(
                f"{edge.table.source} has no column {name!r}, the weights that the model was trained on. Add it."
            )
        edge.roles["weight"] = [found]
    rows: dict[str, Rows] = {}
    notes = []
    for layout in [edge] if node is None else [node, edge]:
        used = layout is node or reading.get("level") == "edge"
        kinds = reading.get(layout.level, {}) if used else {}
        rows[layout.level] = Rows(columns=read_again(layout.table, kinds, roles))
        read = {lookup(layout.table, name) for name in kinds}
        notes += report.columns(layout, kinds, {"not used by the model": [n for n in layout.free() if n not in read]})
    directed = reading.get("directed", bool(roles.directed))
    return _bare(numbering, rows, directed=directed, weights=read_weights(edge), notes=notes, reading=reading)
