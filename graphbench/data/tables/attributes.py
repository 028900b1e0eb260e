"""The columns without a role: which are numbers, categories or text, and which only name their rows."""

import re
from dataclasses import replace
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from graphbench.data.dataset import Column
from graphbench.data.strings import Strings
from graphbench.data.tables import names
from graphbench.data.tables.cells import NO, NO_NUMBER, NO_VALUE, YES, among, encode, is_text, matches, numbers, texts
from graphbench.data.tables.columns import lookup
from graphbench.data.tables.layout import Layout
from graphbench.data.tables.roles import Roles
from graphbench.data.tables.table import Table
from graphbench.data.tables.times import DATE, seconds
from graphbench.errors import DataError

_ENOUGH = 10  # rows, below which numbers may count up by chance
_UNIQUE = 0.9  # share of distinct cells from which short texts are names
_CATEGORIES = 50  # so few distinct texts are categories, however long
_NAMING = r"(?i:(^|[\W_])(id|index|idx|key|uuid|guid|no|nr|number|code|row))$|[a-z]I[dD]$|^Unnamed: |^__index_level"
_NAMES = r"name$|^(label|url|email|address)$"


def read_features(layout: Layout, roles: Roles) -> tuple[list[Column], dict[str, str], dict[str, list[str]]]:
    """The feature columns; how each was read, for `read_again`; and the other columns, by why they were left out."""
    table, columns, kinds = layout.table, [], {}
    left: dict[str, list[str]] = {}
    wanted = set(layout.roles.get("features", ()))
    forced = dict.fromkeys(layout.roles.get("categories", ()), "category")
    forced |= dict.fromkeys(layout.roles.get("text", ()), "text")
    for name in layout.free():
        asked = name in wanted or name in forced
        if not asked and (reason := _unwanted(layout, name, roles)):
            left.setdefault(reason, []).append(name)
            continue
        kind, column = (
            (forced[name], _read(table, name, forced[name], roles)) if name in forced else _guess(table, name, roles)
        )
        if reason := "" if asked else _useless(layout, column):
            left.setdefault(reason, []).append(name)
        else:
            columns.append(column)
            kinds[name] = kind
    return columns, kinds, left


def read_again(table: Table, kinds: dict[str, str], roles: Roles) -> list[Column]:
    """The columns that a model was trained on, from a new table."""
    columns = []
    for name, kind in kinds.items():
        found = lookup(table, name)
        if found is None:
            raise DataError(f"{table.source} has no column {name!r}, which the model was trained on. Add it.")
        column = _read(table, found, kind, roles)
        columns.append(Column(name, column.kind, column.values, column.strings))
    return columns


def _unwanted(layout: Layout, name: str, roles: Roles) -> str:
    if roles.features is not None:
        return "not in dataset.features"
    if names.neo4j_type(name) == "ignore":
        return "marked :IGNORE"
    if pa.types.is_nested(layout.table.data.schema.field(name).type):
        return "neither text nor numbers"
    if layout.level == "edge" and names.key(name) in ("id", "edgeid"):
        return "only names its rows"
    is_position = names.key(name) == "y" and lookup(layout.table, "x")
    if roles.label is None and names.keys(name) & set(names.LABEL) and not is_position:
        cells = texts(layout.table, name)
        if among(cells, [""]).all():
            return "empty"
        if len(pc.unique(cells)) == len(cells) and not matches(cells[:100], r"^[\d.,eE+-]*$").any():
            return "only names its rows"
        return f"looks like a label; to predict it, set dataset.label={name.strip(':')}"
    return ""


def _guess(table: Table, name: str, roles: Roles) -> tuple[str, Column]:
    cells = table.data[name]
    if pa.types.is_timestamp(cells.type) or pa.types.is_date(cells.type):
        return "date", _read(table, name, "date", roles)
    is_code = is_text(cells) and (names.neo4j_type(name) == "string" or _has_leading_zeros(cells))
    values = None if is_code else numbers(table, name, f", or set dataset.categories=[{name}]", required=False)
    if values is not None:
        return "number", Column(name, "number", values)
    column = _read(table, name, "category", roles)
    assert column.strings is not None
    strings = column.strings.arrow()
    filled = strings.filter(~among(strings, NO_NUMBER))
    if len(filled) and matches(filled, DATE).all() and pc.max(pc.utf8_length(filled)).as_py() <= 40:
        return "date", _read(table, name, "date", roles)
    if len(filled) and among(filled, (YES[1], NO[1])).all():
        return "flag", _read(table, name, "flag", roles)
    words, varied = _words(strings), len(strings) > min(_CATEGORIES, np.count_nonzero(column.values >= 0) / 2)
    if varied and words >= 2:
        return "text", Column(name, "text", column.values, column.strings)
    return "category", column


def _has_leading_zeros(cells: pa.ChunkedArray) -> bool:
    """Postcodes and the like. Months and hours, such as 01, are numbers still."""
    return bool(matches(cells[:1000], r"^0\d\d+$").any())


def _words(strings: pa.Array) -> float:
    return pc.mean(pc.count_substring_regex(strings[:1000], r"[^\s,;|]+")).as_py() or 0


def _read(table: Table, name: str, kind: str, roles: Roles) -> Column:
    if kind == "date":
        return Column(name, "number", seconds(table, name, roles.dates))
    values: Any
    if kind in ("number", "flag"):
        if is_text(cells := table.data[name]) and (kind == "flag" or among(cells[:100], (YES[1], NO[1])).any()):
            cells = pc.if_else(among(cells, YES), "1", pc.if_else(among(cells, NO), "0", cells))
            table = replace(table, data=pa.table({name: cells}))
        values = numbers(table, name, ": the model was trained on numbers there")
        return Column(name, "number", values)
    codes, strings = encode(texts(table, name))
    kept = ~among(strings, NO_VALUE)
    values = np.where(kept, np.cumsum(kept, dtype=np.int32) - 1, -1)[codes]
    return Column(name, "text" if kind == "text" else "category", values, Strings.of(strings.filter(kept)))


def _useless(layout: Layout, column: Column) -> str:
    """Why a column should be no feature. A row number would give away the labels of a sorted file."""
    values, naming = column.values, re.search(_NAMING, column.name)
    if column.strings is None:
        if np.isnan(values).all():
            return "empty"
        if (values[:100] % 1).any() or len(np.unique(values[:100])) < min(len(values), 100):
            return ""
        counts_up = len(values) >= _ENOUGH and (np.diff(values) == 1).all()
        own = layout.one("id")
        copies = own is not None and texts(layout.table, own).equals(texts(layout.table, column.name))
        named = naming and len(np.unique(values)) == len(values)
        return "only names its rows" if counts_up or copies or named else ""
    filled = np.count_nonzero(values >= 0)
    if not filled:
        return "empty"
    if graph := layout.one("graph_id"):
        codes, graphs = encode(texts(layout.table, graph))
        if len(graphs) == len(column.strings) >= _ENOUGH and np.array_equal(codes, values):
            return "only names its graphs"
    if len(column.strings) >= max(_UNIQUE * filled, 2):
        is_prose = _words(column.strings.arrow()) >= 3 or (column.kind == "text" and _varies(column.strings.arrow()))
        if naming or re.search(_NAMES, names.key(column.name)) or not is_prose:
            return "only names its rows"
    return ""


def _varies(strings: pa.Array) -> bool:
    """Whether short texts are tags, whose words recur, and not names such as "Node 12"."""
    words = pc.list_flatten(pc.split_pattern_regex(strings[:1000], r"[\s,;|]+"))
    return len(pc.unique(words)) < min(len(strings), 1000) / 2
