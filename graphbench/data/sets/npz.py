"""The two npz layouts of public data: CSR parts (Nettack's sets), and plain arrays (Platonov et al.'s)."""

from pathlib import Path

import numpy as np
import scipy.sparse as sp

from graphbench.data.dataset import Dataset, Labels, Rows, split_codes


def csr_parts(folder: Path, file: str, directed: bool) -> Dataset:
    with np.load(folder / file, allow_pickle=False) as arrays:

        def matrix(name: str) -> sp.csr_array:
            parts = tuple(arrays[f"{name}_{part}"] for part in ("data", "indices", "indptr"))
            return sp.csr_array(parts, shape=tuple(arrays[f"{name}_shape"]))

        links = matrix("adj")
        features = matrix("attr") if "attr_data" in arrays else None
        labels = Labels.numbered(arrays["labels"])
    return Dataset(links.shape[0], np.stack(links.nonzero()), directed, node=Rows(features), labels=labels)


def plain_arrays(folder: Path, file: str) -> Dataset:
    with np.load(folder / file, allow_pickle=False) as arrays:
        features, labels = arrays["node_features"], Labels.numbered(arrays["node_labels"])
        masks = zip(*(arrays[f"{part}_masks"] for part in ("train", "val", "test")), strict=True)
        splits = np.stack([split_codes(len(features), train, val, test, file) for train, val, test in masks])
        return Dataset(len(features), arrays["edges"].T, labels=labels, node=Rows(features, splits))
