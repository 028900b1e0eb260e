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
        self._structures: dict[str, tuple[np.ndarray, np.ndarray]] = {}

    def structure(self, name: str) -> tuple[np.ndarray, np.ndarray]:
        """An operator's `rowptr` and `col` on the host, where batches are cut."""
        if name not in self._structures:
            pattern = getattr(self.whole, name).pattern
            self._structures[name] = pattern.rowptr.cpu().numpy(), pattern.col.cpu().numpy()
        return self._structures[name]

    def batch(self, graphs: np.ndarray) -> "Batch":
        return Batch(self, graphs)

    def in_pieces(self, graphs: np.ndarray, nodes: int = 1 << 14) -> list["Batch"]:
        """Batches of about this many nodes, in order."""
        cuts = np.flatnonzero(np.diff(np.cumsum(self.sizes[graphs]) // nodes)) + 1
        return [self.batch(piece) for piece in np.split(graphs, cuts)]


class Batch(Graph):
    """Some of the packed graphs, as one graph. `members` [G, N] says which nodes belong to each."""

    def __init__(self, packed: Packed, graphs: np.ndarray) -> None:
        self._packed, self._starts, self._sizes = packed, packed.starts[graphs], packed.sizes[graphs]
        self._nodes, self._shift = _ranges(self._starts, self._sizes)
        self.num_nodes, self.device, self._operators = len(self._nodes), packed.whole.device, {}
        self.x = ops.constant(ops.take_rows(packed.whole.x, ops.indices(self._nodes, self.device)))
        self.members = ops.runs(self._sizes, self.device)

    @property
    def adjacency(self) -> Sparse:  # type: ignore[override]
        return self._derived("adjacency")

    def _build(self, name: str) -> Sparse:
        """A graph's rows follow one another in the whole operator, and so do their entries."""
        operator, (rowptr, col) = getattr(self._packed.whole, name), self._packed.structure(name)
        counts = rowptr[self._starts + self._sizes] - rowptr[self._starts]
        kept, moved = _ranges(rowptr[self._starts], counts)
        own_rowptr = np.append(rowptr[self._nodes] - moved.repeat(self._sizes), len(kept))
        pattern = Pattern.of(own_rowptr, col[kept] - self._shift.repeat(counts), self.num_nodes, self.device)
        values = None if operator.values is None else operator.values.index_select(0, ops.indices(kept, self.device))
        return Sparse(pattern, values, operator.symmetric)


def _ranges(starts: np.ndarray, lengths: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """These ranges one after another, and by how much each has moved."""
    ends = lengths.cumsum()
    shift = starts - (ends - lengths)
    return shift.repeat(lengths) + np.arange(ends[-1]), shift
