from typing import Any

import torch
from torch import Tensor, nn

from graphbench import ops
from graphbench.config.checks import Count, Rate
from graphbench.graph import Block
from graphbench.layers import Linear, Stack


class GATConv(nn.Module):
    def __init__(self, inputs: int, width: int, heads: int, dropout: float, average: bool) -> None:
        super().__init__()
        self.heads, self.dropout, self.average = heads, dropout, average
        self.linear = Linear(inputs, heads * width, bias=False)
        bound = (6 / (width + 1)) ** 0.5  # Glorot's, for each half of each head's vector
        self.attention = nn.Parameter(torch.empty(2, heads, width).uniform_(-bound, bound))
        self.bias = nn.Parameter(torch.zeros(width if average else heads * width))

    def forward(self, block: Block, h: ops.Features) -> Tensor:
        z = self.linear(h).unflatten(1, (self.heads, -1))  # [S, K, D]
        source, target = ops.head_scores(z, self.attention).unbind(1)  # [S, K] each
        out = ops.attend(block.looped, z, source, block.targets(target), p=self.dropout if self.training else 0)
        return (out.mean(1) if self.average and self.heads > 1 else out.flatten(1)) + self.bias


class GAT(Stack):
    """Graph attention network (Veličković et al., 2018; arXiv:1710.10903).

    h_i' = ELU(sum_j alpha_ij W h_j) over i and its neighbours, with alpha = softmax_j LeakyReLU(a . [W h_i, W h_j]).
    Hidden layers concatenate their heads and the last averages them. Beyond the paper, an edge's weight multiplies
    its share. Unlike the authors' code, the heads share one input dropout mask and W h is not dropped again.
    """

    fresh_outputs = True

    def __init__(
        self,
        inputs: int,
        outputs: int,
        *,
        hidden: Count,
        heads: Count,
        output_heads: Count,
        attention_dropout: Rate,
        **stack: Any,
    ) -> None:
        self.heads, self.output_heads, self.attention_dropout = heads, output_heads, attention_dropout
        super().__init__(inputs, outputs, hidden=heads * hidden, **stack)

    def conv(self, inputs: int, outputs: int, last: bool) -> nn.Module:
        if last:
            return GATConv(inputs, outputs, self.output_heads, self.attention_dropout, average=True)
        return GATConv(inputs, outputs // self.heads, self.heads, self.attention_dropout, average=False)
