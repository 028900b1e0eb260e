import json

import numpy as np
import pytest
import torch
from support import PLUGINS, SMALL, curve, dataset, same_weights, weights

from graphbench.catalogue import Catalogue
from graphbench.errors import GraphbenchError
from graphbench.tasks.nodes import NodeClassification


def test_early_stopping_restores_the_best_weights(run):
    stopped = run(f"{SMALL} train.patience=5 train.monitor=loss train.lr=0.05")
    stage, losses = stopped["trials"][0]["stages"]["train"], curve(stopped, "val_loss")
    assert stage["selected"] == np.argmin(losses) + 1 and stage["epochs"] == stage["selected"] + 5 == len(losses)
    cut = run(f"{SMALL} train.epochs={stage['selected']} train.monitor=last train.lr=0.05")
    assert same_weights(weights(stopped), weights(cut))


def test_a_run_leaves_its_confusion_matrix_and_a_map(run):
    record = run(f"{SMALL} train.epochs=20")
    matrix, points = json.loads((record.folder / "pictures.json").read_text())
    assert np.trace(matrix["values"]) / 40 == pytest.approx(record.metrics["test"]["accuracy"]["mean"])
    assert np.sum(matrix["values"], 1).tolist() == [10] * 4
    assert len(points["groups"]) == 200 and np.var(points["x"]) > np.var(points["y"]) > 0


def test_the_test_part_is_scored_once_for_each_seed(run, monkeypatch):
    parts, score = [], NodeClassification.score
    monkeypatch.setattr(NodeClassification, "score", lambda *call: parts.append(call[2]) or score(*call))
    record = run(f"{SMALL} seeds=4 train.epochs=10")
    assert parts.count("test") == 4
    assert record.metrics["val"]["accuracy"]["values"][2] == pytest.approx(max(curve(record, "val_accuracy", 2)))


@pytest.mark.parametrize(
    "line",
    [
        "train.patience=3 train.clip=0.1 scheduler=cosine",
        "model.norm=batch optimizer=sgd train.class_weight=balanced",
        "dataset.multilabel=true",
        "dataset.classes=2 dataset.features=0 model.input_dropout=0.3 model.skip=residual",
    ],
)
def test_a_seed_does_not_depend_on_its_neighbours(run, line):
    stacked, alone = (run(f"{SMALL} train.epochs=15 {line} {seeds}") for seeds in ("seeds=4", "seed=2"))
    assert stacked["machine"]["stack"] == 4 and stacked["trials"][2] == alone["trials"][0]
    torch.testing.assert_close(weights(stacked, 2), weights(alone, 2), atol=1e-4, rtol=1e-3)
    assert not same_weights(weights(stacked, 1), weights(stacked, 2))


def test_each_optimiser_schedule_and_setting_has_an_effect(run):
    lines = [f"{group}={name}" for group in ("optimizer", "scheduler") for name in Catalogue().names(group)]
    lines.remove("optimizer=adam")
    lines += ["train.clip=0.01", "train.weight_decay=0.1", "train.decayed=[convs.0.*]", "train.class_weight=balanced"]
    lines += ["features.scale=none", "features.scale=row", "trainer.precision=bf16-mixed"]
    base = "dataset=synthetic dataset.nodes=203 train.epochs=60 train.monitor=last train.lr=0.1"
    assert len({tuple(curve(run(f"{base} {line}"), "train_loss")) for line in lines}) == len(lines)


def test_several_optimisers_and_stages(run):
    record = run(f"{SMALL} model=staged train.epochs=40 train.lr=0.03 seeds=2", config_dir=PLUGINS)
    assert list(record["trials"][1]["stages"]) == ["game", "classify"]
    assert len(curve(record, "train_critic", stage="game")) == len(curve(record, "train_generator", stage="game")) == 15
    assert weights(record)["generator.bias"].mean() > 0.3  # it starts near 0 and moves towards the data, at 3
    assert record.metrics["test"]["accuracy"]["mean"] > 0.6


def test_a_model_that_fails_under_vmap_runs_its_seeds_in_turn(run):
    record = run(f"{SMALL} model=hopeful seeds=4 train.epochs=3", config_dir=PLUGINS)
    assert record["machine"]["stack"] == 1
    assert same_weights(
        weights(record, 3), weights(run(f"{SMALL} model=plain seed=3 train.epochs=3", config_dir=PLUGINS), 3)
    )


def test_multilabel_classification_beats_the_majority(run):
    record = run("dataset=synthetic dataset.multilabel=true dataset.classes=6 train.epochs=100")
    assert record.metrics["test"]["micro_f1"]["mean"] > 0.7 > record["baselines"]["majority"]["micro_f1"]["mean"]


def test_a_pyg_graph_of_any_scale_trains_with_the_defaults(run):
    from torch_geometric.data import Data

    data = dataset("dataset=synthetic")
    x = torch.from_numpy(data.node.features).double() * torch.logspace(-8, 8, 16) + torch.logspace(-6, 10, 16)
    edges, part = torch.from_numpy(data.edges), torch.arange(1000) % 4
    graph = Data(x, torch.cat([edges, edges.flip(0)], 1), y=torch.from_numpy(data.labels.values))
    graph.train_mask, graph.val_mask, graph.test_mask = part < 2, part == 2, part == 3
    state = torch.get_rng_state()
    record = run(dataset=graph, model={"name": "gcn", "hidden": 32}, train={"epochs": 50})
    assert record.metrics["test"]["accuracy"]["mean"] > 0.85 and record["splits"][0]["train"] == 500
    assert record["data"]["edges"] == 5000 and torch.equal(torch.get_rng_state(), state)


def test_divergence_is_recorded_as_a_failure_with_no_score(run, tmp_path):
    earlier = run(f"{SMALL} train.epochs=2")
    before = {path: path.read_bytes() for path in earlier.folder.rglob("*") if path.is_file()}
    with pytest.raises(GraphbenchError, match=r"loss became (NaN|infinite).*Lower train.lr"):
        run(f"{SMALL} train.lr=1e30 seeds=4")
    (folder,) = set((tmp_path / "outputs").iterdir()) - {earlier.folder}
    failed = json.loads((folder / "result.json").read_text())
    assert failed["status"] == "failed" and "diverged" in failed["error"] and "metrics" not in failed
    assert all(path.read_bytes() == content for path, content in before.items())


def test_identity_follows_settings_and_data_but_not_the_place(run):
    first, same, *others = (
        run(f"{SMALL} train.epochs=1 {line}")["identity"] for line in ("", "threads=1", "seed=1", "dataset.seed=1")
    )
    assert first == same and first not in others


@pytest.mark.parametrize(("name", "least"), [("gcn_cora", 0.81), ("sgc_cora", 0.805)])
def test_the_short_recipes_reach_their_scores(run, mirror, name, least):
    assert run(f"experiment={name}").metrics["test"]["accuracy"]["mean"] >= least
