import itertools
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphbench.errors import RunError
from graphbench.results.searches import Search, axis, importance, of_study


def test_importance_finds_the_setting_that_decides():
    grid = list(itertools.product([1e-4, 1e-3, 1e-2], [0.0, 0.2, 0.4, 0.6], ["relu", "elu"]))
    settings = [dict(zip(("lr", "dropout", "activation"), point, strict=True)) | {"same": 1} for point in grid]
    search = Search("accuracy", False, settings, [(lr == 1e-3) + 0.01 * dropout for lr, dropout, _ in grid], {})
    shares = importance(search.axes(), search.scores)
    assert next(iter(shares)) == "lr" and shares["lr"] > 0.95 and "same" not in shares
    assert importance(search.axes(), [0.5] * len(grid)) == {}


def test_a_wide_range_is_logarithmic():
    assert axis("lr", [1e-4, 1e-3, 1e-2]).places == pytest.approx([0, 0.5, 1])


@given(st.lists(st.none() | st.booleans() | st.integers(-9, 9) | st.floats(-1e6, 1e6) | st.text(), min_size=1))
def test_any_values_have_places(values):
    places = axis("key", values).places
    assert len(places) == len(values) and all(0 <= place <= 1 + 1e-9 for place in places)


def test_a_study_keeps_its_folds_apart_and_scores_only_complete_trials(tmp_path):
    trials = [(0, "complete", 0.5), (0, "pruned", 0.9), (1, "complete", 0.7), (1, "failed", None)]
    study = {"format": 1, "metric": "rmse", "direction": "minimize"}
    study["trials"] = [{"fold": fold, "state": state, "value": x, "params": {}} for fold, state, x in trials]
    (tmp_path / "study.json").write_text(json.dumps(study))
    first, second = of_study(tmp_path).values()
    assert (first.scores, first.unscored, second.scores, second.lower_is_better) == ([0.5], {"pruned": 1}, [0.7], True)
    for broken in (json.dumps(study | {"format": 2}), "{"):
        (tmp_path / "study.json").write_text(broken)
        with pytest.raises(RunError, match=r"study\.json"):
            of_study(tmp_path)
