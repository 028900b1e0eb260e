"""The edges that one layer passes messages over."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

import torch
from torch import Tensor

from graphbench.ops import Features, Pattern, Sparse, constant, is_constant, remember, take_rows

if TYPE_CHECKING:
    from graphbench.graph.graph import Graph

X = TypeVar("X", bound=Features)

_NEARLY_ALL = 0.9  # share of the nodes past which selecting rows costs more than it saves


class Block:
    """Every edge that ends in a set of target nodes. The sources are the targets and their neighbours.

    A layer maps the sources' states [S, F] to the targets' [T, D]. Operators are [T, S] parts of the whole graph's,
    degrees included, so a layer gives the same rows as it would on the whole graph.
    """

    def __init__(self, graph: Graph, target_nodes: Tensor | None) -> None:
        self.graph = graph
        self.source_nodes: Tensor | None = None  # ids in the graph; None means all, in order
        self._target_nodes = self._target_rows = None
        self._row_of: Tensor | None = None  # [N] each source's row
        if target_nodes is None:
            return
        self._target_nodes = self._target_rows = constant(target_nodes.clone())
        reached = torch.zeros(graph.num_nodes, dtype=torch.bool, device=graph.device)
        reached[target_nodes] = True
        reached[graph.adjacency.pattern.take(target_nodes)[0].col] = True
        sources = reached.nonzero()[:, 0]
        if len(sources) < _NEARLY_ALL * graph.num_nodes:
            self.source_nodes = constant(sources)
            self._row_of = reached.cumsum(0) - 1
            self._target_rows = constant(self._row_of[target_nodes])

    @property
    def adjacency(self) -> Sparse:
        return self.restrict(self.graph.adjacency)

    @property
    def looped(self) -> Sparse:
        return self.restrict(self.graph.looped)

    @property
    def with_self(self) -> Sparse:
        return self.restrict(self.graph.with_self)

    @property
    def normalized(self) -> Sparse:
        return self.restrict(self.graph.normalized)

    @property
    def mean(self) -> Sparse:
        return self.restrict(self.graph.mean)

    @property
    def x(self) -> Features:
        """[S, F] the sources' features."""
        return take_rows(self.graph.x, self.source_nodes)

    def targets(self, h: X) -> X:
        """[S, ...] -> [T, ...] the targets' own rows."""
        return take_rows(h, self._target_rows)

    def restrict(self, operator: Sparse) -> Sparse:
        """This block's part of an [N, N] operator that has entries only on the graph's edges and diagonal."""
        nodes = self._target_nodes
        if nodes is None:
            return operator

        def cut() -> Sparse:
            pattern, kept = operator.pattern.take(nodes)
            if self._row_of is not None and self.source_nodes is not None:
                pattern = Pattern(pattern.rowptr, self._row_of[pattern.col], len(self.source_nodes))
            part = Sparse(pattern, None if operator.values is None else operator.values[kept])
            return constant(part) if is_constant(operator) else part

        return remember(operator, self, cut)

    @cached_property
    def before(self) -> Block:
        """The block of the layer before: its targets are this one's sources."""
        return Block(self.graph, self.source_nodes)
