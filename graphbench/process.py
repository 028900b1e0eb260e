"""This process and its memory."""

import ctypes
import gc
import importlib
import os
import platform
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType

import psutil

from graphbench.errors import RunError

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3  # from glibc's malloc.h


class _UnusedSignal(ModuleType):
    """Lightning imports torchmetrics, which spends a fifth of our start-up importing scipy.signal, only to add the
    name `hamming` to it. This stands in meanwhile, and gives way to the real module if anything else is asked of it."""

    hamming = None

    def __getattr__(self, name: str) -> object:
        if name.startswith("__"):
            raise AttributeError(name)
        if sys.modules.get(self.__name__) is self:
            del sys.modules[self.__name__]
        return getattr(importlib.import_module(self.__name__), name)


@contextmanager
def heavy_imports() -> Iterator[None]:
    """Import torch and Lightning inside this. Their million lasting objects need no scanning by the collector."""
    _tune()
    collecting = gc.isenabled()
    gc.disable()
    stand_in = sys.modules.setdefault("scipy.signal", _UnusedSignal("scipy.signal"))
    try:
        yield
    finally:
        if isinstance(stand_in, _UnusedSignal) and sys.modules.get("scipy.signal") is stand_in:
            del sys.modules["scipy.signal"]
        if collecting:
            gc.enable()


def _tune() -> None:
    """Make fresh memory cheap and idle threads polite. torch reads the variables as it starts; the user's own stay."""
    # torch's idle workers otherwise spin for milliseconds, on the cores that our kernels and other jobs need.
    os.environ.setdefault("GOMP_SPINCOUNT", "10000")
    if platform.system() == "Linux" and platform.libc_ver()[0] == "glibc":
        if os.access("/sys/kernel/mm/transparent_hugepage", os.F_OK):
            os.environ.setdefault("THP_MEM_ALLOC_ENABLE", "1")  # large tensors fault in 2 MB at a time, not 4 kB
        libc = ctypes.CDLL(None)
        libc.mallopt(_M_MMAP_THRESHOLD, 8 << 20)  # smaller tensors are recycled from the heap,
        libc.mallopt(_M_TRIM_THRESHOLD, 128 << 20)  # which is not handed back after every step


def check_memory(needed: int, what: str, cure: str) -> None:
    """Refuse work that needs more bytes than the machine has, before the system kills it without a word."""
    total = psutil.virtual_memory().total
    if needed > total:
        raise RunError(f"{what} needs about {needed / 1e9:,.1f} GB of memory, and there are {total / 1e9:.1f}. {cure}")


def peak_memory() -> int:
    """The most bytes that this process has held."""
    if sys.platform == "win32":
        return psutil.Process().memory_info().peak_wset
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
