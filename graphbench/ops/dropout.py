"""Dropout whose mask is a hash of each element's position: nothing is stored, and every device drops the same."""

from typing import Any, TypeVar, cast

import numpy as np
import torch
from torch import Tensor

from graphbench.ops import buffers, kernels
from graphbench.ops.seeds import draw_keys, marker, over_seeds
from graphbench.ops.sparse import Sparse

X = TypeVar("X", bound=Tensor | Sparse)


def dropout(x: X, p: float, training: bool = True) -> X:
    """Zero each element with probability p, and scale the rest by 1 / (1 - p). Of a sparse x, each stored value."""
    if not training or p == 0:
        return x
    if isinstance(x, Sparse):
        return cast(X, Sparse(x.pattern, _dropout(x.weights, p, rectify=False)))
    return cast(X, _dropout(x, p, rectify=False))


def relu_dropout(x: Tensor, p: float, training: bool = True, overwrite: bool = False) -> Tensor:
    """dropout(relu(x)) in one pass, keeping nothing for the gradient but the result.

    With `overwrite`, the caller has no more use for x, and its memory may hold the result.
    """
    if not training or p == 0:
        return x.relu_() if overwrite else x.relu()
    if overwrite and marker() is None and kernels.supports(x) and x.is_contiguous():
        return _DropoutInPlace.apply(x, None, draw_keys(), p, True, x.shape)
    return _dropout(x, p, rectify=True)


def _dropout(x: Tensor, p: float, rectify: bool) -> Tensor:
    keys = draw_keys()

    def single(x: Tensor, _: None) -> Tensor:
        return (
            _Dropout.apply(x, None, keys, p, rectify, x.shape)
            if x.requires_grad
            else masked(x, x if rectify else None, keys, p, x.shape)
        )

    def stacked(x: Tensor, _: Tensor) -> Tensor:
        return _Dropout.apply(x, None, keys, p, rectify, (len(keys), *x.shape[1:]))

    return over_seeds(single, stacked, x, marker())


def masked(x: Tensor, gate: Tensor | None, keys: np.ndarray, p: float, shape: tuple[int, ...]) -> Tensor:
    """Dropout with no gradient, also zero where `gate` is not positive. x holds one seed's elements or every seed's."""
    out = buffers.empty(x, *shape)
    if out.numel() == 0:
        return out
    size = out.numel() // len(keys)
    threshold, scale = _odds(p)
    rows = x.contiguous().view(-1, size)
    gates = rows[:0] if gate is None else rows if gate is x else gate.contiguous().view(-1, size)
    if kernels.supports(x):
        kernels.launch(kernels.drop, size, out.numel(), rows, gates, keys, threshold, scale, out.view(-1, size))
        return out
    first, second = torch.from_numpy(keys.astype(np.int64)).to(x.device).split(1, dim=1)
    kept = kernels.keeps(torch.arange(size, device=x.device), first, second, threshold)
    torch.mul(rows * scale, kept if gate is None else kept & (gates > 0), out=out.view(-1, size))
    return out


class _Dropout(torch.autograd.Function):
    """Linear in x once the gate is fixed, so that its gradient is the same function."""

    @staticmethod
    def forward(
        ctx: Any, x: Tensor, gate: Tensor | None, keys: np.ndarray, p: float, rectify: bool, shape: tuple[int, ...]
    ) -> Tensor:
        out = masked(x, x if rectify else gate, keys, p, shape)
        ctx.save_for_backward(out if rectify else gate)
        ctx.keys, ctx.p = keys, p
        return out

    @staticmethod
    def backward(ctx: Any, grad: Tensor) -> tuple[Tensor | None, ...]:
        (gate,) = ctx.saved_tensors
        gate = None if gate is None else gate.detach()
        return _Dropout.apply(grad, gate, ctx.keys, ctx.p, False, grad.shape), None, None, None, None, None


class _DropoutInPlace(_Dropout):
    @staticmethod
    def forward(ctx: Any, x: Tensor, gate: Tensor | None, keys: np.ndarray, p: float, *_: Any) -> Tensor:
        kernels.launch(kernels.rectify_and_drop, x.numel(), x.numel(), x.view(-1), keys[0], *_odds(p))
        ctx.mark_dirty(x)
        ctx.save_for_backward(x)
        ctx.keys, ctx.p = keys, p
        return x


def _odds(p: float) -> tuple[int, float]:
    """The hash value below which an element is dropped, and the factor for the others."""
    return int(p * 2**32), 1 / (1 - p)
