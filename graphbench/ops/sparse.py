"""The sparse matrix and its product with dense ones. Nothing here holds an entries x width tensor."""

from __future__ import annotations

from functools import cached_property
from typing import Any

import scipy.sparse as sp
import torch
from torch import Tensor

from graphbench.ops import buffers, kernels
from graphbench.ops.pattern import Pattern
from graphbench.ops.seeds import over_seeds

_PIECE = 1 << 20  # elements of a large product that are made at a time
CHUNK = 1 << 24  # the most elements in a temporary that has a row for each entry


class Sparse:
    """An immutable [T, S] matrix: a pattern and its [E] values, or None if all are 1. Values may need gradients."""

    def __init__(self, pattern: Pattern, values: Tensor | None = None, symmetric: bool = False) -> None:
        self.pattern, self.values, self.symmetric = pattern, values, symmetric  # if so, no transpose is ever built
        self.shape = pattern.shape
        self.learned = values is not None and values.requires_grad

    @classmethod
    def from_scipy(cls, matrix: sp.sparray, weighted: bool = True, symmetric: bool = False) -> Sparse:
        csr = sp.csr_array(matrix)
        pattern = Pattern(torch.tensor(csr.indptr), torch.tensor(csr.indices), csr.shape[1])
        return cls(pattern, torch.tensor(csr.data, dtype=torch.float32) if weighted else None, symmetric)

    def to_scipy(self) -> sp.csr_array:
        return self.pattern.to_scipy(self.weights.detach().cpu().numpy())

    def to(self, device: torch.device) -> Sparse:
        return Sparse(self.pattern.to(device), None if self.values is None else self.values.to(device), self.symmetric)

    @property
    def weights(self) -> Tensor:
        """[E] the values, with ones written out."""
        return torch.ones(self.pattern.entries, device=self.pattern.device) if self.values is None else self.values

    @property
    def T(self) -> Sparse:
        return self._transpose() if self.learned else self if self.symmetric else self._fixed_transpose

    @cached_property
    def _fixed_transpose(self) -> Sparse:
        return self._transpose()

    def _transpose(self) -> Sparse:
        pattern, order = self.pattern.transposed
        return Sparse(pattern, None if self.values is None else take_values(self.values, order))

    def __matmul__(self, x: Tensor) -> Tensor:
        """[T, S] @ [S, ...] -> [T, ...]. It can be differentiated any number of times."""
        if x.shape[0] != self.shape[1]:
            raise ValueError(f"cannot multiply a {self.shape} matrix with a tensor of shape {tuple(x.shape)}")
        if x.dim() != 2:
            return (self @ x.reshape(len(x), x.shape[1:].numel())).reshape(self.shape[0], *x.shape[1:])
        return over_seeds(self._single, self._stacked, self.values, x)

    def _single(self, values: Tensor | None, x: Tensor) -> Tensor:
        if torch.is_grad_enabled() and (x.requires_grad or self.learned):
            return _Product.apply(values, x, self)
        return bag_sum(self.pattern, values, x)

    def _stacked(self, values: Tensor | None, x: Tensor) -> Tensor:
        if values is None or len(values) == 1:  # one matrix for all: the seeds lie side by side in wider rows
            wide = self._single(self.values, x.transpose(0, 1).flatten(1))
            return wide.unflatten(1, (len(x), x.shape[2])).transpose(0, 1)
        seeds = len(values)
        product = Sparse(self.pattern.tiled(seeds), values.flatten()) @ x.expand(seeds, -1, -1).flatten(0, 1)
        return product.unflatten(0, (seeds, self.shape[0]))


