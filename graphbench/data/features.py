"""Turning raw features into a model's inputs, by statistics of the training rows alone."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import scipy.sparse as sp
import torch

from graphbench.data.dataset import Matrix, Rows
from graphbench.errors import DataError
from graphbench.ops import Features, Sparse
from graphbench.ops.features import SPARSE_BELOW

_ROWS_AT_ONCE = 1 << 14  # dense features are scaled in double precision, a slice at a time


@dataclass(frozen=True)
class Featuriser:
    """x -> (x - centre) / spread; or, for `scale="row"`, each row divided by the sum of its magnitudes.

    Under `scale="auto"` a column that is filled in most training rows is standardised. Any other is divided by the
    root mean square of its non-zeros, which keeps it sparse and leaves 0/1 columns as they are. Either way the
    result does not depend on the column's unit.
    """

    scale: str
    centre: np.ndarray
    spread: np.ndarray

    @classmethod
    def fit(cls, data: Rows, rows: np.ndarray, scale: str) -> "Featuriser":
        raw = _raw(data)
        if scale != "auto":
            return cls(scale, np.zeros(raw.shape[1]), np.ones(raw.shape[1]))
        filled, mean, deviation = _column_statistics(raw[rows])
        mostly = filled > len(rows) / 2
        size = np.hypot(mean, deviation) * np.sqrt(len(rows) / np.maximum(filled, 1))
        spread = np.where(mostly & (deviation > 1e-12 * size), deviation, size)
        seen = spread > 0
        spread[~seen] = np.median(size[seen]) if seen.any() else 1
        return cls(scale, np.where(mostly, mean, 0), spread)

    @classmethod
    def from_schema(cls, schema: dict[str, Any]) -> "Featuriser":
        return cls(schema["scale"], np.array(schema["centre"]), np.array(schema["spread"]))

    @property
    def width(self) -> int:
        return len(self.centre)

    def schema(self) -> dict[str, Any]:
        return {"scale": self.scale, "centre": self.centre.tolist(), "spread": self.spread.tolist()}

    def __call__(self, data: Rows, sparse: bool) -> Features:
        """[N, F] in single precision: `Sparse` if that is allowed and few values are non-zero."""
        raw = _raw(data)
        rows, columns = raw.shape
        stored = raw.nnz if sp.issparse(raw) else np.count_nonzero(raw)
        with np.errstate(over="ignore"):
            if sparse and stored + rows * np.count_nonzero(self.centre) < SPARSE_BELOW * rows * columns:
                scaled = self._sparse(sp.csr_array(raw, dtype=np.float64)).astype(np.float32)
                values, features = scaled.data, Sparse.from_scipy(scaled)
            else:
                values = np.empty(raw.shape, np.float32)
                for start in range(0, rows, _ROWS_AT_ONCE):
                    values[start : start + _ROWS_AT_ONCE] = self._dense(raw[start : start + _ROWS_AT_ONCE])
                features = torch.from_numpy(values)
        if not np.isfinite(values).all():
            raise DataError("Some features are too large for single precision. Use features.scale=auto, or clip them.")
        return features

    def _dense(self, raw: Matrix) -> np.ndarray:
        x = (raw.toarray() if sp.issparse(raw) else raw).astype(np.float64)
        x -= self.centre
        x /= _row_sums(x)[:, None] if self.scale == "row" else self.spread
        return x

    def _sparse(self, x: sp.csr_array) -> sp.csr_array:
        if self.scale == "row":
            return sp.diags_array(1 / _row_sums(x)) @ x
        if self.centre.any():
            x = x - sp.csr_array(np.ones((x.shape[0], 1))) @ sp.csr_array(self.centre[None])
        return sp.csr_array((x.data / self.spread[x.indices], x.indices, x.indptr), shape=x.shape)


def _raw(data: Rows) -> Matrix:
    assert data.features is not None
    return data.features


def _row_sums(x: Matrix) -> np.ndarray:
    sums = abs(x).sum(axis=1)
    return np.where(sums > 0, sums, 1)


def _column_statistics(x: Matrix) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each column's number of non-zeros, mean and standard deviation."""
    rows, columns = x.shape
    if isinstance(x, np.ndarray):
        mean = x.mean(0, dtype=np.float64)
        squares = sum(np.square(x[at : at + _ROWS_AT_ONCE] - mean).sum(0) for at in range(0, rows, _ROWS_AT_ONCE))
        return np.count_nonzero(x, axis=0), mean, np.sqrt(squares / rows)
    index, values = x.indices[x.data != 0], x.data[x.data != 0].astype(np.float64)
    filled, mean = np.bincount(index, minlength=columns), np.bincount(index, values, columns) / rows
    squares = np.bincount(index, np.square(values - mean[index]), columns) + (rows - filled) * np.square(mean)
    return filled, mean, np.sqrt(squares / rows)
