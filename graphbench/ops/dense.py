"""The dense product, by the fastest route for the processor."""

from functools import cache
from typing import Any

import numpy as np
import torch
from threadpoolctl import ThreadpoolController
from torch import Tensor

from graphbench.ops import buffers, kernels
from graphbench.ops.seeds import marker
from graphbench.ops.sparse import Sparse

_NARROW = 16  # with fewer outputs, MKL is about three times faster, both ways, on weights stored by column
_LARGE = 1 << 28  # multiply-adds from which numpy's product repays the threads that it is run on
_ROWS = 2048  # a slice of the result that is still in the cache when the bias is added
_PARTS = 8  # partial sums of the weights' gradient; fixed, so that the result is the same on any number of threads


def linear(x: Tensor | Sparse, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    """[N, F] @ [F, D] + [D]. Sparse rows cost only their stored values."""
    if isinstance(x, Sparse) or x.dim() != 2:
        return biased(x @ weight, bias)
    if x.is_cpu and weight.shape[1] < _NARROW <= weight.shape[0]:
        weight = weight.T.contiguous().T
    elif len(x) * weight.numel() >= _LARGE and _numpy_is_faster(x) and weight.dtype == x.dtype:
        return NumpyLinear.apply(x, weight, bias)
    return torch.mm(x, weight) if bias is None else torch.addmm(bias, x, weight)


def biased(fresh: Tensor, bias: Tensor | None) -> Tensor:
    """Add the bias to a product that nothing else holds, in place where that is cheaper."""
    return fresh if bias is None else fresh.add_(bias) if marker() is None and fresh.dim() == 2 else fresh + bias


def _numpy_is_faster(x: Tensor) -> bool:
    """torch's MKL runs slow code on AMD's processors, the only ones with SSE4a. numpy's OpenBLAS does not."""
    plain = marker() is None and not torch.is_autocast_enabled("cpu") and torch.get_num_threads() <= _PARTS
    return plain and kernels.supports(x) and bool(torch.cpu.get_capabilities().get("sse4a"))


class NumpyLinear(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, x: Tensor, weight: Tensor, bias: Tensor | None) -> Tensor:
        ctx.save_for_backward(x, weight)
        out = buffers.empty(x, len(x), weight.shape[1])
        _launch(_multiply_rows, -(-len(x) // _ROWS), x, weight, bias, out)
        return out

    @staticmethod
    def backward(ctx: Any, grad: Tensor) -> tuple[Tensor | None, ...]:
        (x, weight), wanted = ctx.saved_tensors, ctx.needs_input_grad
        grad_weight = None
        if wanted[1] and torch.is_grad_enabled():  # the gradient is itself to be differentiated
            grad_weight = x.T @ grad
        elif wanted[1]:
            parts = weight.new_empty(_PARTS, *weight.shape)
            _launch(_sum_outer_products, _PARTS, x, grad, parts)
            grad_weight = parts.sum(0)
        grad_x = NumpyLinear.apply(grad, weight.T, None) if wanted[0] else None
        return grad_x, grad_weight, grad.sum(0) if wanted[2] else None


@cache
def _libraries() -> ThreadpoolController:
    return ThreadpoolController().select(internal_api="openblas")


def _launch(kernel: Any, items: int, *tensors: Tensor | None) -> None:
    """OpenBLAS's own threads would go on spinning, and halve the speed of whatever torch does next."""
    with _libraries().limit(limits=1):
        kernels.launch(kernel, items, _LARGE, *(None if x is None else x.contiguous() for x in tensors))


@np.errstate(all="ignore")
def _multiply_rows(start: int, stop: int, x: np.ndarray, weight: np.ndarray, bias: Any, out: np.ndarray) -> None:
    for first in range(start * _ROWS, stop * _ROWS, _ROWS):
        rows = np.matmul(x[first : first + _ROWS], weight, out=out[first : first + _ROWS])
        if bias is not None:
            rows += bias


@np.errstate(all="ignore")
def _sum_outer_products(start: int, stop: int, x: np.ndarray, grad: np.ndarray, out: np.ndarray) -> None:
    for part in range(start, stop):
        rows = slice(len(x) * part // _PARTS, len(x) * (part + 1) // _PARTS)
        np.matmul(x[rows].T, grad[rows], out=out[part])
