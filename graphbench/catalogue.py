"""The YAML files as a catalogue of models, data sets, tasks and recipes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from importlib import resources
from pathlib import Path
from typing import Any

import yaml

from graphbench.errors import ConfigError, suggestion

GROUPS = ("dataset", "model", "task", "attack", "experiment", "optimizer", "scheduler", "trainer", "logger")

_COMMENTED_KEY = re.compile(r"^(\w+):.*?\s# (.*)$", re.MULTILINE)


class _Loader(getattr(yaml, "CSafeLoader", yaml.SafeLoader)):  # type: ignore[misc]
    """Reads 1e-3 as a number, as Hydra does."""


_Loader.add_implicit_resolver("tag:yaml.org,2002:float", re.compile(r"[-+]?\d+\.?\d*[eE][-+]?\d+$"), "-+0123456789")


@dataclass(frozen=True)
class Entry:
    """One YAML file, with what it inherits from others of its group."""

    group: str
    name: str
    target: str | None
    meta: dict[str, Any]
    options: dict[str, Any]
    comments: dict[str, str]  # the meaning of each option


class Catalogue:
    """The built-in configs, and those in the user's `--config-dir` folders."""

    def __init__(self, config_dirs: Sequence[str | Path] = ()) -> None:
        self.user_dirs = [Path(folder).expanduser().resolve() for folder in config_dirs]
        self._entries: dict[tuple[str, str], Entry] = {}
        self._files: dict[str, dict[str, Path]] = {group: {} for group in GROUPS}
        for root in (Path(str(resources.files("graphbench.configs"))), *self.user_dirs):
            if not root.is_dir():
                raise ConfigError(f"--config-dir: {root} is not a folder. Give the folder that holds model/ and so on.")
            for group, files in self._files.items():
                for path in sorted((root / group).glob("*.yaml")):
                    if files.setdefault(path.stem, path) != path:
                        raise ConfigError(
                            f"{path}: there is already a {group} named {path.stem}. Rename the file; "
                            f"'defaults: [{path.stem}, _self_]' in it then extends the other."
                        )

    def names(self, group: str) -> list[str]:
        """Files that start with an underscore are parts of others, not choices."""
        return sorted(name for name in self._files[group] if not name.startswith("_"))

    def entries(self, group: str) -> list[Entry]:
        return [self.entry(group, name) for name in self.names(group)]

    def entry(self, group: str, name: str) -> Entry:
        """A file is read once, so every job of a sweep sees the same, and must not change it."""
        if (group, name) not in self._entries:
            self._entries[group, name] = self._entry(group, name)
        return self._entries[group, name]

    def _entry(self, group: str, name: str) -> Entry:
        if name not in self.names(group):
            elsewhere = next((other for other in GROUPS if name in self.names(other)), None)
            hint = f"Did you mean {elsewhere}={name}?" if elsewhere else suggestion(name, self.names(group))
            raise ConfigError(f"There is no {group} named {name!r}. {hint}")
        options, comments = self._read(group, name, ())
        target, meta = options.pop("_target_", None), options.pop("meta", None) or {}
        return Entry(group, name, target, meta, options, comments)

    def _read(self, group: str, name: str, heirs: tuple[str, ...]) -> tuple[dict[str, Any], dict[str, str]]:
        path = self._files[group][name]
        try:
            text = path.read_text(encoding="utf-8-sig")
            own = yaml.load(text, _Loader) or {}
        except (yaml.YAMLError, UnicodeDecodeError) as error:
            raise ConfigError(f"{path} is not valid YAML in UTF-8: {error}") from error
        if not isinstance(own, dict):
            raise ConfigError(f"{path} must hold 'key: value' lines.")
        values: dict[str, Any] = {}
        comments: dict[str, str] = {}
        for parent in own.pop("defaults", None) or []:
            if isinstance(parent, str) and parent in self._files[group] and parent not in (name, *heirs):
                inherited, explained = self._read(group, parent, (name, *heirs))
                values, comments = merged(values, inherited), comments | explained
        for settings in values.get("meta", {}).get("tasks", {}).values():  # an heir's own value holds on every task
            settings[group] = {key: value for key, value in settings.get(group, {}).items() if key not in own}
        return merged(values, own), comments | dict(_COMMENTED_KEY.findall(text))


def merged(base: dict[str, Any], later: dict[str, Any]) -> dict[str, Any]:
    """Nested dictionaries combined; `later` wins."""
    return base | {
        key: merged(base[key], value) if isinstance(value, dict) and isinstance(base.get(key), dict) else value
        for key, value in later.items()
    }


def flattened(values: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    """Nested dictionaries as one, with dotted keys."""
    flat: dict[str, Any] = {}
    for key, value in values.items():
        flat |= flattened(value, f"{prefix}{key}.") if isinstance(value, dict) and value else {f"{prefix}{key}": value}
    return flat
