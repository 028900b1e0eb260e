"""Composing a job with Hydra.

Later wins: base, task, data set, model, the model's settings for the task, recipe, overrides.
"""

from collections.abc import Sequence
from functools import partial, reduce
from pathlib import Path
from typing import Any

from hydra import compose, initialize_config_module
from hydra.core.config_store import ConfigStore
from hydra.core.global_hydra import GlobalHydra
from hydra.core.override_parser.types import Override
from hydra.errors import HydraException
from omegaconf import DictConfig, OmegaConf
from omegaconf.errors import OmegaConfBaseException

from graphbench.catalogue import GROUPS, Catalogue, Entry, flattened, merged
from graphbench.config.job import PARTS, Job, check_fit, fits
from graphbench.config.overrides import parse, written
from graphbench.errors import ConfigError, suggestion

# Settings that leave a recipe's protocol as published.
_NEUTRAL = ("experiment", "seed", "seeds", "output_dir", "threads", "stack", "trainer", "train.save_every")


def configure(texts: Sequence[str], catalogue: Catalogue, natural_task: str | None = None) -> Job:
    """`natural_task` is the one that the labels ask for, once the data has been read."""
    overrides = [parse(text) for text in texts]
    chosen = {o.key_or_group: str(o.value()) for o in overrides if o.key_or_group in GROUPS}
    values = [o for o in overrides if o.key_or_group not in GROUPS]
    for group, name in chosen.items():
        catalogue.entry(group, name)

    _, choices = _compose(catalogue, chosen)
    dataset, model = (catalogue.entry(group, choices[group]) for group in ("dataset", "model"))
    task = choices["task"] or natural_task or dataset.meta.get("task", "auto")
    chosen["task"] = _stand_in(catalogue, model, values) if task == "auto" else task
    task_entry = catalogue.entry("task", chosen["task"])
    check_fit(catalogue, model, task_entry)

    base, choices = _compose(catalogue, chosen)
    _check_keys(values, base, choices, catalogue)
    layers = [entry.meta.get("settings", {}) for entry in (task_entry, dataset, model)]
    settings = reduce(merged, [*layers, model.meta.get("tasks", {}).get(task_entry.name, {})])
    config, _ = _compose(catalogue, chosen, settings, values)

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
        part.pop("meta", None)
        config[group] = {"name": choices[group]} | part
    _make_absolute(config["dataset"], dataset.meta.get("inputs", ()))
    _make_absolute(config.get("split"), ["path"])
    job = Job(config, catalogue)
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


def _compose(
    catalogue: Catalogue,
    chosen: dict[str, str],
    settings: dict[str, Any] | None = None,
    values: Sequence[Override] = (),
) -> tuple[dict[str, Any], dict[str, Any]]:
    """The config as plain data, and the name taken from each group. Only the final pass resolves interpolations."""
    ConfigStore.instance().store(group="inherited", name="settings", node=settings or {}, package="_global_")
    texts = [f"hydra.searchpath={written([f'file://{folder}' for folder in catalogue.user_dirs])}"]
    texts += [f"{group}={name}" for group, name in chosen.items()] + [str(o.input_line) for o in values]
    callers = GlobalHydra.instance()  # the caller may be a Hydra application itself
    theirs, callers.hydra = callers.hydra, None
    try:
        with initialize_config_module("graphbench.configs", version_base="1.3"):
            config: DictConfig = compose("config", texts, return_hydra_config=True)
        choices = dict(config.hydra.runtime.choices)
        own = OmegaConf.masked_copy(config, [str(key) for key in config if key != "hydra"])
        plain: Any = OmegaConf.to_container(own, resolve=settings is not None, throw_on_missing=settings is not None)
    except (HydraException, OmegaConfBaseException) as error:
        raise ConfigError(f"The settings cannot be combined: {error}") from None
    finally:
        GlobalHydra.instance().hydra = theirs
    return plain, choices


def _check_keys(values: list[Override], base: dict[str, Any], choices: dict[str, Any], catalogue: Catalogue) -> None:
    known = [key for key in flattened(base) if "meta" not in key.split(".")]
    for override in values:
        key = override.key_or_group
        group, _, option = key.partition(".")
        if group == "hydra" or "meta" in key.split("."):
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
