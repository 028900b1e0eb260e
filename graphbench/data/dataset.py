"""A data set as read: raw arrays, before any split or scaling."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, TypeAlias

import numpy as np
import scipy.sparse as sp

from graphbench.data.strings import Strings
from graphbench.errors import DataError
from graphbench.graph.edges import adjacency_matrix, check_edges

UNUSED, TRAIN, VAL, TEST = range(4)  # the codes in `Rows.splits`

Matrix: TypeAlias = np.ndarray | sp.csr_array
Level = Literal["node", "edge", "graph"]


@dataclass(frozen=True, eq=False)
class Labels:
    """What is to be predicted for the M nodes, edges or graphs.

    classes: `values` [M] are numbers into `names`, -1 where unknown.
    flags: [M, C] of 0 and 1, NaN where unknown. values: [M, C] numbers, NaN where unknown. `names` names the columns.
    """

    kind: Literal["classes", "flags", "values"]
    values: np.ndarray
    names: list[str]
    level: Level = "node"

    @classmethod
    def numbered(cls, values: np.ndarray, level: Level = "node") -> Labels:
        """From an array without names. Whole numbers are classes, negative or NaN where unknown; columns of 0 and 1
        are flags; anything else is values."""
        table = values.reshape(len(values), -1).astype(np.float64)
        if np.isinf(table).any():
            raise DataError(f"The label of {level} {np.isinf(table).any(1).argmax()} is infinite. Use NaN for unknown.")
        present, columns = table[~np.isnan(table)], [str(column) for column in range(table.shape[1])]
        if len(columns) > 1 and np.isin(present, (0, 1)).all():
            return cls("flags", table.astype(np.float32), columns, level)
        if len(columns) > 1 or (present % 1 != 0).any():
            return cls("values", table, columns, level)
        known = table[:, 0] >= 0
        names, codes = np.unique(table[known, 0], return_inverse=True)
        numbers = np.full(len(table), -1)
        numbers[known] = codes
        return cls("classes", numbers, [str(int(name)) for name in names], level)

    @property
    def known(self) -> np.ndarray:
        """[M] whether each example has a label."""
        return self.values >= 0 if self.kind == "classes" else ~np.isnan(self.values).all(1)


@dataclass(frozen=True, eq=False)
class Column:
    """One column of a user's table, typed but not yet turned into features.

    number: `values` [M] are float64, NaN where missing. category and text: [M] numbers into `strings`, or -1.
    """

    name: str
    kind: Literal["number", "category", "text"]
    values: np.ndarray
    strings: Strings | None = None


@dataclass(frozen=True, eq=False)
class Rows:
    """What is known of the M nodes, edges or graphs, apart from their labels. Every part is optional."""

    features: Matrix | None = None  # [M, F] ready-made numbers
    splits: np.ndarray | None = None  # [K, M] the data's own K splits, as int8 codes
    ids: Strings | None = None  # the user's names for them; without any, they are numbered from 0
    columns: list[Column] = field(default_factory=list)
    times: np.ndarray | None = None  # [M] float64, for splits by time
    groups: np.ndarray | None = None  # [M] numbers from 0, for splits that keep a group (or a scaffold) in one part
    units: np.ndarray | None = None  # [M] rows with one number are the same example, which a random split never parts

    def check(self, size: int, level: Level) -> None:
        arrays = {"features": self.features, "times": self.times, "groups": self.groups, "units": self.units}
        sizes = {name: array.shape[0] for name, array in arrays.items() if array is not None}
        sizes |= {"ids": len(self.ids)} if self.ids is not None else {}
        for name, length in (sizes | {column.name: len(column.values) for column in self.columns}).items():
            if length != size:
                raise DataError(f"There are {size} {level}s but {length} rows of {name}. Give one for each.")
        features = self.features
        if features is not None and not np.isfinite(features.data if sp.issparse(features) else features).all():
            entries = sp.coo_array(features)
            at = np.flatnonzero(~np.isfinite(entries.data))[0]
            raise DataError(
                f"Feature {entries.col[at]} of {level} {entries.row[at]} is {entries.data[at]}. Give a finite number."
            )


@dataclass(frozen=True, eq=False)
class Dataset:
    """One graph; or many, as the disjoint parts of one."""

    num_nodes: int
    edges: np.ndarray  # [2, E] sources and targets, as listed
    directed: bool = False
    weights: np.ndarray | None = None  # [E]
    labels: Labels | None = None
    graph_index: np.ndarray | None = None  # [N] each node's graph: ascending, from 0, with no graph empty
    node: Rows = field(default_factory=Rows)
    edge: Rows = field(default_factory=Rows)
    graph: Rows = field(default_factory=Rows)
    notes: list[str] = field(default_factory=list)  # for the user: each column's role, and what was merged or dropped
    reading: dict[str, Any] = field(default_factory=dict)  # JSON that lets the loader read new files in the same way

    def __post_init__(self) -> None:
        if self.num_nodes < 1:
            raise DataError("The graph has no nodes.")
        check_edges(self.edges, self.num_nodes, self.weights)
        index = self.graph_index
        if index is not None:
            if len(index) != self.num_nodes or index[0] != 0 or not np.isin(np.diff(index), (0, 1)).all():
                raise DataError("The nodes must come graph by graph, and every graph needs at least one.")
            if (crossing := index[self.edges[0]] != index[self.edges[1]]).any():
                raise DataError(f"Edge {crossing.argmax()} joins nodes of two different graphs. Remove it.")
        for level in ("node", "edge", "graph"):
            self.rows(level).check(self.size(level), level)
        if self.labels is not None and len(self.labels.values) != self.size(self.labels.level):
            what = f"{self.size(self.labels.level)} {self.labels.level}s"
            raise DataError(f"There are {what} but {len(self.labels.values)} labels. Give one for each.")

    def rows(self, level: Level) -> Rows:
        return getattr(self, level)

    def size(self, level: Level) -> int:
        if level == "graph":
            return 1 if self.graph_index is None else int(self.graph_index[-1]) + 1
        return self.num_nodes if level == "node" else self.edges.shape[1]

    @cached_property
    def adjacency(self) -> sp.csr_array:
        return adjacency_matrix(self.edges, self.num_nodes, self.weights, self.directed)

    def adjacency_of(self, listed: np.ndarray) -> sp.csr_array:
        """The adjacency matrix of some of the listed edges, chosen by a mask."""
        weights = None if self.weights is None else self.weights[listed]
        return adjacency_matrix(self.edges[:, listed], self.num_nodes, weights, self.directed)

    def counts(self) -> dict[str, int]:
        """`edges` counts an undirected edge once, and leaves out loops and repeats."""
        loops = int(np.count_nonzero(self.adjacency.diagonal()))
        edges = (self.adjacency.nnz - loops) // (1 if self.directed else 2)
        return {"graphs": self.size("graph"), "nodes": self.num_nodes, "edges": edges, "self_loops": loops}


def split_codes(size: int, train: np.ndarray, val: np.ndarray, test: np.ndarray, where: str) -> np.ndarray:
    """[M] codes from each part's boolean mask or row numbers."""
    codes = np.full(size, UNUSED, np.int8)
    for code, name, part in ((TRAIN, "train", train), (VAL, "val", val), (TEST, "test", test)):
        is_mask = part.dtype == bool and part.shape == (size,)
        if not is_mask and (part.ndim != 1 or part.dtype.kind not in "iu" or ((part < 0) | (part >= size)).any()):
            raise DataError(f"{where}: '{name}' must be {size} booleans, or row numbers from 0 to {size - 1}.")
        rows = np.flatnonzero(part) if is_mask else part
        if len(np.unique(rows)) < len(rows):
            raise DataError(f"{where}: '{name}' repeats a row number. List each once, or give the mask as booleans.")
        if codes[rows].any():
            shared = rows[codes[rows] != UNUSED][0]
            raise DataError(f"{where}: row {shared} is in '{name}' and in another part. Keep the parts apart.")
        codes[rows] = code
    return codes
