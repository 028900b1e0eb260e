"""Softmax over each row's entries, and additive attention built on it."""

from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from graphbench.ops import buffers, kernels
from graphbench.ops.dense import linear
from graphbench.ops.dropout import masked
from graphbench.ops.pattern import Pattern
from graphbench.ops.seeds import draw_keys, marker, over_seeds
from graphbench.ops.segment import aggregate
from graphbench.ops.sparse import Sparse, bag_sum, edge_dot


def edge_softmax(pattern: Pattern, scores: Tensor) -> Tensor:
    """[E, ...] scores -> coefficients that sum to 1 over each row's entries."""
    rows = Sparse(pattern.by_row)
    exponentials = (scores - rows.T @ aggregate(rows, scores.detach(), "max")).exp()
    return exponentials / (rows.T @ (rows @ exponentials))


def head_scores(z: Tensor, vectors: Tensor) -> Tensor:
    """[N, K, D] . [V, K, D] -> [N, V, K], as one matrix product with no [N, K, D] temporary."""
    count, heads, _ = vectors.shape
    own_head = torch.eye(heads, dtype=vectors.dtype, device=vectors.device)[:, None, None]
    weight = vectors.permute(1, 2, 0)[..., None] * own_head  # [K, D, V, K]
    return linear(z.flatten(1), weight.reshape(-1, count * heads)).unflatten(1, (count, heads))


def attend(edges: Sparse, z: Tensor, source: Tensor, target: Tensor, slope: float = 0.2, p: float = 0.0) -> Tensor:
    """sum_j alpha_ij z_j for each head, with alpha_ij proportional to w_ij exp(LeakyReLU(source_j + target_i)).

    z [S, K, D], source [S, K] and target [T, K] give [T, K, D]. Dropout of rate p acts on alpha.
    """
    (targets, sources), (_, heads, width) = edges.shape, z.shape
    if (len(z), *source.shape, *target.shape) != (sources, sources, heads, targets, heads):
        raise ValueError(f"{z.shape}, {source.shape} and {target.shape} do not fit {edges.shape} edges")
    if not 0 <= slope <= 1:
        raise ValueError(f"the slope must lie between 0 and 1, not {slope}")
    keys = draw_keys() if p else None

    def single(weights: Tensor | None, z: Tensor, source: Tensor, target: Tensor, _: Tensor | None) -> Tensor:
        seeds = z.shape[:-3].numel()
        if weights is not None and heads > 1:
            rows = torch.arange(targets, device=z.device).repeat_interleave(heads)
            weights = weights[..., edges.pattern.take(rows)[1]]
        tensors = (
            z.reshape(-1, width),
            source.flatten(),
            target.flatten(),
            None if weights is None else weights.flatten(),
        )
        settings = (edges.pattern.per_head(heads).tiled(seeds), slope, keys, p)
        fused = kernels.supports(z) and z.dtype == source.dtype and (weights is None or not weights.requires_grad)
        out = _Attention.apply(*tensors, settings) if fused else _composed(*tensors, *settings)
        return out.view(*z.shape[:-3], targets, heads, width)

    def stacked(*tensors: Any) -> Tensor:
        seeds = len(tensors[-1])
        expanded: list[Any] = [None if x is None else x.expand(seeds, *x.shape[1:]) for x in tensors]
        return single(*expanded)

    return over_seeds(single, stacked, edges.values, z, source, target, marker())


def _dropped(alpha: Tensor, keys: np.ndarray | None, p: float) -> Tensor:
    return alpha if keys is None else masked(alpha, None, keys, p, alpha.shape)


def _composed(
    z: Tensor,
    source: Tensor,
    target: Tensor,
    weights: Tensor | None,
    pattern: Pattern,
    slope: float,
    keys: np.ndarray | None,
    p: float,
) -> Tensor:
    """One head's attention from the general operators: for any device and any order of derivative."""
    scores = Sparse(pattern.by_column).T @ source + Sparse(pattern.by_row).T @ target
    scores = functional.leaky_relu(scores, slope)
    alpha = edge_softmax(pattern, scores if weights is None else scores + weights.log())
    return Sparse(pattern, alpha * _dropped(torch.ones_like(alpha), keys, p)) @ z


class _Attention(torch.autograd.Function):
    """`_composed` in a few passes over the entries, keeping one number for each."""

    @staticmethod
    def forward(ctx: Any, z: Tensor, source: Tensor, target: Tensor, weights: Tensor | None, settings: Any) -> Tensor:
        pattern, slope, keys, p = ctx.settings = settings
        rows, work = pattern.shape[0], 6 * pattern.entries
        alpha = buffers.empty(z, pattern.entries)
        scores = (source.contiguous(), target.contiguous())
        kernels.launch(kernels.attention_logits, rows, work, pattern.rowptr, pattern.col, *scores, slope, alpha)
        alpha.exp_()
        if weights is not None:
            alpha *= weights
        kernels.launch(kernels.normalise_rows, rows, work // 2, pattern.rowptr, alpha)
        ctx.save_for_backward(z, source, target, weights, alpha)
        return bag_sum(pattern, _dropped(alpha, keys, p), z)

    @staticmethod
    def backward(ctx: Any, grad: Tensor) -> tuple[Tensor | None, ...]:
        z, source, target, weights, alpha = ctx.saved_tensors
        if torch.is_grad_enabled():  # the gradient is itself to be differentiated
            inputs = [x.view_as(x) if x.requires_grad else x.detach().requires_grad_() for x in (z, source, target)]
            out = _composed(inputs[0], inputs[1], inputs[2], weights, *ctx.settings)
            return (*torch.autograd.grad(out, inputs, grad, create_graph=True), None, None)
        pattern, slope, keys, p = ctx.settings
        grad = grad.contiguous()
        grad_scores, grad_target = _dropped(edge_dot(pattern, grad, z), keys, p), target.new_empty(len(target))
        arguments = (source.contiguous(), target.contiguous(), slope, alpha, grad_scores, grad_target)
        work = 8 * pattern.entries
        kernels.launch(kernels.attention_gradients, len(target), work, pattern.rowptr, pattern.col, *arguments)
        grad_source = bag_sum(pattern.by_column, None, grad_scores[:, None])[:, 0]
        del grad_scores, arguments
        return Sparse(pattern, _dropped(alpha, keys, p)).T @ grad, grad_source, grad_target, None, None
