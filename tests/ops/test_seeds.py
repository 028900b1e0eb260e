import pytest
import scipy.sparse as sp
import torch
from support import assert_same_function, leaf
from torch.func import vmap

from graphbench import ops
from graphbench.ops.seeds import Streams

MATRIX = ops.Sparse.from_scipy(sp.random_array((6, 6), density=0.4, rng=0))
SHARED = torch.randn(6, 4, dtype=torch.float64, generator=torch.Generator().manual_seed(0))
PATTERN = MATRIX.pattern

OPERATIONS = {
    "product": lambda v, x: MATRIX @ x,
    "learned values": lambda v, x: ops.Sparse(PATTERN, v) @ x + ops.Sparse(PATTERN, v).T @ SHARED,
    "shared": lambda v, x: MATRIX @ SHARED + x,
    "max": lambda v, x: ops.aggregate(ops.Sparse(PATTERN, v), x, "max") + ops.aggregate(ops.Sparse(PATTERN), x, "max"),
    "softmax": lambda v, x: ops.edge_softmax(PATTERN, v),
    "dot": lambda v, x: ops.edge_dot(PATTERN, x, SHARED),
    "dropout": lambda v, x: ops.relu_dropout(x, 0.5) + ops.dropout(SHARED, 0.5) + ops.dropout(MATRIX, 0.5) @ x,
    "attention": lambda v, x: ops.attend(MATRIX, x.view(6, 2, 2), x[:, :2], SHARED[:, :2], p=0.3),
}


@pytest.mark.parametrize("name", OPERATIONS)
def test_a_stack_of_seeds_equals_each_seed_alone(name):
    seeds, operation = [4, 9, 2], OPERATIONS[name]

    def with_streams(seeds, marker, *tensors):
        with Streams(seeds, "test", marker):
            return operation(*tensors)

    assert_same_function(
        lambda v, x: vmap(lambda *tensors: with_streams(seeds, *tensors))(torch.empty(3), v, x),
        lambda v, x: torch.stack([with_streams([seed], None, v[at], x[at]) for at, seed in enumerate(seeds)]),
        leaf(3, PATTERN.entries),
        leaf(3, 6, 4),
    )
