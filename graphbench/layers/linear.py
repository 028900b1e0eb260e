"""The affine map, for dense and sparse inputs."""

from typing import Literal

import torch
from torch import Tensor, nn

from graphbench import ops


class Linear(nn.Module):
    """x W + b, with W [F, D] from Glorot's uniform distribution and b = 0, or both as `nn.Linear` starts them."""

    def __init__(
        self, inputs: int, outputs: int, bias: bool = True, init: Literal["glorot", "torch"] = "glorot"
    ) -> None:
        super().__init__()
        bound = (6 / (inputs + outputs)) ** 0.5 if init == "glorot" else inputs**-0.5
        self.weight = nn.Parameter(torch.empty(inputs, outputs).uniform_(-bound, bound))
        self.bias = nn.Parameter(torch.zeros(outputs)) if bias else None
        if self.bias is not None and init == "torch":
            nn.init.uniform_(self.bias, -bound, bound)

    def forward(self, x: ops.Features, operator: ops.Sparse | None = None) -> Tensor:
        """x W + b, or `operator` x W + b in whichever order is cheaper."""
        if operator is None:
            return ops.linear(x, self.weight, self.bias)
        return ops.propagate(operator, x, self.weight, self.bias)
