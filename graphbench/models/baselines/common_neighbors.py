from collections.abc import Callable

import numpy as np
import scipy.sparse as sp
import torch
from torch import Tensor

from graphbench import ops
from graphbench.graph import Graph
from graphbench.graph.pairs import undirected
from graphbench.interfaces import LinkScorer

_ENTRIES = 1 << 23  # neighbours gathered at a time


class CommonNeighbors(LinkScorer):
    """The number of neighbours that two nodes share (Liben-Nowell and Kleinberg, 2007). Weights, directions and
    loops play no part."""

    def worth(self, degree: np.ndarray) -> np.ndarray:
        """What a shared neighbour of this degree counts."""
        return np.ones(len(degree))

    def forward(self, graph: Graph, *pairs: ops.Pattern) -> list[Tensor]:
        links, worth = self._links(graph)
        degree, scores = np.diff(links.indptr), []
        for pattern in pairs:
            ends = torch.stack([pattern.row, pattern.col]).cpu().numpy()
            cuts = np.flatnonzero(np.diff(np.cumsum(degree[ends].sum(0)) // _ENTRIES)) + 1
            pieces = [links[first].multiply(links[second]) @ worth for first, second in np.split(ends, cuts, axis=1)]
            scores.append(torch.from_numpy(np.concatenate(pieces)).float().to(graph.device))
        return scores

    def against_all(self, graph: Graph) -> Callable[[Tensor], Tensor]:
        links, worth = self._links(graph)
        weighted = sp.diags_array(worth) @ links
        return lambda rows: torch.from_numpy((links[rows.cpu().numpy()] @ weighted).toarray()).float()

    def _links(self, graph: Graph) -> tuple[sp.csr_array, np.ndarray]:
        links = undirected(graph.adjacency.to_scipy())
        links = sp.csr_array((links - sp.diags_array(links.diagonal())) > 0, dtype=np.float32)
        return links, self.worth(np.diff(links.indptr))
