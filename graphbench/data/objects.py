"""Graphs handed over from Python."""

from typing import Any

import numpy as np
import scipy.sparse as sp
import torch

from graphbench.data.dataset import Dataset, Labels, Matrix, Rows, split_codes
from graphbench.errors import DataError


def missing() -> Dataset:
    """The loader of `dataset=memory`, reached only if no object was given."""
    raise DataError(
        "dataset=memory stands for a graph passed from Python, and none was. "
        "Use graphbench.run(dataset=graph) or graphbench.resume(folder, dataset=graph)."
    )


def from_object(graph: Any) -> Dataset:
    if isinstance(graph, Dataset):
        return graph
    if getattr(graph, "edge_index", None) is not None:
        return _from_pyg(graph)
    raise DataError(f"dataset is a {type(graph).__name__}. Give a data set's name or a PyG Data with an edge_index.")


def _from_pyg(data: Any) -> Dataset:
    """PyG lists an undirected edge both ways, so arcs are taken as they are."""
    size, edges = int(data.num_nodes), _array(data.edge_index)
    masks = [getattr(data, f"{part}_mask", None) for part in ("train", "val", "test")]
    splits = None
    if any(mask is not None for mask in masks):
        if any(mask is None for mask in masks):
            raise DataError("The Data has some of train_mask, val_mask and test_mask. Give all three, or none.")
        columns = np.broadcast_arrays(*(_array(mask).reshape(size, -1).astype(bool) for mask in masks))
        splits = np.stack(
            [split_codes(size, *(c[:, k] for c in columns), "The masks") for k in range(columns[0].shape[1])]
        )
    weights = getattr(data, "edge_weight", None)
    return Dataset(
        size,
        edges,
        directed=not data.is_undirected(),
        weights=None if weights is None else _array(weights),
        labels=None if data.y is None else Labels.numbered(_array(data.y)),
        node=Rows(None if data.x is None else _matrix(data.x), splits),
    )


def _array(tensor: torch.Tensor) -> np.ndarray:
    return tensor.detach().cpu().numpy()


def _matrix(x: torch.Tensor) -> Matrix:
    if x.layout == torch.strided:
        return _array(x).reshape(len(x), -1)
    entries = x.to_sparse_coo().coalesce()
    return sp.csr_array((_array(entries.values()), tuple(_array(entries.indices()))), shape=tuple(x.shape))
