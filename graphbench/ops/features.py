"""Operations on node features, dense or sparse, that skip whatever work they can."""

from typing import Any, TypeVar

import torch
from torch import Tensor

from graphbench.ops.constants import constant, is_constant, remember
from graphbench.ops.dense import biased, linear
from graphbench.ops.sparse import Sparse, take_values
from graphbench.process import check_memory

Features = Tensor | Sparse
X = TypeVar("X", bound=Features)

SPARSE_BELOW = 0.15  # share of non-zeros under which a sparse product beats a dense one
_DENSE_SPEEDUP = 12  # multiply-adds of a dense product in the time of one of a sparse product


def dense(x: Features) -> Tensor:
    """x as a tensor, for methods that cannot use sparse features."""
    if isinstance(x, Tensor):
        return x
    values, pattern = x.weights, x.pattern
    position = pattern.row.long() * x.shape[1] + pattern.col
    return values.new_zeros(x.shape[0] * x.shape[1]).index_add(0, position, values).view(x.shape)


def take_rows(x: X, rows: Tensor | None) -> X:
    """x[rows], or all of x for None. It is done once if both are constant."""
    if rows is None:
        return x

    def take() -> Any:
        if isinstance(x, Tensor):
            return x.index_select(0, rows)
        pattern, kept = remember(rows, x.pattern, lambda: x.pattern.take(rows))
        return Sparse(pattern, None if x.values is None else take_values(x.values, kept))

    return remember(x, rows, lambda: constant(take())) if is_constant(x) and is_constant(rows) else take()


def propagate(operator: Sparse, x: Features, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    """operator @ x @ weight + bias, multiplied in the cheaper order. Constant dense inputs are propagated once."""
    if isinstance(x, Tensor):
        if is_constant(x) and is_constant(operator):
            return linear(propagate_once(operator, x), weight, bias)
        (targets, sources), entries, (inputs, outputs) = operator.shape, operator.pattern.entries, weight.shape
        row_cost = inputs * outputs / _DENSE_SPEEDUP
        if entries * inputs + targets * row_cost <= entries * outputs + sources * row_cost:
            return linear(operator @ x, weight, bias)
    return biased(operator @ linear(x, weight), bias)


def propagate_once(operator: Sparse, x: Features) -> Features:
    """operator @ x, kept for the next call if both are constant. Sparse features stay sparse while that pays."""

    def multiply() -> Features:
        if isinstance(x, Tensor):
            return operator @ x
        most = (Sparse(operator.pattern) @ x.pattern.lengths.double()).clamp(max=x.shape[1]).sum()
        check_memory(16 * int(most), "Smoothing these sparse features", "Lower model.hops, or use model=appnp.")
        product = operator.to_scipy() @ x.to_scipy()
        if product.nnz < SPARSE_BELOW * product.shape[0] * product.shape[1]:
            return Sparse.from_scipy(product).to(operator.pattern.device)
        return torch.from_numpy(product.toarray()).to(operator.pattern.device)

    if is_constant(x) and is_constant(operator):
        return remember(x, operator, lambda: constant(multiply()))
    return multiply()


def unit_rows(x: Tensor) -> Tensor:
    """Each row scaled to length 1. A row of zeros stays so, with a bounded gradient."""
    length = torch.linalg.vector_norm(x, dim=-1, keepdim=True)
    return x * length.masked_fill(length < 1e-12, 1).reciprocal()
