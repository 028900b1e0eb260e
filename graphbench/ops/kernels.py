"""CPU loops that tensors cannot express in one pass.

Each kernel does the items `start` to `stop` and writes only to those, so the result is the same on any number of
threads. Threads are Python's: numba's own would bring a second OpenMP runtime, which fights torch's for the cores.
"""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numba
import numpy as np
import torch
from numpy import ndarray, uint32, uint64
from torch import Tensor

_WORK_PER_THREAD = 1 << 20  # element operations, about half a millisecond: less does not pay for a thread
_LOW = 0xFFFFFFFF

# Sums may be reordered, but NaN and infinity keep their meaning, so that a diverging run is noticed.
_kernel = numba.njit(nogil=True, cache=True, error_model="numpy", fastmath={"reassoc", "contract", "nsz"})


def supports(x: Tensor) -> bool:
    return x.is_cpu and x.dtype in (torch.float32, torch.float64)


def launch(kernel: Callable[..., None], items: int, work: int, *arguments: Any) -> None:
    """Run `kernel` over `items`, on as many of torch's threads as `work` pays for. Tensors must be contiguous."""
    arrays = [value.detach().numpy() if isinstance(value, Tensor) else value for value in arguments]
    threads = min(torch.get_num_threads(), work // _WORK_PER_THREAD)
    if threads < 2:
        kernel(0, items, *arrays)
        return
    pieces = 4 * threads  # rows differ in length, so a thread that is done takes another piece
    waiting = iter(range(pieces))

    def drain() -> None:
        for piece in waiting:
            kernel(items * piece // pieces, items * (piece + 1) // pieces, *arrays)

    with ThreadPoolExecutor(threads - 1) as pool:
        helpers = [pool.submit(drain) for _ in range(threads - 1)]
        drain()
        for helper in helpers:
            helper.result()


def noise(position: Any, first: Any, second: Any) -> Any:
    """32 well-mixed bits for a position and a two-part key. It runs on int64 tensors and, compiled, on numbers."""
    bits = (position * 0x1E3779B1 + first) & _LOW
    bits = ((bits ^ (bits >> 16)) * 0x21F0AAAD + second) & _LOW
    bits = ((bits ^ (bits >> 15)) * 0x735A2D97) & _LOW
    return bits ^ (bits >> 15)


_noise = _kernel(noise)


@_kernel
def keeps(position: int, first: int, second: int, threshold: int) -> bool:
    return bool(uint32(_noise(np.int64(position), np.int64(first), np.int64(second))) >= uint32(threshold))


@_kernel
def drop(
    start: int, stop: int, x: ndarray, gate: ndarray, keys: ndarray, threshold: int, scale: float, out: ndarray
) -> None:
    """out = x * scale where kept and where `gate`, if it has any rows, is positive. x [1 or B, M], out [B, M]."""
    factor, zero = x.dtype.type(scale), x.dtype.type(0)
    for seed in range(len(out)):
        source, target = x[seed % len(x), start:stop], out[seed, start:stop]
        first, second = keys[seed]
        if len(gate):
            opened = gate[seed % len(gate), start:stop]
            for i in range(len(target)):
                kept = keeps(start + i, first, second, threshold) & (not opened[i] <= zero)
                target[i] = source[i] * (factor if kept else zero)
        else:
            for i in range(len(target)):
                target[i] = source[i] * (factor if keeps(start + i, first, second, threshold) else zero)


@_kernel
def entry_dots(
    start: int, stop: int, rowptr: ndarray, col: ndarray, left: ndarray, right: ndarray, out: ndarray
) -> None:
    """out[e] = left[i] . right[j] for each entry e = (i, j)."""
    for i in range(start, stop):
        for e in range(uint64(rowptr[i]), uint64(rowptr[i + 1])):
            j, total = uint64(col[e]), left.dtype.type(0)
            for d in range(left.shape[1]):
                total += left[i, d] * right[j, d]
            out[e] = total


@_kernel
def attention_logits(
    start: int, stop: int, rowptr: ndarray, col: ndarray, source: ndarray, target: ndarray, slope: float, out: ndarray
) -> None:
    """out[e] = LeakyReLU(source[j] + target[i]), less the greatest of row i."""
    leak = source.dtype.type(slope)
    for i in range(start, stop):
        top, own = source.dtype.type(-np.inf), target[i]
        for e in range(uint64(rowptr[i]), uint64(rowptr[i + 1])):
            score = source[uint64(col[e])] + own
            out[e] = score = max(score, score * leak)
            top = max(top, score)
        for e in range(uint64(rowptr[i]), uint64(rowptr[i + 1])):
            out[e] -= top


@_kernel
def normalise_rows(start: int, stop: int, rowptr: ndarray, values: ndarray) -> None:
    for i in range(start, stop):
        total = values.dtype.type(0)
        for e in range(uint64(rowptr[i]), uint64(rowptr[i + 1])):
            total += values[e]
        share = values.dtype.type(1) / total
        for e in range(uint64(rowptr[i]), uint64(rowptr[i + 1])):
            values[e] *= share


@_kernel
def attention_gradients(
    start: int,
    stop: int,
    rowptr: ndarray,
    col: ndarray,
    source: ndarray,
    target: ndarray,
    slope: float,
    alpha: ndarray,
    grad: ndarray,
    grad_target: ndarray,
) -> None:
    """Turn `grad` from the gradient of each coefficient into that of its score, and sum it by row."""
    leak, one = source.dtype.type(slope), source.dtype.type(1)
    for i in range(start, stop):
        mean = total = source.dtype.type(0)
        for e in range(uint64(rowptr[i]), uint64(rowptr[i + 1])):
            mean += alpha[e] * grad[e]
        own = target[i]
        for e in range(uint64(rowptr[i]), uint64(rowptr[i + 1])):
            change = alpha[e] * (grad[e] - mean) * (one if source[uint64(col[e])] + own > 0 else leak)
            grad[e] = change
            total += change
        grad_target[i] = total


@_kernel
def gather(start: int, stop: int, values: ndarray, order: ndarray, out: ndarray) -> None:
    for e in range(uint64(start), uint64(stop)):
        out[e] = values[uint64(order[e])]
