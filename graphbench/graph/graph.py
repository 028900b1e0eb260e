"""An immutable graph with node features."""

from __future__ import annotations

from typing import TypeVar

import numpy as np
import scipy.sparse as sp
import torch
from torch import Tensor

from graphbench.graph.block import Block
from graphbench.graph.edges import adjacency_matrix
from graphbench.ops import Features, Sparse, constant, remember

X = TypeVar("X", bound=Features)


class Graph:
    """Nodes with features `x` [N, F], and the operators that follow from the edges, each built on first use.

    In every operator, row i holds the edges that *end* in i: messages flow from columns to rows.
    """

    def __init__(self, adjacency: Sparse, x: Features) -> None:
        self.num_nodes = adjacency.shape[0]
        if not adjacency.shape[1] == x.shape[0] == self.num_nodes:
            raise ValueError(f"a {adjacency.shape} adjacency matrix does not fit {x.shape[0]} rows of features")
        self.adjacency = _fixed(adjacency)
        self.x = _fixed(x)
        self.device = adjacency.pattern.device
        self._operators: dict[str, Sparse] = {}

    @classmethod
    def from_edges(
        cls, edges: np.ndarray, x: Features, weights: np.ndarray | None = None, directed: bool = False
    ) -> Graph:
        """From [2, E] sources and targets. `adjacency_matrix` says how repeated edges are merged."""
        matrix = adjacency_matrix(edges, x.shape[0], weights, directed)
        return cls(Sparse.from_scipy(matrix, weights is not None, symmetric=not directed), x)

    def to(self, device: torch.device) -> Graph:
        return Graph(self.adjacency.to(device), self.x.to(device))

    @property
    def looped(self) -> Sparse:
        """A + I, where a node that has a loop keeps that one."""
        return self._derived("looped")

    @property
    def with_self(self) -> Sparse:
        """A + I, where a loop adds to the node's own share."""
        return self._derived("with_self")

    @property
    def normalized(self) -> Sparse:
        """D^-1/2 (A + I) D^-1/2. On a directed graph the left D holds in-degrees and the right one out-degrees."""
        return self._derived("normalized")

    @property
    def mean(self) -> Sparse:
        """D^-1 A: the weighted mean over a node's neighbours, or zero if it has none."""
        return self._derived("mean")

    def blocks(self, depth: int, rows: Tensor | None = None) -> list[Block]:
        """One block for each of `depth` layers, first layer first, holding only what reaches `rows` (None: all)."""
        blocks = [Block(self, None) if rows is None else remember(rows, self, lambda: Block(self, rows))]
        while len(blocks) < depth:
            blocks.append(blocks[-1].before)
        return blocks[:depth][::-1]

    def _derived(self, name: str) -> Sparse:
        if name not in self._operators:
            operator = self._build(name)
            if operator.learned:  # its autograd history serves one backward pass only
                return operator
            self._operators[name] = constant(operator)
        return self._operators[name]

    def _build(self, name: str) -> Sparse:
        return getattr(self, f"_build_{name}")()

    def _build_looped(self) -> Sparse:
        return self._with_loops(everywhere=False)

    def _build_with_self(self) -> Sparse:
        return self._with_loops(everywhere=True)

    def _with_loops(self, everywhere: bool) -> Sparse:
        pattern, values = self.adjacency.pattern, self.adjacency.values
        # Entry e is marked e + 1 and each new loop E + 1, to find every value's place in the sum.
        numbered = pattern.to_scipy(np.arange(1, pattern.entries + 1))
        unlooped = numbered.diagonal() == 0
        total = sp.csr_array(numbered + sp.diags_array(unlooped * (pattern.entries + 1), dtype=np.int64))
        looped = Sparse.from_scipy(total, weighted=False).to(self.device).pattern
        raised = everywhere and not unlooped.all()
        if values is not None or raised:
            weights, place = self.adjacency.weights, torch.from_numpy(total.data - 1).to(self.device)
            values = torch.cat([weights, weights.new_ones(1)])[place]
            values = values + ((looped.row == looped.col) & (place < pattern.entries)) if raised else values
        return Sparse(looped, values, self.adjacency.symmetric)

    def _build_normalized(self) -> Sparse:
        looped = self.looped
        pattern, weights = looped.pattern, looped.weights
        incoming, outgoing = (_sums(weights, index, self.num_nodes).rsqrt() for index in (pattern.row, pattern.col))
        return Sparse(pattern, weights * (incoming[pattern.row] * outgoing[pattern.col]), looped.symmetric)

    def _build_mean(self) -> Sparse:
        pattern, weights = self.adjacency.pattern, self.adjacency.weights
        return Sparse(pattern, weights / _sums(weights, pattern.row, self.num_nodes)[pattern.row])


def _sums(weights: Tensor, index: Tensor, count: int) -> Tensor:
    """Degrees, summed in double precision so that the order of the terms does not show. Zero becomes one."""
    sums = weights.new_zeros(count, dtype=torch.float64).index_add(0, index, weights.double()).to(weights.dtype)
    return sums.masked_fill(sums == 0, 1)


def _fixed(value: X) -> X:
    learned = value.learned if isinstance(value, Sparse) else value.requires_grad
    return value if learned else constant(value)
