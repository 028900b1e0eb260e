"""Hydra's `key=value` overrides: parsing them, and writing Python values as them."""

import os
from functools import lru_cache
from typing import Any

from hydra.core.override_parser.overrides_parser import OverridesParser
from hydra.core.override_parser.types import Override, Quote, QuotedString
from hydra.errors import HydraException

from graphbench.errors import ConfigError

_PARSER = OverridesParser.create()


def is_for_hydra(text: str) -> bool:
    return text.lstrip("+~").startswith(("hydra.", "hydra/"))


def parse(text: str) -> Override:
    override = parse_sweep(text)
    if override.is_sweep_override():
        key, _, value = text.partition("=")
        raise ConfigError(
            f"{text} gives several values. Give one; add -m to run each; or write a list as {key}=[{value}]."
        )
    return override


@lru_cache(maxsize=1024)
def parse_sweep(text: str) -> Override:
    """An override that may give several values."""
    key, equals, value = text.partition("=")
    if not equals and not text.startswith("~"):
        raise ConfigError(f"{text!r} is not a setting. Write settings as key=value, with no spaces around the '='.")
    try:
        return _PARSER.parse_overrides([text])[0]
    except HydraException:
        if value.startswith(("[", "{", "'", '"')) or not key.lstrip("+").replace(".", "_").isidentifier():
            raise ConfigError(f"{text!r} cannot be read. Check its key, brackets and quotes.") from None
        return parse(f"{key}={written(value)}")  # a file or column name with accents, brackets or the like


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