def bag_sum(pattern: Pattern, values: Tensor | None, x: Tensor) -> Tensor:
    """The product, with no gradient. `embedding_bag` is torch's fastest CSR product on a CPU."""
    if x.shape[1] == 0:
        return x.new_zeros(pattern.shape[0], 0)
    if values is not None:
        values = _bare(values if values.dtype == x.dtype else values.to(x.dtype))
    table = _bare(x)
    rows, width = pattern.shape[0], x.shape[1]
    if not buffers.is_recycled(x, rows * width):
        return torch.embedding_bag(table, pattern.col, pattern.rowptr, False, 0, False, values, True)[0]
    out = buffers.empty(x, rows, width)  # embedding_bag cannot write into it, so it makes small pieces to copy
    step = max(1, _PIECE // width)
    for start in range(0, rows, step):
        rowptr = pattern.rowptr[start : start + step + 1]
        first, last = int(rowptr[0]), int(rowptr[-1])
        weights = None if values is None else values[first:last]
        piece = torch.embedding_bag(table, pattern.col[first:last], rowptr - first, False, 0, False, weights, True)
        out[start : start + step] = piece[0]
    return out


def _bare(x: Tensor) -> Tensor:
    """Detached and contiguous, or `embedding_bag` takes a much slower path."""
    return (x.detach() if x.requires_grad else x).contiguous()


def take_values(values: Tensor, order: Tensor) -> Tensor:
    """values[order], for [E] values."""

    def single(values: Tensor) -> Tensor:
        if values.requires_grad or not kernels.supports(values):
            return values.index_select(0, order)
        out = buffers.empty(values, len(order))
        kernels.launch(kernels.gather, len(order), 3 * len(order), values.contiguous(), order, out)
        return out

    return over_seeds(single, lambda values: values.index_select(1, order), values)


class _Product(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, values: Tensor | None, x: Tensor, matrix: Sparse) -> Tensor:
        ctx.matrix = matrix
        if matrix.learned:
            ctx.save_for_backward(x)
        return bag_sum(matrix.pattern, values, x)

    @staticmethod
    def backward(ctx: Any, grad: Tensor) -> tuple[Tensor | None, Tensor | None, None]:
        matrix = ctx.matrix
        grad_values = edge_dot(matrix.pattern, grad, *ctx.saved_tensors) if ctx.needs_input_grad[0] else None
        return grad_values, matrix.T @ grad if ctx.needs_input_grad[1] else None, None


def edge_dot(pattern: Pattern, targets: Tensor, sources: Tensor) -> Tensor:
    """[E] targets[i] . sources[j] for each entry (i, j), from [T, D] and [S, D]."""
    if (len(targets), len(sources)) != pattern.shape or targets.shape[1] != sources.shape[1]:
        raise ValueError(f"{tuple(targets.shape)} and {tuple(sources.shape)} do not fit a {pattern.shape} pattern")

    def stacked(*sides: Tensor) -> Tensor:
        seeds = max(map(len, sides))
        left, right = (side.expand(seeds, -1, -1).flatten(0, 1) for side in sides)
        return _EdgeDot.apply(left, right, pattern.tiled(seeds)).view(seeds, pattern.entries)

    return over_seeds(lambda left, right: _EdgeDot.apply(left, right, pattern), stacked, targets, sources)


class _EdgeDot(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, targets: Tensor, sources: Tensor, pattern: Pattern) -> Tensor:
        ctx.pattern = pattern
        ctx.save_for_backward(targets, sources)
        width = targets.shape[1]
        if kernels.supports(targets) and targets.dtype == sources.dtype:
            out = buffers.empty(targets, pattern.entries)
            arguments = (pattern.rowptr, pattern.col, targets.contiguous(), sources.contiguous(), out)
            kernels.launch(kernels.entry_dots, len(targets), pattern.entries * (8 + width // 4), *arguments)
            return out
        step = max(1, CHUNK // max(1, width))
        pieces = zip(pattern.row.split(step), pattern.col.split(step), strict=True)
        return torch.cat([(targets[row] * sources[col]).sum(1) for row, col in pieces])

    @staticmethod
    def backward(ctx: Any, grad: Tensor) -> tuple[Tensor | None, Tensor | None, None]:
        targets, sources = ctx.saved_tensors
        matrix = Sparse(ctx.pattern, grad)
        return (
            matrix @ sources if ctx.needs_input_grad[0] else None,
            matrix.T @ targets if ctx.needs_input_grad[1] else None,
            None,
        )
