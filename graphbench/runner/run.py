"""A whole run, from a checked job to a finished record."""

import contextlib
import json
import shutil
import time
from collections.abc import Iterator
from functools import cached_property
from typing import Any

import torch

from graphbench.catalogue import Catalogue
from graphbench.config.job import Job
from graphbench.config.targets import import_target
from graphbench.data.cache import content_hash, nodes_hash
from graphbench.data.dataset import Dataset
from graphbench.data.load import load_dataset
from graphbench.errors import RunError, explained
from graphbench.ops.device import device_name
from graphbench.process import peak_memory
from graphbench.results.record import Record
from graphbench.results.statistics import summarise
from graphbench.runner import provenance
from graphbench.runner.components import Components
from graphbench.runner.fold import Fold, FoldResult, training_state
from graphbench.runner.lightning import check_trainer, trainer_device
from graphbench.runner.logbook import Logbook
from graphbench.runner.optimizers import check_optimizer
from graphbench.runner.progress import Progress
from graphbench.runner.stored import keep_data, training_data
from graphbench.storage import digest, write_atomically
from graphbench.tasks.base import Setup, Task
from graphbench.tasks.labelled import natural_task


def start(job: Job, progress: Progress, graph: Any = None, **fields: Any) -> Record:
    """Options are checked first, so a mistyped command leaves no folder. Any later failure is recorded.

    `fields` go into the record.
    """
    run = Run(job, progress)
    if job.for_task or graph is not None:
        try:
            data = load_dataset(run.components.loader, job.dataset, graph=graph)
        except Exception as error:
            raise recorded(create(job, **fields), error) from error.__cause__
        if job.for_task:
            run = Run(with_natural_task(job, data, progress), progress)
        run.data = data
        del data
    return run.execute(create(run.job, **fields))


def resume(record: Record, catalogue: Catalogue, progress: Progress, logger: dict[str, Any] | None = None) -> Record:
    """`logger` is that section of a config. A stored run never chooses one itself."""
    if record["task"] == "auto":
        raise RunError(f"{record.folder} could not read its data, so there is nothing to resume. Start a new run.")
    run = Run(Job(record.config | {"logger": logger or {"name": "none"}}, catalogue), progress, resumed=True)
    _check_unchanged(record, "config.yaml", digest(record.config), record["config_hash"])
    return run.execute(record)


def with_natural_task(job: Job, data: Dataset, progress: Progress) -> Job:
    if not job.for_task:
        return job
    task = natural_task(data)
    progress.note(
        f"Taking task={task}, as the data has {f'{data.labels.level} labels' if data.labels else 'no labels'}."
    )
    return job.for_task(task)


def create(job: Job, **fields: Any) -> Record:
    known = {
        "model": "+".join(sorted({fold.model.name for fold in job.per_fold or [job]})),
        "recipe": job.recipe,
        "config_hash": digest(job.stored),
        "overrides": job.overrides,
        "config_dirs": [str(folder) for folder in job.catalogue.user_dirs] or None,
    }
    return Record.create(
        job.run.output_dir, job.stored, **(known | ({"task": "auto"} if job.for_task else {}) | fields)
    )


