"""Which column of the node and edge tables plays which role."""

from dataclasses import dataclass, field
from typing import Literal

import numpy as np
import pyarrow.compute as pc

from graphbench.data.tables import names
from graphbench.data.tables.cells import NO_NUMBER, among, matches, numbers, texts
from graphbench.data.tables.columns import PARTS, find_column, lookup, no_column
from graphbench.data.tables.roles import Name, Roles, as_list
from graphbench.data.tables.table import Table, listed
from graphbench.errors import ConfigError, DataError

_EPOCH = 1e8  # in a list without a header, a column of greater numbers holds Unix times
_SHARED = {"time", "group", "split", "graph_id"}  # one column can play several of these


@dataclass
class Layout:
    """One table. `roles` maps an option to its columns; a column in none of them may become a feature."""

    table: Table
    level: Literal["node", "edge"]
    roles: dict[str, list[str]] = field(default_factory=dict)

    def one(self, role: str) -> str | None:
        return next(iter(self.roles.get(role, ())), None)

    def free(self) -> list[str]:
        taken = {name for role, columns in self.roles.items() if role not in _FEATURES for name in columns}
        return [name for name in self.table.names if name not in taken]

    def give(self, role: str, column: str) -> None:
        for other, columns in self.roles.items():
            pair = {role, other}
            allowed = pair <= _SHARED or pair <= _FEATURES or pair in ({"group", end} for end in ("source", "target"))
            if column in columns and other != role and not allowed:
                raise ConfigError(
                    f"{self.table.source}: column {column!r} cannot be both dataset.{other} and dataset.{role}. "
                    "Leave one of them out."
                )
        if column not in self.roles.setdefault(role, []):
            self.roles[role].append(column)

    def usual(self, words: tuple[str, ...]) -> str | None:
        """The first column with one of these names that the user has put to no other use."""
        taken = {name for columns in self.roles.values() for name in columns}
        return next((name for word in words if (name := lookup(self.table, word)) and name not in taken), None)

    def guess(self, role: str, words: tuple[str, ...]) -> None:
        if role not in self.roles and (name := self.usual(words)):
            self.give(role, name)


_FEATURES = {"features", "categories", "text"}


def lay_out(edges: Table, nodes: Table | None, roles: Roles, training: bool) -> tuple[Layout, Layout | None]:
    """Names that the user gives come first; the usual names fill in the rest."""
    edge, node = Layout(edges, "edge"), None if nodes is None else Layout(nodes, "node")
    both = [edge] if node is None else [node, edge]
    for option in ("source", "target", "weight"):
        if (name := getattr(roles, option)) is not None:
            edge.give(option, str(find_column(edges, name, option)))
    if roles.id is not None:
        if node is None:
            raise ConfigError("dataset.id names a column of the node table, and there is none. Give dataset.nodes.")
        node.give("id", str(find_column(node.table, roles.id, "id")))
    _find_ends(edge, roles)
    if node is not None:
        _find_id(node, edge, roles)
    _place_labels(both, roles, training)
    for option in ("graph_id", "time", "group", "split", "ignore", "features", "categories", "text"):
        for name in as_list(getattr(roles, option)):
            found = [(layout, column) for layout in both for column in _matching(layout.table, name)]
            if not found and (training or option == "graph_id"):
                raise no_column([layout.table for layout in both], name, option)
            # A name such as "id" or "weight" may be in both tables, and have a role in only one.
            free = [(layout, column) for layout, column in found if column in layout.free()]
            for layout, column in free if free and option not in _SHARED else found:
                layout.give(option, column)
    for layout in both:
        _guess(layout, roles, training)
    return edge, node


def _matching(table: Table, name: str) -> list[str]:
    """A Parquet column of vectors was spread over `name[0]`, `name[1]`..."""
    column = lookup(table, name)
    return [column] if column else [other for other in table.names if other.startswith(f"{name}[")]


