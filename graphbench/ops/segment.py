"""Sums, means and maxima over neighbours or over groups of rows. An empty group gives zeros."""

from typing import Literal

import numpy as np
import torch
from torch import Tensor

from graphbench.ops.pattern import Pattern
from graphbench.ops.seeds import over_seeds
from graphbench.ops.sparse import CHUNK, Sparse

Reduction = Literal["sum", "mean", "max"]


def aggregate(matrix: Sparse, x: Tensor, reduce: Reduction = "sum") -> Tensor:
    """Reduce w_ij x_j over the entries of each row: [S, ...] -> [T, ...]. The mean divides by their number."""
    if reduce == "sum":
        return matrix @ x
    if reduce == "mean":
        return (matrix @ x) / matrix.pattern.lengths.clamp(min=1).view(-1, *[1] * (x.dim() - 1))
    pattern = matrix.pattern

    def stacked(values: Tensor | None, x: Tensor) -> Tensor:
        seeds = max(len(x), 1 if values is None else len(values))
        values = None if values is None else values.expand(seeds, -1).flatten()
        out = _maximum(pattern.tiled(seeds), values, x.expand(seeds, -1, -1).flatten(0, 1))
        return out.unflatten(0, (seeds, pattern.shape[0]))

    flat = x.reshape(len(x), x.shape[1:].numel())
    out = over_seeds(lambda values, x: _maximum(pattern, values, x), stacked, matrix.values, flat)
    return out.reshape(pattern.shape[0], *x.shape[1:])


def segments(index: Tensor, count: int) -> Sparse:
    """The [count, M] matrix whose row g marks the items with `index == g`. Keep it to reduce more than once."""
    rowptr = torch.nn.functional.pad(torch.bincount(index, minlength=count).cumsum(0), (1, 0))
    if len(rowptr) > count + 1:
        raise ValueError(f"an index of {len(rowptr) - 2} does not fit {count} segments")
    return Sparse(Pattern(rowptr, index.argsort(stable=True), len(index)))


def runs(lengths: np.ndarray, device: torch.device) -> Sparse:
    """As `segments`, for groups that follow one another. Their transpose needs no sorting."""
    items = np.arange(lengths.sum() + 1)
    pattern = Pattern.of(np.append(0, lengths.cumsum()), items[:-1], len(items) - 1, device)
    pattern.transposed = Pattern.of(items, np.arange(len(lengths)).repeat(lengths), len(lengths), device), pattern.col
    return Sparse(pattern)


def segment_reduce(x: Tensor, index: Tensor, count: int, reduce: Reduction = "sum") -> Tensor:
    """Reduce the rows of x that share an index: [M, ...] -> [count, ...]."""
    return aggregate(segments(index, count), x, reduce)


def _maximum(pattern: Pattern, values: Tensor | None, x: Tensor) -> Tensor:
    """Finds the winners without gradients and then gathers them, so a tie's gradient goes to its first entry."""
    if pattern.entries == 0 or x.shape[1] == 0:
        return Sparse(pattern, values) @ x
    filled = (pattern.lengths > 0)[:, None]
    if values is None:
        return x.gather(0, _winners(pattern, x)).where(filled, 0)
    with torch.no_grad():
        pieces = x.split(max(1, CHUNK // pattern.entries), dim=1)
        entry = torch.cat([_winners(pattern.by_row, piece[pattern.col] * values[:, None]) for piece in pieces], 1)
    return (x.gather(0, pattern.col[entry].long()) * values[entry]).where(filled, 0)


def _winners(pattern: Pattern, x: Tensor) -> Tensor:
    """[T, D] the row of x that is greatest among each row's columns; any valid row where there are none."""
    found = torch.embedding_bag(x.detach().contiguous(), pattern.col, pattern.rowptr, False, 2, False, None, True)
    return found[3].long().clamp_(0, len(x) - 1)
