import numba
import numpy as np
import scipy.sparse as sp
import torch
from torch import Tensor

from graphbench.config.checks import Positive
from graphbench.graph import Graph
from graphbench.graph.pairs import undirected
from graphbench.interfaces import Partitioner


class Louvain(Partitioner):
    """Greedy modularity in levels (Blondel et al., 2008; arXiv:0803.0476).

    Each node moves to the neighbouring community that gains most, until none gains; the communities then become the
    nodes of the next level. Only the neighbours of a moved node are visited again (Traag, Waltman and van Eck, 2019).
    """

    seed: Tensor

    def __init__(self, inputs: int, outputs: int, *, resolution: Positive) -> None:
        super().__init__()
        self.resolution = resolution
        self.register_buffer("seed", torch.randint(2**31, ()))

    def forward(self, graph: Graph) -> Tensor:
        random = np.random.default_rng(int(self.seed))
        links = undirected(graph.adjacency.to_scipy()).astype(np.float64)
        links = sp.csr_array(links + sp.diags_array(links.diagonal()))  # a loop counts twice in its node's degree
        community = np.arange(graph.num_nodes)
        while True:
            size = links.shape[0]
            arrays = (links.indptr.astype(np.int64), links.indices.astype(np.int64), links.data, links.sum(axis=1))
            names, moved = np.unique(_move(*arrays, random.permutation(size), self.resolution), return_inverse=True)
            if len(names) == size:
                return torch.from_numpy(community).to(graph.device)
            community = moved[community]
            members = sp.csr_array((np.ones(size), moved, np.arange(size + 1)))
            links = sp.csr_array(members.T @ links @ members)


@numba.njit(cache=True)
def _move(
    rowptr: np.ndarray, col: np.ndarray, weight: np.ndarray, degree: np.ndarray, queue: np.ndarray, resolution: float
) -> np.ndarray:
    """One level's communities. `queue` is a ring that starts with every node."""
    size, pull = len(degree), resolution / degree.sum() if degree.any() else 0.0
    community, volume = np.arange(size), degree.copy()
    toward, queued = np.zeros(size), np.ones(size, np.bool_)
    head, tail = 0, size
    while head < tail:
        node = queue[head % size]
        head, queued[node] = head + 1, False
        entries = range(rowptr[node], rowptr[node + 1])
        for e in entries:
            toward[community[col[e]]] += weight[e] * (col[e] != node)
        own = best = community[node]
        volume[own] -= degree[node]
        most = toward[own] - pull * degree[node] * volume[own] + 1e-12 * degree[node]
        for e in entries:
            other = community[col[e]]
            gain = toward[other] - pull * degree[node] * volume[other]
            if gain > most:
                best, most = other, gain
        for e in entries:
            toward[community[col[e]]] = 0
        community[node] = best
        volume[best] += degree[node]
        for e in entries:
            if best != own and community[col[e]] != best and not queued[col[e]]:
                queue[tail % size], queued[col[e]] = col[e], True
                tail += 1
    return community
