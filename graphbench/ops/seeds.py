"""What lets a model written for one seed train many at once: a random stream for each, and a rule for `vmap`."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from typing import Any

import numpy as np
import torch
from torch import Tensor

_current: ContextVar[Streams | None] = ContextVar("streams", default=None)


class Streams:
    """While entered, operators draw from these streams, one for each seed.

    A draw is a function of the seed, the `moment` and the number of draws before it. So there is no state to save,
    and a seed draws the same alone as in a stack. Under `vmap`, `marker` is any tensor that is mapped over seeds.
    """

    def __init__(self, seeds: Sequence[int], moment: str, marker: Tensor | None = None) -> None:
        self.seeds, self.moment, self.marker = seeds, moment, marker
        self._draws = 0

    def __enter__(self) -> None:
        self._token = _current.set(self)

    def __exit__(self, *exception: object) -> None:
        _current.reset(self._token)

    def draw(self) -> np.ndarray:
        self._draws += 1
        names = (f"{seed} {self.moment} {self._draws}".encode() for seed in self.seeds)
        keys = bytearray().join(hashlib.blake2s(name, digest_size=8).digest() for name in names)
        return np.frombuffer(keys, np.uint32).reshape(-1, 2)


def draw_keys() -> np.ndarray:
    """[B, 2] fresh keys for `kernels.keeps`. Outside any streams they come from torch's own generator."""
    streams = _current.get()
    return streams.draw() if streams else torch.randint(2**32, (1, 2)).numpy().astype(np.uint32)


def marker() -> Tensor | None:
    """A tensor that is mapped over seeds, or None if seeds are not stacked."""
    streams = _current.get()
    return streams.marker if streams else None


def over_seeds(single: Callable[..., Tensor], stacked: Callable[..., Tensor], *tensors: Tensor | None) -> Tensor:
    """`single(*tensors)`, unless some differ between stacked seeds.

    Then it is `stacked(*tensors)`, on plain tensors with a leading dimension of B, or of 1 for a shared tensor.
    """
    if marker() is None:
        return single(*tensors)
    return _OverSeeds.apply(single, stacked, *tensors)


def on_host(function: Callable[..., Any], *tensors: Tensor) -> Tensor:
    """`function` of the tensors as numpy arrays, for each stacked seed in turn. It has no gradient."""

    def single(*tensors: Tensor) -> Tensor:
        arrays = ((x.float() if x.dtype == torch.bfloat16 else x).numpy(force=True) for x in tensors)
        return torch.from_numpy(np.asarray(function(*arrays), np.float64))

    def stacked(*tensors: Tensor) -> Tensor:
        return torch.stack([single(*(x[seed % len(x)] for x in tensors)) for seed in range(max(map(len, tensors)))])

    return over_seeds(single, stacked, *tensors)


class _OverSeeds(torch.autograd.Function):
    """Only a way to leave `vmap`. Gradients are recorded by what the rule calls, so there is no backward."""

    @staticmethod
    def forward(single: Callable[..., Tensor], stacked: Callable[..., Tensor], *tensors: Tensor | None) -> Tensor:
        with Streams((), ""):
            return single(*tensors)

    @staticmethod
    def setup_context(ctx: Any, inputs: Any, output: Any) -> None:
        pass

    @staticmethod
    def vmap(info: Any, dims: tuple[int | None, ...], *arguments: Any) -> tuple[Tensor, int]:
        _, stacked, *tensors = arguments
        leading = [
            None if tensor is None else tensor[None] if dim is None else tensor.movedim(dim, 0)
            for tensor, dim in zip(tensors, dims[2:], strict=True)
        ]
        with Streams((), ""):
            return stacked(*leading), 0
