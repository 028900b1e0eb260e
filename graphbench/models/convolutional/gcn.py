from typing import Any

from torch import Tensor, nn

from graphbench.graph import Block
from graphbench.layers import Linear, Stack
from graphbench.ops import Features


class GCNConv(nn.Module):
    def __init__(self, inputs: int, outputs: int, bias: bool) -> None:
        super().__init__()
        self.linear = Linear(inputs, outputs, bias)

    def forward(self, block: Block, h: Features) -> Tensor:
        return self.linear(h, block.normalized)


class GCN(Stack):
    """Graph convolutional network (Kipf and Welling, 2017; arXiv:1609.02907).

    H' = ReLU(S H W), with S = D^-1/2 (A + I) D^-1/2. The paper has no bias; its recipes turn that off.
    """

    fresh_outputs = True

    def __init__(self, inputs: int, outputs: int, *, bias: bool, **stack: Any) -> None:
        self.biased = bias
        super().__init__(inputs, outputs, **stack)

    def conv(self, inputs: int, outputs: int, last: bool) -> nn.Module:
        return GCNConv(inputs, outputs, self.biased)
