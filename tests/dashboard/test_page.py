import html
import json
import re
import socket
import sys

import pytest
from records import AWKWARD, store, write_curves
from streamlit.testing.v1 import AppTest
from support import SMALL

from graphbench.dashboard.app import VIEWS


@pytest.fixture(autouse=True)
def main_module(monkeypatch):
    """Streamlit replaces `__main__`, which later tests need if they spawn processes."""
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])


def script(folder):
    from graphbench.dashboard.app import show

    show([folder])


def visit(folder, view=None, **state):
    page = AppTest.from_function(script, args=(folder,), default_timeout=120)
    for key, value in (state | {"view": view} if view else state).items():
        page.session_state[key] = value
    page.run()
    assert not page.exception
    return page


def words(page):
    text = " ".join(element.proto.body for element in page.get("html"))
    return " ".join([html.unescape(re.sub("<[^>]*>", " ", text)), *(x.value for x in [*page.text, *page.code])])


def charts(page):
    return [json.loads(chart.proto.spec)["data"] for chart in page.get("plotly_chart")]


@pytest.mark.parametrize("view", VIEWS)
def test_every_view_copes_with_bad_runs_and_empty_filters(runs, view):
    store(runs, "gat", [0.5], status="running")
    (store(runs, "gat", [0.5], status="failed", error="it diverged").folder / "config.yaml").unlink()
    (broken := store(runs, "gat", [0.5])).update(format=2)
    text = words(visit(runs, view))
    assert "it diverged" in text and f"Skipped: {broken.folder}" in text
    assert not charts(visit(runs, view, **{"Data sets": ["texas"], "Models": ["gcn"]}))


def test_a_filter_hides_rows_and_changes_no_test(runs):
    everything, filtered = words(visit(runs)), words(visit(runs, Models=["gcn"]))
    assert "texas" in everything and "0.8100 ± 0.0141" in everything
    assert "texas" not in filtered and "0.8100 ± 0.0141" not in filtered
    (row,) = re.findall(r"gcn +0\.7100 ± 0\.0141 +0\.5000 +2 +6 +2\.00 s +- +0\.019", everything)
    assert row in filtered


def test_curves_are_means_with_a_band_of_seeds(runs):
    ((band, line),) = charts(visit(runs, "Curves", Models=["gcn"]))
    assert (line["y"], line["customdata"]) == (pytest.approx([0.3, 0.6, 0.9]), [2, 2, 1])
    assert band["y"][0] == pytest.approx(0.3 + 0.02**0.5)


def test_a_corrupt_curve_is_named(tmp_path):
    write_curves(record := store(tmp_path, "gcn", [0.5]), {0: ["oops"]})
    assert f"Skipped {record.folder / 'curves'}" in words(visit(tmp_path, "Curves"))


def test_differences_list_only_what_differs(runs):
    frame = visit(runs, "Differences", Models=["gcn"]).dataframe[0].value
    assert frame.to_numpy().tolist() == [["train.lr", "0.06", "0.05"], ["validation accuracy", "0.5000", "0.4000"]]


def test_a_sweep_and_a_study_show_importance(runs):
    _, (bars,) = charts(page := visit(runs, "Sweeps"))
    assert bars["x"] == [1] and page.dataframe[0].value.iloc[0].tolist() == ["0.5000", "0.06"]
    trials = [{"fold": 0, "state": "complete", "value": n, "params": {"model.hidden": 2**n}} for n in range(6)]
    study = {"format": 1, "metric": "rmse", "direction": "minimize", "trials": trials}
    (runs / "studies" / "one").mkdir(parents=True)
    (runs / "studies" / "one" / "study.json").write_text(json.dumps(study))
    assert visit(runs, "Sweeps").dataframe[0].value.iloc[0].tolist() == ["0.0000", "1"]


def test_time_joins_the_models_that_none_beats(runs):
    store(runs, "quick", [0.6], cost={"seconds": 0.1})
    store(runs, "slow", [0.7], cost={"seconds": 9.0})
    ((front, *_),) = charts(visit(runs, "Time"))
    assert (front["x"], front["y"]) == ([0.1, 2], pytest.approx([0.6, 0.81]))


def test_every_kind_of_picture_is_drawn_and_a_bad_one_is_named(runs):
    page = visit(runs, "Run")
    assert len(charts(page)) == 5 and "Skipped" not in words(page)
    assert "<b>" not in json.dumps(charts(page)) and not page.markdown
    assert page.code[0].value == f"graphbench 'model={AWKWARD}'"
    bad = [
        {"title": "Future", "kind": "hologram"},
        {"title": "Ragged", "kind": "matrix", "rows": ["a"], "columns": ["a"], "values": [[1, 2]]},
        {"title": "Fake", "kind": "images", "images": [{"png": "AAAA"}]},
        {"title": "Shades", "kind": "points", "x": [0, 1], "y": [0, 1], "groups": [0.5, None]},
    ]
    path = next(runs.glob("*/pictures.json"))
    path.write_text(json.dumps(bad))
    assert re.findall(r"Skipped (\w+)", words(visit(runs, "Run"))) == ["Future", "Ragged", "Fake"]
    path.write_text("[{")
    assert f"Skipped {path}" in words(visit(runs, "Run"))


def test_a_real_run_shows_its_matrix_map_and_curves(run):
    page = visit(run(f"{SMALL} train.epochs=3").folder.parent, "Run")
    assert [chart[0]["type"] for chart in charts(page)] == ["heatmap", *["scatter"] * 4]
    assert "train.epochs=3" in page.code[0].value


def test_an_empty_folder_says_how_to_make_a_run(tmp_path):
    assert "graphbench dataset=cora" in words(visit(tmp_path / "outputs"))


def test_a_busy_port_or_wrong_folder_is_explained(cli):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        code, _, error = cli("dashboard --port", busy.getsockname()[1])
    assert code == 2 and "already in use" in error and "--port 0" in error
    assert "nowhere is not a folder" in cli("dashboard nowhere")[2]
