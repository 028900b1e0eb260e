"""Which column of the node and edge tables plays which role."""

from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
import pyarrow.compute as pc

from graphbench.data.dataset import TEST, TRAIN, VAL
from graphbench.data.tables import names
from graphbench.data.tables.cells import NO_NUMBER, among, matches, numbers, texts
from graphbench.data.tables.columns import PARTS, find_column, lookup, no_column
from graphbench.data.tables.roles import Roles, as_list
from graphbench.data.tables.table import Table, listed
from graphbench.data.tables.times import DATE
from graphbench.errors import ConfigError, DataError

_EPOCH = 1e8  # in a list without a header, a column of greater numbers holds Unix times
_SHARED = ("graph_id", "time", "group", "split")  # one column can play several of these,
_FEATURES = ("features", "categories", "text")  # or of these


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
            allowed = any(
                pair <= set(roles) for roles in (_SHARED, _FEATURES, ("group", "source"), ("group", "target"))
            )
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


def lay_out(
    edges: Table, nodes: Table | None, roles: Roles, reading: dict[str, Any] | None
) -> tuple[Layout, Layout | None]:
    """Names that the user gives come first, and the usual names fill in the rest.

    With a `reading`, only the columns that make the graph are sought.
    """
    edge, node = Layout(edges, "edge"), None if nodes is None else Layout(nodes, "node")
    both = [edge] if node is None else [node, edge]
    for option in ("source", "target") if reading else ("source", "target", "weight"):
        if (name := getattr(roles, option)) is not None:
            edge.give(option, str(find_column(edges, name, option)))
    if roles.id is not None:
        if node is None:
            raise ConfigError("dataset.id names a column of the node table, and there is none. Give dataset.nodes.")
        node.give("id", str(find_column(node.table, roles.id, "id")))
    _find_ends(edge, roles)
    if node is not None:
        _find_id(node, edge, roles)
    if not reading:
        _place_labels(both, roles)
    for option in ["graph_id"] if reading else [*_SHARED, "ignore", *_FEATURES]:
        for name in as_list(getattr(roles, option)):
            _place(both, option, name)
    for layout in both:
        if roles.graph_id is None and (not reading or reading.get("graphs")):
            layout.guess("graph_id", names.GRAPH_ID)
        if not reading:
            _guess(layout, roles)
    return edge, node


def _place(both: list[Layout], option: str, name: str) -> None:
    """A name may be in both tables, and yet be meant for one: "id", "target" or "weight", say."""
    found = [(layout, column) for layout in both for column in _matching(layout.table, name)]
    if not found:
        raise no_column([layout.table for layout in both], name, option)
    free = [(layout, column) for layout, column in found if column in layout.free()]
    if option in _FEATURES and names.key(name) in names.USUAL:
        free = [pair for pair in free if pair[0] is free[0][0]]
    # A column with a role is no feature in any case, so there is no harm in ignoring an id or a label.
    if option == "ignore" and not free and any(c in t.roles.get(r, ()) for t, c in found for r in ("id", "label")):
        return
    for layout, column in free if free and option not in _SHARED else found:
        layout.give(option, column)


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
        shared = pc.any(pc.is_in(cells[0], pc.unique(cells[1]))).as_py()
        if shared and names.key(first).startswith(names.USERS) and names.key(second).startswith(names.ITEMS):
            raise DataError(
                f"{table.source}: {first!r} and {second!r} share ids, and an id is one node wherever it stands. Make "
                f"them differ, for example by a prefix; or, if they are the same nodes, set dataset.source={first} "
                f"dataset.target={second}."
            )
        if not table.headed or explained or (shared and len(pc.unique(cells[0])) < len(cells[0])):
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


def _place_labels(both: list[Layout], roles: Roles) -> None:
    wanted = as_list(roles.label)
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
    for name in wanted:
        if not any(lookup(layout.table, name) for layout in both):
            raise no_column([layout.table for layout in both], name, "label")
    raise ConfigError("dataset.label names columns of both the node and the edge table. Take them from one.")


def _guess(layout: Layout, roles: Roles) -> None:
    table = layout.table
    if layout.level == "edge":
        layout.guess("weight", names.WEIGHT)
        _guess_direction(layout)
        if not table.headed:
            _guess_by_place(layout)
    if roles.time is None and (name := layout.usual(names.TIME)):
        cells = texts(table, name)
        # A node's date that is often unknown is a feature, and so is a time such as "morning".
        is_time = matches(cells[:1000], rf"{DATE}|^[\d.,e+-]+$").any()
        if is_time and (layout.level == "edge" or not among(cells, NO_NUMBER).any()):
            layout.give("time", name)
    if roles.split is None:
        _guess_split(layout)


def _guess_split(layout: Layout) -> None:
    words = [word for code, part in PARTS.items() if code for word in part]
    for word in names.SPLIT:
        if name := layout.usual((word,)):
            cells = pc.unique(texts(layout.table, name))
            if among(cells, words).any() or (word == "split" and not among(cells, [""]).all()):
                layout.give("split", name)
                return
    masks = [
        layout.usual(tuple(name for word in PARTS[code] for name in (f"{word}mask", f"is{word}")))
        for code in (TRAIN, VAL, TEST)
    ]
    if masks[0] and masks[2]:
        layout.roles["split"] = [name for name in masks if name]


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
