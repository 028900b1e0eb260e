"""The one layer stack: depth, normalisation, activation, dropout and skip connections around any `conv(block, h)`."""

from collections import deque
from collections.abc import Iterator
from itertools import islice
from typing import Literal

from torch import Tensor, nn
from torch.nn import functional

from graphbench import ops
from graphbench.config.checks import Count, Rate
from graphbench.graph import Block, Graph
from graphbench.interfaces import NodeEncoder
from graphbench.layers.linear import Linear
from graphbench.layers.norm import NORMS


class Stack(NodeEncoder):
    """A subclass supplies `conv`. A hidden layer is dropout(activation(norm(conv(block, h) + skip(h)))).

    The last layer is the bare convolution; or, with `head`, a hidden layer followed by a linear map. Each layer
    computes only the rows that reach the wanted ones.
    """

    passes_messages = True  # false if a layer reads no other row than its own
    fresh_outputs = False  # true if nothing else holds what a `conv` returns, so that it may be overwritten

    def __init__(
        self,
        inputs: int,
        outputs: int,
        *,
        hidden: Count,
        layers: Count,
        dropout: Rate,
        input_dropout: Rate,
        activation: Literal["relu", "elu", "gelu", "tanh", "leaky_relu"],
        norm: Literal["batch", "layer", "unit"] | None,
        skip: Literal["residual"] | None,
        head: bool,
    ) -> None:
        super().__init__()
        self.dropout, self.input_dropout, self.activation, self.norm = dropout, input_dropout, activation, norm
        widths = [inputs] + [hidden] * (layers if head else layers - 1)
        self.convs = nn.ModuleList(self.conv(width, hidden, last=False) for width in widths[:-1])
        if not head:
            self.convs.append(self.conv(widths[-1], outputs, last=True))
        self.hidden_layers = len(widths) - 1
        self.widths = widths if head else [*widths, outputs]  # of what `states` yields
        self.norms = nn.ModuleList(NORMS[norm](hidden) for _ in widths[1:]) if norm in NORMS else None
        self.skips = nn.ModuleList(_shortcut(width, hidden) for width in widths[:-1]) if skip else None
        self.head = Linear(hidden, outputs) if head else None

    def conv(self, inputs: int, outputs: int, last: bool) -> nn.Module:
        """A module that maps `(block, h [S, inputs])` to [T, outputs]. The first layer's h may be `ops.Sparse`."""
        raise NotImplementedError

    def encode(self, graph: Graph, rows: Tensor | None) -> Tensor:
        if rows is not None and self.training and self.norm == "batch":  # its statistics need every row
            return Stack.encode(self, graph, None).index_select(0, rows)
        h = ops.dense(deque(self.states(graph, rows), maxlen=1).pop())
        return h if self.head is None else self.head(h)

    def embed(self, graph: Graph) -> Tensor:
        """The last hidden layer, or the output if there is none."""
        return ops.dense(next(islice(self.states(graph, None), max(self.hidden_layers, 1), None)))

    def states(self, graph: Graph, rows: Tensor | None) -> Iterator[ops.Features]:
        """The input, and then each layer's result."""
        if self.passes_messages:
            blocks = graph.blocks(len(self.convs), rows)
            x = blocks[0].x
        else:
            blocks, x = graph.blocks(len(self.convs)), ops.take_rows(graph.x, rows)
        h = ops.dropout(x, self.input_dropout, self.training)
        yield h
        for depth, (block, conv) in enumerate(zip(blocks, self.convs, strict=True)):
            h = conv(block, h) if depth == self.hidden_layers else self._hidden(depth, block, conv, h)
            yield h

    def _hidden(self, depth: int, block: Block, conv: nn.Module, h: ops.Features) -> Tensor:
        out = conv(block, h)
        if self.skips is not None:
            out = out + self.skips[depth](block.targets(h))
        if self.norms is not None and self.activation == "relu":
            return ops.dropout(self.norms[depth](out, relu=True), self.dropout, self.training)
        if self.norms is not None:
            out = self.norms[depth](out)
        if self.activation == "relu" and self.norm != "unit":
            return ops.relu_dropout(out, self.dropout, self.training, self.fresh_outputs)
        in_place = self.fresh_outputs and self.activation in ("relu", "elu", "leaky_relu")
        out = getattr(functional, self.activation + "_" * in_place)(out)
        if self.norm == "unit":
            out = ops.unit_rows(out)
        return ops.dropout(out, self.dropout, self.training)


class _Same(nn.Module):
    def forward(self, h: ops.Features) -> Tensor:
        return ops.dense(h)


def _shortcut(inputs: int, outputs: int) -> nn.Module:
    return _Same() if inputs == outputs else Linear(inputs, outputs, bias=False)
