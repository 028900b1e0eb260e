"""The TU format (Morris et al., 2020): many graphs, as text files named NAME_A.txt and so on, in a folder or a zip."""

from pathlib import Path, PurePosixPath
from typing import Any

import numpy as np
import scipy.sparse as sp

from graphbench.data.dataset import Dataset, Labels, Level, Matrix, Rows
from graphbench.data.formats.numbers import Numbers
from graphbench.data.strings import Strings
from graphbench.errors import ConfigError, DataError

_PARTS = ("A", "graph_indicator", *(f"{a}_{b}" for a in ("node", "edge", "graph") for b in ("labels", "attributes")))
_WIDEST_DENSE = 256


def load(path: str | None, attributes: bool, reading: dict[str, Any] | None = None) -> Dataset:
    if not path:
        raise ConfigError("dataset=tu needs its files. Add dataset.path=FOLDER_OR_ZIP.")
    files, notes = _read_parts(Path(path)), list[str]()
    graphs, edges = _structure(files["graph_indicator"], files["A"])
    sizes = {"node": len(graphs), "edge": edges.shape[1], "graph": int(graphs.max()) + 1}
    for part in _PARTS[2:]:
        level = part.partition("_")[0]
        if part in files and len(files[part]) != sizes[level]:
            counts = f"{len(files[part]):,} lines for {sizes[level]:,} {level}s"
            raise DataError(f"{files[part].source} has {counts}. Give one line for each; the file may be cut short.")
    if not attributes and not reading and files.pop("node_attributes", None) is not None:
        notes.append("left out the node attributes; dataset.attributes=true adds them")

    schema = {"node": _schema(files, "node"), "edge": _schema(files, "edge")} if not reading else reading.get("tu")
    if schema is None:
        raise DataError(f"{path} is in the TU format, and the model was trained on another. Give files of that kind.")
    if reading and not {"edge_labels", "edge_attributes"} & set(files):  # only a model that takes them needs them
        schema = schema | {"edge": _schema(files, "edge")}
    x, edge_features = (_features(files, level, schema[level], path, notes) for level in ("node", "edge"))

    kept = np.sort(np.unique(edges[0] * len(graphs) + edges[1], return_index=True)[1])
    if len(kept) < edges.shape[1]:
        first = "" if edge_features is None else ", keeping the features of the first"
        notes.append(f"merged {edges.shape[1] - len(kept):,} repeated lines of edges{first}")
    order = np.argsort(graphs, kind="stable")  # the nodes must come graph by graph
    return Dataset(
        len(graphs),
        np.argsort(order)[edges[:, kept]],
        labels=None if reading else _labels(files, notes),
        graph_index=graphs[order],
        node=Rows(None if x is None else x[order], ids=Strings.of(_arrow(order + 1))),
        edge=Rows(None if edge_features is None else edge_features[kept]),
        graph=Rows(ids=Strings.of(_arrow(np.arange(sizes["graph"]) + 1))),
        notes=notes,
        reading={"tu": schema},
    )


def _arrow(numbers: np.ndarray) -> Any:
    import pyarrow as pa

    return pa.array(numbers)


def _read_parts(path: Path) -> dict[str, Numbers]:
    from graphbench.data.tables.limits import open_zip, unpack

    if path.is_dir():
        names = _members([file.name for file in path.iterdir()], path)
        return {part: Numbers.parse(unpack(path / name)[1], str(path / name)) for part, name in names.items()}
    if path.suffix.lower() == ".txt":
        raise DataError(f"{path} is one file of a TU data set. Give the folder that holds them all.")
    with open_zip(path) as archive:
        return {
            part: Numbers.parse(archive.read(name), f"{path} ({PurePosixPath(name).name})")
            for part, name in _members(archive.namelist(), path).items()
        }


def _members(names: list[str], path: Path) -> dict[str, str]:
    """The file name of each part. macOS adds hidden twins of the files to a zip."""
    visible = {name.lower(): name for name in names if not PurePosixPath(name).name.startswith(".")}
    stems = [name[: -len("A.txt")] for key, name in visible.items() if key.endswith("_a.txt")]
    if len(stems) != 1:
        found = f"several data sets: {', '.join(sorted(stems)[:5])}" if stems else "no file named NAME_A.txt"
        raise DataError(f"{path} holds {found}. Give the folder or zip that has the files of one TU data set.")
    members = {part: visible[key] for part in _PARTS if (key := f"{stems[0]}{part}.txt".lower()) in visible}
    if "graph_indicator" not in members:
        raise DataError(f"{path} has no {stems[0]}graph_indicator.txt. Add it, with each node's graph on a line.")
    return members


