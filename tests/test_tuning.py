import json
import shlex

import pytest
from problems import GRAPHS, NODES, other_test_labels
from support import SMALL, dataset

import graphbench
from graphbench.catalogue import Catalogue
from graphbench.results.record import Record
from graphbench.tasks.labelled import LabelledTask
from graphbench.tuning.search import Search
from graphbench.tuning.space import Space

QUICK = f"{SMALL} train.epochs=5 seeds=2"


@pytest.fixture
def tune(tmp_path):
    def tune(line, folder="outputs", **settings):
        record = graphbench.tune("trainer=cpu", *line.split(), output_dir=tmp_path / folder, quiet=True, **settings)
        return record, json.loads((tmp_path / folder / "studies" / record["tuned"]["study"] / "study.json").read_text())

    return tune


def test_the_best_model_is_found_tested_once_and_written_as_a_config(cli, tmp_path, monkeypatch):
    parts, score = [], LabelledTask.score
    monkeypatch.setattr(LabelledTask, "score", lambda *call: parts.append(call[2]) or score(*call))
    line = f"tune {SMALL} dataset.homophily=0.95 dataset.noise=6 "
    line += "model=mlp,gcn,sgc model.hidden=8,16 train.epochs=25 tune.trials=6"
    code, out, errors = cli(line)
    (path,) = tmp_path.glob("outputs/*/result.json")
    record, study = (
        Record.open(path.parent),
        json.loads(next(tmp_path.glob("outputs/studies/*/study.json")).read_text()),
    )
    assert code == 0 and record["model"] != "mlp" and parts.count("test") == 5, errors
    assert [trial["params"]["model"] for trial in study["trials"][:3]] == ["mlp", "gcn", "sgc"]
    best = max((trial for trial in study["trials"] if trial["state"] == "complete"), key=lambda trial: trial["value"])
    assert record["tuned"]["folds"] == [best["params"]] and study["run"] == record.folder.name

    assert cli(line)[1] == out and parts.count("test") == 5
    assert cli("", *shlex.split(out.splitlines()[-1])[4:], "output_dir=again")[0] == 0
    assert Record.open(next((tmp_path / "again").iterdir())).metrics == record.metrics


def test_the_search_cannot_see_test_labels(tune):
    first, second = (
        tune("train.epochs=5 seeds=1 tune.trials=4", dataset=data)[1] for data in other_test_labels(dataset(NODES))
    )
    assert first["trials"] == second["trials"]


def test_a_stopped_search_goes_on_without_repeating_a_trial(tune, monkeypatch):
    calls, score = [], Search._score

    def stop_the_third(*call):
        calls.append(call[1].config)
        if len(calls) == 3:
            raise KeyboardInterrupt
        return score(*call)

    monkeypatch.setattr(Search, "_score", stop_the_third)
    with pytest.raises(KeyboardInterrupt, match="same command"):
        tune(f"{QUICK} tune.trials=5")
    assert len(tune(f"{QUICK} tune.trials=5")[1]["trials"]) == 5 and len(calls) == 6
    assert len(tune(f"{QUICK} tune.trials=7")[1]["trials"]) == 7
    assert len({json.dumps(config) for config in calls}) == len(calls) == 8


def test_hopeless_trials_are_pruned_and_diverging_ones_do_not_end_the_search(tune):
    line = f"{SMALL} seeds=1 train.epochs=45 tune.defaults=false tune.trials=12"
    assert "pruned" in [trial["state"] for trial in tune(f"{line} train.lr=tag(log,interval(1e-5,0.1))")[1]["trials"]]
    assert {trial["state"] for trial in tune(f"{line} train.lr=0.01,1e30")[1]["trials"]} == {"complete", "failed"}


def test_a_time_budget_ends_the_search(tune):
    record, study = tune(f"{QUICK} tune.trials=10000 tune.minutes=0.001")
    assert record.status == "finished" and 1 <= len(study["trials"]) < 50


def test_each_fold_has_its_own_search(tune):
    record, study = tune(f"{GRAPHS} train.epochs=2 folds=2 seeds=1 tune.trials=3 model=gcn,sgc")
    for fold, chosen in enumerate(record["tuned"]["folds"]):
        own = [trial for trial in study["trials"] if trial["fold"] == fold]
        best = max(own, key=lambda trial: trial["value"])
        assert len(own) == 3 and chosen == best["params"]
        assert record.metrics["val"][study["metric"]]["values"][fold] == pytest.approx(best["value"])
    assert len(graphbench.predict(record, quiet=True)) == 120


def test_workers_share_a_study(tune):
    trials = tune(f"{QUICK} tune.trials=6 tune.workers=2")[1]["trials"]
    assert len({json.dumps(trial["params"]) for trial in trials}) == len(trials) == 6


def test_the_command_line_changes_the_default_space():
    space = Space(
        ["model=gcn,gat", "model.hidden=32", "model.heads=2,3", "model.layers=range(1,3)", "optimizer=adam,sgd"],
        Catalogue(),
    )
    gcn, gat = space.ranges.values()
    assert "model.hidden" not in gcn and "model.heads" not in gcn and "train.lr" in gcn
    assert (gat["model.heads"], gat["model.layers"]) == ([2, 3], [1, 2])
    assert space.job("gat", {"optimizer": "sgd", "model.heads": 3}).config["optimizer"]["momentum"] == 0.9


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("tune.trails=3", "Did you mean tune.trials"),
        ("model.hiden=1,2", "Did you mean model.hidden"),
        ("model=gcn,gnc", "Did you mean gcn"),
        ("dataset=karate,digits", "cannot be searched"),
        ("model.dropout=interval(0,1)", "less than 1"),
        ("train.lr=tag(log,interval(0,1))", "above 0"),
        ("tune.metric=acuracy", "Did you mean accuracy"),
    ],
)
def test_bad_searches_are_refused_before_any_trial(cli, tmp_path, line, message):
    code, _, errors = cli(f"tune {line}")
    assert code == 2 and message in errors and not (tmp_path / "outputs").exists()
