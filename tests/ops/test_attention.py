import pytest
import scipy.sparse as sp
import torch
from hypothesis import given
from hypothesis import strategies as st
from support import assert_same_function, leaf, patterns
from torch.autograd import gradgradcheck
from torch.nn.functional import leaky_relu

from graphbench import ops
from graphbench.ops import kernels
from graphbench.ops.seeds import Streams


def plain_softmax(pattern, scores):
    return torch.cat([scores[pattern.row == i].softmax(0) for i in range(pattern.shape[0])])


def inputs(pattern, heads):
    return leaf(pattern.shape[1], heads, 3), leaf(pattern.shape[1], heads), leaf(pattern.shape[0], heads)


@given(patterns(), st.sampled_from([1.0, 1e4]))
def test_edge_softmax(pattern, scale):
    assert_same_function(
        lambda s: ops.edge_softmax(pattern, s * scale),
        lambda s: plain_softmax(pattern, s * scale),
        leaf(pattern.entries, 2),
    )


@pytest.mark.parametrize("compiled", [True, False])
@given(pattern=patterns(), heads=st.integers(1, 3), weighted=st.booleans(), scale=st.sampled_from([1.0, 1e3]))
def test_attention_is_its_equation(pattern, heads, weighted, scale, compiled, monkeypatch):
    monkeypatch.setattr(kernels, "supports", lambda x: compiled)
    weights = torch.rand(pattern.entries, dtype=torch.float64) + 0.1 if weighted else None

    def plain(z, source, target):
        scores = leaky_relu(scale * (source[pattern.col] + target[pattern.row]), 0.2)
        alpha = plain_softmax(pattern, scores + weights.log()[:, None] if weighted else scores)
        return z.new_zeros(pattern.shape[0], heads, 3).index_add(0, pattern.row, alpha[..., None] * z[pattern.col])

    def ours(z, source, target):
        return ops.attend(ops.Sparse(pattern, weights), z, scale * source, scale * target)

    assert_same_function(ours, plain, *inputs(pattern, heads))


@given(pattern=patterns())
def test_fused_and_composed_attention_drop_the_same_coefficients(pattern, monkeypatch):
    def attention(compiled):
        def call(*tensors):
            with monkeypatch.context() as patch, Streams([3], "test"):
                patch.setattr(kernels, "supports", lambda x: compiled)
                return ops.attend(ops.Sparse(pattern), *tensors, p=0.5)

        return call

    assert_same_function(attention(True), attention(False), *inputs(pattern, 2))
    assert gradgradcheck(attention(True), inputs(pattern, 1))


def test_head_scores():
    assert_same_function(ops.head_scores, lambda z, a: torch.einsum("nkd,vkd->nvk", z, a), leaf(5, 3, 8), leaf(2, 3, 8))


def test_threads_do_not_change_the_bits(monkeypatch):
    edges = ops.Sparse.from_scipy(sp.random_array((300, 200), density=0.1, rng=0))
    tensors = inputs(edges.pattern, 2)

    def result():
        with Streams([0], "test"):
            out = ops.attend(edges, *tensors, p=0.3)
        return out, *torch.autograd.grad(out.square().sum(), tensors)

    alone = result()
    monkeypatch.setattr(kernels, "_WORK_PER_THREAD", 1)
    monkeypatch.setattr(torch, "get_num_threads", lambda: 3)
    assert all(map(torch.equal, alone, result()))
