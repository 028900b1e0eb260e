"""Nodes and edges listed one by one with their attributes. As tables, they are read as any user's tables are."""

from collections import defaultdict
from dataclasses import replace
from typing import Any

import numpy as np
import pyarrow as pa

from graphbench.data.dataset import Dataset
from graphbench.data.tables.assemble import assemble
from graphbench.data.tables.limits import check_shape
from graphbench.data.tables.roles import Roles
from graphbench.data.tables.table import Table, count, listed
from graphbench.errors import ConfigError, DataError, suggestion

MOST_BLANKS = 20_000_000  # cells that may be empty because a node or an edge lacks an attribute


class Records:
    """The nodes or the edges. Each attribute holds only the rows that have it."""

    def __init__(self, *keys: str) -> None:
        self.keys: dict[str, list[str]] = {key: [] for key in keys}
        self.values: dict[str, dict[int, Any]] = defaultdict(dict)
        self.defaults: dict[str, Any] = {}
        self.lines: list[int] = []

    def add(self, keys: tuple[str, ...], values: dict[str, Any], line: int) -> None:
        row = len(self.lines)
        self.lines.append(line)
        for column, key in zip(self.keys.values(), keys, strict=True):
            column.append(key)
        for name, value in values.items():
            if isinstance(value, str | int | float) or value is None:
                self.values[name][row] = value
            else:  # an array gives a column for each of its numbers
                entries = np.asarray(value.tolist() if hasattr(value, "tolist") else value, object)
                for at, entry in enumerate(entries.flat):
                    self.values[f"{name}_{at}" if entries.ndim else name][row] = entry

    def table(self, source: str, unit: str) -> Table:
        rows, names = len(self.lines), list(dict.fromkeys([*self.values, *self.defaults]))
        check_shape(source, rows, len(names), MOST_BLANKS + 10 * sum(map(len, self.values.values())))
        columns = {name: pa.array(cells, pa.string()) for name, cells in self.keys.items()}
        for name in names:
            held, default = self.values[name], self.defaults.get(name)
            cells = (held.get(row, default) for row in range(rows))
            texts = ["" if cell is None else str(cell).strip() for cell in cells]
            columns[f"{name}_attribute" if name in self.keys else name] = pa.array(texts, pa.string())
        return Table(pa.table(columns), source, lines=np.array(self.lines, np.int64), unit=unit)


class Listing:
    def __init__(self, source: str, units: tuple[str, str] = ("line", "line")) -> None:
        self.source, self.units = source, units
        self.nodes, self.edges = Records("id"), Records("source", "target")
        self.directions: list[bool] = []
        self.skipped: set[str] = set()  # what was not read, such as positions and colours
        self.named_by: str | None = None  # an attribute that replaces the ids, if it tells all the nodes apart

    def add_node(self, name: str, values: dict[str, Any], line: int) -> None:
        self.nodes.add((name,), values, line)

    def add_edge(self, source: str, target: str, directed: bool, values: dict[str, Any], line: int) -> None:
        self.edges.add((source, target), values, line)
        self.directions.append(directed)

    def dataset(self, roles: Roles, reading: dict[str, Any] | None) -> Dataset:
        if roles.source is not None or roles.target is not None:
            raise ConfigError(
                f"{self.source} says which nodes an edge joins. Remove dataset.source and dataset.target."
            )
        if not self.nodes.lines and not self.edges.lines:
            raise DataError(f"{self.source} has no nodes. Check the path, or export the graph again.")
        notes = [f"not read from {self.source}: {listed(sorted(self.skipped))}"] if self.skipped else []
        weights = self.edges.values.get("weight", {})
        if 0 < len(weights) < len(self.directions) and "weight" not in self.edges.defaults:
            self.edges.defaults["weight"] = 1  # writers leave out this one
            notes.append(f"{count(len(self.directions) - len(weights), 'edge')} without a weight got 1")
        if roles.id is not None and roles.id != "id":
            self._rename(str(roles.id))
        elif roles.id is None and self.named_by and self.named_by not in roles.columns():
            names = set(self.nodes.values.get(self.named_by, {}).values()) - {""}
            if names and len(names) == len(self.nodes.lines):
                self._rename(self.named_by)
                notes.append(f"the nodes are called by their {self.named_by}; dataset.id=id keeps the file's numbers")
        nodes, edges = self.nodes.table(self.source, self.units[0]), self.edges.table(self.source, self.units[1])
        directed = any(self.directions) if roles.directed is None else roles.directed
        directed = (reading or {}).get("directed", directed)
        if directed and not all(self.directions):
            notes.append(f"{count(self.directions.count(False), 'undirected edge')} became two arcs each")
            edges = _both_ways(edges, ~np.array(self.directions))
        roles = replace(roles, id="id" if len(nodes) else None, source="source", target="target", directed=directed)
        data = assemble(edges, nodes if len(nodes) else None, roles, reading)
        return replace(data, notes=[*data.notes, *notes])

    def _rename(self, attribute: str) -> None:
        """Call the nodes by one of their attributes."""
        if attribute not in self.nodes.values:
            hint = suggestion(attribute, self.nodes.values)
            raise DataError(f"{self.source}: the nodes have no attribute {attribute!r} for dataset.id. {hint}")
        held, names = self.nodes.values.pop(attribute), dict[str, str]()
        for row, old in enumerate(self.nodes.keys["id"]):
            if old in names:
                where = f"{self.source}, {self.units[0]} {self.nodes.lines[row]}"
                raise DataError(f"{where}: the node id {old!r} is repeated. Give each node its own.")
            names[old] = self.nodes.keys["id"][row] = str(held.get(row, ""))
        for ends in self.edges.keys.values():
            for row, end in enumerate(ends):
                if end not in names:
                    where = f"{self.source}, {self.units[1]} {self.edges.lines[row]}"
                    raise DataError(f"{where}: no node has the id {end!r}. Add the node or remove this edge.")
                ends[row] = names[end]


def _both_ways(edges: Table, undirected: np.ndarray) -> Table:
    sources, targets = (edges.data.column(at).to_numpy() for at in (0, 1))
    (back,) = np.nonzero(undirected & (sources != targets))
    both = edges.take(np.concatenate([np.arange(len(edges)), back]))
    data = both.data.set_column(0, "source", pa.array(np.concatenate([sources, targets[back]]), pa.string()))
    data = data.set_column(1, "target", pa.array(np.concatenate([targets, sources[back]]), pa.string()))
    return replace(both, data=data)
