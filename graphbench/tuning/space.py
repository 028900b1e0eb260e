"""What a `tune` command asks for: fixed settings, and for each model the ranges to search. It imports no torch."""

import copy
from collections.abc import Sequence
from importlib import resources
from typing import Any

import yaml
from hydra.core.override_parser.types import ChoiceSweep, IntervalSweep, Override, RangeSweep

from graphbench.catalogue import GROUPS, Catalogue, flattened
from graphbench.config.checks import Count, Positive, Section, Seed, section
from graphbench.config.compose import configure
from graphbench.config.job import FOLD_SECTIONS, Job
from graphbench.config.overrides import parse_sweep, written
from graphbench.errors import ConfigError

Range = list[Any] | dict[str, Any]  # choices; or low, high and perhaps log, as in a model's `meta.search`

# These, and any key outside FOLD_SECTIONS, change the data or the protocol, so validation scores would not compare.
_PROTOCOL = ("task", "task.inductive", "train.monitor")
_FINAL_SEEDS = 5


class TuneSettings(Section):
    """configs/tune.yaml holds the defaults and meanings."""

    trials: Count
    minutes: Positive | None
    workers: Count
    prune: bool
    metric: str | None
    defaults: bool
    seed: Seed


class Space:
    def __init__(self, texts: Sequence[str], catalogue: Catalogue) -> None:
        self.texts, self.catalogue = list(texts), catalogue
        self.fixed: dict[str, str] = {"seeds": f"seeds={_FINAL_SEEDS}"}  # overrides, by key
        self.task: str | None = None  # once the labels have decided it
        self._composed: dict[tuple[str, ...], Job] = {}
        tune = yaml.safe_load((resources.files("graphbench.configs") / "tune.yaml").read_text(encoding="utf-8"))
        asked: dict[str, Range] = {}
        for text in texts:
            override = parse_sweep(text)
            if override.is_sweep_override():
                asked[override.key_or_group] = _range_of(override)
            elif override.key_or_group.startswith("tune."):
                tune[override.key_or_group.removeprefix("tune.")] = override.value()
            else:
                self.fixed[override.key_or_group] = text
        self.settings = section(TuneSettings, tune, "tune")
        self.models = [str(name) for name in asked.pop("model", None) or [self._compose([]).model.name]]
        self.fixed.pop("model", None)
        self._options = {name: catalogue.entry("model", name).options for name in self.models}
        self.ranges = {name: self._ranges(name, asked) for name in self.models}
        for name, ranges in self.ranges.items():  # an unknown key is found here, before anything slow
            self._compose(self.overrides(name, {key: corners(values)[0] for key, values in ranges.items()}))
            for key, values in ranges.items():
                for value in corners(values):
                    self.job(name, {key: value})

    def overrides(self, model: str, values: dict[str, Any]) -> list[str]:
        """The command line of one point in the space."""
        fixed = [text for key, text in self.fixed.items() if self._applies(key, model)]
        return [*fixed, f"model={model}", *(f"{key}={written(value)}" for key, value in values.items())]

    def job(self, model: str, values: dict[str, Any]) -> Job:
        """As composing `overrides`, but Hydra is asked again only for values that others can depend on."""
        deep = {key: value for key, value in values.items() if key in (*GROUPS, "train.epochs")}
        base = self._compose(self.overrides(model, deep))
        config = copy.deepcopy(base.config)
        for key in values.keys() - deep.keys():
            group, option = key.split(".", 1)
            config[group][option] = values[key]
        job = Job(config, self.catalogue)
        job.for_task = base.for_task
        return job

    def defaults(self, model: str) -> dict[str, Any]:
        """The model's own values of the keys that are searched."""
        config = flattened(self.job(model, {}).config)
        return {key: config.get(f"{key}.name" if key in GROUPS else key) for key in self.ranges[model]}

    def _compose(self, texts: list[str]) -> Job:
        key = (self.task or "", *texts)
        if key not in self._composed:
            self._composed[key] = configure(texts or list(self.fixed.values()), self.catalogue, self.task)
        return self._composed[key]

    def _ranges(self, model: str, asked: dict[str, Range]) -> dict[str, Range]:
        own = self.catalogue.entry("model", model).meta.get("search", {}) if self.settings.defaults else {}
        ranges = {key: values for key, values in own.items() if key not in self.fixed}
        ranges |= {key: values for key, values in asked.items() if self._applies(key, model)}
        for key in ranges:
            if key.partition(".")[0] not in FOLD_SECTIONS or key in _PROTOCOL:
                raise ConfigError(
                    f"{key} cannot be searched: validation scores under different values would not be comparable. "
                    "Give it one value, or compare its values with 'graphbench -m'."
                )
        return ranges

    def _applies(self, key: str, model: str) -> bool:
        """An option that only some of the models have is for those alone."""
        option = key.removeprefix("model.")
        having = [name for name, options in self._options.items() if option in options]
        return option == key or not having or model in having


def corners(values: Range) -> list[Any]:
    return values if isinstance(values, list) else [values["low"], values["high"]]


def _range_of(override: Override) -> Range:
    sweep: Any = override.value()
    if isinstance(sweep, IntervalSweep):
        log, low, high = "log" in sweep.tags, sweep.start or 0, sweep.end or 0
        if low >= high or (log and low <= 0):
            raise ConfigError(f"{override.input_line}: the low end must be below the high one, and above 0 for log.")
        return {"low": sweep.start, "high": sweep.end, "log": log}
    values = (
        list(override.sweep_iterator(lambda x: getattr(x, "text", x)))
        if isinstance(sweep, ChoiceSweep | RangeSweep)
        else []
    )
    if not values or any(isinstance(value, list | dict) for value in values):
        raise ConfigError(f"{override.input_line}: give single values, as a,b,c or range(1,5) or interval(0,1).")
    return list(dict.fromkeys(values))
