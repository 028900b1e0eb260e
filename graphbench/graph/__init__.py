"""The graph value, and the blocks that layers pass messages over."""

from graphbench.graph.block import Block
from graphbench.graph.graph import Graph

__all__ = ["Block", "Graph"]
