"""The heterophilous sets of Pei et al. (2020), with their ten splits."""

from pathlib import Path

import numpy as np
import scipy.sparse as sp

from graphbench.data.dataset import Dataset, Labels, Rows, split_codes

_SPLITS = 10


def load(folder: Path, stem: str, directed: bool) -> Dataset:
    header, *lines = (folder / "new_data" / stem / "out1_node_feature_label.txt").read_text("utf-8").splitlines()
    rows = sorted((line.split("\t") for line in lines), key=lambda row: int(row[0]))
    numbers = [np.fromstring(row[1], dtype=np.int64, sep=",") for row in rows]
    if "feature_amount" in header:  # Actor lists the words that occur; the others give a 0 or 1 for every word
        node = np.arange(len(rows)).repeat([len(words) for words in numbers])
        features = sp.csr_array((np.ones(len(node), bool), (node, np.concatenate(numbers))))
    else:
        features = sp.csr_array(np.stack(numbers))
    edges = np.loadtxt(folder / "new_data" / stem / "out1_graph_edges.txt", dtype=np.int64, skiprows=1).T
    splits = []
    for number in range(_SPLITS):
        with np.load(folder / "splits" / f"{stem}_split_0.6_0.2_{number}.npz", allow_pickle=False) as masks:
            train, val, test = (masks[f"{part}_mask"].astype(bool) for part in ("train", "val", "test"))
            splits.append(split_codes(len(rows), train, val, test, stem))
    labels = Labels.numbered(np.array([int(row[2]) for row in rows]))
    return Dataset(len(rows), edges, directed, labels=labels, node=Rows(features.astype(np.float32), np.stack(splits)))
