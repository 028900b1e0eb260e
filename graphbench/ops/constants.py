"""Values that never change during training, so that work on them is done once."""

from collections.abc import Callable
from typing import TypeVar

from torch.utils.weak import WeakIdKeyDictionary

T = TypeVar("T")

_results = WeakIdKeyDictionary()  # constant -> partner -> result; an entry goes when either of the two does


def constant(value: T) -> T:
    """Promise that `value` is never modified and needs no gradient."""
    _results.setdefault(value, WeakIdKeyDictionary())
    return value


def is_constant(value: object) -> bool:
    return value in _results


def remember(value: object, partner: object, compute: Callable[[], T]) -> T:
    """`compute()`, which depends on these two alone. The result is kept if `value` is constant."""
    results = _results.get(value)
    if results is None:
        return compute()
    result = results.get(partner)
    if result is None:
        result = results[partner] = compute()
    return result
