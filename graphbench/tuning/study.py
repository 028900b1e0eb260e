"""A study on disk, which any number of processes share: Optuna's journal, and a plain summary of it."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import optuna
from filelock import FileLock, Timeout
from optuna.distributions import CategoricalDistribution
from optuna.storages.journal import JournalFileBackend, JournalStorage
from optuna.trial import FrozenTrial, TrialState

from graphbench.errors import RunError
from graphbench.results.statistics import lower_is_better
from graphbench.storage import digest, write_atomically
from graphbench.tuning.space import Range, Space

FORMAT = 1
_STATES = {TrialState.COMPLETE: "complete", TrialState.PRUNED: "pruned", TrialState.FAIL: "failed"}
_RANDOM_TRIALS = 10  # before the sampler starts to learn from the scores


class Study:
    """Each fold has its own search. A trial's process holds a lock, which tells a dead trial from a live one."""

    def __init__(self, folder: Path, space: Space, metric: str, about: dict[str, str]) -> None:
        self.folder, self.space, self.metric, self.about = folder, space, metric, about
        self.direction: Any = "minimize" if lower_is_better(metric) else "maximize"
        (folder / "locks").mkdir(parents=True, exist_ok=True)
        self.lock = FileLock(folder / "locks" / "study")
        optuna.logging.set_verbosity(optuna.logging.ERROR)
        journal = folder / "journal.log"
        # Optuna's own lock outlives a killed process by half a minute. The system frees this one at once.
        journal_lock: Any = FileLock(folder / "locks" / "journal")
        try:
            with journal_lock:
                if journal.exists() and not (content := journal.read_bytes()).endswith(b"\n"):
                    with journal.open("r+b") as file:  # a killed process left half a line
                        file.truncate(content.rfind(b"\n") + 1)
            self._storage = JournalStorage(JournalFileBackend(str(journal), journal_lock))
        except (ValueError, KeyError) as error:
            raise RunError(f"{journal} is corrupt. Move {folder} away to start the search again.") from error
        self._searches: dict[int, optuna.Study] = {}

    def search(self, fold: int) -> optuna.Study:
        if fold not in self._searches:
            pruner = optuna.pruners.MedianPruner() if self.space.settings.prune else optuna.pruners.NopPruner()
            with self.lock:
                self._searches[fold] = optuna.create_study(
                    storage=self._storage,
                    pruner=pruner,
                    study_name=f"fold{fold}",
                    direction=self.direction,
                    load_if_exists=True,
                )
        return self._searches[fold]

    def trials(self, fold: int) -> list[FrozenTrial]:
        """Those that count: not the ones whose process was stopped."""
        return [t for t in self.search(fold).get_trials(deepcopy=False) if not t.user_attrs.get("abandoned")]

    def best(self, fold: int) -> FrozenTrial | None:
        complete = [trial for trial in self.trials(fold) if trial.state == TrialState.COMPLETE]
        sign = 1 if self.direction == "minimize" else -1
        return min(complete, key=lambda trial: sign * (trial.value or 0), default=None)

    @contextmanager
    def next_trial(self, fold: int) -> Iterator[optuna.Trial | None]:
        """A trial with its values drawn, or None if there are enough. Each model's first has its defaults."""
        search, space, trial = self.search(fold), self.space, None
        with self.lock:
            self._abandon_dead(fold)
            earlier = self.trials(fold)
            if len(earlier) < space.settings.trials:
                tried = {point(other)[0] for other in earlier if "model" in other.params}
                for model in [name for name in space.models if name not in tried][:1]:
                    usual = {
                        key: value
                        for key, value in space.defaults(model).items()
                        if _allows(space.ranges[model][key], value)
                    }
                    search.enqueue_trial({"model": model} | {f"{model}/{key}": value for key, value in usual.items()})
                # A sampler with one seed would draw the first trials again after a resume.
                seed = int(digest([space.settings.seed, fold, len(search.get_trials(deepcopy=False))])[:8], 16)
                search.sampler = optuna.samplers.TPESampler(seed=seed, n_startup_trials=_RANDOM_TRIALS)
                trial = search.ask({"model": CategoricalDistribution(space.models)})
                for key, values in space.ranges[trial.params["model"]].items():
                    _suggest(trial, f"{trial.params['model']}/{key}", values)
                running = self._trial_lock(fold, trial.number)
                running.acquire()
        try:
            yield trial
        finally:
            if trial is not None:
                running.release()
                Path(running.lock_file).unlink(missing_ok=True)

    def wait(self, fold: int) -> None:
        """Until other processes have ended their trials."""
        for trial in self.search(fold).get_trials(deepcopy=False, states=[TrialState.RUNNING]):
            with self._trial_lock(fold, trial.number):
                pass

    def summary(self) -> dict[str, Any]:
        try:
            return dict(json.loads((self.folder / "study.json").read_text(encoding="utf-8")))
        except (OSError, ValueError):  # it is only a view of the journal
            return {"run": None}

    def write_summary(self, **fields: Any) -> None:
        with self.lock:
            folds = sorted(int(name.removeprefix("fold")) for name in optuna.get_all_study_names(self._storage))
            trials = [
                {
                    "number": t.number,
                    "fold": fold,
                    "state": _STATES[t.state],
                    "value": t.value,
                    "params": settings_of(t),
                }
                for fold in folds
                for t in self.trials(fold)
                if t.state in _STATES
            ]
            head = {"format": FORMAT, **self.about, "metric": self.metric, "direction": self.direction}
            write_atomically(
                self.folder / "study.json", json.dumps(head | self.summary() | fields | {"trials": trials})
            )

    def _trial_lock(self, fold: int, number: int) -> Any:
        return FileLock(self.folder / "locks" / f"fold{fold}-trial{number}")

    def _abandon_dead(self, fold: int) -> None:
        search = self.search(fold)
        for trial in search.get_trials(deepcopy=False, states=[TrialState.RUNNING, TrialState.WAITING]):
            try:
                with self._trial_lock(fold, trial.number).acquire(blocking=False):
                    number = self._storage.get_study_id_from_name(search.study_name)
                    identity = self._storage.get_trial_id_from_study_id_trial_number(number, trial.number)
                    if not self._storage.get_trial(identity).state.is_finished():  # it may have ended just now
                        self._storage.set_trial_user_attr(identity, "abandoned", True)
                        self._storage.set_trial_state_values(identity, TrialState.FAIL)
            except Timeout:
                continue


def point(trial: optuna.Trial | FrozenTrial) -> tuple[str, dict[str, Any]]:
    """A trial's model and its values."""
    return trial.params["model"], {key.partition("/")[2]: value for key, value in trial.params.items() if "/" in key}


def settings_of(trial: optuna.Trial | FrozenTrial) -> dict[str, Any]:
    model, values = point(trial)
    return {"model": model} | values


def _suggest(trial: optuna.Trial, name: str, values: Range) -> None:
    if isinstance(values, list):
        trial.suggest_categorical(name, values)
    elif isinstance(values["low"], int) and isinstance(values["high"], int):
        trial.suggest_int(name, **values)
    else:
        trial.suggest_float(name, **values)


def _allows(values: Range, value: Any) -> bool:
    return (
        value in values if isinstance(values, list) else value is not None and values["low"] <= value <= values["high"]
    )
