"""Large CPU tensors in recycled memory.

The system must map and zero every page of a fresh tensor, which takes several times longer than filling it. Training
asks for the same sizes in each step, so their memory is kept, and lent again once nothing refers to it.
"""

import math
import threading
import weakref

import numpy as np
import torch
from torch import Tensor

RECYCLED_FROM = 8 << 20  # bytes; the allocator recycles smaller tensors by itself

_DTYPES = {torch.float32: np.float32, torch.float64: np.float64}
_idle: dict[int, np.ndarray] = {}
_lock = threading.Lock()


def is_recycled(like: Tensor, elements: int) -> bool:
    return elements * like.itemsize >= RECYCLED_FROM and like.is_cpu and like.dtype in _DTYPES


def empty(like: Tensor, *shape: int) -> Tensor:
    """As `like.new_empty(shape)`."""
    if not is_recycled(like, math.prod(shape)):
        return like.new_empty(shape)
    size = math.prod(shape) * like.itemsize
    with _lock:
        idle = sorted(_idle.copy().values(), key=len)
        block = next((block for block in idle if size <= len(block) <= 1.5 * size), None)
        for gone in [block] if block is not None else [smaller for smaller in idle if len(smaller) < size]:
            del _idle[id(gone)]  # without a fit, smaller blocks go, so that growing sizes cannot pile up
    del idle
    if block is None:
        block = torch.empty(size, dtype=torch.uint8).numpy()
    loan = block[:size].view(_DTYPES[like.dtype]).reshape(shape)
    weakref.finalize(loan, _idle.__setitem__, id(block), block)  # the tensor's storage holds the only reference
    return torch.from_numpy(loan)


def release() -> None:
    """Hand the idle memory back to the system."""
    with _lock:
        _idle.clear()
