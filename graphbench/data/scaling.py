"""Scaling a matrix of numbers, by statistics of the training rows alone."""

from dataclasses import dataclass

import numpy as np
import scipy.sparse as sp

from graphbench.data.dataset import Matrix

ROWS_AT_ONCE = 1 << 14  # dense features are scaled in double precision, a slice at a time


@dataclass(frozen=True)
class Scaler:
    """x -> (x - centre) / spread; or, for `scale="row"`, each row divided by the sum of its magnitudes.

    Under `scale="auto"` a column that is filled in most training rows is standardised. Any other is divided by the
    root mean square of its non-zeros, which keeps it sparse and leaves 0/1 columns as they are. Either way the
    result does not depend on the column's unit.
    """

    scale: str
    centre: np.ndarray
    spread: np.ndarray

    @classmethod
    def fit(cls, raw: Matrix, rows: np.ndarray, scale: str) -> "Scaler":
        if scale != "auto":
            return cls(scale, np.zeros(raw.shape[1]), np.ones(raw.shape[1]))
        filled, mean, deviation = _column_statistics(raw[rows])
        mostly = filled > len(rows) / 2
        size = np.hypot(mean, deviation) * np.sqrt(len(rows) / np.maximum(filled, 1))
        spread = np.where(mostly & (deviation > 1e-12 * size), deviation, size)
        seen = spread > 0
        spread[~seen] = np.median(size[seen]) if seen.any() else 1
        return cls(scale, np.where(mostly, mean, 0), spread)

    def dense(self, raw: Matrix) -> np.ndarray:
        x = (raw if isinstance(raw, np.ndarray) else raw.toarray()).astype(np.float64)
        x -= self.centre
        x /= _row_sums(x)[:, None] if self.scale == "row" else self.spread
        return x

    def sparse(self, x: sp.csr_array) -> sp.csr_array:
        if self.scale == "row":
            return sp.diags_array(1 / _row_sums(x)) @ x
        if self.centre.any():
            x = x - sp.csr_array(np.ones((x.shape[0], 1))) @ sp.csr_array(self.centre[None])
        return sp.csr_array((x.data / self.spread[x.indices], x.indices, x.indptr), shape=x.shape)


def _row_sums(x: Matrix) -> np.ndarray:
    sums = abs(x).sum(axis=1)
    return np.where(sums > 0, sums, 1)


def _column_statistics(x: Matrix) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each column's number of non-zeros, mean and standard deviation."""
    rows, columns = x.shape
    if isinstance(x, np.ndarray):
        mean = x.mean(0, dtype=np.float64)
        squares = sum(np.square(x[at : at + ROWS_AT_ONCE] - mean).sum(0) for at in range(0, rows, ROWS_AT_ONCE))
        return np.count_nonzero(x, axis=0), mean, np.sqrt(squares / rows)
    index, values = x.indices[x.data != 0], x.data[x.data != 0].astype(np.float64)
    filled, mean = np.bincount(index, minlength=columns), np.bincount(index, values, columns) / rows
    squares = np.bincount(index, np.square(values - mean[index]), columns) + (rows - filled) * np.square(mean)
    return filled, mean, np.sqrt(squares / rows)
