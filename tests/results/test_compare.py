import json
import shutil
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from records import store
from scipy import stats
from support import SMALL

from graphbench.results import report
from graphbench.results.compare import comparison
from graphbench.results.tables import FORMATS, render

RECIPE = {"name": "gcn_cora", "published": {"metric": "accuracy", "value": 0.815}, "changed": []}


def only_column(folder, metric=None):
    (column,) = comparison([folder], metric).columns
    return column


def test_a_config_is_chosen_on_validation_data(tmp_path):
    store(tmp_path, "gcn", [0.9], [0.6], settings={"train.lr": 0.1})
    store(tmp_path, "gcn", [0.7], [0.8], settings={"train.lr": 0.2})
    store(tmp_path, "gcn", [0.8], [0.7], settings={"train.lr": 0.3})
    (entry,) = only_column(tmp_path).entries
    assert (entry.chosen.values, entry.validation, len(entry.variants)) == ([0.7], 0.8, 3)


def test_a_metric_that_validation_lacks_is_chosen_by_one_that_it_has(tmp_path):
    for nmi, modularity in [(0.9, 0.3), (0.5, 0.6), (0.7, 0.4)]:
        metrics = {"test": {"nmi": {"values": [nmi]}}, "val": {"modularity": {"values": [modularity]}}}
        store(tmp_path, "gcn", [0], settings={"train.lr": nmi}, metrics=metrics, splits=[{"kind": "no"}])
    assert only_column(tmp_path).entries[0].chosen.values == [0.5]


def test_errors_are_better_when_lower(tmp_path):
    store(tmp_path, "gcn", [3.0], [1.0], metric="rmse")
    store(tmp_path, "gcn", [1.0], [2.0], metric="rmse", settings={"train.lr": 0.5})
    store(tmp_path, "gin", [2.0], metric="rmse")
    assert [(entry.model, entry.chosen.mean) for entry in only_column(tmp_path).entries] == [("gin", 2), ("gcn", 3)]


def test_seeds_are_pooled_once_and_never_across_code(tmp_path):
    store(tmp_path, "gcn", [0.1, 0.2])
    store(tmp_path, "gcn", [0.3, 0.4], seed=1, settings={"train.save_every": 60})
    store(tmp_path, "gcn", [0.05], seed=7, code={"graphbench": "1", "user": "edited"})
    column = comparison([tmp_path, tmp_path, *tmp_path.iterdir()]).columns[0]
    (entry,) = column.entries
    assert (entry.chosen.values, entry.chosen.seeds, entry.chosen.seconds) == ([0.1, 0.3, 0.4], 3, 2)
    assert "2 versions of the code" in report.remarks(column)[1]


def test_different_protocols_get_columns_with_different_names(tmp_path):
    split = {"kind": "random", "train": 70, "val": 10, "test": 20, "hash": "0"}
    store(tmp_path, "usual", [0.5])
    store(tmp_path, "task", [0.5], settings={"task.name": "link_prediction"})
    store(tmp_path, "folds", [0.5, 0.6], folds=2)
    store(tmp_path, "inductive", [0.5], splits=[split | {"inductive": True}])
    store(tmp_path, "split", [0.5], settings={"split.seed": 1}, splits=[split | {"hash": "other"}])
    store(tmp_path, "data", [0.5], data={"hash": "987654ff"})
    store(tmp_path, "negatives", [0.5], splits=[split | {"hash": "third"}])
    store(tmp_path, "own", [0.5], dataset="files", settings={"dataset.edges": "/data/roads.csv"})
    names = {column.entries[0].model: column.name for column in comparison([tmp_path]).columns}
    assert len(set(names.values())) == 8
    words = {"task": "link prediction", "folds": "2 random splits", "split": "split.seed=1", "data": "data 987654"}
    assert all(word in names[model] for model, word in (words | {"inductive": "inductive", "own": "roads.csv"}).items())


def test_folds_are_tested_on_their_means_with_both_corrections(tmp_path):
    store(tmp_path, "best", [0.79, 0.81, 0.89, 0.91, 0.84, 0.86], folds=3)
    store(tmp_path, "far", [0.50, 0.59, 0.56], folds=3)
    store(tmp_path, "near", [0.81, 0.87, 0.84], folds=3)
    column = only_column(tmp_path)

    def p(differences):
        return 2 * stats.t.sf(stats.tmean(differences) / ((1 / 3 + 20 / 80) * stats.tvar(differences)) ** 0.5, 2)

    expected = [None, p([-0.01, 0.03, 0.01]), 2 * p([0.3, 0.31, 0.29])]
    assert [entry.p_value for entry in column.entries] == pytest.approx(expected)
    assert "over far is significant; its lead over near may be noise (corrected resampled" in column.verdict


def test_seeds_speak_for_one_split_and_one_seed_for_nothing(tmp_path):
    store(tmp_path, "gcn", [0.80, 0.81, 0.82])
    store(tmp_path, "mlp", [0.50, 0.52])
    store(tmp_path, "sgc", [0.7])
    verdict = only_column(tmp_path).verdict
    assert "over mlp is significant" in verdict and "this split only" in verdict
    assert "too little to test it against sgc" in verdict


