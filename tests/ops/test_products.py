import numpy as np
import pytest
import scipy.sparse as sp
import torch
from hypothesis import given
from hypothesis import strategies as st
from support import assert_same_function, leaf, patterns
from torch.autograd import gradgradcheck

from graphbench import ops
from graphbench.errors import RunError
from graphbench.ops import buffers, kernels, sparse
from graphbench.ops.dense import NumpyLinear


def matrix_of(pattern, values):
    zeros = torch.zeros(pattern.shape, dtype=values.dtype)
    return zeros.index_put((pattern.row.long(), pattern.col.long()), values, accumulate=True)


def reduced(rows, reduce, like):
    return getattr(torch, {"max": "amax"}.get(reduce, reduce))(rows, 0) if len(rows) else like.new_zeros(like.shape[1:])


@given(patterns(), st.sampled_from([(), (3,), (2, 3), (0,)]))
def test_the_product_is_the_dense_one(pattern, shape):
    assert_same_function(
        lambda v, x: ops.Sparse(pattern, v) @ x,
        lambda v, x: torch.einsum("ts,s...->t...", matrix_of(pattern, v), x),
        leaf(pattern.entries),
        leaf(pattern.shape[1], *shape),
    )


@given(patterns())
def test_the_product_has_second_derivatives(pattern):
    assert gradgradcheck(
        lambda v, x: (ops.Sparse(pattern, v) @ x) ** 2, (leaf(pattern.entries), leaf(pattern.shape[1], 2))
    )


@given(patterns(), st.sampled_from(["sum", "mean", "max"]), st.booleans())
def test_aggregation_reduces_each_rows_messages(pattern, reduce, weighted):
    def plain(v, x):
        messages = x[pattern.col] * (v[:, None] if weighted else 1)
        return torch.stack([reduced(messages[pattern.row == i], reduce, x) for i in range(pattern.shape[0])])

    def ours(v, x):
        return ops.aggregate(ops.Sparse(pattern, v if weighted else None), x, reduce)

    assert_same_function(ours, plain, leaf(pattern.entries), leaf(pattern.shape[1], 3))


@given(st.lists(st.integers(0, 4), min_size=1, max_size=12), st.sampled_from(["sum", "mean", "max"]))
def test_segments_need_not_be_sorted_or_filled(index, reduce):
    index = torch.tensor(index)
    assert_same_function(
        lambda x: ops.segment_reduce(x, index, 6, reduce),
        lambda x: torch.stack([reduced(x[index == group], reduce, x) for group in range(6)]),
        leaf(len(index), 2),
    )


@pytest.mark.parametrize("compiled", [True, False])
@given(pattern=patterns())
def test_edge_dot(pattern, compiled, monkeypatch):
    monkeypatch.setattr(kernels, "supports", lambda x: compiled)
    assert_same_function(
        lambda a, b: ops.edge_dot(pattern, a, b),
        lambda a, b: (a @ b.T)[pattern.row, pattern.col],
        leaf(pattern.shape[0], 3),
        leaf(pattern.shape[1], 3),
    )


@given(patterns(), st.integers(1, 40), st.integers(1, 40), st.booleans())
def test_propagation_is_the_same_in_either_order(pattern, inputs, outputs, sparse_input):
    values = torch.rand(pattern.entries, dtype=torch.float64)
    x = torch.randn(pattern.shape[1], inputs).relu()
    features = ops.Sparse.from_scipy(sp.csr_array(x.numpy())) if sparse_input else x.double()
    assert_same_function(
        lambda w, b: ops.propagate(ops.Sparse(pattern, values), features, w, b),
        lambda w, b: matrix_of(pattern, values) @ x.double() @ w + b,
        leaf(inputs, outputs),
        leaf(outputs),
    )


@pytest.mark.parametrize("density", [0.02, 0.9])
def test_constants_are_propagated_once_and_others_every_time(density):
    operator = ops.constant(ops.Sparse.from_scipy(sp.random_array((30, 30), density=0.1, rng=0)))
    x = ops.Sparse.from_scipy(sp.random_array((30, 20), density=density, rng=1))
    assert ops.propagate_once(operator, x) is not ops.propagate_once(operator, x)
    product = ops.propagate_once(operator, ops.constant(x))
    assert product is ops.propagate_once(operator, x)
    assert isinstance(product, ops.Sparse) == (density < 0.1)
    torch.testing.assert_close(ops.dense(product), ops.dense(operator) @ ops.dense(x))


@given(patterns(), st.lists(st.integers(0, 100), max_size=6))
def test_rows_of_sparse_features(pattern, rows):
    x, rows = ops.Sparse(pattern, torch.randn(pattern.entries)), torch.tensor(rows, dtype=torch.long) % pattern.shape[0]
    torch.testing.assert_close(ops.dense(ops.take_rows(x, rows)), matrix_of(pattern, x.values)[rows])


@pytest.mark.parametrize("rows", [1, 7, 5000])
def test_the_numpy_route_is_the_dense_product(rows):
    assert_same_function(NumpyLinear.apply, lambda x, w, b: x @ w + b, leaf(rows, 6), leaf(6, 4), leaf(4))
    assert gradgradcheck(lambda x, w: NumpyLinear.apply(x, w, None) ** 2, (leaf(3, 2), leaf(2, 2)))


def test_large_products_in_recycled_pieces_equal_small_ones(monkeypatch):
    matrix, x = ops.Sparse.from_scipy(sp.random_array((50, 40), density=0.1, rng=0)), torch.randn(40, 6)
    whole = matrix @ x
    monkeypatch.setattr(buffers, "RECYCLED_FROM", 1)
    monkeypatch.setattr(sparse, "_PIECE", 40)
    assert torch.equal(matrix @ x, whole)


def test_memory_is_lent_again_only_when_nothing_refers_to_it():
    like, size = torch.empty(0), buffers.RECYCLED_FROM // 4
    buffers.release()
    first = buffers.empty(like, size)
    address, view = first.data_ptr(), first[5:7].detach()
    del first
    second = buffers.empty(like, size)
    assert second.data_ptr() != address
    del view
    assert buffers.empty(like, size).data_ptr() == address


def test_a_shape_that_does_not_fit_is_refused_before_any_kernel_reads_it():
    matrix = ops.Sparse.from_scipy(sp.csr_array(np.eye(3)))
    with pytest.raises(ValueError, match="cannot multiply"):
        matrix @ torch.ones(2, 2)
    with pytest.raises(ValueError, match="do not fit"):
        ops.edge_dot(matrix.pattern, torch.ones(3, 2), torch.ones(2, 2))
    with pytest.raises(ValueError, match="does not fit"):
        ops.segments(torch.tensor([0, 3]), 2)


def test_smoothing_that_cannot_fit_is_refused_before_it_starts():
    size = 1_000_000  # every node reads node 0, which has every feature
    operator = ops.Sparse(ops.Pattern(torch.arange(size + 1), torch.zeros(size), 1))
    with pytest.raises(RunError, match="GB of memory"):
        ops.propagate_once(operator, ops.Sparse(ops.Pattern(torch.tensor([0, size]), torch.arange(size), size)))
