from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
import torch
from problems import NODES
from sklearn.ensemble import HistGradientBoostingClassifier
from support import awkward_graph, build, dataset

import graphbench
from graphbench import ops
from graphbench.interfaces import Examples


def test_label_propagation_reaches_its_closed_form():
    graph, model = awkward_graph(), build("label_propagation", "model.hops=300", outputs=2)
    model.learn(
        SimpleNamespace(kind="classes", seen=Examples(graph, torch.tensor([0, 1, 6]), torch.tensor([0, 0, 1]))), None
    )
    start = torch.zeros(8, 2).index_put((torch.tensor([0, 1, 6]), torch.tensor([0, 0, 1])), torch.tensor(1.0))
    spread = torch.linalg.solve(torch.eye(8) - 0.9 * ops.dense(graph.normalized), start)
    spread[7] = torch.tensor([2, 1])  # no label reaches it, so it gets the training shares
    torch.testing.assert_close(model(graph).softmax(1), spread / spread.sum(1, keepdim=True))


@pytest.mark.parametrize("classes", [2, 4])
def test_stored_trees_predict_as_scikit_learn_does_and_ignore_the_edges(run, monkeypatch, classes):
    boosters, fit = [], HistGradientBoostingClassifier.fit
    monkeypatch.setattr(HistGradientBoostingClassifier, "fit", lambda b, *a, **k: boosters.append(b) or fit(b, *a, **k))
    data = dataset(f"{NODES} dataset.classes={classes}")
    record = run("model=gradient_boosting features.scale=none model.trees=20", dataset=data)
    ours = graphbench.predict(record, dataset=replace(data, edges=data.edges[:, :0])).filter(like="probability")
    np.testing.assert_allclose(ours, boosters[0].predict_proba(data.node.features), atol=1e-5)


@pytest.mark.parametrize("model", ["gradient_boosting", "label_propagation"])
def test_several_labels(run, model):
    assert run(f"{NODES} dataset.multilabel=true model={model}").metrics["test"]["roc_auc"]["mean"] > 0.8


@pytest.mark.parametrize(
    "line",
    [
        "gradient_boosting model.trees=3",
        "gradient_boosting model.leaves=2",
        "gradient_boosting model.shrinkage=0.5",
        "label_propagation model.hops=1",
        "label_propagation model.alpha=0.3",
    ],
)
def test_each_option_has_an_effect(run, line):
    plain, changed = (run(f"{NODES} dataset.regression=true model={words}") for words in (line.split()[0], line))
    assert plain.metrics["val"] != changed.metrics["val"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("model=gradient_boosting dataset=karate", "features alone"),
        ("model=label_propagation task.inductive=true", "unseen"),
    ],
)
def test_what_a_baseline_cannot_do_is_refused(run, line, message):
    with pytest.raises(graphbench.GraphbenchError, match=message):
        run(line)
