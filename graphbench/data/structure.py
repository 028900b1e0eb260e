"""A model's input graph: the edges that it may see, with the data's features or, failing those, structural ones."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import scipy.sparse as sp

from graphbench import ops
from graphbench.config.settings import FeatureSettings
from graphbench.data.dataset import Dataset
from graphbench.data.features import Featuriser
from graphbench.errors import ConfigError
from graphbench.graph import Graph
from graphbench.process import check_memory

_EXACT_DEGREES, _DEGREE_COLUMNS = 32, 64  # higher degrees share a column with those within a quarter of an octave
_INDICATOR = 4.0  # a node's own weights get little gradient; at 1, the usual weight decay keeps them near zero


@dataclass(frozen=True)
class Inputs:
    featuriser: Featuriser
    structure: list[str]  # what stands in for missing features: one-hot "degree", an "identity" indicator for each node
    width: int

    @classmethod
    def fit(cls, data: Dataset, rows: np.ndarray, settings: FeatureSettings, *, identity: bool) -> "Inputs":
        """`rows` are the training nodes. `identity` says whether features that are tied to these nodes can be used."""
        featuriser = Featuriser.fit(data.node, rows, settings.scale)
        if featuriser.width:
            if settings.fallback != "auto":
                raise ConfigError("features.fallback has no effect, as this data set has features. Leave it out.")
            return cls(featuriser, [], featuriser.width)
        if settings.fallback == "identity" and not identity:
            raise ConfigError(
                "features.fallback=identity cannot serve unseen nodes or graphs, or a model that needs dense "
                "features. Use features.fallback=degree."
            )
        structure: list[str] = (
            [settings.fallback] if settings.fallback != "auto" else ["degree", "identity"][: 1 + identity]
        )
        widths = {"degree": _DEGREE_COLUMNS, "identity": data.num_nodes}
        return cls(featuriser, structure, sum(widths[kind] for kind in structure))

    @classmethod
    def from_schema(cls, schema: dict[str, Any]) -> "Inputs":
        return cls(Featuriser.from_schema(schema["features"]), schema["structure"], schema["inputs"])

    def schema(self) -> dict[str, Any]:
        return {"features": self.featuriser.schema(), "structure": self.structure, "inputs": self.width}

    def graph(
        self, data: Dataset, sparse: bool, adjacency: sp.csr_array | None = None, nodes: np.ndarray | None = None
    ) -> Graph:
        """The graph of `adjacency` (by default every edge), or its subgraph on `nodes`."""
        adjacency = data.adjacency if adjacency is None else adjacency
        if nodes is not None:
            adjacency = adjacency[nodes][:, nodes]
        if not sparse:
            check_memory(4 * data.num_nodes * self.width, "A dense feature matrix", "Use fewer feature columns.")
        if self.structure:
            x = self._structural(adjacency, sparse)
        else:
            x = self.featuriser(data.node, sparse)
            x = x if nodes is None else ops.take_rows(x, ops.indices(nodes))
        return Graph(ops.Sparse.from_scipy(adjacency, data.weights is not None, symmetric=not data.directed), x)

    def _structural(self, adjacency: sp.csr_array, sparse: bool) -> ops.Features:
        size = adjacency.shape[0]
        degree = np.diff(adjacency.indptr)
        band = _EXACT_DEGREES + 4 * np.log2(np.maximum(degree, _EXACT_DEGREES) / _EXACT_DEGREES)
        column = np.minimum(degree, np.minimum(band.astype(int), _DEGREE_COLUMNS - 1))
        parts = {
            "degree": sp.csr_array((np.ones(size), column, np.arange(size + 1)), shape=(size, _DEGREE_COLUMNS)),
            "identity": _INDICATOR * sp.eye_array(size, format="csr"),
        }
        x = ops.Sparse.from_scipy(sp.hstack([parts[kind] for kind in self.structure], format="csr"))
        return x if sparse else ops.dense(x)
