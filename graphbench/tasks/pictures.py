"""What a run leaves for the dashboard to draw, as plain data."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch import Tensor

from graphbench.data.dataset import Dataset, Level

Picture = dict[str, Any]

_MOST_POINTS, _MOST_CLASSES = 2000, 100


@dataclass(frozen=True)
class Sample:
    """The nodes or graphs that a map shows, with their ids and classes."""

    rows: np.ndarray
    names: list[str]
    groups: list[Any] | None

    @classmethod
    def of(cls, data: Dataset, level: Level) -> "Sample":
        size, ids, labels = data.size(level), data.rows(level).ids, data.labels
        rows = np.sort(np.random.default_rng(0).choice(size, min(size, _MOST_POINTS), replace=False))
        groups = None
        if labels is not None and (labels.level, labels.kind) == (level, "classes"):
            groups = [labels.names[code] if code >= 0 else "no label" for code in labels.values[rows]]
        return cls(rows, [str(row) if ids is None else ids[row] for row in rows], groups)

    def map(self, z: Tensor) -> Picture:
        """From the sample's [M, D] vectors."""
        z = torch.nn.functional.pad(z.double().cpu(), (0, 1))  # a second axis even for one-wide vectors
        z -= z.mean(0)
        axes = torch.linalg.eigh(z.T @ z).eigenvectors[:, -2:]
        y, x = (z @ axes).T.round(decimals=4).tolist()
        title = "Embeddings, on their first two principal components"
        return {"title": title, "kind": "points", "x": x, "y": y, "groups": self.groups, "names": self.names}


def confusion(names: list[str], out: Tensor, truth: Tensor) -> list[Picture]:
    size = len(names)
    if size > _MOST_CLASSES:
        return []
    counts = torch.bincount(truth * size + out.argmax(1), minlength=size**2).view(size, size).tolist()
    axes = {"rows": names, "columns": names, "row_label": "true class", "column_label": "predicted class"}
    return [{"title": "Confusion matrix on the test part", "kind": "matrix", "values": counts, **axes}]
