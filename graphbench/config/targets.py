"""The Python object behind a catalogue entry, and whether a job's options suit it."""

import inspect
import pkgutil
import sys
from collections.abc import Collection
from pathlib import Path
from typing import Any, get_type_hints

from graphbench.catalogue import Catalogue
from graphbench.config.checks import check_keys
from graphbench.config.job import Part
from graphbench.errors import ConfigError


def import_target(part: Part, catalogue: Catalogue) -> Any:
    """With `--config-dir`, the user's modules may lie in those folders or in the working one."""
    where = f"{part.entry.group}={part.name}"
    if not part.entry.target:
        raise ConfigError(f"{where}: its YAML file has no _target_. Add one, such as '_target_: my_module.MyClass'.")
    if catalogue.user_dirs:
        sys.path += [str(folder) for folder in (*catalogue.user_dirs, Path.cwd()) if str(folder) not in sys.path]
    try:
        return pkgutil.resolve_name(part.entry.target)
    except (ImportError, AttributeError, ValueError, SyntaxError) as error:
        raise ConfigError(
            f"{where}: cannot import {part.entry.target} ({error}). Check the name, and that its module is "
            "installed or lies in the config folder."
        ) from error


def check_options(target: Any, part: Part, supplied: Collection[str] = ()) -> None:
    """Check the options against the annotations of `target`. `supplied` arguments come from graphbench itself.

    A constructor's `**options` stand for the options of the next constructor among its bases.
    """
    functions = (
        [vars(c)["__init__"] for c in target.__mro__ if "__init__" in vars(c)] if isinstance(target, type) else [target]
    )
    known: dict[str, Any] = {}
    required: set[str] = set()
    for function in filter(inspect.isfunction, functions):
        hints = get_type_hints(function, include_extras=True)
        parameters = list(inspect.signature(function).parameters.values())[isinstance(target, type) :]
        for parameter in parameters:
            if parameter.kind in (parameter.KEYWORD_ONLY, parameter.POSITIONAL_OR_KEYWORD):
                known.setdefault(parameter.name, hints.get(parameter.name, Any))
                if parameter.default is parameter.empty and function is functions[0]:
                    required.add(parameter.name)
        if not any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters):
            break
    known = {name: kind for name, kind in known.items() if name not in supplied}
    check_keys(f"{part.entry.group}.", part.options, known, required - set(supplied))
