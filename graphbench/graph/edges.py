"""From a list of edges to an adjacency matrix."""

import numpy as np
import scipy.sparse as sp

from graphbench.errors import DataError


def adjacency_matrix(edges: np.ndarray, num_nodes: int, weights: np.ndarray | None, directed: bool) -> sp.csr_array:
    """The [N, N] matrix with the weight of j -> i at (i, j), from [2, E] sources and targets.

    Repeats of an arc are merged, and their weights added. An undirected edge may be listed one way or both ways; if
    the two ways differ in weight, the greater counts. A weight of zero is no edge.
    """
    check_edges(edges, num_nodes, weights)
    values = np.ones(edges.shape[1], bool) if weights is None else weights.astype(np.float64)
    index = edges.astype(np.int32 if num_nodes < 2**31 else np.int64, copy=False)
    matrix = sp.coo_array((values, (index[1], index[0])), shape=(num_nodes, num_nodes)).tocsr()
    if not directed:
        matrix = matrix.maximum(matrix.T).tocsr()
    matrix.eliminate_zeros()
    matrix.sort_indices()
    return matrix.astype(np.float32)


def check_edges(edges: np.ndarray, num_nodes: int, weights: np.ndarray | None) -> None:
    if edges.ndim != 2 or len(edges) != 2 or (edges.size and edges.dtype.kind not in "iu"):
        raise DataError(f"The edges are {edges.dtype} of shape {edges.shape}. Give integers of shape (2, edges).")
    if edges.size and (edges.min() < 0 or edges.max() >= num_nodes):
        at = int(((edges < 0) | (edges >= num_nodes)).any(0).argmax())
        raise DataError(
            f"Edge {at} joins nodes {edges[0, at]} and {edges[1, at]}, but the nodes are numbered 0 to "
            f"{num_nodes - 1}. Add the node or remove the edge."
        )
    if weights is None:
        return
    if weights.shape != edges.shape[1:]:
        raise DataError(f"There are {edges.shape[1]} edges but weights of shape {weights.shape}. Give one for each.")
    bad = ~(np.isfinite(weights) & (weights >= 0))
    if bad.any():
        at = int(bad.argmax())
        raise DataError(f"Edge {at} has the weight {weights[at]}. Weights must be finite and not negative.")
