"""Where the entries of a sparse matrix lie, and the rearrangements of that which operators need."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np
import scipy.sparse as sp
import torch
from torch import Tensor


class Pattern:
    """An immutable CSR structure. Row i holds the columns `col[rowptr[i]:rowptr[i + 1]]`."""

    def __init__(self, rowptr: Tensor, col: Tensor, columns: int) -> None:
        self.shape = (len(rowptr) - 1, columns)
        self.entries = len(col)
        dtype = torch.int32 if max(self.entries, *self.shape) < 2**31 else torch.int64
        self.rowptr, self.col = rowptr.to(dtype), col.to(dtype)
        self.device = col.device
        self._derived: dict[tuple[str, int], Any] = {}

    @classmethod
    def of(cls, rowptr: np.ndarray, col: np.ndarray, columns: int, device: torch.device) -> Pattern:
        dtype = np.int32 if max(len(col), len(rowptr), columns) < 2**31 else np.int64
        return cls(
            torch.from_numpy(rowptr.astype(dtype)).to(device), torch.from_numpy(col.astype(dtype)).to(device), columns
        )

    def to(self, device: torch.device) -> Pattern:
        return Pattern(self.rowptr.to(device), self.col.to(device), self.shape[1])

    def to_scipy(self, values: np.ndarray) -> sp.csr_array:
        return sp.csr_array((values, self.col.cpu().numpy(), self.rowptr.cpu().numpy()), shape=self.shape)

    @cached_property
    def lengths(self) -> Tensor:
        """[T] entries in each row."""
        return self.rowptr.diff()

    @cached_property
    def row(self) -> Tensor:
        """[E] the row of each entry."""
        return torch.repeat_interleave(self.lengths, output_size=self.entries)

    @cached_property
    def transposed(self) -> tuple[Pattern, Tensor]:
        """The transpose, and for each of its entries the entry of this pattern that it stands for."""
        flipped = self.to_scipy(np.arange(self.entries, dtype=self.rowptr[:0].cpu().numpy().dtype)).tocsc()
        rowptr, col, order = (
            torch.from_numpy(array).to(self.device) for array in (flipped.indptr, flipped.indices, flipped.data)
        )
        return Pattern(rowptr, col, self.shape[0]), order

    @cached_property
    def by_row(self) -> Pattern:
        """[T, E] row i holds the numbers of its own entries, so that a product with it reduces values on entries."""
        return Pattern(self.rowptr, self._range(self.entries), self.entries)

    @cached_property
    def by_column(self) -> Pattern:
        """[S, E] as `by_row`, for the entries of each column."""
        transpose, order = self.transposed
        return Pattern(transpose.rowptr, order, self.entries)

    def take(self, rows: Tensor) -> tuple[Pattern, Tensor]:
        """The pattern of these rows, and the entries that it keeps."""
        lengths = self.lengths.index_select(0, rows)
        rowptr = torch.nn.functional.pad(lengths.cumsum(0), (1, 0))
        total = int(rowptr[-1])
        dtype = self.col.dtype if total < 2**31 else torch.int64
        shift = (self.rowptr.index_select(0, rows) - rowptr[:-1]).to(dtype)
        kept = shift.repeat_interleave(lengths, output_size=total)
        kept += torch.arange(total, dtype=dtype, device=self.device)
        return Pattern(rowptr, self.col.index_select(0, kept), self.shape[1]), kept

    def tiled(self, copies: int) -> Pattern:
        """[B T, B S] copies along the diagonal, one for each seed of a stack."""

        def build() -> Pattern:
            copy = torch.arange(copies, device=self.device)[:, None]
            rowptr = torch.nn.functional.pad((self.rowptr[1:] + copy * self.entries).flatten(), (1, 0))
            return Pattern(rowptr, (self.col + copy * self.shape[1]).flatten(), copies * self.shape[1])

        return self._cached("tiled", copies, build)

    def per_head(self, heads: int) -> Pattern:
        """[T K, S K] head k of row i holds head k of its columns, so that [S, K, D] values are used as they lie."""

        def build() -> Pattern:
            repeated, _ = self.take(self._range(self.shape[0]).repeat_interleave(heads))
            col = repeated.col if self.shape[1] * heads < 2**31 else repeated.col.long()
            head = self._range(heads).repeat(self.shape[0])
            col.mul_(heads).add_(head.repeat_interleave(repeated.lengths, output_size=repeated.entries))
            return Pattern(repeated.rowptr, col, self.shape[1] * heads)

        return self._cached("per_head", heads, build)

    def _range(self, count: int) -> Tensor:
        return torch.arange(count, dtype=self.col.dtype, device=self.device)

    def _cached(self, kind: str, count: int, build: Callable[[], Pattern]) -> Pattern:
        if count == 1:
            return self
        if (kind, count) not in self._derived:
            self._derived[kind, count] = build()
        return self._derived[kind, count]


def indices(array: np.ndarray, device: torch.device | None = None) -> Tensor:
    return torch.from_numpy(np.ascontiguousarray(array, np.int64)).to(device)