def test_the_published_score_stands_only_beside_its_unchanged_recipe(tmp_path):
    store(tmp_path, "gcn", [0.8], recipe=RECIPE)
    store(tmp_path, "gat", [0.7], recipe=RECIPE | {"changed": ["train.lr=1"]})
    assert [row[-2] for row in report.ranking(only_column(tmp_path))] == ["published", "0.815", "-"]
    store(tmp_path, "gcn", [0.9], settings={"train.lr": 0.5})
    column = only_column(tmp_path)
    assert column.entries[0].chosen.published is None
    assert "it scored 0.8000, and 0.815 is published" in report.remarks(column)[1]


def test_unfinished_runs_are_shown_and_never_scored(tmp_path):
    store(tmp_path, "gcn", [0.5])
    for status in ("failed", "running", "interrupted"):
        store(tmp_path, "gat", [0.9], status=status, error="it diverged" if status == "failed" else None)
    assert [entry.model for entry in only_column(tmp_path).entries] == ["gcn"]
    text = render(comparison([tmp_path]))
    assert "1 finished, 1 failed, 1 running, 1 interrupted" in text and "it diverged" in text


DAMAGE = {
    "truncated": lambda r: (r.folder / "result.json").write_text('{"format": 1, "sta'),
    "binary": lambda r: (r.folder / "result.json").write_bytes(b"\xff\x00"),
    "a list": lambda r: (r.folder / "result.json").write_text("[]"),
    "no record": lambda r: (r.folder / "result.json").unlink(),
    "no config": lambda r: (r.folder / "config.yaml").unlink(),
    "half a config": lambda r: (r.folder / "config.yaml").write_text("seed: 0\n"),
    "newer": lambda r: r.update(format=2),
    "no metrics": lambda r: r.update(metrics=None),
    "lost trial": lambda r: r.update(trials=r["trials"][:1]),
    "NaN": lambda r: (r.folder / "result.json").write_text(json.dumps(r.fields).replace("0.91", "NaN")),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_run_is_named_and_skipped(tmp_path, cli, damage):
    store(tmp_path, "gcn", [0.5])
    DAMAGE[damage](record := store(tmp_path, "gat", [0.91, 0.92]))
    code, out, _ = cli("compare .")
    assert code == 0 and f"Skipped: {record.folder}" in out and "Only gcn has run" in out


def places(value, path=()):
    yield path
    for key, item in value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ():
        yield from places(item, (*path, key))


def test_no_wrong_value_in_a_record_is_fatal(tmp_path):
    store(tmp_path, "gcn", [0.5, 0.6], recipe=RECIPE)
    record = store(tmp_path, "gcn", [0.7, 0.8], seed=2, recipe=RECIPE)
    for *path, last in list(places(record.fields))[1:]:
        for wrong in (None, "text", [], {}, [1], -1, 1e308):
            fields = inner = json.loads(json.dumps(record.fields))
            for key in path:
                inner = inner[key]
            inner[last] = wrong
            (record.folder / "result.json").write_text(json.dumps(fields))
            result = comparison([tmp_path])
            assert result.finished + len(result.skipped) == 2
            assert all("gcn" in render(result, format) for format in ("table", "json"))


@given(st.permutations(range(4)))
def test_the_order_of_runs_changes_nothing(tmp_path_factory, order):
    folder = tmp_path_factory.mktemp("runs")
    runs = [("gcn", [0.5, 0.7], 0), ("gcn", [0.6], 2), ("gat", [0.3], 0), ("gat", [0.4], 1)]
    for model, scores, seed in (runs[at] for at in order):
        store(folder, model, scores, seed=seed)
    expected = stats.ttest_ind([0.5, 0.6, 0.7], [0.3, 0.4], equal_var=False).pvalue
    assert only_column(folder).entries[1].p_value == pytest.approx(expected)


@pytest.mark.parametrize("format", FORMATS)
def test_no_runs_says_how_to_make_one(cli, format):
    code, out, error = cli(f"compare --format {format}")
    assert code == 0 and "graphbench dataset=cora" in out + error


def test_a_wrong_folder_or_metric_is_an_error(tmp_path, cli):
    store(tmp_path, "gcn", [0.5])
    store(tmp_path, "gcn", [0.5], dataset="esol", metric="rmse")
    assert cli("compare nowhere")[0] == 2
    assert "Did you mean accuracy?" in cli("compare . --metric acuracy")[2]
    assert "cora: left out 1 of 1 runs, with no rmse" in cli("compare . --metric rmse")[1]


def test_real_runs_are_compared(run, cli):
    first, second = (run(f"{SMALL} train.epochs=3 seed={seed}") for seed in (0, 1))
    run(f"{SMALL} model=louvain task=community_detection")
    shutil.move(second.folder, second.folder.parent / "renamed")
    answer = json.loads(cli("compare --format json")[1])
    assert not answer["skipped"]
    communities, nodes = answer["results"]
    assert communities["metric"] == "nmi"
    assert sorted(nodes["values"]) == sorted(r.metrics["test"]["accuracy"]["mean"] for r in (first, second))


def test_compare_imports_nothing_heavy(tmp_path):
    store(tmp_path, "gcn", [0.5, 0.6])
    store(tmp_path, "gat", [0.5, 0.7])
    script = f"import sys, graphbench.cli.main as m; m.execute(['compare', {str(tmp_path)!r}]); print(*sys.modules)"
    words = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert "leads." in words and not words & {"torch", "pandas", "scipy.stats", "hydra", "streamlit"}
