"""Any data set of PyG or OGB, read by their own loaders. Those may unpickle a download, so the user must allow it."""

import dataclasses
import importlib
import inspect
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from typing import Any

import numpy as np
import scipy.sparse as sp

from graphbench.data.dataset import TEST, TRAIN, VAL, Dataset, Level, Rows, split_codes
from graphbench.data.download import cache_folder
from graphbench.errors import ConfigError, DataError, GraphbenchError, suggestion

_OGB = {
    "ogbn": ("ogb.nodeproppred", "PygNodePropPredDataset"),
    "ogbg": ("ogb.graphproppred", "PygGraphPropPredDataset"),
    "ogbl": ("ogb.linkproppred", "PygLinkPropPredDataset"),
}
_OGB_PARTS = ("train", "valid", "test")


def pyg(source: str | None, arguments: dict[str, Any], directed: bool | None, trust: bool) -> Dataset:
    source = _allowed("pyg", source, "Amazon +dataset.arguments.name=Photo", trust)
    from torch_geometric import data, datasets

    from graphbench.data.formats.pyg import MASKS

    classes = {name: c for name, c in vars(datasets).items() if isinstance(c, type) and issubclass(c, data.Dataset)}
    if source not in classes:
        raise ConfigError(f"dataset.source={source} is not in torch_geometric.datasets. {suggestion(source, classes)}")
    signature = inspect.signature(classes[source])
    if "root" in signature.parameters:
        arguments = {"root": str(cache_folder() / "pyg" / source)} | arguments
    try:
        signature.bind(**arguments)
    except TypeError as error:
        raise ConfigError(
            f"dataset.source={source}: {error}. Set +dataset.arguments.KEY=VALUE; it takes "
            f"{', '.join(signature.parameters)}."
        ) from None
    # Such a class holds one part of the split at a time.
    in_parts = getattr(signature.parameters.get("split"), "default", None) == "train" and "split" not in arguments
    with _their_loader(source):
        choices = [{"split": part} for part in ("train", "val", "test")] if in_parts else [{}]
        parts = [list(classes[source](**arguments, **choice)) for choice in choices]
    graphs = [graph for part in parts for graph in part]
    masks = [name for name in MASKS if graphs and name in graphs[0]]
    partial = masks if len(masks) < len(MASKS) else []
    read = _converted(graphs, source, directed, partial)
    if partial:
        read.notes.append(f"left out {' and '.join(partial)}: a split needs train_mask, val_mask and test_mask")
    if not in_parts or read.graph_index is None:
        return read
    codes = np.array([TRAIN, VAL, TEST], np.int8).repeat([len(part) for part in parts])
    if read.labels is not None and read.labels.level == "node":
        return _with_split(read, "node", codes[read.graph_index])
    return _with_split(read, "graph", codes)


def ogb(source: str | None, directed: bool | None, trust: bool) -> Dataset:
    source = _allowed("ogb", source, "ogbn-arxiv", trust)
    family = source.partition("-")[0]
    if family not in _OGB:
        raise ConfigError(f"dataset.source={source} is not an OGB name, which starts with ogbn-, ogbg- or ogbl-.")
    module, name = _OGB[family]
    # On import, ogb asks the network for its newest version, unless it cannot import this helper.
    sys.modules["outdated"] = None  # type: ignore[assignment]
    try:
        kind = getattr(importlib.import_module(module), name)
    except ImportError as error:
        raise ConfigError(f"dataset=ogb needs the ogb package ({error}). Run: python -m pip install ogb") from error
    with _their_loader(source):
        theirs = kind(name=source, root=str(cache_folder() / "ogb"))
        graphs, split = list(theirs), theirs.get_edge_split() if family == "ogbl" else theirs.get_idx_split()
    read = _converted(graphs, source, directed, [])
    if family == "ogbl":
        return _with_links(read, [split[part] for part in _OGB_PARTS], source)
    level: Level = "node" if family == "ogbn" else "graph"
    train, val, test = (np.asarray(split[part]) for part in _OGB_PARTS)
    return _with_split(read, level, split_codes(read.size(level), train, val, test, source))


def _allowed(name: str, source: str | None, example: str, trust: bool) -> str:
    if not source:
        raise ConfigError(f"dataset={name} needs the name of a data set, as in dataset.source={example}.")
    if not trust:
        raise ConfigError(
            f"dataset={name} hands the work to that library's loaders. They check no checksum and may unpickle what "
            f"they download, which can run any code. Add dataset.trust=true if you trust {source} and your network."
        )
    return source


@contextmanager
def _their_loader(source: str) -> Iterator[None]:
    """ogb reads its own files with a plain `torch.load`, which torch refuses unless this variable is set."""
    variable = "TORCH_FORCE_NO_WEIGHTS_ONLY_LOAD"
    added = variable not in os.environ
    os.environ.setdefault(variable, "1")
    try:
        with redirect_stdout(sys.stderr):
            yield
    except (GraphbenchError, MemoryError):
        raise
    except Exception as error:
        raise DataError(
            f"The loader of {source} failed with {type(error).__name__}: {error}. Check its arguments and the "
            f"network; after a broken download, delete its folder below {cache_folder()}."
        ) from error
    finally:
        if added:
            del os.environ[variable]


def _converted(graphs: list[Any], source: str, directed: bool | None, ignore: list[str]) -> Dataset:
    """In these libraries, integer features are the numbers of categories."""
    from graphbench.data.formats.pyg import from_pyg

    if not graphs:
        raise DataError(f"{source} holds no graphs. Check its arguments.")
    read = from_pyg(graphs, len(graphs) > 1, ignore=ignore, directed=directed)
    x = read.node.features
    if not isinstance(x, np.ndarray) or x.dtype.kind != "i":
        return read
    codes = [np.unique(column, return_inverse=True)[1] for column in x.T]
    blocks = [sp.csr_array((np.ones(len(x), np.float32), (np.arange(len(x)), column))) for column in codes]
    read.notes.append(f"read the {x.shape[1]} integer columns of x as categories")
    return dataclasses.replace(read, node=dataclasses.replace(read.node, features=sp.hstack(blocks, format="csr")))


def _with_split(data: Dataset, level: Level, codes: np.ndarray) -> Dataset:
    rows: dict[str, Any] = {level: dataclasses.replace(data.rows(level), splits=codes[None])}
    return dataclasses.replace(data, **rows)


def _with_links(data: Dataset, parts: list[dict[str, Any]], source: str) -> Dataset:
    """OGB's graph holds the training edges alone, so the edges are taken from the split."""
    if "relation" in parts[0]:
        raise DataError(f"{source} is a knowledge graph, and no task reads those. Choose another data set.")
    pairs = [
        np.asarray(part["edge"]).T if "edge" in part else np.stack([part["source_node"], part["target_node"]])
        for part in parts
    ]
    codes = np.array([TRAIN, VAL, TEST], np.int8).repeat([part.shape[1] for part in pairs])
    note = "left out OGB's negative pairs and edge attributes, so scores do not compare with its leaderboard"
    return dataclasses.replace(
        data, edges=np.concatenate(pairs, 1), weights=None, edge=Rows(splits=codes[None]), notes=[*data.notes, note]
    )
