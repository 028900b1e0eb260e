"""Cora, CiteSeer and PubMed, with the split of Yang, Cohen and Salakhutdinov (2016)."""

import collections
import pickle
from pathlib import Path
from typing import Any

import numpy as np
import scipy.sparse as sp

from graphbench.data.dataset import Dataset, Labels, Rows, split_codes
from graphbench.errors import DataError

_VALIDATION_NODES = 500

_ALLOWED = {
    ("numpy", "ndarray"): np.ndarray,
    ("numpy", "dtype"): np.dtype,
    ("numpy.core.multiarray", "_reconstruct"): np.empty(0).__reduce__()[0],
    ("scipy.sparse.csr", "csr_matrix"): sp.csr_matrix,
    ("collections", "defaultdict"): collections.defaultdict,
    ("__builtin__", "list"): list,
}


class _Unpickler(pickle.Unpickler):
    """The files are pickles. This one can build the containers that they hold and nothing else."""

    def find_class(self, module: str, name: str) -> Any:
        if (module, name) not in _ALLOWED:
            raise pickle.UnpicklingError(f"it asks to run {module}.{name}")
        return _ALLOWED[module, name]


def read_pickle(path: Path) -> Any:
    try:
        with path.open("rb") as file:
            return _Unpickler(file, encoding="latin1").load()
    except (pickle.UnpicklingError, EOFError) as error:
        raise DataError(f"{path} is not a Planetoid file: {error}. Download it again.") from error


def load(folder: Path, stem: str) -> Dataset:
    parts = {part: read_pickle(folder / f"ind.{stem}.{part}") for part in ("y", "allx", "ally", "tx", "ty", "graph")}
    test = np.loadtxt(folder / f"ind.{stem}.test.index", dtype=np.int64)
    # `allx` holds the first nodes and `tx` the test nodes. CiteSeer has 15 nodes in neither: no words, no label.
    size = int(test.max()) + 1
    node = np.concatenate([np.arange(parts["allx"].shape[0]), test])
    words = sp.vstack([parts["allx"], parts["tx"]]).tocoo()
    features = sp.csr_array((words.data.astype(np.float32), (node[words.row], words.col)), shape=(size, words.shape[1]))
    classes = np.full(size, -1)
    classes[node] = np.vstack([parts["ally"], parts["ty"]]).argmax(1)

    cited = parts["graph"]
    edges = np.stack(
        [np.repeat(list(cited), [len(row) for row in cited.values()]), np.concatenate(list(cited.values()))]
    )
    train = np.arange(len(parts["y"]))
    split = split_codes(size, train, len(train) + np.arange(_VALIDATION_NODES), test, stem)
    loops = edges[0] == edges[1]
    notes = [f"dropped the self-loops of {len(set(edges[0, loops]))} nodes"] if loops.any() else []
    labels = Labels.numbered(classes)
    return Dataset(size, edges[:, ~loops], labels=labels, node=Rows(features, split[None]), notes=notes)
