"""A copy of a run's config, curves and result, for one of Lightning's loggers."""

import inspect
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from typing import Any

from graphbench.catalogue import flattened
from graphbench.config.job import Job
from graphbench.config.targets import check_options, import_target
from graphbench.errors import ConfigError
from graphbench.results.record import Record
from graphbench.runner.progress import Progress

_SEND_SECONDS = 5.0


class Logbook:
    """The run folder is the record and this is a copy, so a logger that fails gets one note and is dropped."""

    def __init__(self, job: Job, progress: Progress) -> None:
        self.job, self.progress = job, progress
        self._target = _checked_target(job)
        self._logger: Any = None
        self._waiting: list[tuple[Any, ...]] = []  # epochs not yet sent
        self._due = 0.0

    def open(self, record: Record) -> None:
        if self._target is None:
            return
        offered = {"record": record, "note": self.progress.note, "save_dir": str(record.folder)}
        taken = {name: offered[name] for name in inspect.signature(self._target).parameters if name in offered}
        with self._guarded():
            self._logger = self._target(**(taken | self.job.logger.options))
            self._logger.log_hyperparams(flattened(self.job.stored))
            self.progress.listener = self._epoch

    def close(self, record: Record) -> None:
        self._send()
        if self._logger is None:
            return
        with self._guarded():
            if record.metrics:
                self._logger.log_metrics(_final(record))
            logger, self._logger, self.progress.listener = self._logger, None, None
            logger.finalize("success" if record.status == "finished" else "failed")

    def _epoch(self, epoch: int, values: dict[str, list[float]], active: Sequence[int]) -> None:
        self._waiting.append((self.progress.position, epoch, values, tuple(active)))
        if time.monotonic() >= self._due:
            self._send()

    def _send(self) -> None:
        waiting, self._waiting = self._waiting, []
        if self._logger is None:
            return
        with self._guarded():
            for (fold, stage, seeds), epoch, values, active in waiting:
                row = {self._key(name, fold, stage, seeds[at]): x[at] for name, x in values.items() for at in active}
                self._logger.log_metrics(row, epoch)
            self._logger.save()
        self._due = time.monotonic() + _SEND_SECONDS

    def _key(self, name: str, fold: int, stage: str, seed: int) -> str:
        """`val/accuracy`, with only what is needed to tell the run's curves apart: `pretrain/val/accuracy/seed3`."""
        key = (f"{stage}/" if stage != "train" else "") + name.replace("_", "/", 1)
        return key + f"/fold{fold}" * (self.job.run.folds > 1) + f"/seed{seed}" * (self.job.run.seeds > 1)

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            logger, self._logger, self.progress.listener = self._logger, None, None
            self.progress.warn(
                f"logger={self.job.logger.name} failed and is off for this run ({type(error).__name__}: {error}). "
                "The run folder is not affected."
            )
            with suppress(Exception):
                logger.finalize("failed")


def _checked_target(job: Job) -> Any:
    part = job.logger
    if part.name == "none" and not part.options:
        return None
    if (package := part.meta.get("requires")) and not find_spec(package):
        raise ConfigError(f"logger={part.name} needs a package that is not installed. Run: pip install {package}")
    target = import_target(part, job.catalogue)
    signature = inspect.signature(target)
    if "record" in signature.parameters:
        check_options(target, part, supplied=("record", "note"))
        return target
    try:  # Lightning's annotations name types that it never imports, so only the names can be checked
        signature.bind(**({"save_dir": ""} if "save_dir" in signature.parameters else {}) | part.options)
    except TypeError as error:
        raise ConfigError(f"logger={part.name}: {part.entry.target} refuses its options ({error}).") from None
    return target


def _final(record: Record) -> dict[str, float]:
    final = {"result/seconds": record["cost"]["seconds"], "result/parameters": record["parameters"]}
    for part, scores in record.metrics.items():
        for name, summary in scores.items():
            final |= {f"result/{part}/{name}": summary["mean"], f"result/{part}/{name}_std": summary["std"]}
    return final
