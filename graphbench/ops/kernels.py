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
from llvmlite import ir
from numba.extending import intrinsic, overload, register_jitable
from numpy import ndarray, uint32, uint64
from torch import Tensor

_AHEAD = 16  # entries by which a row is fetched before its use
_WORK_PER_THREAD = 1 << 20  # element operations, about half a millisecond: less does not pay for a thread

# Sums may be reordered, but NaN and infinity keep their meaning, so that a diverging run is noticed.
compiled = numba.njit(nogil=True, cache=True, error_model="numpy", fastmath={"reassoc", "contract", "nsz"})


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


@intrinsic
def _prefetch(context, array, offset):  # type: ignore[no-untyped-def]  # noqa: ANN001, ANN202
    """Ask for the cache line at this offset into a contiguous array. A wrong offset does no harm."""

    def generate(target: Any, builder: Any, signature: Any, arguments: Any) -> None:
        data = target.make_array(signature.args[0])(target, builder, arguments[0]).data
        address, number = builder.bitcast(builder.gep(data, [arguments[1]]), ir.IntType(8).as_pointer()), ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [address.type, number, number, number])
        prefetch = builder.module.declare_intrinsic("llvm.prefetch", [address.type], kind)
        builder.call(prefetch, [address, number(0), number(3), number(1)])  # to read, to keep, data

    return numba.void(array, numba.int64), generate


def _low(bits: Any) -> Any:
    return bits & 0xFFFFFFFF


@overload(_low)
def _compiled_low(bits):  # type: ignore[no-untyped-def]  # noqa: ANN001, ANN202 - numba wants the signatures equal
    return lambda bits: uint32(bits)  # lets the compiler use 32-bit vector lanes


@register_jitable
def keeps(position: Any, first: Any, second: Any, threshold: int) -> Any:
    """Whether a hash of the position and a two-part key reaches the threshold. Runs on int64 tensors, and compiled."""
    bits = _low(_low(position) * _low(0x1E3779B1) + first)
    bits = _low(_low(bits ^ _low(bits >> 16)) * _low(0x21F0AAAD) + second)
    bits = _low(_low(bits ^ _low(bits >> 15)) * _low(0x735A2D97))
    return bits >= _low(threshold)


@compiled
def drop(
    start: int, stop: int, x: ndarray, gate: ndarray, keys: ndarray, threshold: int, scale: float, out: ndarray
) -> None:
    """out = x * scale where kept and where `gate`, if it has any rows, is positive. x [1 or B, M], out [B, M]."""
    factor, zero = x.dtype.type(scale), x.dtype.type(0)
    for seed in range(len(out)):
        source, target = x[seed % len(x), start:stop], out[seed, start:stop]
        first, second = keys[seed, 0], keys[seed, 1]
        if len(gate):
            opened = gate[seed % len(gate), start:stop]
            for i in range(len(target)):
                kept = keeps(start + i, first, second, threshold) & (not opened[i] <= zero)
                target[i] = source[i] * (factor if kept else zero)
        else:
            for i in range(len(target)):
                target[i] = source[i] * (factor if keeps(start + i, first, second, threshold) else zero)


@compiled
def rectify_and_drop(start: int, stop: int, x: ndarray, key: ndarray, threshold: int, scale: float) -> None:
    """`drop` with x [M] as its own gate and output. Through one name, the compiler can still use vectors."""
    factor, zero = x.dtype.type(scale), x.dtype.type(0)
    part, first, second = x[start:stop], key[0], key[1]
    for i in range(len(part)):
        part[i] *= factor if keeps(start + i, first, second, threshold) & (not part[i] <= zero) else zero


@compiled
def entry_dots(
    start: int, stop: int, rowptr: ndarray, col: ndarray, left: ndarray, right: ndarray, out: ndarray
) -> None:
    """out[e] = left[i] . right[j] for each entry e = (i, j)."""
    width, last = left.shape[1], uint64(len(col) - 1)
    for i in range(start, stop):
        for e in range(uint64(rowptr[i]), uint64(rowptr[i + 1])):
            soon = col[min(e + uint64(_AHEAD), last)] * width
            _prefetch(right, soon)
            _prefetch(right, soon + width // 2)
            j, total = uint64(col[e]), left.dtype.type(0)
            for d in range(width):
                total += left[i, d] * right[j, d]
            out[e] = total


@compiled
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


@compiled
def normalise_rows(start: int, stop: int, rowptr: ndarray, values: ndarray) -> None:
    for i in range(start, stop):
        total = values.dtype.type(0)
        for e in range(uint64(rowptr[i]), uint64(rowptr[i + 1])):
            total += values[e]
        share = values.dtype.type(1) / total
        for e in range(uint64(rowptr[i]), uint64(rowptr[i + 1])):
            values[e] *= share


@compiled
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


@compiled
def gather(start: int, stop: int, values: ndarray, order: ndarray, out: ndarray) -> None:
    for e in range(uint64(start), uint64(stop)):
        out[e] = values[uint64(order[e])]
