"""Training and scoring every seed of one fold."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import torch
from torch import nn

from graphbench.config.job import Job
from graphbench.errors import ConfigError
from graphbench.interfaces import Objective, Procedure
from graphbench.ops import buffers
from graphbench.ops.seeds import Streams
from graphbench.results.record import Record
from graphbench.runner.lightning import run_steps
from graphbench.runner.progress import Progress
from graphbench.runner.seed_stack import SeedStack, stack_width
from graphbench.runner.stage import Stage, StageFiles
from graphbench.runner.tensors import save_tensors
from graphbench.storage import write_atomically
from graphbench.tasks.base import Build, Task


@dataclass(frozen=True)
class Trial:
    """One seed on one fold."""

    training: dict[str, Any]  # for the record: fold, seed, and each stage's epochs
    val: dict[str, float]
    test: dict[str, float]


@dataclass
class FoldResult:
    baselines: dict[str, dict[str, float]]
    trials: list[Trial] = field(default_factory=list)
    parameters: int = 0
    seconds: float = 0.0
    validation_seconds: float = 0.0  # a part of `seconds`
    timed_epochs: int = 0  # a stack's epoch counts once for each seed


@contextmanager
def training_state() -> Iterator[None]:
    """Train with gradients on, then give the caller back its threads, its random state and the idle memory."""
    threads = torch.get_num_threads()
    try:
        with torch.random.fork_rng(devices=[]), torch.enable_grad():
            yield
    finally:
        torch.set_num_threads(threads)
        buffers.release()


class Fold:
    def __init__(
        self,
        job: Job,
        task: Task,
        build: Build,
        number: int,
        device: torch.device,
        record: Record | None,
        progress: Progress,
    ) -> None:
        self.job, self.task, self.build, self.number = job, task, build, number
        self.device, self.record, self.progress = device, record, progress
        self.result = FoldResult(task.baselines)

    def stack_width(self) -> int:
        job = self.job
        if len(job.seeds) == 1 or job.run.stack == 1:
            return 1
        model = self._model(0)
        allowed = all(part.meta.get("stackable") for part in (job.model, job.optimizer, job.scheduler))
        width = 1
        if allowed and not isinstance(model, Procedure) and self.task.objective(model).stackable:
            width = stack_width(lambda: self.task.objective(self._model(0)), len(job.seeds), self.device, job.run.stack)
        if width == 1 and job.run.stack:
            raise ConfigError(
                f"stack={job.run.stack}: this model, task, optimiser or scheduler needs its seeds to train in turn. "
                "Leave the setting out."
            )
        return width

    def run(self, width: int) -> FoldResult:
        seeds = self.job.seeds
        for start in range(0, len(seeds), width):
            self.result.trials += self._run(seeds[start : start + width])
        return self.result

    def _model(self, seed: int) -> nn.Module:
        torch.manual_seed(seed)
        return self.task.network(self.build, self.task.schema).to(self.device)

    def validate(self) -> dict[str, float]:
        """Train the first seed and score the validation part alone. It needs no record, and then writes nothing."""
        (model,), _ = self._train(self.job.seeds[:1])
        with torch.no_grad(), Streams(self.job.seeds[:1], "scoring"):
            return self.task.score(model.eval(), "val")

    def _run(self, seeds: Sequence[int]) -> list[Trial]:
        assert self.record is not None
        models, stages = self._train(seeds)
        trials = []
        for place, (seed, model) in enumerate(zip(seeds, models, strict=True)):
            weights = {name: x.cpu() if torch.is_tensor(x) else x for name, x in model.state_dict().items()}
            save_tensors(self.record.weights_path(self.number, seed), weights)
            model.eval()
            with torch.no_grad(), Streams([seed], "scoring"):
                val, test = self.task.score(model, "val"), self.task.score(model, "test")
                if (self.number, seed) == (0, self.job.seeds[0]):
                    write_atomically(self.record.folder / "pictures.json", json.dumps(self.task.pictures(model)))
            epochs = {stage: rows[place] for stage, rows in stages.items()}
            trials.append(Trial({"fold": self.number, "seed": seed, "stages": epochs}, val, test))
        return trials

    def _train(self, seeds: Sequence[int]) -> tuple[list[nn.Module], dict[str, list[dict[str, int]]]]:
        """The seeds' models with their selected weights, and each stage's epochs for each."""
        models = [self._model(seed) for seed in seeds]
        self.result.parameters = sum(weight.numel() for weight in models[0].parameters())
        stages: dict[str, list[dict[str, int]]] = {}

        def fit(stage: str, objective: Objective, epochs: int | None = None) -> None:
            if stage in stages or not re.fullmatch(r"\w+", stage):
                raise ValueError(f"a stage needs a name of its own, of letters, digits and underscores: {stage!r}")
            stages[stage] = self._fit(stage, [objective], seeds, epochs)

        if isinstance(models[0], Procedure):
            models[0].learn(self.task.objective(models[0]), fit)
        elif self.result.parameters:
            stages["train"] = self._fit("train", [self.task.objective(model) for model in models], seeds, None)
        return models, stages

    def _fit(
        self, name: str, objectives: list[Objective], seeds: Sequence[int], epochs: int | None
    ) -> list[dict[str, int]]:
        job, folder = self.job, self.record.folder if self.record else None
        stem = f"fold{self.number}-seed{seeds[0]}-{name}"
        files = StageFiles(folder / "checkpoints" / f"{stem}.pt", folder / "curves" / f"{stem}.csv") if folder else None
        stack = SeedStack(objectives, seeds)
        stage = Stage(name, stack, epochs or job.train.epochs, job, self.device, files, self.progress)
        self.progress.position = (self.number, name, list(seeds))
        label = f"seed {seeds[0]}" if len(seeds) == 1 else f"seeds {seeds[0]}-{seeds[-1]}"
        label = (
            (f"fold {self.number}, " if job.run.folds > 1 else "") + label + (f", {name}" if name != "train" else "")
        )
        if not stage.done:
            if stage.epoch:
                self.progress.note(f"{label}: resuming after epoch {stage.epoch}")
            with self.progress.training(label):
                run_steps(stage, job.trainer.options, self.device, folder or Path())
            self.progress.note(f"{label}: trained for {stage.epoch} epochs")
        selection = stage.selection
        stack.dissolve(selection.weights)
        self.result.seconds += stage.seconds
        self.result.validation_seconds += stage.validation_seconds
        self.result.timed_epochs += stage.timed_epochs * len(seeds)
        return [
            {"epochs": last, "selected": best}
            for last, best in zip(selection.last_epoch, selection.best_epoch, strict=True)
        ]
