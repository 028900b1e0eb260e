"""The command that repeats a run."""

import re
import shlex
from typing import Any

from graphbench.catalogue import GROUPS, Catalogue, flattened
from graphbench.config.compose import configure
from graphbench.config.overrides import written
from graphbench.errors import GraphbenchError
from graphbench.results.record import Record


def repeat_command(record: Record) -> str:
    """For a POSIX shell. It is what was typed if the record has that, and else what config.yaml amounts to."""
    folders = [word for folder in _texts(record, "config_dirs") for word in ("--config-dir", folder)]
    typed = "overrides" in record.fields
    return shlex.join(["graphbench", *folders, *(_texts(record, "overrides") if typed else _rebuilt(record.config))])


def _texts(record: Record, key: str) -> list[str]:
    values = record.fields.get(key)
    return list(map(str, values)) if isinstance(values, list) else []


def _rebuilt(config: dict[str, Any]) -> list[str]:
    """The parts by name, and each value that is not their default."""
    values = flattened(config)
    names = {group: values.pop(f"{group}.name") for group in GROUPS if f"{group}.name" in values}
    parts = [f"{group}={_written(name)}" for group, name in names.items()]
    try:
        defaults = flattened(configure(parts, Catalogue()).config)
    except GraphbenchError:  # a part of the user's own, or one with options that must be set
        defaults = {}
    return parts + [
        f"{'' if key in defaults else '++'}{key}={_written(value)}"
        for key, value in values.items()
        if value != defaults.get(key, ...) and value != {} and key != "output_dir"
    ]


def _written(value: Any) -> str:
    """Plain words need no quotes. Stored text must not become one of Hydra's interpolations."""
    if isinstance(value, dict):
        return "{" + ",".join(f"{key}:{_written(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return f"[{','.join(map(_written, value))}]"
    if isinstance(value, str) and re.fullmatch(r"(?!(null|true|false|inf|nan)\Z)[a-z/][a-z0-9_/.-]*", value):
        return value
    return written(value).replace("${", r"\${")