def _find_ends(edge: Layout, roles: Roles) -> None:
    table = edge.table
    for pair in names.ENDS:
        found = [edge.one(end) or edge.usual((word,)) for end, word in zip(("source", "target"), pair, strict=True)]
        if found[0] and found[1]:
            edge.roles |= {"source": [found[0]], "target": [found[1]]}
            return
    if len(table.names) < 2:
        raise DataError(
            f"{table.source} has only the column {listed(table.names)}, and an edge needs a source and a target. "
            "Add the missing column; separate cells by commas, semicolons, tabs or spaces."
        )
    first, second, *rest = table.names
    unknown = not any(names.keys(name) & (names.USUAL - {"name"}) for name in (first, second))
    if not edge.roles.keys() & {"source", "target"} and (unknown or not table.headed):
        named = {lookup(table, name) for name in roles.columns()}
        explained = all(name in named or names.keys(name) & names.USUAL for name in rest)
        cells = [texts(table, name)[:100_000] for name in (first, second)]
        shared = pc.any(pc.is_in(cells[0], pc.unique(cells[1]))).as_py() and len(pc.unique(cells[0])) < len(cells[0])
        if not table.headed or explained or shared:
            edge.roles |= {"source": [first], "target": [second]}
            return
    raise DataError(
        f"{table.source}: the source or the target column is missing, or has an unusual name; the columns are "
        f"{listed(table.names)}. Name them with dataset.source=COLUMN dataset.target=COLUMN."
    )


def _find_id(node: Layout, edge: Layout, roles: Roles) -> None:
    """By its usual name, or else the first column that holds the edges' ends."""
    node.guess("id", names.ID)
    if "id" in node.roles:
        return
    ends = [texts(edge.table, edge.roles[end][0])[:1000] for end in ("source", "target")]
    named = {lookup(node.table, name) for name in as_list(roles.label) + as_list(roles.graph_id)}
    for name in [name for name in node.table.names[:10] if name not in named]:
        cells = texts(node.table, name)
        held = sum(pc.sum(pc.is_in(end, cells)).as_py() or 0 for end in ends)
        if not node.table.headed or held > len(ends[0]):
            node.give("id", name)
            return
    raise DataError(
        f"{node.table.source}: the column of node ids is missing, or none of {listed(node.table.names)} holds the "
        "edges' ends. Name it with dataset.id=COLUMN."
    )


def _place_labels(both: list[Layout], roles: Roles, training: bool) -> None:
    wanted: list[Name] = list(as_list(roles.label))
    if not wanted:
        for option in {"label_type", "missing"} & set(roles.given()):
            raise ConfigError(f"dataset.{option} has no effect without dataset.label. Name the label, or leave it out.")
        return
    for layout in both:
        found = [lookup(layout.table, name) for name in wanted]
        if all(found):
            for column in found:
                layout.give("label", str(column))
            return
    if training:
        for name in wanted:
            if not any(lookup(layout.table, name) for layout in both):
                raise no_column([layout.table for layout in both], name, "label")
        raise ConfigError("dataset.label names columns of both the node and the edge table. Take them from one.")


def _guess(layout: Layout, roles: Roles, training: bool) -> None:
    table = layout.table
    if roles.graph_id is None:
        layout.guess("graph_id", names.GRAPH_ID)
    if not training:
        return
    if layout.level == "edge":
        layout.guess("weight", names.WEIGHT)
        _guess_direction(layout)
        if not table.headed:
            _guess_by_place(layout)
    if roles.time is None and (name := layout.usual(names.TIME)):
        cells = table.data[name]
        if layout.level == "edge" or not (cells.null_count or among(texts(table, name), NO_NUMBER).any()):
            layout.give("time", name)
    if roles.split is None and (name := layout.usual(names.SPLIT)):
        cells = pc.unique(texts(table, name))
        if among(cells, [word for code, words in PARTS.items() if code for word in words]).any():
            layout.give("split", name)


def _guess_direction(edge: Layout) -> None:
    """Gephi's Type column."""
    name = edge.usual(("type",))
    if name and matches(pc.unique(texts(edge.table, name)), "^(directed|undirected|mutual|)$").all():
        edge.give("direction", name)


def _guess_by_place(edge: Layout) -> None:
    """The convention of SNAP, KONECT and networkx: source, target, then a weight, a Unix time or both."""
    for name in edge.table.names[2:4]:
        if name in edge.free() and not any(name in edge.roles.get(role, ()) for role in _FEATURES):
            values = numbers(edge.table, name, required=False)
            if values is not None:
                role = "time" if np.all(values > _EPOCH) else "weight"
                if role not in edge.roles and (role == "time" or name == edge.table.names[2]):
                    edge.give(role, name)
