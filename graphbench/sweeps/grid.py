"""From a command line in Hydra's sweep grammar to checked jobs, without importing torch."""

import itertools
import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from hydra.core.override_parser.types import Glob, Transformer

from graphbench.catalogue import GROUPS, Catalogue
from graphbench.config.compose import configure
from graphbench.config.job import Job
from graphbench.config.overrides import parse_sweep
from graphbench.errors import ConfigError, suggestion

MOST_JOBS = 10_000


@dataclass
class Point:
    """One combination. Its label holds the settings that tell it from the others."""

    label: str
    job: Job


def grid(texts: Sequence[str], catalogue: Catalogue) -> list[Point]:
    """Every combination, with the last setting changing fastest."""
    axes = [_axis(text, catalogue) for text in texts]
    if math.prod(map(len, axes)) > MOST_JOBS:
        raise ConfigError(f"This sweep has over {MOST_JOBS:,} jobs. Narrow it, or search with 'graphbench tune'.")

    def point(words: Sequence[str]) -> Point:
        label = " ".join(word for word, axis in zip(words, axes, strict=True) if len(axis) > 1) or " ".join(words)
        with naming(label):
            return Point(label, configure(words, catalogue))

    # The diagonal meets every value once, so a wrong one is found without composing the whole grid first.
    diagonal = (tuple(axis[min(at, len(axis) - 1)] for axis in axes) for at in range(max(map(len, axes), default=0)))
    early = {words: point(words) for words in diagonal}
    return [early[words] if words in early else point(words) for words in itertools.product(*axes)]


@contextmanager
def naming(label: str) -> Iterator[None]:
    """Say which job a wrong setting belongs to."""
    try:
        yield
    except ConfigError as error:
        raise ConfigError(f"{error}\nThis is in the job '{label}'. No job has been started.") from error


def _axis(text: str, catalogue: Catalogue) -> list[str]:
    override = parse_sweep(text)
    key, sweep = override.key_or_group, override.value()
    if not override.is_sweep_override():
        return [text]
    if override.is_interval_sweep():
        raise ConfigError(f"{text} has no list of values. Use range(...), or search it with 'graphbench tune'.")
    if isinstance(sweep, Glob):
        if key not in GROUPS:
            raise ConfigError(f"{text}: glob() chooses among names, and {key} has none. {suggestion(key, GROUPS)}")
        values = sweep.filter(catalogue.names(key))
    else:
        try:
            values = list(map(str, itertools.islice(override.sweep_iterator(Transformer.str), MOST_JOBS + 1)))
        except Exception as error:  # Hydra checks a range's step only now, and with no error type of its own
            raise ConfigError(f"{text} cannot be listed: {error}") from error
    if not values:
        raise ConfigError(f"{text} gives no values, so there is nothing to run.")
    if key in GROUPS:
        for name in values:
            catalogue.entry(key, name.strip("'\""))
    return [f"{override.get_key_element()}={value}" for value in dict.fromkeys(values)]