def _structure(indicator: Numbers, links: Numbers) -> tuple[np.ndarray, np.ndarray]:
    """[N] each node's graph and [2, E] edges, both numbered from 0."""
    if not len(indicator):
        raise DataError(f"{indicator.source} is empty. Give each node's graph on a line.")
    for file, width in ((indicator, 1), (links, 2)):
        wrong = np.full(len(file), file.values.shape[1] != width)
        file.refuse(wrong, f"there are {file.values.shape[1]} numbers on the line. Give {width}.")
    graphs, edges = indicator.whole()[:, 0] - 1, links.whole().reshape(-1, 2) - 1
    present, rank = np.unique(graphs, return_inverse=True)
    indicator.refuse(graphs < 0, "there is no graph {}. Number the graphs from 1.")
    if present[-1] >= len(present):
        gap = int((present != np.arange(len(present))).argmax())
        indicator.refuse(
            rank == gap, f"this is graph {{}}, but graph {gap + 1} has no nodes. Number them without gaps."
        )
    known = f"the nodes are 1 to {len(graphs):,}, the lines of the graph indicator"
    links.refuse((edges < 0) | (edges >= len(graphs)), f"there is no node {{}}: {known}. Mend or remove the edge.")
    links.refuse(graphs[edges[:, 0]] != graphs[edges[:, 1]], "the edge joins nodes of two graphs. Mend or remove it.")
    return graphs, edges.T


def _schema(files: dict[str, Numbers], level: Level) -> dict[str, Any]:
    """The values in each column of labels, and the number of attributes."""
    labels, attributes = files.get(f"{level}_labels"), files.get(f"{level}_attributes")
    return {
        "labels": [] if labels is None else [np.unique(column).tolist() for column in labels.whole().T],
        "attributes": 0 if attributes is None else attributes.values.shape[1],
    }


def _features(
    files: dict[str, Numbers], level: Level, schema: dict[str, Any], path: str, notes: list[str]
) -> Matrix | None:
    """One-hot labels, then attributes."""
    for kind, width in (("labels", len(schema["labels"])), ("attributes", schema["attributes"])):
        file = files.get(f"{level}_{kind}")
        if width and (file is None or (len(file) and file.values.shape[1] != width)):
            found = "no such file" if file is None else f"{file.values.shape[1]} columns"
            raise DataError(f"{path}: the model needs {width} columns of {level}_{kind}.txt, and there are {found}.")
        if file is not None and not width:
            notes.append(f"left out {level}_{kind}.txt, which the training data did not use")
    blocks = []
    if schema["labels"]:
        labels = files[f"{level}_labels"].whole().reshape(-1, len(schema["labels"]))
        for column, values in zip(labels.T, schema["labels"], strict=True):
            (rows,) = np.nonzero(np.isin(column, values))
            entries = np.ones(len(rows), np.float32), (rows, np.searchsorted(values, column[rows]))
            blocks.append(sp.csr_array(entries, shape=(len(column), len(values))))
            if len(rows) < len(column):
                notes.append(f"{len(column) - len(rows):,} {level}s have a label unseen in training, read as none")
        notes.append(f"{level} labels: {sum(map(len, schema['labels'])):,} one-hot features")
    if schema["attributes"]:
        blocks.append(sp.csr_array(files[f"{level}_attributes"].finite().reshape(-1, schema["attributes"])))
        notes.append(f"{level} attributes: {schema['attributes']:,} features")
    if not blocks:
        return None
    matrix = sp.hstack(blocks, format="csr")
    return matrix.toarray() if matrix.shape[1] - schema["attributes"] <= _WIDEST_DENSE else matrix


def _labels(files: dict[str, Numbers], notes: list[str]) -> Labels | None:
    classes, values = files.get("graph_labels"), files.get("graph_attributes")
    if classes is not None and values is not None:
        notes.append("left out the graph attributes, since there are graph labels")
    file = values if classes is None else classes
    if file is None:
        return None
    table = file.values
    file.refuse(np.isinf(table), "the label is {}. Give a finite number, or nan where it is unknown.")
    if file is values:
        return Labels("values", table, [str(column) for column in range(table.shape[1])], "graph")
    known = ~np.isnan(table[:, 0])
    if table.shape[1] > 1 or (table[known] % 1 != 0).any():
        return Labels.numbered(table, "graph")
    names, codes = np.unique(table[known, 0], return_inverse=True)  # -1 is a class here, not a missing label
    numbers = np.full(len(table), -1)
    numbers[known] = codes
    return Labels("classes", numbers, [str(int(name)) for name in names], "graph")
