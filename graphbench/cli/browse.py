"""`list` and `describe`: reading the catalogue."""

import json
from argparse import ArgumentParser, Namespace
from importlib import resources
from typing import Any

from graphbench.catalogue import GROUPS, Catalogue, Entry, flattened
from graphbench.errors import ConfigError, suggestion

_FACTS = ("about", "family", "paper", "credit", "terms", "interfaces", "accepts", "task", "published", "url")


def add_list(parser: ArgumentParser) -> None:
    parser.description = "List what the catalogue holds."
    parser.add_argument("kind", nargs="?", default="models", help=", ".join(f"{group}s" for group in GROUPS))
    parser.add_argument("--json", action="store_true", help='print a list of objects, each with a "name"')
    parser.set_defaults(action=_list)


def add_describe(parser: ArgumentParser) -> None:
    parser.description = "Show what a model, data set, task or recipe is, and its options."
    parser.add_argument("name", help="NAME, or GROUP=NAME; 'settings' shows the settings common to all runs")
    parser.set_defaults(action=_describe)


def _list(arguments: Namespace) -> None:
    group = arguments.kind.removesuffix("s")
    if group not in GROUPS:
        raise ConfigError(f"Cannot list {arguments.kind!r}. {suggestion(arguments.kind, (f'{g}s' for g in GROUPS))}")
    entries = Catalogue(arguments.config_dir).entries(group)
    if arguments.json:
        print(json.dumps([{"name": entry.name, **_facts(entry)} for entry in entries], indent=1))
    else:
        _print_pairs({entry.name: entry.meta.get("about", "") for entry in entries}, "")


def _describe(arguments: Namespace) -> None:
    if arguments.name == "settings":
        text = (resources.files("graphbench.configs") / "config.yaml").read_text(encoding="utf-8")
        print(text.partition("\n\n")[2], end="")
        return
    catalogue = Catalogue(arguments.config_dir)
    wanted, _, name = arguments.name.rpartition("=")
    groups = [group for group in GROUPS if wanted in ("", group)]
    entries = [catalogue.entry(group, name) for group in groups if name in catalogue.names(group)]
    if not entries:
        names = [other for group in groups for other in catalogue.names(group)]
        raise ConfigError(f"Nothing is named {arguments.name!r}. {suggestion(name, names)}")
    for entry in entries:
        print(f"{entry.group}={entry.name}")
        _print_pairs({key: _text(value) for key, value in _facts(entry).items()}, "  ")
        prefix = "" if entry.group == "experiment" else f"{entry.group}."
        options = flattened(entry.options)
        settings = {f"{prefix}{key}={_text(value)}": entry.comments.get(key, "") for key, value in options.items()}
        settings |= {f"{key}={_text(value)}": "" for key, value in flattened(entry.meta.get("settings", {})).items()}
        if settings:
            print("\noptions")
            _print_pairs(settings, "  ")


def _facts(entry: Entry) -> dict[str, Any]:
    return {key: entry.meta[key] for key in _FACTS if key in entry.meta}


def _text(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key} {item}" for key, item in value.items())
    if isinstance(value, list):
        return f"[{','.join(map(_text, value))}]"
    return value if isinstance(value, str) else json.dumps(value)


def _print_pairs(pairs: dict[str, str], indent: str) -> None:
    width = max(map(len, pairs), default=0)
    for key, text in pairs.items():
        print(f"{indent}{key:{width}}  {text}".rstrip())
