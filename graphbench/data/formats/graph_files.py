"""A whole graph in one file, whose extension names its format."""

import io
import re
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Any

import numpy as np
import pyarrow as pa

from graphbench.data.dataset import Dataset, Rows
from graphbench.data.formats.gml import read_gml
from graphbench.data.formats.matrices import check_declared, from_matrix
from graphbench.data.formats.npz import read_npz
from graphbench.data.formats.pajek import read_pajek
from graphbench.data.formats.xml import read_gexf, read_graphml
from graphbench.data.strings import Strings
from graphbench.data.tables.limits import open_zip, unpack
from graphbench.data.tables.roles import Roles, as_list
from graphbench.errors import ConfigError, DataError

_XML = {".graphml": read_graphml, ".gexf": read_gexf}
_TEXT = {".gml": read_gml, ".net": read_pajek, ".paj": read_pajek, ".pajek": read_pajek}


def read_graph_file(path: Path, roles: Roles, reading: dict[str, Any] | None = None) -> Dataset:
    name, content = unpack(path)
    suffix, source = PurePosixPath(name).suffix.lower(), str(path)
    if not content.strip():
        raise DataError(f"{path} is empty. Check the path, or export the graph again.")
    if suffix in _XML:
        return _XML[suffix](content, source).dataset(roles, reading)
    if suffix in _TEXT:
        return _TEXT[suffix](_text(content, source), source).dataset(roles, reading)
    if suffix == ".mtx":
        only(roles, ["directed"], "a Matrix Market file")
        return _read_matrix_market(content, source, (reading or {}).get("directed", roles.directed))
    if suffix == ".npz":
        only(roles, ["label", "features", "ignore", "directed"], "an npz file")
        label, features = (_one(option, as_list(getattr(roles, option))) for option in ("label", "features"))
        with open_zip(path, io.BytesIO(content)) as archive:
            return read_npz(archive, source, label, features, as_list(roles.ignore), roles.directed, reading)
    raise DataError(
        f"{path} is not a graph file: those end in .graphml, .gml, .gexf, .net, .mtx or .npz. Give a table of edges "
        "as dataset.edges, and TU files with dataset=tu."
    )


def only(roles: Roles, allowed: Collection[str], what: str) -> None:
    """Refuse the options that would have no effect."""
    for option in roles.given():
        if option not in allowed:
            raise ConfigError(f"dataset.{option} does not apply to {what}. Remove it, or give the data as tables.")


def _one(option: str, names: list[str]) -> str | None:
    if len(names) > 1:
        raise ConfigError(f"dataset.{option} names several arrays of an npz file. Name one; it may have many columns.")
    return names[0] if names else None


def _text(content: bytes, source: str) -> str:
    text = io.TextIOWrapper(io.BytesIO(content), "utf-8-sig", "surrogateescape").read()
    if stray := re.search("[\0\udc80-\udcff]", text):
        line = text.count("\n", 0, stray.start()) + 1
        raise DataError(f"{source}, line {line}: this is not UTF-8 text. Save the file as UTF-8.")
    return text


def _read_matrix_market(content: bytes, source: str, directed: bool | None) -> Dataset:
    from scipy.io import mminfo, mmread

    content = content.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    # Network Repository's files start with one per cent sign, not two.
    content = b"%%" + content.removeprefix(b"\xef\xbb\xbf").lstrip(b"%").rstrip() + b"\n"
    try:
        rows, columns, entries, *_ = mminfo(io.BytesIO(content))
        if max(entries, 0 if content.split(maxsplit=3)[2].lower() == b"coordinate" else rows * columns) > len(content):
            raise ValueError("it declares more entries than it can hold")
        check_declared(max(rows, columns), 2 * entries, source)
        matrix = mmread(io.BytesIO(content))
    except (ValueError, OverflowError) as error:
        cause = str(error).rstrip(".")
        where = f", l{cause[1:]}" if cause.startswith("Line") else f": {cause}"
        raise DataError(f"{source}{where}. Check that it is a whole Matrix Market file.") from error
    data = from_matrix(matrix, source, directed, first=1)
    return replace(data, node=Rows(ids=Strings.of(pa.array(np.arange(1, data.num_nodes + 1)))))
