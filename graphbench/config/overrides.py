"""Hydra's `key=value` overrides: parsing them, and writing Python values as them."""

import os
from typing import Any

from hydra.core.override_parser.overrides_parser import OverridesParser
from hydra.core.override_parser.types import Override, Quote, QuotedString
from hydra.errors import HydraException

from graphbench.errors import ConfigError


def parse(text: str) -> Override:
    key, equals, value = text.partition("=")
    if not equals and not text.startswith("~"):
        raise ConfigError(f"{text!r} is not a setting. Write settings as key=value, with no spaces around the '='.")
    try:
        override = OverridesParser.create().parse_overrides([text])[0]
    except HydraException:
        if value.startswith(("[", "{", "'", '"')) or not key.lstrip("+").replace(".", "_").isidentifier():
            raise ConfigError(f"{text!r} cannot be read. Check its key, brackets and quotes.") from None
        return parse(f"{key}={written(value)}")  # a file or column name with accents, brackets or the like
    if override.is_sweep_override():
        raise ConfigError(f"{text} gives several values. Give one; or write a list as {key}=[{value}].")
    return override


def written(value: Any) -> str:
    """A Python value in the grammar of overrides."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if value is None:
        return "null"
    if isinstance(value, str | os.PathLike):
        return QuotedString(os.fspath(value), Quote.single).with_quotes()
    if isinstance(value, list | tuple):
        return f"[{','.join(map(written, value))}]"
    if isinstance(value, bool | int | float):
        return repr(value)
    raise ConfigError(f"A {type(value).__name__} cannot be a setting. Give a number, text, a path or a list of them.")
