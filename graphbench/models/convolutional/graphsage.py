from torch import Tensor, nn

from graphbench.graph import Block
from graphbench.layers import Linear, Stack
from graphbench.ops import Features


class SAGEConv(nn.Module):
    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.own = Linear(inputs, outputs)
        self.neighbours = Linear(inputs, outputs, bias=False)

    def forward(self, block: Block, h: Features) -> Tensor:
        return self.own(block.targets(h)) + self.neighbours(h, block.mean)


class GraphSAGE(Stack):
    """GraphSAGE with the mean aggregator (Hamilton, Ying and Leskovec, 2017; arXiv:1706.02216).

    h_i' = ReLU(W [h_i, mean_j h_j]), scaled to unit length; a linear head reads the last embedding. The mean is over
    all neighbours, where the paper samples them.
    """

    fresh_outputs = True

    def conv(self, inputs: int, outputs: int, last: bool) -> nn.Module:
        return SAGEConv(inputs, outputs)
