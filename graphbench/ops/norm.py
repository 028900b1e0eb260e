"""Batch normalisation in training, fused with the ReLU that usually follows it."""

from typing import Any

import numpy as np
import torch
from numpy import ndarray
from torch import Tensor

from graphbench.ops import kernels
from graphbench.ops.seeds import marker

_MOMENTUM, _EPS = 0.1, 1e-5  # torch's defaults
_FUSED_BELOW = 1 << 18  # elements; a mini-batch stays in one core's cache, and torch's threads win on more


def batch_norm(x: Tensor, weight: Tensor, bias: Tensor, running: tuple[Any, Any], training: bool, relu: bool) -> Tensor:
    """Normalise each column of [N, D]. In training, the `running` mean and variance are updated in place."""
    if training and x.numel() < _FUSED_BELOW and marker() is None and kernels.supports(x) and x.dtype == weight.dtype:
        return _BatchNorm.apply(x, weight, bias, running, relu)
    return _plain(x, weight, bias, running, training, relu)


def _plain(x: Tensor, weight: Tensor, bias: Tensor, running: tuple[Any, Any], training: bool, relu: bool) -> Tensor:
    out = torch.batch_norm(x, weight, bias, *running, training, _MOMENTUM, _EPS, torch.backends.cudnn.enabled)
    return out.relu_() if relu else out


class _BatchNorm(torch.autograd.Function):
    @staticmethod
    def forward(
        ctx: Any, x: Tensor, weight: Tensor, bias: Tensor, running: tuple[Tensor, Tensor], relu: bool
    ) -> Tensor:
        ctx.arrays = x.detach().contiguous().numpy(), weight.detach().numpy(), bias.detach().numpy()
        ctx.save_for_backward(x, weight, bias)
        out, ctx.relu = torch.empty(x.shape, dtype=x.dtype), relu
        ctx.statistics = _normalise(*ctx.arrays, running[0].numpy(), running[1].numpy(), relu, out.numpy())
        return out

    @staticmethod
    def backward(ctx: Any, grad: Tensor) -> tuple[Tensor | None, ...]:
        saved = ctx.saved_tensors
        if torch.is_grad_enabled():  # the gradient is itself to be differentiated
            x, weight, bias = (t if t.requires_grad else t.detach().requires_grad_() for t in saved)
            out = _plain(x, weight, bias, (None, None), True, ctx.relu)
            return *torch.autograd.grad(out, (x, weight, bias), grad, create_graph=True), None, None
        grad_x = torch.empty(grad.shape, dtype=grad.dtype)
        sums = _gradients(*ctx.arrays, *ctx.statistics, ctx.relu, grad.contiguous().numpy(), grad_x.numpy())
        return grad_x, *map(torch.from_numpy, sums), None, None


@kernels.compiled
def _normalise(
    x: ndarray,
    weight: ndarray,
    bias: ndarray,
    running_mean: ndarray,
    running_variance: ndarray,
    relu: bool,
    out: ndarray,
) -> tuple[ndarray, ndarray]:
    """Returns each column's mean, and one over its deviation."""
    rows, width = x.shape
    mean, squares, scale = np.zeros_like(weight), np.zeros_like(weight), np.empty_like(weight)
    for i in range(rows):
        for d in range(width):
            mean[d] += x[i, d] - x[0, d]  # less the first row, so that a large offset costs no precision
    for d in range(width):
        mean[d] = x[0, d] + mean[d] / rows
    for i in range(rows):
        for d in range(width):
            squares[d] += (x[i, d] - mean[d]) * (x[i, d] - mean[d])
    for d in range(width):
        scale[d] = 1 / np.sqrt(squares[d] / rows + _EPS)
        running_mean[d] += _MOMENTUM * (mean[d] - running_mean[d])
        running_variance[d] += _MOMENTUM * (squares[d] / (rows - 1) - running_variance[d])
    gain, floor = scale * weight, x.dtype.type(0 if relu else -np.inf)
    for i in range(rows):
        for d in range(width):
            value = (x[i, d] - mean[d]) * gain[d] + bias[d]
            out[i, d] = floor if value < floor else value
    return mean, scale


@kernels.compiled
def _gradients(
    x: ndarray, weight: ndarray, bias: ndarray, mean: ndarray, scale: ndarray, relu: bool, grad: ndarray, out: ndarray
) -> tuple[ndarray, ndarray]:
    """Writes the gradient of x, and returns those of the weight and the bias."""
    rows, width = x.shape
    along, total = np.zeros_like(weight), np.zeros_like(weight)
    gain, floor, zero = scale * weight, x.dtype.type(0 if relu else -np.inf), x.dtype.type(0)
    for i in range(rows):
        for d in range(width):
            passed = grad[i, d]
            out[i, d] = zero if (x[i, d] - mean[d]) * gain[d] + bias[d] <= floor else passed
        for d in range(width):
            total[d] += out[i, d]
            along[d] += out[i, d] * (x[i, d] - mean[d])
    along *= scale
    shift, slope = total / x.dtype.type(rows), along * scale / x.dtype.type(rows)
    for i in range(rows):
        for d in range(width):
            out[i, d] = (out[i, d] - shift[d] - (x[i, d] - mean[d]) * slope[d]) * gain[d]
    return along, total
