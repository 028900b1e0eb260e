"""Mini-batches of graphs, cut from one packed graph whose parts they are."""

import numpy as np

from graphbench import ops
from graphbench.graph.graph import Graph
from graphbench.ops import Pattern, Sparse


class Packed:
    """Many graphs as the disjoint parts of one, nodes graph by graph. Operators are built once, for all of them."""

    def __init__(self, whole: Graph, graph_index: np.ndarray) -> None:
        self.whole = whole
        self.sizes = np.bincount(graph_index)
        self.starts = np.cumsum(self.sizes) - self.sizes

    def batch(self, graphs: np.ndarray) -> "Batch":
        return Batch(self, graphs)

    def in_pieces(self, graphs: np.ndarray, nodes: int = 1 << 14) -> list["Batch"]:
        """Batches of about this many nodes, in order."""
        cuts = np.flatnonzero(np.diff(np.cumsum(self.sizes[graphs]) // nodes)) + 1
        return [self.batch(piece) for piece in np.split(graphs, cuts)]


class Batch(Graph):
    """Some of the packed graphs, as one graph. `members` [G, N] says which nodes belong to each."""

    def __init__(self, packed: Packed, graphs: np.ndarray) -> None:
        self._whole, sizes = packed.whole, packed.sizes[graphs]
        ends = np.cumsum(sizes)
        shift = np.repeat(packed.starts[graphs] - (ends - sizes), sizes)  # a node's number in the whole, less its own
        device = self._whole.device
        self._nodes, self._shift = ops.indices(shift + np.arange(ends[-1]), device), ops.indices(shift, device)
        self.members = ops.runs(ops.indices(sizes, device), int(ends[-1]))
        super().__init__(self._cut(self._whole.adjacency), ops.take_rows(self._whole.x, self._nodes))

    def _build(self, name: str) -> Sparse:
        return self._cut(getattr(self._whole, name))

    def _cut(self, operator: Sparse) -> Sparse:
        rows, kept = operator.pattern.take(self._nodes)
        pattern = Pattern(rows.rowptr, rows.col - self._shift.index_select(0, rows.row), len(self._nodes))
        values = None if operator.values is None else operator.values.index_select(0, kept)
        return Sparse(pattern, values, operator.symmetric)
