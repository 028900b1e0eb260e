"""A job: one checked configuration, with each part found in the catalogue."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from graphbench.catalogue import Catalogue, Entry, flattened
from graphbench.config.checks import check_value, section
from graphbench.config.settings import FeatureSettings, RunSettings, SplitSettings, TrainSettings
from graphbench.errors import ConfigError

PARTS = ("dataset", "model", "task", "optimizer", "scheduler", "trainer", "logger")
INCIDENTAL = ("output_dir", "threads", "stack", "logger", "rerun", "train.save_every")  # these decide no result
NAME_OPTION = "name_"  # in a config, stands for a part's own option `name`, which most loggers have
FOLD_SECTIONS = ("model", "task", "train", "features", "optimizer", "scheduler")

# Choices of whoever gives the command. They are never stored, so no run that was copied from elsewhere can make them.
_UNSTORED = {"logger": {"name": "none"}, "rerun": False}


@dataclass(frozen=True)
class Part:
    """A catalogue entry, and the values of its options in this job."""

    entry: Entry
    options: dict[str, Any]

    @property
    def name(self) -> str:
        return self.entry.name

    @property
    def meta(self) -> dict[str, Any]:
        return self.entry.meta


class Job:
    """`config` is plain data that names each part by its catalogue name, so a stored one can name no code."""

    def __init__(self, config: dict[str, Any], catalogue: Catalogue) -> None:
        self.config, self.catalogue = config, catalogue
        self.recipe: dict[str, Any] | None = None
        self.for_task: Callable[[str], Job] | None = None  # if set, the labels have yet to decide the task
        self.overrides: list[str] | None = None  # the settings as they were given
        rest = _UNSTORED | config
        per_fold = rest.pop("per_fold", None)
        self.dataset, self.model, self.task, self.optimizer, self.scheduler, self.trainer, self.logger = (
            _part(catalogue, group, rest.pop(group, None)) for group in PARTS
        )
        self.train = section(TrainSettings, rest.pop("train", None), "train")
        self.split = section(SplitSettings, rest.pop("split", None), "split")
        self.features = section(FeatureSettings, rest.pop("features", None), "features")
        self.run = section(RunSettings, rest)
        self.seeds = range(self.run.seed, self.run.seed + self.run.seeds)
        check_fit(catalogue, self.model.entry, self.task.entry)
        self.per_fold = [] if per_fold is None else self._folds(per_fold)

    def for_fold(self, number: int) -> "Job":
        return self.per_fold[number] if self.per_fold else self

    def _folds(self, per_fold: Any) -> list["Job"]:
        check_value("per_fold", per_fold, list[dict[str, Any]])
        if len(per_fold) != self.run.folds:
            raise ConfigError(
                f"per_fold holds settings for {len(per_fold)} folds, but folds={self.run.folds}. "
                f"Set folds={len(per_fold)}, or per_fold=null."
            )
        for key in (key for sections in per_fold for key in sections if key not in FOLD_SECTIONS):
            raise ConfigError(f"per_fold cannot change {key}, only {', '.join(FOLD_SECTIONS)}.")
        return [Job(self.config | sections | {"per_fold": None}, self.catalogue) for sections in per_fold]

    @property
    def stored(self) -> dict[str, Any]:
        """The config as a run's folder keeps it."""
        return {key: value for key, value in self.config.items() if key not in _UNSTORED}

    @property
    def decisive(self) -> dict[str, Any]:
        """The settings that decide the result, with dotted keys."""
        settings = flattened(self.config)
        return {key: value for key, value in settings.items() if {key, key.partition(".")[0]}.isdisjoint(INCIDENTAL)}

    @property
    def inputs(self) -> list[Path]:
        """The user's data files."""
        paths = (self.dataset.options.get(key) for key in self.dataset.meta.get("inputs", ()))
        return [Path(path) for path in paths if isinstance(path, str)]


def fits(model: Entry, task: Entry) -> bool:
    return not set(model.meta.get("interfaces", ["node_encoder"])).isdisjoint(task.meta["accepts"])


def check_fit(catalogue: Catalogue, model: Entry, task: Entry) -> None:
    if not fits(model, task):
        models = ", ".join(other.name for other in catalogue.entries("model") if fits(other, task))
        tasks = ", ".join(other.name for other in catalogue.entries("task") if fits(model, other))
        raise ConfigError(
            f"model={model.name} does not fit task={task.name}, which needs a {' or '.join(task.meta['accepts'])}. "
            f"Models that fit the task: {models}. Tasks that fit the model: {tasks or 'none'}."
        )


def _part(catalogue: Catalogue, group: str, values: object) -> Part:
    if not isinstance(values, dict) or "name" not in values:
        raise ConfigError(f"The config names no {group}. Choose one with {group}=NAME.")
    options = {"name" if key == NAME_OPTION else key: value for key, value in values.items() if key != "name"}
    return Part(catalogue.entry(group, values["name"]), options)
