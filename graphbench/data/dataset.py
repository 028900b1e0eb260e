"""A data set as read: raw arrays, before any split or scaling."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import numpy as np
import scipy.sparse as sp

from graphbench.errors import DataError
from graphbench.graph.edges import adjacency_matrix, check_edges

UNUSED, TRAIN, VAL, TEST = range(4)  # the codes in `Dataset.splits`

Matrix = np.ndarray | sp.csr_array


@dataclass(frozen=True, eq=False)
class Labels:
    """What is to be predicted for M examples.

    classes: `values` [M] numbers into `names`, -1 where unknown. flags: [M, C] of 0 and 1, NaN where unknown.
    """

    kind: Literal["classes", "flags"]
    values: np.ndarray
    names: list[str]

    @classmethod
    def numbered(cls, values: np.ndarray) -> "Labels":
        """From whole numbers [M], negative or NaN where unknown; or from flags [M, C]."""
        values = values[:, 0] if values.ndim == 2 and values.shape[1] == 1 else values
        if values.ndim == 2:
            if not np.isin(values[~np.isnan(values)], (0, 1)).all():
                raise DataError("Labels with several columns must be 0, 1 or NaN. Give one class number for each node.")
            return cls("flags", values.astype(np.float32), [str(column) for column in range(values.shape[1])])
        known = values >= 0
        if (values[known] % 1 != 0).any():
            raise DataError("The labels are not whole numbers. Give one class number for each node.")
        names, codes = np.unique(values[known], return_inverse=True)
        numbers = np.full(len(values), -1)
        numbers[known] = codes
        return cls("classes", numbers, [str(int(name)) for name in names])

    @property
    def known(self) -> np.ndarray:
        """[M] whether each example has a label."""
        return self.values >= 0 if self.kind == "classes" else ~np.isnan(self.values).all(1)


@dataclass(frozen=True, eq=False)
class Dataset:
    num_nodes: int
    edges: np.ndarray  # [2, E] sources and targets, as listed
    directed: bool = False
    weights: np.ndarray | None = None  # [E]
    features: Matrix | None = None  # [N, F]
    labels: Labels | None = None
    splits: np.ndarray | None = None  # [K, M] the data's own K splits, as int8 codes
    notes: list[str] = field(default_factory=list)  # what reading merged, dropped or assumed

    def __post_init__(self) -> None:
        if self.num_nodes < 1:
            raise DataError("The graph has no nodes.")
        check_edges(self.edges, self.num_nodes, self.weights)
        if self.labels is not None and len(self.labels.values) != self.num_nodes:
            raise DataError(f"There are {self.num_nodes} nodes but {len(self.labels.values)} labels. Give one each.")
        if self.features is not None:
            _check_features(self.features, self.num_nodes)

    @cached_property
    def adjacency(self) -> sp.csr_array:
        return adjacency_matrix(self.edges, self.num_nodes, self.weights, self.directed)

    def counts(self) -> dict[str, int]:
        """`edges` counts an undirected edge once, and leaves out loops and repeats."""
        loops = int(np.count_nonzero(self.adjacency.diagonal()))
        edges = (self.adjacency.nnz - loops) // (1 if self.directed else 2)
        return {"graphs": 1, "nodes": self.num_nodes, "edges": edges, "self_loops": loops}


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


def _check_features(features: Matrix, num_nodes: int) -> None:
    if features.ndim != 2 or features.shape[0] != num_nodes:
        raise DataError(f"There are {num_nodes} nodes but features of shape {features.shape}. Give one row each.")
    if not np.isfinite(features.data if sp.issparse(features) else features).all():
        entries = sp.coo_array(features)
        at = np.flatnonzero(~np.isfinite(entries.data))[0]
        raise DataError(
            f"Feature {entries.col[at]} of node {entries.row[at]} is {entries.data[at]}. Replace it with a number."
        )
