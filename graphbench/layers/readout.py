"""From a node encoder to one vector for each graph."""

import torch
from torch import Tensor, nn

from graphbench import ops
from graphbench.errors import ConfigError
from graphbench.graph.batch import Batch
from graphbench.interfaces import NodeEncoder
from graphbench.layers.linear import Linear
from graphbench.layers.stack import Stack


class Pooled(nn.Module):
    """A perceptron on the sum, mean or maximum of a graph's node vectors."""

    def __init__(self, encoder: NodeEncoder, width: int, outputs: int, reduce: ops.Reduction, dropout: float) -> None:
        super().__init__()
        self.encoder, self.reduce, self.dropout = encoder, reduce, dropout
        self.hidden, self.out = Linear(width, width), Linear(width, outputs)

    def embed(self, batch: Batch) -> Tensor:
        """[G, D]"""
        return ops.aggregate(batch.members, self.encoder(batch).relu(), self.reduce)

    def forward(self, batch: Batch) -> Tensor:
        return self.out(ops.relu_dropout(self.hidden(self.embed(batch)), self.dropout, self.training))


class PooledAtEveryDepth(nn.Module):
    """A linear map of the readouts of every layer and of the input, as in GIN (Xu et al., 2019)."""

    def __init__(self, encoder: NodeEncoder, outputs: int, reduce: ops.Reduction, dropout: float) -> None:
        super().__init__()
        if not isinstance(encoder, Stack) or type(encoder).encode is not Stack.encode:
            raise ConfigError("task.per_layer=true needs a model that is a plain stack of layers. Leave it out.")
        self.encoder, self.reduce, self.dropout = encoder, reduce, dropout
        encoder.head = None  # this module takes its place
        self.out = Linear(sum(encoder.widths), outputs, init="torch")

    def embed(self, batch: Batch) -> Tensor:
        states = self.encoder.states(batch, None)
        return torch.cat([ops.aggregate(batch.members, ops.dense(h), self.reduce) for h in states], 1)

    def forward(self, batch: Batch) -> Tensor:
        return self.out(ops.dropout(self.embed(batch), self.dropout, self.training))
