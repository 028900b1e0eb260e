"""Failures that the user can mend. Each message names the place, the cause and the cure."""

import difflib
import errno
from collections.abc import Iterable


class GraphbenchError(Exception):
    """Shown as one message, without a traceback."""


class ConfigError(GraphbenchError):
    """A name, key or value is wrong."""


class DataError(GraphbenchError):
    """Data cannot be fetched, read or used for the task."""


class RunError(GraphbenchError):
    """Training cannot go on, or a stored run cannot be used."""


def suggestion(word: str, known: Iterable[str], prefix: str = "") -> str:
    """A sentence that says what `word` was probably meant to be, or else lists the choices."""
    names = {name.lower(): prefix + name for name in sorted(known)}
    close = difflib.get_close_matches(word.lower(), names, n=2, cutoff=0.6)
    close = [name for name in names if sorted(name) == sorted(word.lower())] or close  # letters swapped
    if close:
        return f"Did you mean {' or '.join(names[name] for name in close)}?"
    return f"The choices are: {', '.join(names.values())}." if names else "There are none to choose from."


def explained(error: BaseException) -> BaseException:
    """A `GraphbenchError` for what the user can mend; anything else is a bug, and is returned as it is."""
    if isinstance(error, GraphbenchError):
        return error
    if isinstance(error, OSError) and error.errno is not None:
        where = f" ({error.filename})" if error.filename else ""
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            return RunError(
                f"The disk is full{where}: {error.strerror}. Free some space and use 'graphbench resume', or move "
                "output_dir or GRAPHBENCH_CACHE to another disk."
            )
        return RunError(
            f"A file cannot be used{where}: {error.strerror}. Check the path and its permissions; output_dir and "
            "GRAPHBENCH_CACHE say where graphbench writes."
        )
    # torch reports a failed allocation on the CPU as a plain RuntimeError.
    if isinstance(error, MemoryError) or "OutOfMemory" in type(error).__name__ or "DefaultCPUAllocator" in str(error):
        return RunError("The run is out of memory. Lower model.hidden or model.layers, or set stack=1.")
    return error
