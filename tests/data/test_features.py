import numpy as np
import pytest
import scipy.sparse as sp
import torch
from hypothesis import given
from hypothesis import strategies as st

from graphbench import ops
from graphbench.data.dataset import Dataset, Rows
from graphbench.data.features import Featuriser
from graphbench.errors import DataError

ROWS = np.arange(30)


def raw(seed=0):
    """One dense column and many sparse ones, each with a value in the training rows."""
    x = sp.random_array((60, 40), density=0.03, rng=seed).toarray()
    x[0], x[:, 0] = 1, np.random.default_rng(seed).normal(2000, 10, 60)
    return x


def scaled(x, scale="auto", sparse=True):
    data = Dataset(60, np.empty((2, 0), int), node=Rows(x)).node
    return Featuriser.fit(data, ROWS, scale)(data, sparse)


@given(st.integers(0, 99), st.integers(-30, 30))
def test_units_do_not_matter(seed, exponent):
    units = 10.0 ** (exponent * np.random.default_rng(seed).random(40))
    torch.testing.assert_close(ops.dense(scaled(raw(seed) * units)), ops.dense(scaled(raw(seed))))


@pytest.mark.parametrize("scale", ["auto", "row", "none"])
def test_storage_does_not_matter(scale):
    plain = scaled(raw(), scale, sparse=False)
    assert isinstance(plain, torch.Tensor) and isinstance(scaled(raw(), scale), ops.Sparse)
    for sparse in (True, False):
        torch.testing.assert_close(ops.dense(scaled(sp.csr_array(raw()), scale, sparse)), plain)
    if scale == "row":
        torch.testing.assert_close(plain.sum(1), torch.ones(60))


def test_statistics_come_from_the_training_rows_alone():
    other = raw()
    other[30:] += 1e6
    x = scaled(raw(), sparse=False)
    assert torch.equal(scaled(other, sparse=False)[:30], x[:30])
    assert (x[:30, 0].mean(), x[:30, 0].std(correction=0)) == pytest.approx((0, 1), abs=1e-5)


def test_constant_and_empty_columns_are_harmless():
    assert scaled(np.stack([np.full(60, 0.1), np.zeros(60)], 1), sparse=False).abs().max() < 1e-6


def test_a_value_that_is_not_finite_is_located():
    x = raw()
    x[7, 3] = np.inf
    with pytest.raises(DataError, match="Feature 3 of node 7 is inf"):
        scaled(x)
