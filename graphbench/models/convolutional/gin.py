from typing import Any

import torch
from torch import Tensor, nn

from graphbench import ops
from graphbench.graph import Block
from graphbench.layers import Linear, Stack
from graphbench.layers.norm import NORMS


class GINConv(nn.Module):
    def __init__(self, inputs: int, outputs: int, norm: str | None, learn_eps: bool) -> None:
        super().__init__()
        self.eps = nn.Parameter(torch.zeros(())) if learn_eps else None
        self.first = Linear(inputs, outputs, bias=norm != "batch", init="torch")  # batch norm cancels a bias
        self.norm = NORMS[norm](outputs) if norm in NORMS else None
        self.second = Linear(outputs, outputs, bias=norm != "batch", init="torch")

    def forward(self, block: Block, h: ops.Features) -> Tensor:
        total = self.first(h, block.with_self)
        if self.eps is not None:
            total = total + self.eps * ops.linear(block.targets(h), self.first.weight)
        return self.second(total.relu_() if self.norm is None else self.norm(total, relu=True))


class GIN(Stack):
    """Graph isomorphism network (Xu, Hu, Leskovec and Jegelka, 2019; arXiv:1810.00826).

    h_i' = MLP((1 + eps) h_i + sum_j h_j). To classify graphs, the nodes' sums at every depth feed a linear map.
    `layers` does not count the input, as the paper does; dropout acts on those sums, where the authors' code drops
    each depth's logits.
    """

    fresh_outputs = True

    def __init__(self, inputs: int, outputs: int, *, learn_eps: bool, **stack: Any) -> None:
        self.learn_eps = learn_eps
        super().__init__(inputs, outputs, **stack)

    def conv(self, inputs: int, outputs: int, last: bool) -> nn.Module:
        return GINConv(inputs, outputs, None if last else self.norm, self.learn_eps)
