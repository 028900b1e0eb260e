"""The dense product, by the fastest route for the processor."""

from functools import cache

import torch
from torch import Tensor
from torch.nn import functional

from graphbench.ops.seeds import marker
from graphbench.ops.sparse import Sparse

_LARGE = 1 << 25  # multiply-adds from which oneDNN repays its set-up


def linear(x: Tensor | Sparse, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    """[N, F] @ [F, D] + [D]. Sparse rows cost only their stored values."""
    if isinstance(x, Sparse) or x.dim() != 2:
        return x @ weight if bias is None else x @ weight + bias
    if len(x) * weight.numel() >= _LARGE and _onednn_is_faster(x):
        return convolved(x, weight, bias)
    return torch.mm(x, weight) if bias is None else torch.addmm(bias, x, weight)


def convolved(x: Tensor, weight: Tensor, bias: Tensor | None) -> Tensor:
    """The same product as a channels-last 1 x 1 convolution, which is torch's public way into oneDNN."""
    image = x.contiguous()[None, :, None].permute(0, 3, 1, 2)  # [1, F, N, 1]
    out = functional.conv2d(image, weight.T.contiguous()[:, :, None, None], bias)
    return out.permute(0, 2, 3, 1).reshape(len(x), weight.shape[1])


def _onednn_is_faster(x: Tensor) -> bool:
    return x.is_cpu and x.dtype == torch.float32 and _wide_amd() and torch.get_num_threads() > 1 and marker() is None


@cache
def _wide_amd() -> bool:
    """Whether the processor is AMD's (only they have SSE4a) with AVX-512, which oneDNN uses there and MKL does not."""
    features = torch.cpu.get_capabilities()
    return bool(features.get("sse4a") and features.get("avx512_f")) and torch.backends.mkldnn.is_available()
