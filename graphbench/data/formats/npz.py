"""Graphs in npz archives: CSR parts (as in Nettack's sets), plain arrays (Platonov et al.'s) or a SciPy matrix."""

import io
from dataclasses import replace
from typing import Any
from zipfile import ZipFile

import numpy as np
import scipy.sparse as sp

from graphbench.data.dataset import Dataset, Matrix, Rows, split_codes
from graphbench.data.formats.matrices import MOST_UNMENTIONED, array_labels, check_declared, from_matrix
from graphbench.errors import DataError, suggestion

_PARTS = ("train", "val", "test")


class _Arrays:
    """The numeric arrays of an archive, which remembers those that were read."""

    def __init__(self, archive: ZipFile, ignore: list[str]) -> None:
        self.archive, self.used = archive, set[str]()
        names = [name.removesuffix(".npy") for name in archive.namelist()]
        self.names = [name for name in names if name not in ignore and name.rpartition("_")[0] not in ignore]

    def __getitem__(self, name: str) -> np.ndarray:
        if name not in self.names:
            raise DataError(f"there is no array {name!r}. {suggestion(name, self.names)}")
        self.used.add(name)
        content = self.archive.read(f"{name}.npy")
        try:
            array = np.lib.format.read_array(io.BytesIO(content), allow_pickle=False)
        except (ValueError, MemoryError, OverflowError) as error:
            raise DataError(f"the array {name!r} is pickled or cut short. Save plain numbers with savez.") from error
        if array.dtype.kind not in "biuf" and name != "format":
            raise DataError(f"the array {name!r} holds {array.dtype}. Give numbers, or use tables for text.")
        return array

    def first(self, *names: str) -> str | None:
        return next((name for name in names if name in self.names or f"{name}_indptr" in self.names), None)

    def matrix(self, name: str) -> Matrix:
        """An array, or the CSR parts that start with its name."""
        return self.compressed(f"{name}_") if f"{name}_indptr" in self.names else np.atleast_1d(self[name])

    def compressed(self, prefix: str, kind: Any = sp.csr_array) -> sp.csr_array:
        parts = tuple(self[prefix + part] for part in ("data", "indices", "indptr"))
        matrix = kind(parts, shape=tuple(self[prefix + "shape"]))
        matrix.check_format(full_check=True)  # SciPy's routines trust the indices
        if prefix and matrix.shape[1] > matrix.nnz + matrix.shape[0] + MOST_UNMENTIONED:
            raise DataError(f"{prefix}shape declares {matrix.shape[1]:,} columns, nearly all empty. Leave those out.")
        return matrix


def read_npz(
    archive: ZipFile,
    source: str,
    label: str | None = None,
    features: str | None = None,
    ignore: list[str] | None = None,
    directed: bool | None = None,
    reading: dict[str, Any] | None = None,
) -> Dataset:
    """The options name arrays. The two layouts of public data do not say whether they are directed, so they are not."""
    arrays = _Arrays(archive, ignore or [])
    try:
        features = features or arrays.first("attr", "node_features", "attr_matrix")
        label = None if reading else label or arrays.first("labels", "node_labels")
        if label and label == features:
            raise DataError(f"{label!r} is both the label and the features. Name another with dataset.features.")
        x, y = (arrays.matrix(name) if name else None for name in (features, label))
        x = x if x is None or x.ndim == 2 else x.reshape(len(x), -1)
        width = 0 if x is None else x.shape[1]
        if reading and reading.get("width", width) != width:
            raise DataError(f"there are {width} features, and the model was trained on {reading['width']}.")
        data = _graph(arrays, (reading or {}).get("directed", directed), x if x is not None else y)
        splits = None if reading else _splits(arrays, data.num_nodes)
        notes = data.notes + [f"{role}: {name!r}" for role, name in (("features", features), ("label", label)) if name]
        labels = None if y is None else array_labels(y, "node", notes)
        if not reading and (unused := sorted(set(arrays.names) - arrays.used - {"_is_array"})):
            notes.append(f"not used: {', '.join(unused)}")
        how = {"width": width, "directed": data.directed}
        return replace(data, labels=labels, node=Rows(x, splits), notes=notes, reading=how)
    except DataError as error:
        raise DataError(f"{source}: {error}") from error
    except (ValueError, TypeError, KeyError, OverflowError) as error:
        raise DataError(f"{source}: its arrays do not fit together ({error}). Save it again.") from error


def _graph(arrays: _Arrays, directed: bool | None, rows: Matrix | None) -> Dataset:
    if "format" in arrays.names:
        return from_matrix(_saved_by_scipy(arrays), "the matrix", directed)
    if arrays.first("adj"):
        return from_matrix(arrays.matrix("adj"), "adj", bool(directed))
    if "edges" not in arrays.names:
        raise DataError(
            f"there is no graph among its arrays ({', '.join(arrays.names[:10])}). Give 'edges'; or adj_data, "
            "adj_indices, adj_indptr and adj_shape; or a matrix from scipy.sparse.save_npz."
        )
    edges = arrays["edges"]
    edges = edges.T if edges.ndim == 2 and edges.shape[1] == 2 else edges
    size = int(edges.max(initial=-1)) + 1 if rows is None else rows.shape[0]
    check_declared(size, edges.size + (0 if rows is None else rows.size), "edges")
    weights = arrays["edge_weights"] if "edge_weights" in arrays.names else None
    return Dataset(size, edges, bool(directed), weights)


def _saved_by_scipy(arrays: _Arrays) -> sp.sparray:
    layout = arrays["format"].astype(str).item()
    if layout in ("csr", "csc"):
        return arrays.compressed("", sp.csr_array if layout == "csr" else sp.csc_array)
    if layout != "coo":
        raise DataError(f"the matrix is in the {layout} format. Save the result of its tocsr().")
    places = arrays["coords"] if "coords" in arrays.names else (arrays["row"], arrays["col"])
    return sp.coo_array((arrays["data"], tuple(places)), shape=tuple(arrays["shape"]))


def _splits(arrays: _Arrays, size: int) -> np.ndarray | None:
    for form in ("{}_masks", "{}_mask", "idx_{}"):
        if any(form.format(part) in arrays.names for part in _PARTS):
            parts = [np.atleast_2d(arrays[form.format(part)]) for part in _PARTS]
            parts = [part.astype(bool) if "mask" in form else part for part in parts]
            return np.stack([split_codes(size, a, b, c, "the split") for a, b, c in zip(*parts, strict=True)])
    return None
