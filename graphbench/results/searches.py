"""Settings against validation scores, from a study or from plain runs, and how much each setting matters."""

import json
import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from graphbench.errors import RunError
from graphbench.results.sections import INCIDENTAL, differing
from graphbench.results.statistics import lower_is_better
from graphbench.results.variants import Variant

FEWEST = 5  # configs from which importance is estimated
_STUDY_FORMAT = 1
_TICK_GAP = 0.14  # of an axis, so that labels do not overlap
_WIDE = 20  # the ratio of a setting's ends from which its axis is logarithmic


@dataclass(frozen=True)
class Axis:
    """One setting's values as places from 0 to 1."""

    name: str
    places: list[float]
    ticks: dict[float, str]


@dataclass(frozen=True)
class Search:
    metric: str
    lower_is_better: bool
    settings: list[dict[str, Any]]
    scores: list[float]  # on validation data
    unscored: dict[str, int]  # how many trials ended in each other state

    def axes(self) -> list[Axis]:
        """A setting that has one value wherever it applies only repeats the choice of its model, and gets no axis."""
        keys = [
            key for key in differing(self.settings) if differing([{key: x[key]} for x in self.settings if key in x])
        ]
        return [axis(key, [values.get(key) for values in self.settings]) for key in keys]


def of_variants(variants: Sequence[Variant]) -> Search:
    metric = variants[0].metric
    metric = metric if metric in variants[0].runs[0].val else next(iter(variants[0].runs[0].val), metric)
    scored = [(variant, score) for variant in variants if (score := variant.validation(metric)) is not None]
    settings = [deciding(variant) for variant, _ in scored]
    missing = {"without that score": len(variants) - len(scored)} if len(scored) < len(variants) else {}
    return Search(metric, lower_is_better(metric), settings, [score for _, score in scored], missing)


def deciding(variant: Variant) -> dict[str, Any]:
    settings = variant.runs[0].sections.settings()
    return {key: value for key, value in settings.items() if key.partition(".")[0] not in INCIDENTAL}


def of_study(folder: Path) -> dict[int, Search]:
    """A search for each fold, as scores on different folds cannot be set side by side."""
    path = folder / "study.json"
    try:
        study = json.loads(path.read_text(encoding="utf-8"))
        if study["format"] > _STUDY_FORMAT:
            raise RunError(f"{path} has format {study['format']}, from a later graphbench. Upgrade to open it.")
        searches = {}
        for fold in sorted({int(trial["fold"]) for trial in study["trials"]}):
            trials = [trial for trial in study["trials"] if trial["fold"] == fold]
            done = [trial for trial in trials if trial["state"] == "complete" and math.isfinite(trial["value"])]
            others = Counter(str(trial["state"]) for trial in trials if trial["state"] != "complete")
            settings, scores = [dict(trial["params"]) for trial in done], [trial["value"] for trial in done]
            searches[fold] = Search(str(study["metric"]), study["direction"] == "minimize", settings, scores, others)
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise RunError(f"{path} is corrupt ({error}). Run its 'graphbench tune' command again.") from error
    return searches


def axis(name: str, values: Sequence[Any]) -> Axis:
    """Numbers keep their scale, and anything else is spaced evenly. A setting that does not apply lies lowest."""
    numbers = sorted({value for value in values if _is_number(value)})
    if len(numbers) < 2 or not all(value is None or _is_number(value) for value in values):
        words = ["-" if value is None else str(value) for value in values]
        levels = sorted(set(words))
        places = {word: at / (len(levels) - 1) if len(levels) > 1 else 0.5 for at, word in enumerate(levels)}
        return Axis(name, [places[word] for word in words], {place: word for word, place in places.items()})
    scale = math.log if numbers[0] > 0 and numbers[-1] >= _WIDE * numbers[0] else float
    low, high, floor = scale(numbers[0]), scale(numbers[-1]), 0.12 * (None in values)
    at = {number: floor + (1 - floor) * (scale(number) - low) / (high - low) for number in numbers}
    shown = numbers[:1]
    for number in numbers[1:]:
        if number == numbers[-1] or at[shown[-1]] + _TICK_GAP <= at[number] <= 1 - _TICK_GAP / 2:
            shown.append(number)
    ticks = {at[number]: f"{number:.3g}" if isinstance(number, float) else str(number) for number in shown}
    return Axis(name, [at.get(value, 0.0) for value in values], ticks | ({0.0: "-"} if floor else {}))


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and math.isfinite(value)


def importance(axes: Sequence[Axis], scores: Sequence[float]) -> dict[str, float]:
    """Each setting's share of the error that shuffling it adds to a random forest of the scores, the greatest first.

    Empty if there is too little to tell.
    """
    if len(scores) < FEWEST or not axes or len(set(scores)) == 1:
        return {}
    import numpy as np
    from sklearn.ensemble import RandomForestRegressor
    from sklearn.inspection import permutation_importance

    places = np.array([axis.places for axis in axes]).T
    forest = RandomForestRegressor(32, max_depth=8, random_state=0).fit(places, scores)
    added = permutation_importance(forest, places, scores, n_repeats=5, random_state=0).importances_mean.clip(min=0)
    return {axes[at].name: float(added[at] / added.sum()) for at in np.argsort(-added)} if added.any() else {}
