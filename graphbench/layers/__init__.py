"""Network parts that models share."""

from graphbench.layers.linear import Linear
from graphbench.layers.mlp import MLP
from graphbench.layers.stack import Stack

__all__ = ["MLP", "Linear", "Stack"]
