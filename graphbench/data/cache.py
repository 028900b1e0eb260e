"""Converted data sets on disk: plain arrays and a JSON manifest, never pickles."""

import dataclasses
import json
import os
import shutil
import weakref
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import scipy.sparse as sp
import xxhash

from graphbench.data.dataset import Column, Dataset, Labels, Rows
from graphbench.data.strings import Strings
from graphbench.errors import DataError
from graphbench.storage import digest, scratch_beside

_RECORDS = {kind.__name__: kind for kind in (Dataset, Labels, Rows, Column, Strings)}
_entries: weakref.WeakKeyDictionary[Dataset, Path] = weakref.WeakKeyDictionary()  # where loaded data is cached


def content_hash(data: Dataset) -> str:
    """The same for the same graph, features, labels and splits, wherever they came from."""
    arrays: list[np.ndarray] = []
    manifest = _pack(data, arrays)
    del manifest["fields"]["notes"], manifest["fields"]["reading"]
    return digest([manifest, [_array_hash(array) for array in arrays]])


def nodes_hash(data: Dataset) -> str:
    """The same for the same nodes in the same order. Nodes without ids are known by their edges."""
    ids = data.node.ids
    arrays = [data.edges.astype(np.int64)] if ids is None else [ids.data, ids.offsets]
    return digest([data.num_nodes, *(_array_hash(np.ascontiguousarray(array)) for array in arrays)])


def cached(folder: Path, convert: Callable[[], Dataset]) -> Dataset:
    """The data set stored in `folder`, converted and stored first if need be."""
    if folder.exists():
        try:
            data = read(folder, "It was only a cache entry, and has been removed: run again to rebuild it.")
        except DataError:
            shutil.rmtree(folder, ignore_errors=True)
            raise
    else:
        data = convert()
        store(folder, data)
    _entries[data] = folder
    return data


def store(folder: Path, data: Dataset) -> None:
    """Of racing jobs, the first to end wins. Data from the cache is linked where that can be done, not copied."""
    scratch = scratch_beside(folder)
    try:
        try:
            shutil.copytree(_entries[data], scratch, copy_function=os.link)
        except (KeyError, OSError):
            shutil.rmtree(scratch, ignore_errors=True)
            _write(scratch, data)
        scratch.rename(folder)
    except OSError as error:
        if not folder.exists():
            raise OSError(error.errno, error.strerror, str(folder)) from error
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def read(folder: Path, cure: str) -> Dataset:
    try:
        manifest = json.loads((folder / "manifest.json").read_text(encoding="utf-8"))
        if manifest.pop("hash") != digest(manifest):
            raise ValueError("the manifest has changed")
        arrays = [np.load(folder / f"{number}.npy", allow_pickle=False) for number in range(len(manifest["arrays"]))]
        if [_array_hash(array) for array in arrays] != manifest["arrays"]:
            raise ValueError("an array has changed")
        return _unpack(manifest["data"], arrays)
    except (MemoryError, PermissionError):
        raise
    except Exception as error:  # damaged bytes make numpy's and json's parsers raise nearly anything
        raise DataError(f"The stored data in {folder} is corrupt. {cure}") from error


def _write(folder: Path, data: Dataset) -> None:
    arrays: list[np.ndarray] = []
    manifest = {"data": _pack(data, arrays), "arrays": [_array_hash(array) for array in arrays]}
    folder.mkdir(parents=True)
    for number, array in enumerate(arrays):
        with (folder / f"{number}.npy").open("wb") as file:  # np.save would hide a full disk's errno
            np.lib.format.write_array_header_1_0(file, np.lib.format.header_data_from_array_1_0(array))
            file.write(array.reshape(-1).view(np.uint8).data)
    (folder / "manifest.json").write_text(json.dumps(manifest | {"hash": digest(manifest)}), encoding="utf-8")


def _array_hash(array: np.ndarray) -> str:
    return f"{array.dtype.str}{array.shape}{xxhash.xxh3_128_hexdigest(array.reshape(-1).view(np.uint8).data)}"


def _pack(value: Any, arrays: list[np.ndarray]) -> Any:
    """`value` as JSON, with its arrays moved to `arrays`."""
    if isinstance(value, np.ndarray):
        arrays.append(np.ascontiguousarray(value))
        return {"type": "array", "number": len(arrays) - 1}
    if sp.issparse(value):
        parts = [_pack(part, arrays) for part in (value.data, value.indices, value.indptr)]
        return {"type": "csr", "parts": parts, "shape": [int(size) for size in value.shape]}
    if dataclasses.is_dataclass(value):
        fields = {field.name: _pack(getattr(value, field.name), arrays) for field in dataclasses.fields(value)}
        return {"type": type(value).__name__, "fields": {name: v for name, v in fields.items() if v is not None}}
    if isinstance(value, dict):
        return {"type": "json", "value": value}
    if isinstance(value, list):
        return [_pack(item, arrays) for item in value]
    return value.item() if isinstance(value, np.generic) else value


def _unpack(value: Any, arrays: list[np.ndarray]) -> Any:
    if isinstance(value, list):
        return [_unpack(item, arrays) for item in value]
    if not isinstance(value, dict):
        return value
    if value["type"] == "json":
        return value["value"]
    if value["type"] == "array":
        return arrays[value["number"]]
    if value["type"] == "csr":
        matrix = sp.csr_array(tuple(_unpack(value["parts"], arrays)), shape=tuple(value["shape"]))
        matrix.check_format()
        return matrix
    return _RECORDS[value["type"]](**{name: _unpack(item, arrays) for name, item in value["fields"].items()})
