import pytest
import scipy.sparse as sp
import torch
from support import assert_same_function, leaf
from torch.autograd import gradgradcheck

from graphbench import ops
from graphbench.ops import kernels
from graphbench.ops.seeds import Streams


def drawn(function, *arguments, seed=0, moment="test"):
    with Streams([seed], moment):
        return function(*arguments)


@pytest.mark.parametrize("p", [0.01, 0.3, 0.5, 0.9])
def test_masks_have_the_right_rate_and_no_structure(p):
    ones = torch.ones(4096, 64)
    with Streams([0], "a"):
        masks = [ops.dropout(ones, p), ops.dropout(ones, p)]
    masks += [drawn(ops.dropout, ones, p, seed=1, moment="a"), drawn(ops.dropout, ones, p, moment="b")]
    assert masks[0].unique().tolist() == pytest.approx([0, 1 / (1 - p)])
    assert (masks[0] == 0).float().mean() == pytest.approx(p, abs=0.004)
    related = torch.corrcoef(torch.stack([mask.flatten() for mask in masks] + [masks[0].roll(1, 0).flatten()]))
    assert (related - torch.eye(5)).abs().max() < 0.01
    assert (torch.corrcoef(masks[0].T) - torch.eye(64)).abs().max() < 0.1


@pytest.mark.parametrize("compiled", [True, False])
@pytest.mark.parametrize("overwrite", [True, False])
def test_values_and_gradients_are_those_of_a_mask(compiled, overwrite, monkeypatch):
    mask = drawn(ops.dropout, torch.ones(9, 7, dtype=torch.float64), 0.4)  # from the compiled kernel
    monkeypatch.setattr(kernels, "supports", lambda x: compiled)

    def fused(x):
        return drawn(ops.relu_dropout, x * 1, 0.4, True, overwrite)

    assert_same_function(lambda x: drawn(ops.dropout, x, 0.4), lambda x: x * mask, leaf(9, 7))
    assert_same_function(fused, lambda x: x.relu() * mask, leaf(9, 7))
    assert gradgradcheck(lambda x: fused(x) ** 2, leaf(3, 2))


def test_sparse_features_lose_only_stored_values_and_the_input_is_untouched():
    x = ops.Sparse.from_scipy(sp.random_array((50, 50), density=0.2, rng=0))
    before = x.values.clone()
    dropped = drawn(ops.dropout, x, 0.5)
    assert dropped.pattern is x.pattern and torch.equal(x.values, before)
    assert 0.4 < (dropped.values == 0).float().mean() < 0.6
    assert ops.dropout(x, 0.5, training=False) is x


def test_nan_is_not_hidden():
    assert ops.relu_dropout(torch.full((100,), torch.nan), 0.5).isnan().all()
