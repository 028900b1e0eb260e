"""A job: one checked configuration, with each part found in the catalogue."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from graphbench.catalogue import Catalogue, Entry
from graphbench.config.checks import section
from graphbench.config.settings import FeatureSettings, RunSettings, SplitSettings, TrainSettings
from graphbench.errors import ConfigError

PARTS = ("dataset", "model", "task", "optimizer", "scheduler", "trainer")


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
        rest = dict(config)
        self.dataset, self.model, self.task, self.optimizer, self.scheduler, self.trainer = (
            _part(catalogue, group, rest.pop(group, None)) for group in PARTS
        )
        self.train = section(TrainSettings, rest.pop("train", None), "train")
        self.split = section(SplitSettings, rest.pop("split", None), "split")
        self.features = section(FeatureSettings, rest.pop("features", None), "features")
        self.run = section(RunSettings, rest)
        self.seeds = range(self.run.seed, self.run.seed + self.run.seeds)
        check_fit(catalogue, self.model.entry, self.task.entry)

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
    options = dict(values)
    return Part(catalogue.entry(group, options.pop("name")), options)
