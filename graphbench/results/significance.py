"""Whether one model's lead over another is more than noise. Every test is two-sided."""

import math
from collections.abc import Sequence

from graphbench.results.statistics import mean, variance

_ROUNDING = 1e-12


def corrected_resampled_t(differences: Sequence[float], test_to_train: float) -> float | None:
    """The p-value of Nadeau and Bengio's test (2003), whose variance allows for training parts that overlap."""
    count = len(differences)
    if count < 2:
        return None
    return _p_value(mean(differences), (1 / count + test_to_train) * variance(differences), count - 1)


def welch_t(first: Sequence[float], second: Sequence[float]) -> float | None:
    """For seeds on one split. They are not paired, as one seed gives two models unrelated weights."""
    if min(len(first), len(second)) < 2:
        return None
    a, b = variance(first) / len(first), variance(second) / len(second)
    spread = a**2 / (len(first) - 1) + b**2 / (len(second) - 1)
    return _p_value(mean(first) - mean(second), a + b, (a + b) ** 2 / spread if spread else 1)


def holm(p_values: Sequence[float]) -> list[float]:
    """Adjusted so that the chance of any false claim among them stays under the level."""
    adjusted, highest = [0.0] * len(p_values), 0.0
    for rank, at in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        adjusted[at] = highest = min(1.0, max(highest, (len(p_values) - rank) * p_values[at]))
    return adjusted


def half_interval(values: Sequence[float], test_to_train: float = 0.0) -> float | None:
    """Half the width of the mean's 95% interval."""
    from scipy.special import stdtrit

    if len(values) < 2:
        return None
    return float(stdtrit(len(values) - 1, 0.975)) * math.sqrt((1 / len(values) + test_to_train) * variance(values))


def _p_value(difference: float, squared_error: float, freedom: float) -> float | None:
    """None if the scores show no spread against which to judge a difference."""
    from scipy.special import stdtr

    if math.sqrt(squared_error) < _ROUNDING:
        return 1.0 if abs(difference) < _ROUNDING else None
    return float(2 * stdtr(freedom, -abs(difference) / math.sqrt(squared_error)))
