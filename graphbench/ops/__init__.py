"""The tuned operators. This is the only code that asks which device it runs on.

Shapes: N nodes, S source rows, T target rows, E stored entries, F input width, D output width, K heads, B seeds.
"""

from graphbench.ops.attention import attend, edge_softmax, head_scores
from graphbench.ops.constants import constant, is_constant, remember
from graphbench.ops.dense import linear
from graphbench.ops.dropout import dropout, relu_dropout
from graphbench.ops.features import Features, dense, propagate, propagate_once, take_rows, unit_rows
from graphbench.ops.norm import batch_norm
from graphbench.ops.pattern import Pattern, indices
from graphbench.ops.seeds import on_host
from graphbench.ops.segment import Reduction, aggregate, runs, segment_reduce, segments
from graphbench.ops.sparse import Sparse, edge_dot

__all__ = [
    "Features",
    "Pattern",
    "Reduction",
    "Sparse",
    "aggregate",
    "attend",
    "batch_norm",
    "constant",
    "dense",
    "dropout",
    "edge_dot",
    "edge_softmax",
    "head_scores",
    "indices",
    "is_constant",
    "linear",
    "on_host",
    "propagate",
    "propagate_once",
    "relu_dropout",
    "remember",
    "runs",
    "segment_reduce",
    "segments",
    "take_rows",
    "unit_rows",
]
