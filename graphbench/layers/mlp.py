"""The layer stack without message passing."""

from torch import Tensor, nn

from graphbench.graph import Block
from graphbench.layers.linear import Linear
from graphbench.layers.stack import Stack
from graphbench.ops import Features


class RowWise(Linear):
    def forward(self, block: Block, h: Features) -> Tensor:  # type: ignore[override]
        return super().forward(h)


class MLP(Stack):
    """A perceptron on each node's own features. Run alone, it is the baseline that shows whether the graph helps."""

    passes_messages = False
    fresh_outputs = True

    def conv(self, inputs: int, outputs: int, last: bool) -> nn.Module:
        return RowWise(inputs, outputs)
