import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from graphbench.results.significance import corrected_resampled_t, half_interval, holm, welch_t

scores = st.lists(st.integers(0, 1000).map(lambda n: n / 1000), min_size=2, max_size=12, unique=True)


@given(scores, scores)
def test_welch_equals_scipy(first, second):
    assert welch_t(first, second) == pytest.approx(stats.ttest_ind(first, second, equal_var=False).pvalue)


@given(scores)
def test_without_overlap_the_corrected_test_is_the_paired_one(differences):
    assert corrected_resampled_t(differences, 0) == pytest.approx(stats.ttest_1samp(differences, 0).pvalue)
    assert corrected_resampled_t(differences, 0.25) > corrected_resampled_t(differences, 0)


def test_the_corrected_test_on_worked_values():
    # The mean is 3 and the variance 2.5, so t = 3 / sqrt((1/5 + 1/4) 2.5) = sqrt(8).
    assert corrected_resampled_t([1, 2, 3, 4, 5], 1 / 4) == pytest.approx(2 * stats.t.sf(8**0.5, 4))


@given(scores)
def test_the_interval_equals_scipy(values):
    _, high = stats.t.interval(0.95, len(values) - 1, scale=stats.sem(values))
    assert half_interval(values) == pytest.approx(high)


def test_holm_on_worked_values():
    np.testing.assert_allclose(holm([0.01, 0.04, 0.03, 0.005, 0.9]), [0.04, 0.09, 0.09, 0.025, 0.9])
    assert holm([0.6, 0.7]) == [1, 1]


def test_too_little_spread_is_not_certainty():
    assert welch_t([0.9], [0.1, 0.2]) is None
    assert welch_t([0.9, 0.9], [0.8, 0.8]) is None
    assert corrected_resampled_t([0.3 - 0.2, 0.8 - 0.7], 0.25) is None
    assert corrected_resampled_t([0, 0, 0], 0.25) == 1
