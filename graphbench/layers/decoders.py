"""From a node encoder to outputs for pairs of nodes."""

from collections.abc import Callable

import torch
from torch import Tensor, nn

from graphbench import ops
from graphbench.graph import Graph
from graphbench.interfaces import LinkScorer, NodeEncoder
from graphbench.layers.linear import Linear


class DotProduct(LinkScorer):
    """The logit of a link is z_i . z_j + b (Kipf and Welling, 2016, who have no b)."""

    gives_logits = True

    def __init__(self, encoder: NodeEncoder) -> None:
        super().__init__()
        self.encoder, self.bias = encoder, nn.Parameter(torch.zeros(()))

    def forward(self, graph: Graph, *pairs: ops.Pattern) -> list[Tensor]:
        z = self.encoder(graph)
        return [ops.edge_dot(pattern, z, z) + self.bias for pattern in pairs]

    def against_all(self, graph: Graph) -> Callable[[Tensor], Tensor]:
        z = self.encoder(graph)
        return lambda rows: torch.addmm(self.bias, z[rows], z.T)


class EdgeHead(nn.Module):
    """A perceptron on an edge's two ends and its own features. It is symmetric in the ends unless `directed`."""

    def __init__(self, encoder: NodeEncoder, width: int, edge_inputs: int, outputs: int, directed: bool) -> None:
        super().__init__()
        self.encoder = encoder
        self.source, self.target = Linear(width, width), Linear(width, width, bias=False) if directed else None
        self.product = Linear(width, width, bias=False)
        self.own = Linear(edge_inputs, width, bias=False) if edge_inputs else None
        self.out = Linear(width, outputs)

    def forward(self, graph: Graph, edges: Tensor, features: ops.Features | None) -> Tensor:
        """[2, E] and [E, F] -> [E, C]"""
        z = self.encoder(graph)
        first = self.source(z)
        second = first if self.target is None else self.target(z)
        out = []
        for rows in torch.arange(edges.shape[1], device=edges.device).split(1 << 16):
            source, target = edges[:, rows]
            h = first.index_select(0, source) + second.index_select(0, target)
            h = h + self.product(z.index_select(0, source) * z.index_select(0, target))
            if self.own is not None and features is not None:
                h = h + self.own(ops.take_rows(features, rows))
            out.append(self.out(h.relu()))
        return torch.cat(out)
