"""What a column of a comparison was scored on: its name, its description and its usual metric."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import PurePath
from typing import Any

from graphbench.results.scan import Run
from graphbench.results.sections import differing

_USUAL = ("rmse", "nmi", "modularity", "accuracy", "roc_auc")
_COMMON = 0.65  # a share of the examples; beyond it, training too selects by ROC AUC


def usual_metric(runs: Sequence[Run]) -> str:
    """Two classes are reported by ROC AUC if one is rare, or if they are of molecules split by scaffold."""
    shared = [name for name in runs[-1].test if all(name in run.test for run in runs)] or list(runs[-1].test)
    ranked = runs[0].majority > _COMMON or runs[0].splits[0]["kind"] == "scaffold"
    order = ("roc_auc", *_USUAL) if ranked else _USUAL
    return next((name for name in order if name in shared), shared[0])


def describe(run: Run) -> str:
    return ", ".join(filter(None, [_task(run), _split(run), _setting(run)]))


def names(runs: Sequence[Run]) -> list[str]:
    """A different name for each run's protocol: the data set's, and as much more as tells it from its namesakes."""
    more: list[list[str]] = [[] for _ in runs]
    bases = [_base(run) for run in runs]
    for facet in _FACETS:
        namesakes = defaultdict(list)
        for at, base in enumerate(bases):
            namesakes[base, *more[at]].append(at)
        for places in namesakes.values():
            if len(places) > 1 and len(set(words := facet([runs[at] for at in places]))) > 1:
                for at, word in zip(places, words, strict=True):
                    more[at] += [word] if word else []
    return [f"{base} ({', '.join(words)})" if words else base for base, words in zip(bases, more, strict=True)]


def _base(run: Run) -> str:
    """A user's own data goes by its file's name."""
    settings = run.sections.settings("dataset")
    path = settings.get("dataset.path") or settings.get("dataset.edges")
    return PurePath(path).name if isinstance(path, str) else run.dataset


def _task(run: Run) -> str:
    return run.task.replace("_", " ")


def _split(run: Run) -> str:
    kind, count = run.splits[0]["kind"], len(run.splits)
    return f"{kind} split" if count == 1 else f"{count} {kind} splits"


def _setting(run: Run) -> str:
    return "inductive" if run.splits[0].get("inductive") else ""


def _options(section: str) -> Callable[[list[Run]], list[str]]:
    def words(runs: list[Run]) -> list[str]:
        settings = [run.sections.settings(section) for run in runs]
        keys = [key for key in differing(settings) if key != "split.kind"]
        return [", ".join(f"{key}={values[key]}" for key in keys if values.get(key) is not None) for values in settings]

    return words


def _each(word: Callable[[Run], Any]) -> Callable[[list[Run]], list[str]]:
    return lambda runs: [word(run) for run in runs]


_FACETS: tuple[Callable[[list[Run]], list[str]], ...] = (
    _each(_task),
    _each(_split),
    _each(_setting),
    _options("dataset"),
    _options("split"),
    _each(lambda run: f"data {run.protocol[2][:6]}"),
    lambda runs: [f"version {number}" for number in range(1, len(runs) + 1)],
)