class Run:
    """Making one checks every option against the code that will receive it."""

    def __init__(self, job: Job, progress: Progress, resumed: bool = False) -> None:
        self.job, self.progress, self.resumed, self.components = job, progress, resumed, Components(job)
        self.data: Dataset | None = None  # if it was read before the run began
        self.fold_components = [Components(fold) for fold in job.per_fold] or [self.components] * job.run.folds
        for fold in job.per_fold or [job]:
            check_optimizer(fold)
        check_trainer(job.trainer.options)
        self.logbook = Logbook(job, progress)

    @cached_property
    def code(self) -> dict[str, str]:
        targets = {target for parts in self.fold_components for target in (parts.loader, parts.model, parts.task)}
        steppers = [part for fold in self.job.per_fold or [self.job] for part in (fold.optimizer, fold.scheduler)]
        targets |= {import_target(part, self.job.catalogue) for part in steppers if part.entry.target}
        return provenance.code_hashes(targets)

    def execute(self, record: Record) -> Record:
        with record.exclusive():
            record = Record.open(record.folder)  # another process may have finished it meanwhile
            if record.status == "finished":
                return record
            self.progress.note(f"Run folder: {record.folder}")
            try:
                record.begin()
                self.logbook.open(record)
                with training_state():
                    record.end("finished", **self._train(record))
            except BaseException as error:
                raise recorded(record, error) from error.__cause__
            finally:
                self.logbook.close(record)
            shutil.rmtree(record.folder / "checkpoints", ignore_errors=True)
        return record

    def _train(self, record: Record) -> dict[str, Any]:
        job, started = self.job, time.monotonic()
        device = trainer_device(job.trainer.options)
        machine: dict[str, Any] = {"threads": job.run.threads or torch.get_num_threads(), "stack": None}
        machine |= record.fields.get("machine", {})  # a resumed run needs the same of these for the same bits
        machine |= {"device": device.type, "name": device_name(device)}
        torch.set_num_threads(machine["threads"])
        results: list[FoldResult] = []
        for number, task in enumerate(self._tasks(record, device)):
            build = self.fold_components[number].build
            fold = Fold(job.for_fold(number), task, build, number, device, record, self.progress)
            width = machine["stack"] = machine["stack"] or fold.stack_width()
            if job.per_fold:
                widths = machine.setdefault("stacks", [width])
                widths += [fold.stack_width()] if number == len(widths) else []
                width = widths[number]
            record.update(machine=machine)
            results.append(fold.run(width))

        trials = [trial for result in results for trial in result.trials]
        seconds, epochs = sum(result.seconds for result in results), sum(result.timed_epochs for result in results)
        return {
            "metrics": {"test": summarise([t.test for t in trials]), "val": summarise([t.val for t in trials])},
            "baselines": {name: summarise([r.baselines[name] for r in results]) for name in results[0].baselines},
            "trials": [trial.training for trial in trials],
            "parameters": results[0].parameters,
            "cost": {
                "seconds": time.monotonic() - started,
                "seconds_per_epoch": seconds / epochs if epochs else None,
                "validation_share": sum(result.validation_seconds for result in results) / seconds if epochs else None,
                "peak_memory_bytes": peak_memory(),
            },
        }

    def _tasks(self, record: Record, device: torch.device) -> Iterator[Task]:
        """Each fold's task, with its split and schema recorded."""
        data = self._load(record)
        for number, components in enumerate(self.fold_components):
            job = self.job.for_fold(number)
            task = components.task(data, Setup.of(job, number, device), **job.task.options)
            tied = job.model.meta.get("transductive") or "identity" in task.schema.get("structure", ())
            schema = task.schema | {"reading": data.reading, "nodes": nodes_hash(data) if tied else None}
            if number == job.run.folds - 1:
                del data  # the raw features are as large as the scaled ones
            splits = record.fields.get("splits", [])
            if number == len(splits):
                record.update(splits=[*splits, task.split])
            _check_unchanged(record, "split", task.split, record["splits"][number])
            write_atomically(record.schema_path(number), json.dumps(schema))
            if number == 0:
                sizes = [f"{task.split[part]:,} {part}" for part in ("train", "val", "test") if part in task.split]
                what = f"{job.model.name}, {job.task.name} on {device.type}"
                self.progress.note(f"{what}; {task.split['kind']} split{': ' * bool(sizes)}{', '.join(sizes)}")
            yield task

    def _load(self, record: Record) -> Dataset:
        """The data, once it and the user's code are known to be those that the run began with."""
        job, parts = self.job, self.components
        data, self.data = self.data, None
        data = data or (training_data(record, job, parts) if self.resumed else load_dataset(parts.loader, job.dataset))
        keep_data(record, job, data)
        facts: dict[str, Any] = data.counts() | {"hash": content_hash(data)}
        code = dict(self.code)
        before = record.fields.get("code", code)
        _check_unchanged(record, "data", facts["hash"], record.fields.get("data", facts)["hash"])
        _check_unchanged(record, "model's code", code["user"], before["user"])
        if before != code:
            self.progress.note("graphbench has changed since this run began, so it may differ from an unbroken one.")
            code["began_with"] = before.get("began_with", before["graphbench"])
        identity = provenance.identity(job, facts["hash"], code)
        record.update(
            data=facts, code=code, identity=identity, versions=provenance.versions(), git=provenance.git_state()
        )
        graphs = f"{facts['graphs']:,} graphs, " if facts["graphs"] > 1 else ""
        self.progress.note(f"{job.dataset.name}: {graphs}{facts['nodes']:,} nodes, {facts['edges']:,} edges")
        for note in data.notes:
            self.progress.note(f"  {note}")
        return data


def recorded(record: Record, error: BaseException) -> BaseException:
    """Mark the run as interrupted or failed, and return what to raise."""
    with contextlib.suppress(OSError):
        if isinstance(error, KeyboardInterrupt):
            error = KeyboardInterrupt(f"Continue with: graphbench resume {record.folder}")
            record.end("interrupted")
        else:
            error = explained(error)
            record.end("failed", error=str(error) or type(error).__name__)
    return error


def _check_unchanged(record: Record, what: str, now: object, before: object) -> None:
    if now != before:
        raise RunError(f"The {what} has changed since {record.folder} began. Restore it, or start a new run.")
