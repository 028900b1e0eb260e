"""Telling the user how a run is going: a bar on a terminal, and an occasional line anywhere else."""

import statistics
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from rich import progress as rich
from rich.console import Console

_BAR_SECONDS, _LINE_SECONDS = 0.1, 30.0


class Progress:
    """Writes to standard error, so that standard output holds results only."""

    def __init__(self, quiet: bool = False) -> None:
        self.quiet = quiet
        self.position: tuple[int, str, Sequence[int]] = (0, "train", (0,))  # the fold, stage and seeds in training
        self.listener: Callable[[int, dict[str, list[float]], Sequence[int]], None] | None = None  # hears each epoch
        self._bar: rich.Progress | None = None
        self._label = ""
        self._due = 0.0

    def note(self, text: str) -> None:
        if not self.quiet:
            print(text, file=sys.stderr, flush=True)

    def warn(self, text: str) -> None:
        """Shown even when quiet."""
        print(text, file=sys.stderr, flush=True)

    @contextmanager
    def training(self, label: str) -> Iterator[None]:
        self._label, self._due = label, time.monotonic() + _LINE_SECONDS
        if self.quiet or not sys.stderr.isatty():
            yield
            return
        columns = (
            rich.TextColumn("{task.description}", markup=False),
            rich.BarColumn(bar_width=20),
            rich.MofNCompleteColumn(),
            rich.TimeElapsedColumn(),
            rich.TextColumn("{task.fields[scores]}", markup=False),
        )
        with rich.Progress(*columns, console=Console(stderr=True), transient=True, auto_refresh=False) as bar:
            self._bar, self._due = bar, 0.0
            bar.add_task(label, total=None, scores="")
            try:
                yield
            finally:
                self._bar = None

    def epoch(self, epoch: int, epochs: int, values: dict[str, list[float]], active: Sequence[int]) -> None:
        """`values` holds each score for every seed of the stack; the mean over the `active` ones is shown."""
        if self.listener:
            self.listener(epoch, values, active)
        if self.quiet or time.monotonic() < self._due:
            return
        scores = "  ".join(f"{name} {statistics.fmean(row[at] for at in active):.4f}" for name, row in values.items())
        if self._bar is None:
            self.note(f"{self._label}: epoch {epoch}/{epochs}  {scores}")
        else:
            self._bar.update(self._bar.task_ids[0], completed=epoch, total=epochs, scores=scores, refresh=True)
        self._due = time.monotonic() + (_LINE_SECONDS if self._bar is None else _BAR_SECONDS)
