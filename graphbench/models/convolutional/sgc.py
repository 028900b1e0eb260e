from torch import Tensor

from graphbench import ops
from graphbench.config.checks import Count
from graphbench.graph import Graph
from graphbench.interfaces import NodeEncoder
from graphbench.layers import Linear


class SGC(NodeEncoder):
    """Simplified graph convolution (Wu et al., 2019; arXiv:1902.07153).

    S^K X W: a linear model on features that are smoothed once, with the S of `gcn`.
    """

    def __init__(self, inputs: int, outputs: int, *, hops: Count) -> None:
        super().__init__()
        self.hops = hops
        self.linear = Linear(inputs, outputs, init="torch")

    def encode(self, graph: Graph, rows: Tensor | None) -> Tensor:
        blocks = graph.blocks(self.hops, rows)
        x = blocks[0].x
        for block in blocks:
            x = ops.propagate_once(block.normalized, x)
        return self.linear(x)
