"""The runs that the page shows, read again only where their records have changed."""

import functools
import math
import threading
import time
from dataclasses import dataclass
from pathlib import Path

from graphbench.results.compare import Column, Comparison, compared
from graphbench.results.scan import Run, Scan, scan


class Store:
    def __init__(self, folders: tuple[Path, ...]) -> None:
        self.folders, self.found = folders, Scan()
        self._known: dict[str, tuple[int, Run]] = {}
        self._read_at = -math.inf
        self._lock = threading.Lock()  # each visitor has a thread
        self._comparisons: dict[str | None, Comparison] = {}

    def refresh(self, age: float = 0.0) -> Scan:
        """The same object for as long as nothing changes. A reading of up to `age` seconds ago will do."""
        with self._lock:
            if time.monotonic() - self._read_at < age:
                return self.found
            found = scan([folder for folder in self.folders if folder.is_dir()], self._known)
            self._read_at = time.monotonic()
            if found != self.found:
                self.found, self._comparisons = found, {}
            return self.found

    def comparison(self, metric: str | None) -> Comparison:
        with self._lock:
            if metric not in self._comparisons:
                self._comparisons[metric] = compared(self.found, metric)
            return self._comparisons[metric]


@functools.cache
def store_of(folders: tuple[Path, ...]) -> Store:
    return Store(folders)


@dataclass(frozen=True)
class Selection:
    """What the filters let through. A filter hides models, but changes no test between them."""

    columns: list[Column]
    models: list[str]
    runs: list[Run]  # the newest first
    studies: list[Path]
    colours: dict[str, str]  # of each model, the same in every view
