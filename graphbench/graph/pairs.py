"""Unordered pairs of nodes, each as the one number low * N + high."""

import numpy as np
import scipy.sparse as sp
import torch

from graphbench import ops
from graphbench.errors import DataError


def pair_codes(edges: np.ndarray, nodes: int) -> np.ndarray:
    """[2, E] -> [E], the same for both directions."""
    return np.minimum(edges[0], edges[1]).astype(np.int64) * nodes + np.maximum(edges[0], edges[1])


def contained(codes: np.ndarray, ordered: np.ndarray) -> np.ndarray:
    """Whether each code is in the sorted array `ordered`."""
    if not len(ordered):
        return np.zeros(len(codes), bool)
    return ordered[np.searchsorted(ordered, codes).clip(max=len(ordered) - 1)] == codes


def random_pairs(random: np.random.Generator, count: int, nodes: int, avoid: np.ndarray) -> np.ndarray:
    """Sorted codes of `count` uniform draws, less loops and those in the sorted `avoid`. Some may repeat."""
    ends = random.integers(nodes, size=(2, count))
    codes = np.sort(pair_codes(ends, nodes)[ends[0] != ends[1]])
    return codes[~contained(codes, avoid)]


def non_edges(random: np.random.Generator, count: int, nodes: int, edges: np.ndarray) -> np.ndarray:
    """`count` distinct pairs in random order, none a loop or in the sorted `edges`."""
    pairs = nodes * (nodes - 1) // 2
    if pairs - len(edges) <= count:
        raise DataError(
            f"The graph is too dense: it has {pairs - len(edges)} unlinked pairs, and evaluation alone needs {count}. "
            "Lower split.val and split.test."
        )
    if pairs < 4 * (len(edges) + count):  # most draws would miss, and listing every pair costs no more than the edges
        free = pair_codes(np.stack(np.triu_indices(nodes, 1)), nodes)
        return random.permutation(free[~contained(free, edges)])[:count]
    found = np.empty(0, np.int64)
    while len(found) < count:
        found = np.sort(np.concatenate([found, random_pairs(random, 2 * count + 16, nodes, edges)]))
        found = found[np.diff(found, prepend=-1) > 0]
    return random.permutation(found)[:count]


def pair_pattern(ordered: np.ndarray, nodes: int, device: torch.device) -> ops.Pattern:
    """The [N, N] pattern with one entry for each of the sorted codes, in their order."""
    row, col = np.divmod(ordered, nodes)
    rowptr = np.concatenate([[0], np.cumsum(np.bincount(row, minlength=nodes))])
    return ops.Pattern.of(rowptr, col, nodes, device)


def undirected(adjacency: sp.csr_array) -> sp.csr_array:
    """Each arc as an edge both ways, with the greater of the two weights."""
    return sp.csr_array(adjacency.maximum(adjacency.T))
