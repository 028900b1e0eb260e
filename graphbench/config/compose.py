"""Composing a job with Hydra.

Later wins: base, task, data set, model, the model's settings for the task, recipe, overrides.
"""

from collections.abc import Sequence
from functools import partial, reduce
from pathlib import Path
from typing import Any

from hydra.core.override_parser.types import Override

from graphbench.catalogue import GROUPS, Catalogue, Entry, flattened, merged
from graphbench.config.job import INCIDENTAL, NAME_OPTION, PARTS, Job, check_fit, fits
from graphbench.config.layers import layered, overridden
from graphbench.config.overrides import is_for_hydra, parse
from graphbench.errors import ConfigError, suggestion

# Settings that leave a recipe's protocol as published.
_NEUTRAL = ("experiment", "seed", "seeds", "trainer", *INCIDENTAL)


def configure(texts: Sequence[str], catalogue: Catalogue, natural_task: str | None = None) -> Job:
    """`natural_task` is the one that the labels ask for, once the data has been read."""
    for text in (text for text in texts if is_for_hydra(text)):
        raise ConfigError(f"{text} is a setting for a sweep's launcher. Add -m, or leave it out.")
    overrides = [parse(text) for text in texts]
    chosen = {o.key_or_group: str(o.value()) for o in overrides if o.key_or_group in GROUPS}
    values = [o for o in overrides if o.key_or_group not in GROUPS]
    for group, name in chosen.items():
        catalogue.entry(group, name)

    _, choices = layered(catalogue, chosen, {})
    dataset, model = (catalogue.entry(group, choices[group]) for group in ("dataset", "model"))
    task = choices["task"] or natural_task or dataset.meta.get("task", "auto")
    chosen["task"] = _stand_in(catalogue, model, values) if task == "auto" else task
    task_entry = catalogue.entry("task", chosen["task"])
    check_fit(catalogue, model, task_entry)

    layers = [entry.meta.get("settings", {}) for entry in (task_entry, dataset, model)]
    settings = reduce(merged, [*layers, model.meta.get("tasks", {}).get(task_entry.name, {})])
    base, choices = layered(catalogue, chosen, settings)
    base |= {group: _without_meta(base[group]) for group in PARTS if isinstance(base.get(group), dict)}
    _check_keys(values, base, choices, catalogue)
    config = overridden(base, values)

    recipe = config.pop("meta", None)
    if choices["experiment"]:
        changed = [o.input_line for o in overrides if not _is_neutral(o.key_or_group)]
        recipe = {"name": choices["experiment"], "published": (recipe or {}).get("published"), "changed": changed}
    for group in PARTS:
        part = config.get(group) or {}
        if part.pop("_target_", None) != catalogue.entry(group, choices[group]).target:
            raise ConfigError(
                f"{group}._target_ cannot be replaced, as a run names its {group} by name. "
                f"Put it in DIR/{group}/NAME.yaml, and run with --config-dir DIR {group}=NAME."
            )
        config[group] = {"name": choices[group]} | {NAME_OPTION if key == "name" else key: x for key, x in part.items()}
    _make_absolute(config["dataset"], dataset.meta.get("inputs", ()))
    _make_absolute(config.get("split"), ["path"])
    job = Job(config, catalogue)
    _check_folds(values, job)
    job.overrides = list(texts)
    job.recipe, job.for_task = recipe, partial(configure, texts, catalogue) if task == "auto" else None
    return job


