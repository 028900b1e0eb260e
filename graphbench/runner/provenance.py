"""What a reader needs to trust and to repeat a run: code, versions and git state."""

import inspect
import platform
import subprocess
import sys
from collections.abc import Iterable
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any

from graphbench.config.job import PARTS, Job
from graphbench.storage import content_digest, digest, source_digest
from graphbench.version import VERSION

_PACKAGE = Path(__file__).parent.parent
_LIBRARIES = ("torch", "pytorch-lightning", "numpy", "scipy", "numba")


def code_hashes(targets: Iterable[Any]) -> dict[str, str]:
    """Hashes of this package's source, and of the Python files beside the user's own `targets` and their bases."""
    sources = [_source(kind) for target in targets for kind in getattr(target, "__mro__", [target])]
    folders = {path.parent for path in sources if path}
    own = (file for folder in folders for file in folder.glob("*.py"))
    return {"graphbench": _package_digest(), "user": source_digest(own)}


def identity(job: Job, data_hash: str, code: dict[str, str]) -> str:
    """Equal only for runs that must give the same result, up to rounding. It is known before training starts."""
    folds = job.per_fold or [job]
    parts = [getattr(fold, group) for fold in folds for group in PARTS if group != "logger"]
    entries = [[part.entry.target, repr(part.meta)] for part in parts]  # a name may come to mean another class
    split = content_digest(Path(job.split.path)) if job.split.path and Path(job.split.path).exists() else None
    return digest([[fold.decisive for fold in folds], entries, data_hash, split, code])


@cache
def _package_digest() -> str:
    """Taken once, as a process goes on running the code that it began with."""
    return source_digest(_PACKAGE.rglob("*.py"))


@cache
def versions() -> dict[str, str]:
    libraries = {name: metadata.version(name) for name in _LIBRARIES}
    return {"graphbench": VERSION, "python": platform.python_version(), **libraries}


@cache
def git_state() -> dict[str, Any] | None:
    """The commit of the checkout that graphbench runs from, if it does."""
    if not (_PACKAGE.parent / ".git").exists():
        return None
    command = ["git", "--no-optional-locks", "status", "--porcelain=v2", "--branch"]
    try:
        lines = subprocess.run(command, cwd=_PACKAGE, capture_output=True, check=True, timeout=10).stdout.splitlines()
    except (OSError, subprocess.SubprocessError):
        return None
    return {"commit": lines[0].split()[-1].decode(), "dirty": any(not line.startswith(b"#") for line in lines)}


def _source(target: Any) -> Path | None:
    """The file of something that is the user's own."""
    if str(getattr(target, "__module__", "")).partition(".")[0] in {"graphbench", "torch", *sys.stdlib_module_names}:
        return None
    try:
        return Path(inspect.getfile(target))
    except (TypeError, OSError):  # defined in a notebook or at a prompt
        return None
