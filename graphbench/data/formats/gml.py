"""GML: keys with values, and lists of them in brackets."""

import html
import re
from typing import Any

from graphbench.data.formats.listing import Listing
from graphbench.errors import DataError

_TOKEN = re.compile(r'"[^"]*"?|#[^\n]*|[\[\]\n]|[^\s\[\]"]+')
_ENTITY = re.compile(r"&#?\w{1,10};")
_LIST_START = "_networkx_list_start"


def read_gml(text: str, source: str) -> Listing:
    graphs = _parse(text, source).get("graph", [])
    if len(graphs) != 1 or isinstance(graphs[0], str):
        raise DataError(f"{source} has {len(graphs)} lists named 'graph'. A GML file needs one: graph [ node [ ... ] ]")
    graph, listing = graphs[0], Listing(source)
    directed = graph.get("directed") == ["1"]
    for node in graph.get("node", []):
        (name,), values, line = _record(node, ("id",), listing)
        listing.add_node(name, values, line)
    for edge in graph.get("edge", []):
        (first, second), values, line = _record(edge, ("source", "target"), listing)
        if graph.get("multigraph") == ["1"]:
            values.pop("key", None)
        listing.add_edge(first, second, directed, values, line)
    listing.named_by = "label"  # GML's ids must be integers, so writers put a node's name there
    return listing


def _record(item: Any, keys: tuple[str, ...], listing: Listing) -> tuple[list[str], dict[str, Any], int]:
    """A node's or an edge's `keys`, its other values and its line. A repeated key makes a list."""
    line, values = 1 if isinstance(item, str) else item.pop(""), {}
    for name, entries in ({} if isinstance(item, str) else item).items():
        if all(isinstance(entry, str) for entry in entries):
            values[name] = entries[0] if len(entries) == 1 else [entry for entry in entries if entry != _LIST_START]
        else:
            listing.skipped.add(name)
    if not all(isinstance(values.get(key), str) for key in keys):
        raise DataError(f"{listing.source}, line {line}: this needs one {' and one '.join(keys)}. Add what is missing.")
    return [str(values.pop(key)) for key in keys], values, line


def _parse(text: str, source: str) -> dict[str, Any]:
    """Each key's values. The key "" has the line on which a list starts."""
    lists: list[dict[str, Any]] = [{}]
    key, line = None, 1
    for match in _TOKEN.finditer(text):
        token = match[0]
        if token == "\n" or token[0] == "#":
            line += token == "\n"
        elif key is None and token == "]" and len(lists) > 1:
            lists.pop()
        elif key is None and (token[0].isalpha() or token[0] == "_"):
            key = token
        elif key is None or token == "]" or token.count('"') == 1 or len(lists) > 100:
            raise DataError(f"{source}, line {line}: {token[:30]!r} is out of place. Check the brackets and quotes.")
        else:
            value = {"": line} if token == "[" else _ENTITY.sub(lambda e: html.unescape(e[0]), token.strip('"'))
            lists[-1].setdefault(key, []).append(value)
            lists += [value] if isinstance(value, dict) else []
            key, line = None, line + token.count("\n")
    if key is not None or len(lists) > 1:
        raise DataError(f"{source}, line {line}: the file ends inside a list, so it is cut short. Export it again.")
    return lists[0]
