"""Running a study's trials. A trial trains one seed and is scored on the validation part; nothing here tests."""

import math
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import optuna
import torch
from optuna.trial import TrialState

from graphbench.config.job import FOLD_SECTIONS, Job
from graphbench.data.cache import content_hash
from graphbench.data.load import load_dataset
from graphbench.errors import ConfigError, RunError, explained, suggestion
from graphbench.runner import provenance
from graphbench.runner.components import Components
from graphbench.runner.fold import Fold, training_state
from graphbench.runner.lightning import check_trainer, trainer_device
from graphbench.runner.optimizers import check_optimizer
from graphbench.runner.progress import Progress
from graphbench.storage import digest
from graphbench.tasks.base import Setup, Task
from graphbench.tasks.labelled import natural_task
from graphbench.tuning.space import Space, corners
from graphbench.tuning.study import Study, point, settings_of

_FIRST_REPORT = 20  # epochs before a trial can be pruned; it is judged again each time that number has doubled
_TASKS_KEPT = 2  # with their cached operators, for the next trials


class Search:
    def __init__(self, space: Space, graph: Any, progress: Progress) -> None:
        self.space, self.progress = space, progress
        self._check()
        first = space.job(space.models[0], {})
        self.data = load_dataset(Components(first).loader, first.dataset, graph=graph)
        if first.for_task:
            space.task = natural_task(self.data)
            self._check()
        jobs = [space.job(model, {}) for model in space.models]
        self.first, self.device = jobs[0], trainer_device(first.trainer.options)
        self._tasks: dict[str, Task] = {}
        for job in jobs[::-1]:  # what a model cannot do with this data is refused now
            task = self._task(job, 0)
        self.metric = self._metric(task)

        parts = [part for job in jobs for c in [Components(job)] for part in (c.loader, c.model, c.task)]
        keys = (*FOLD_SECTIONS, "dataset", "split", "seed", "folds", "trainer")
        sampling = [space.ranges, self.metric, space.settings.prune, space.settings.seed, task.split]
        configs = [{key: job.config[key] for key in keys} for job in jobs]
        identity = digest([configs, sampling, content_hash(self.data), provenance.code_hashes(parts)])
        name = f"{first.dataset.name}_{'+'.join(space.models[:4])}_{identity[:10]}"
        folder = Path(first.run.output_dir).expanduser().resolve() / "studies" / name
        self.study = Study(folder, space, self.metric, {"dataset": first.dataset.name, "task": self.first.task.name})

    def run(self, deadline: float, threads: int | None) -> None:
        """Each fold gets an equal share of the time that is left until `deadline`, on the wall clock."""
        folds = self.first.run.folds
        with training_state():
            torch.set_num_threads(threads or torch.get_num_threads())
            for fold in range(folds):
                until = time.time() + (deadline - time.time()) / (folds - fold)
                while (time.time() < until or not self.study.best(fold)) and self._trial(fold, until):
                    self.study.write_summary()

    def _trial(self, fold: int, until: float) -> bool:
        study, search = self.study, self.study.search(fold)
        with study.next_trial(fold) as trial:
            if trial is None:
                return False
            same = [t for t in study.trials(fold) if t.state.is_finished() and t.params == trial.params]
            state, value, outcome = TrialState.COMPLETE, None, ""
            try:
                if same:
                    state, value, outcome = same[0].state, same[0].value, f"as trial {same[0].number}"
                else:
                    watch = _Watch(trial, f"val_{self.metric}", until if study.best(fold) else math.inf)
                    value = self._score(self.space.job(*point(trial)), fold, watch)
            except optuna.TrialPruned:
                state, outcome = TrialState.PRUNED, "pruned"
            except Exception as raised:
                if isinstance(raised, OSError) or not isinstance(error := explained(raised), RunError):
                    raise
                state, outcome = TrialState.FAIL, f"failed ({error})"
            search.tell(trial, value if state == TrialState.COMPLETE else None, state)
        where = f"fold {fold}, " * (self.first.run.folds > 1)
        values = " ".join(
            f"{key}={x:.3g}" if isinstance(x, float) else f"{key}={x}" for key, x in settings_of(trial).items()
        )
        self.progress.note(f"{where}trial {trial.number}: {outcome or f'{self.metric} {value:.4f}'}  {values}")
        return True

    def _score(self, job: Job, fold: int, watch: Progress) -> float:
        scores = Fold(job, self._task(job, fold), Components(job).build, fold, self.device, None, watch).validate()
        if self.metric not in scores:
            raise ConfigError(f"tune.metric={self.metric} is not a validation score. {suggestion(self.metric, scores)}")
        return scores[self.metric]

    def _task(self, job: Job, fold: int) -> Task:
        train, flags = job.train, ("sparse", "transductive", "needs_features", "ignores_features")
        seen = [train.batch_size, train.class_weight, *(job.model.meta.get(flag) for flag in flags)]
        key = digest([fold, job.config["task"], job.config["features"], seen])
        if key not in self._tasks:
            self._tasks = dict(list(self._tasks.items())[1 - _TASKS_KEPT :])
            self._tasks[key] = Components(job).task(self.data, Setup.of(job, fold, self.device), **job.task.options)
        return self._tasks[key]

    def _metric(self, task: Task) -> str:
        known, wanted = list(next(iter(task.baselines.values()))), self.space.settings.metric
        if wanted and wanted not in known:
            raise ConfigError(f"tune.metric={wanted} is not a metric of this task. {suggestion(wanted, known)}")
        return wanted or next(name for name in (task.monitor, "r2", *known) if name in known)

    def _check(self) -> None:
        for model, ranges in self.space.ranges.items():
            for values in [{}, *({key: value} for key in ranges for value in corners(ranges[key]))]:
                job = self.space.job(model, values)
                Components(job)
                check_optimizer(job)
        check_trainer(job.trainer.options)


class _Watch(Progress):
    """Shows nothing, but reports a trial's best validation score so far, and stops it if it is hopeless or late."""

    def __init__(self, trial: optuna.Trial, curve: str, until: float) -> None:
        super().__init__(quiet=True)
        self.trial, self.curve, self.until = trial, curve, until
        self.best = min if trial.study.direction == optuna.study.StudyDirection.MINIMIZE else max
        self.scores: list[float] = []
        self.due = _FIRST_REPORT

    def epoch(self, epoch: int, epochs: int, values: dict[str, list[float]], active: Sequence[int]) -> None:
        self.scores += values.get(self.curve, ())
        if len(self.scores) == self.due:
            self.trial.report(self.best(self.scores), self.due)
            self.due *= 2
            if self.trial.should_prune():
                raise optuna.TrialPruned
        if time.time() > self.until:
            raise optuna.TrialPruned
