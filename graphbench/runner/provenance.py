"""What a reader needs to trust and to repeat a run: code, versions and git state."""

import inspect
import platform
import subprocess
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path
from typing import Any

from graphbench.storage import digest, source_digest
from graphbench.version import VERSION

_PACKAGE = Path(__file__).parent.parent
_LIBRARIES = ("torch", "pytorch-lightning", "numpy", "scipy", "numba")


def code_hashes(targets: Iterable[Any]) -> dict[str, str]:
    """Hashes of this package's source, and of the Python files beside each of the user's own `targets`."""
    folders = {path.parent for path in map(_source, targets) if path and not path.is_relative_to(_PACKAGE)}
    own = (file for folder in folders for file in folder.glob("*.py"))
    return {"graphbench": source_digest(_PACKAGE.rglob("*.py")), "user": source_digest(own)}


def identity(config: dict[str, Any], data_hash: str, splits: list[Any], code: dict[str, str]) -> str:
    """Equal only for runs that must give the same result, up to rounding."""
    settings = {key: value for key, value in config.items() if key not in ("output_dir", "threads", "stack")}
    settings["train"] = {key: value for key, value in config["train"].items() if key != "save_every"}
    return digest([settings, data_hash, splits, code])


def versions() -> dict[str, str]:
    libraries = {name: metadata.version(name) for name in _LIBRARIES}
    return {"graphbench": VERSION, "python": platform.python_version(), **libraries}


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
    try:
        return Path(inspect.getfile(target))
    except (TypeError, OSError):  # defined in a notebook or at a prompt
        return None
