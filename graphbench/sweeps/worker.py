"""Doing a sweep's jobs in one process, which reads each data set once."""

import os
import traceback
from contextlib import suppress
from typing import Literal

import psutil

from graphbench.config.job import PARTS, Job
from graphbench.data.cache import content_hash
from graphbench.data.dataset import Dataset
from graphbench.data.load import load_dataset
from graphbench.errors import GraphbenchError, explained
from graphbench.results.record import Record, RunHeld
from graphbench.runner import provenance
from graphbench.runner.progress import Progress
from graphbench.runner.run import Run, create, recorded, with_natural_task
from graphbench.sweeps.earlier import Earlier
from graphbench.sweeps.outcome import Outcome


class Worker:
    def __init__(self, sweep: str, progress: Progress) -> None:
        self.sweep, self.progress, self.earlier = sweep, progress, Earlier(sweep)
        self._data: dict[str, tuple[Dataset, str] | Exception] = {}
        self._code: dict[tuple[str, ...], dict[str, str]] = {}

    def check(self, job: Job) -> Run:
        """Check the job's options against its code."""
        run = Run(job, self.progress)
        names = tuple(getattr(fold, group).name for fold in (job, *job.per_fold) for group in PARTS)
        if names not in self._code:  # a file edited later is not the code that this process runs
            self._code[names] = run.code
        run.code = self._code[names]
        return run

    def settle(self, run: Run) -> Run:
        """The run, with the task that its labels ask for. Data that cannot be read fails later, as a job."""
        if not run.job.for_task or isinstance(loaded := self._load(run), Exception):
            return run
        return self.check(with_natural_task(run.job, loaded[0], self.progress))

    def without_training(self, run: Run) -> Outcome | None:
        """The outcome, if an identical run has finished or the data cannot be read."""
        if isinstance(loaded := self._load(run), Exception):
            failed = create(run.job, sweep=self.sweep)
            return _failure(failed, recorded(failed, loaded))
        record = self.earlier.find(run.job, self.identity(run))
        return Outcome("skipped", record.folder) if record and record.status == "finished" else None

    def perform(self, run: Run) -> Outcome:
        """Skip, resume or start the run. Only Ctrl-C gets out as an exception."""
        record = None
        try:
            if outcome := self.without_training(run):
                return outcome
            identity = self.identity(run)
            found = self.earlier.find(run.job, identity)
            record = found or create(run.job, sweep=self.sweep, identity=identity)
            run.data = self._loaded(run)[0]
            run.execute(record)
        except RunHeld:
            return Outcome("held", record.folder if record else None)
        except Exception as error:
            return _failure(record, error)
        finally:
            run.data = None
        return Outcome("resumed" if found else "trained", record.folder)

    def abandon(self, run: Run, status: Literal["failed", "interrupted"], error: str = "") -> Outcome:
        """The outcome of a job whose launcher gave none. A run that died with its process is marked so."""
        record = self.earlier.find(run.job, self.identity(run))
        if record is None:
            return Outcome(status, None, error)
        with suppress(RunHeld), record.exclusive():
            record = Record.open(record.folder)
            if record.status == "running":
                record.end(status, error=error or None)
        if record.status == "finished":
            return Outcome("trained", record.folder)
        return Outcome("held" if record.status == "running" else status, record.folder, record.fields.get("error", ""))

    def identity(self, run: Run) -> str:
        return provenance.identity(run.job, self._loaded(run)[1], run.code)

    def _loaded(self, run: Run) -> tuple[Dataset, str]:
        if isinstance(loaded := self._load(run), Exception):
            raise loaded
        return loaded

    def _load(self, run: Run) -> tuple[Dataset, str] | Exception:
        """The data and its hash, or why it cannot be had."""
        key = repr(run.job.config["dataset"])
        if key not in self._data:
            if psutil.Process().memory_info().rss > psutil.virtual_memory().available / 2:
                self._data.clear()  # the cache on disk still has them
            try:
                data = load_dataset(run.components.loader, run.job.dataset)
                self._data[key] = data, content_hash(data)
            except Exception as error:
                self._data[key] = error
        return self._data[key]


def _failure(record: Record | None, raised: BaseException) -> Outcome:
    error = explained(raised)
    known = isinstance(error, GraphbenchError)
    if not known or os.environ.get("GRAPHBENCH_TRACEBACK"):
        traceback.print_exception(raised)
    cause = str(error) if known else f"{type(error).__name__}: {error}"
    return Outcome("failed", record.folder if record else None, cause)
