from typing import Any

import torch
from torch import Tensor

from graphbench import ops
from graphbench.config.checks import Count, Rate, Share
from graphbench.graph import Graph
from graphbench.layers import MLP


class APPNP(MLP):
    """Predict, then propagate (Gasteiger, Bojchevski and Günnemann, 2019; arXiv:1810.05997).

    Z <- (1 - alpha) S Z + alpha H, repeated from Z = H = MLP(X), with the S of `gcn` and fresh dropout on S each time.
    """

    def __init__(
        self, inputs: int, outputs: int, *, hops: Count, alpha: Share, edge_dropout: Rate, **stack: Any
    ) -> None:
        super().__init__(inputs, outputs, **stack)
        self.hops, self.alpha, self.edge_dropout = hops, alpha, edge_dropout

    def encode(self, graph: Graph, rows: Tensor | None) -> Tensor:
        blocks = graph.blocks(self.hops, rows)
        z = h = super().encode(graph, blocks[0].source_nodes)  # [S, C]
        for block in blocks:
            h = block.targets(h)
            z = torch.lerp(ops.dropout(block.normalized, self.edge_dropout, self.training) @ z, h, self.alpha)
        return z

    def embed(self, graph: Graph) -> Tensor:
        """The output: the hidden layers know nothing of the graph."""
        return self(graph)
