"""PyG's `Data`, alone or many. Only their attributes are read, so PyG itself is not imported."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import scipy.sparse as sp
import torch

from graphbench.data.dataset import Dataset, Level, Matrix, Rows, split_codes
from graphbench.data.formats.matrices import array_labels, side_by_side
from graphbench.errors import DataError, suggestion
from graphbench.graph.edges import adjacency_matrix, check_edges

MASKS = ("train_mask", "val_mask", "test_mask")


def from_pyg(
    graphs: Sequence[Any],
    many: bool,
    label: str | list[str] | None = None,
    features: str | list[str] | None = None,
    ignore: str | list[str] | None = None,
    weight: str | None = None,
    directed: bool | None = None,
    reading: dict[str, Any] | None = None,
) -> Dataset:
    """The options name attributes, in place of y, x and edge_weight. PyG lists an undirected edge both ways."""
    sizes = np.array([_size(graph, number) for number, graph in enumerate(graphs)])
    parts = [_edges(graph, size, number) for number, (graph, size) in enumerate(zip(graphs, sizes, strict=True))]
    counts = {"node": sizes, "edge": np.array([part.shape[1] for part in parts]), "graph": np.ones_like(sizes)}
    edges, size = np.concatenate(parts, axis=1) + (sizes.cumsum() - sizes).repeat(counts["edge"]), int(sizes.sum())

    ignored = _listed(ignore)
    present = [name for name in graphs[0].keys() if name not in ignored]  # noqa: SIM118

    def chosen(option: str | list[str] | None, *usual: str) -> list[str]:
        return [name for name in usual if name in present][:1] if option is None else _listed(option)

    def joined(name: str, level: Level) -> Matrix:
        return _joined(graphs, name, counts[level], level)

    targets = [] if reading else chosen(label, "y", "edge_label")
    if "edge_label" in targets and "edge_label_index" in present:
        raise DataError("The Data is one part of a link split. Give the whole graph; the task draws its own split.")
    inputs, weighing = [name for name in chosen(features, "x") if name not in ignored], chosen(weight, "edge_weight")
    if reading and "pyg" in reading:
        inputs, directed = list(reading["pyg"]), reading["directed"]
    if shared := set(targets) & {*inputs, *weighing}:
        raise DataError(f"{min(shared)!r} is both the label and an input. Name another with dataset.features.")
    blocks = {name: joined(name, "node") for name in inputs}
    for name, width in (reading or {}).get("pyg", {}).items():
        if blocks[name].shape[1] != width:
            raise DataError(f"{name!r} has {blocks[name].shape[1]} columns, and the model was trained on {width}.")
    weights = joined(weighing[0], "edge") if weighing else None
    weights = weights[:, 0] if weights is not None and weights.shape[1] == 1 else weights
    notes, labels = list[str](), None
    if directed is None:
        links = adjacency_matrix(edges, size, weights, directed=True)
        if directed := bool((links != links.T).nnz):
            notes.append(
                "some edges differ from their reverse, so the graph is directed; dataset.directed=false ignores that"
            )

    if targets:
        level = _level(graphs, targets[0], counts, many)
        labels = array_labels(side_by_side([joined(name, level) for name in targets]), level, notes)
    rows: dict[str, dict[str, Any]] = {"node": {"features": side_by_side(list(blocks.values()))}, "edge": {}}
    if "edge_attr" in present and "edge_attr" not in (*targets, *weighing):
        rows["edge"]["features"] = joined("edge_attr", "edge")
    if not reading and set(MASKS) & set(present):
        if not set(MASKS) <= set(present):
            raise DataError(
                "The Data has some of train_mask, val_mask and test_mask. Give all three, or name these in "
                "dataset.ignore."
            )
        level = "edge" if labels is not None and labels.level == "edge" else "node"
        rows[level]["splits"] = _splits(*(joined(name, level).astype(bool) for name in MASKS))
    used = {"edge_index", "edge_attr", "num_nodes", *MASKS, *targets, *inputs, *weighing}
    if not reading and (unused := sorted(set(present) - used)):
        notes.append(f"left out {', '.join(unused)}")
    return Dataset(
        size,
        edges,
        bool(directed),
        weights,
        labels,
        np.arange(len(sizes)).repeat(sizes) if many else None,
        Rows(**rows["node"]),
        Rows(**rows["edge"]),
        notes=notes,
        reading={"pyg": {name: block.shape[1] for name, block in blocks.items()}, "directed": directed},
    )


def _listed(names: str | list[str] | None) -> list[str]:
    return [names] if isinstance(names, str) else list(names or [])


def _size(graph: Any, number: int) -> int:
    if hasattr(graph, "node_types"):
        raise DataError("A HeteroData has several kinds of node, and no task reads those. Call its to_homogeneous().")
    if getattr(graph, "edge_index", None) is None:
        raise DataError(f"Graph {number} is a {type(graph).__name__} without an edge_index. Give a PyG Data with one.")
    if not graph.num_nodes:
        raise DataError(f"Graph {number} has no nodes. Remove it, or set its num_nodes.")
    return int(graph.num_nodes)


def _edges(graph: Any, size: int, number: int) -> np.ndarray:
    edges = _array(graph.edge_index)
    edges = edges if edges.size else np.empty((2, 0), np.int64)
    try:
        check_edges(edges, size, None)
    except DataError as error:
        raise DataError(f"Graph {number}, edge_index: {error}") from None
    return edges.astype(np.int64, copy=False)


def _attribute(graph: Any, name: str, number: int) -> Matrix:
    if getattr(graph, name, None) is None:
        raise DataError(f"Graph {number} has no attribute {name!r}. {suggestion(name, graph.keys())}")
    values = _array(graph[name])
    if values.dtype.kind not in "biuf":
        raise DataError(f"The attribute {name!r} of graph {number} does not hold numbers. Give a tensor.")
    return values


def _level(graphs: Sequence[Any], name: str, counts: dict[str, np.ndarray], many: bool) -> Level:
    lengths = np.array([_attribute(graph, name, number).shape[0] for number, graph in enumerate(graphs)])
    order: tuple[Level, Level] = ("edge", "node") if "edge" in name else ("node", "edge")
    for level in order:
        if np.array_equal(lengths, counts[level]) and not (many and (lengths == lengths[0]).all() and lengths[0] == 1):
            return level
    return "graph" if many else order[0]


def _joined(graphs: Sequence[Any], name: str, counts: np.ndarray, level: Level) -> Matrix:
    """[M, K] one attribute of all the graphs."""
    parts: list[Matrix] = []
    for number, (graph, count) in enumerate(zip(graphs, counts, strict=True)):
        if not count and getattr(graph, name, None) is None:
            continue
        values = _attribute(graph, name, number)
        if level != "graph" and values.shape[0] != count:
            raise DataError(
                f"Graph {number} has {count} {level}s but {values.shape[0]} rows of {name!r}. Give one for each."
            )
        if count:
            parts.append(values if sp.issparse(values) else values.reshape(count, -1))
            if parts[-1].shape[1] != parts[0].shape[1]:
                widths = f"{parts[-1].shape[1]} columns in graph {number}, and {parts[0].shape[1]} before it"
                raise DataError(f"{name!r} has {widths}. Give every graph the same.")
    if len(parts) < 2:
        return parts[0] if parts else np.empty((0, 1), np.float32)
    return sp.vstack(parts, format="csr") if sp.issparse(parts[0]) else np.concatenate(parts)


def _splits(*masks: np.ndarray) -> np.ndarray:
    """[K, M] from masks [M, K]. Some sets have many training masks and one test mask."""
    train, val, test = (mask.T for mask in np.broadcast_arrays(*masks))
    return np.stack([split_codes(len(a), a, b, c, "The masks") for a, b, c in zip(train, val, test, strict=True)])


def _array(value: Any) -> Matrix:
    if not isinstance(value, torch.Tensor):
        return np.atleast_1d(value)
    value = value.detach().cpu()
    value = value.float() if value.dtype in (torch.float16, torch.bfloat16) else value
    if value.layout == torch.strided:
        return np.atleast_1d(value.numpy())
    entries = value.to_sparse_coo().coalesce()
    return sp.csr_array((entries.values().numpy(), tuple(entries.indices().numpy())), shape=tuple(value.shape))