def with_new_data(stored: dict[str, Any], texts: Sequence[str], catalogue: Catalogue) -> Job:
    """A stored run's job, with `dataset` overrides. Stored text is never interpolated, nor its `trust` believed."""
    job, overrides = Job(stored, catalogue), [parse(text) for text in texts]
    for override in overrides:
        if override.key_or_group.partition(".")[0] != "dataset":
            raise ConfigError(
                f"{override.input_line}: a trained run takes only dataset=... and dataset.KEY=... settings."
            )
    dataset = stored["dataset"] | ({"trust": False} if "trust" in stored["dataset"] else {})
    if overrides:
        name = next((str(o.value()) for o in overrides if o.key_or_group == "dataset"), job.dataset.name)
        fresh = configure([f"dataset={name}", *texts], catalogue).config["dataset"]
        keys = {o.key_or_group.split(".")[1] for o in overrides if "." in o.key_or_group}
        dataset = dataset | {key: fresh[key] for key in keys & set(fresh)} if name == job.dataset.name else fresh
    return Job(stored | {"dataset": dataset}, catalogue)


def chosen_logger(texts: Sequence[str], catalogue: Catalogue) -> dict[str, Any] | None:
    """The `logger` section for a run that is resumed."""
    for text in texts:
        if parse(text).key_or_group.partition(".")[0] != "logger":
            raise ConfigError(f"{text}: a resumed run keeps its settings, and takes only logger=... and logger.KEY=...")
    return configure(texts, catalogue).config["logger"] if texts else None


def _without_meta(part: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in part.items() if key != "meta"}


def _stand_in(catalogue: Catalogue, model: Entry, values: Sequence[Override]) -> str:
    """A task against which to check the settings until the labels have been read."""
    wanted = {o.key_or_group.removeprefix("task.") for o in values}
    tasks = catalogue.entries("task")
    return max(
        tasks, key=lambda t: (fits(model, t), len(wanted & set(t.options)), t.name == "node_classification")
    ).name


def _make_absolute(section: object, keys: Sequence[str]) -> None:
    """A stored config must find its files from any directory."""
    for key in keys:
        if isinstance(section, dict) and isinstance(section.get(key), str):
            section[key] = str(Path(section[key]).expanduser().resolve())


def _check_keys(values: list[Override], base: dict[str, Any], choices: dict[str, Any], catalogue: Catalogue) -> None:
    known = [key for key in flattened(base) if "meta" not in key.split(".")]
    for override in values:
        key = override.key_or_group
        group, _, option = key.partition(".")
        if "meta" in key.split("."):
            raise ConfigError(f"{key} cannot be set. Run 'graphbench --help' for the settings.")
        if override.is_add() or override.is_force_add() or any(f"{name}.".startswith(f"{key}.") for name in known):
            continue
        hint = _hint(key, [name for name in known if not name.endswith("_target_")])
        if group in PARTS:
            others = [entry.name for entry in catalogue.entries(group) if option in entry.options]
            hint = f"It is an option of: {', '.join(others)}." if others else hint
            hint += f" Lightning's other arguments take a plus: +{key}=..." if group == "trainer" else ""
            raise ConfigError(f"{key} is not an option of {group}={choices[group]}. {hint}")
        raise ConfigError(f"{key} is not a setting. {hint}")


def _check_folds(values: list[Override], job: Job) -> None:
    given = flattened(job.config)
    for key in (override.key_or_group for override in values):
        if key != "per_fold" and any(flattened(fold.config).get(key) != given.get(key) for fold in job.per_fold):
            raise ConfigError(f"{key} would have no effect, as per_fold sets it for each fold. Add per_fold=null.")


def _hint(key: str, known: list[str]) -> str:
    """Prefer the same name under another heading (epochs for train.epochs), then a close name under the same."""
    heading, _, last = key.lower().rpartition(".")
    moved = [name for name in known if name.rpartition(".")[2] == last]
    if moved:
        return f"Did you mean {' or '.join(moved)}?"
    siblings = [name.rpartition(".")[2] for name in known if heading and name.rpartition(".")[0] == heading]
    if siblings:
        return suggestion(last, siblings, f"{heading}.")
    return suggestion(key, [*known, *GROUPS])


def _is_neutral(key: str) -> bool:
    return any(f"{key}.".startswith(f"{name}.") for name in _NEUTRAL)
