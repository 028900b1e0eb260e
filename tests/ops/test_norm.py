import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from support import assert_same_function, leaf
from torch.autograd import gradgradcheck
from torch.nn import functional

from graphbench import ops


@given(st.integers(2, 30), st.integers(1, 40), st.booleans())
def test_batch_norm_is_torchs(rows, width, relu):
    torch.manual_seed(rows)
    ours, theirs = ([torch.zeros(width).double(), torch.ones(width).double()] for _ in range(2))

    def plain(x, weight, bias):
        out = functional.batch_norm(x, *theirs, weight, bias, training=True)
        return out.relu() if relu else out

    inputs = leaf(rows, width), leaf(width), leaf(width)
    assert_same_function(lambda *tensors: ops.batch_norm(*tensors, ours, True, relu), plain, *inputs)
    torch.testing.assert_close(ours, theirs)


def test_it_has_second_derivatives_and_survives_an_offset():
    running = torch.zeros(2).double(), torch.ones(2).double()
    assert gradgradcheck(lambda *tensors: ops.batch_norm(*tensors, running, True, True), (leaf(5, 2), leaf(2), leaf(2)))
    out = ops.batch_norm(
        torch.randn(2000, 1) + 1e4, torch.ones(1), torch.zeros(1), (torch.zeros(1), torch.ones(1)), True, False
    )
    assert (out.mean(), out.std()) == pytest.approx((0, 1), abs=2e-3)
