"""What training may see under the inductive, time, group and edge protocols."""

from dataclasses import replace

import numpy as np
import pytest
from problems import GRAPHS, NODES, with_fixed_split
from support import dataset, same_weights, task_of, weights

from graphbench.data.dataset import Labels, Rows
from graphbench.errors import GraphbenchError


def with_other_nodes(data, rows):
    """These nodes get other features and lose their edges."""
    features = data.node.features.copy()
    features[rows] = features[rows] * 3 + 1
    return replace(
        data, edges=data.edges[:, ~np.isin(data.edges, rows).any(0)], node=replace(data.node, features=features)
    )


def test_inductive_training_knows_nothing_of_test_nodes(run):
    data, test = with_fixed_split(dataset(NODES), "node")
    for inductive in (True, False):
        line = f"train.epochs=5 model.norm=batch task.inductive={inductive}"
        first, second = (weights(run(line, dataset=each)) for each in (data, with_other_nodes(data, test)))
        assert same_weights(first, second) == inductive


def test_a_split_by_time_hides_later_nodes_even_unlabelled_ones():
    data = dataset(NODES)
    labels = replace(data.labels, values=np.where(np.arange(300) % 2, data.labels.values, -1))
    task = task_of(
        "task=node_classification", replace(data, labels=labels, node=replace(data.node, times=np.arange(300.0) // 10))
    )
    assert [task.parts[part].graph.num_nodes for part in ("train", "val", "test")] == [180, 240, 300]


def test_test_graphs_change_no_weight(run):
    data, test = with_fixed_split(dataset(GRAPHS), "graph")
    other = with_other_nodes(data, np.flatnonzero(np.isin(data.graph_index, test)))
    assert same_weights(*(weights(run("model=gin train.epochs=3", dataset=each)) for each in (data, other)))


@pytest.mark.parametrize("folds", [1, 3])
def test_the_rows_of_a_pair_stay_in_one_part(folds):
    data = dataset(f"{NODES} dataset.level=edge")
    twice = replace(data.labels, values=np.tile(data.labels.values, 2))
    task = task_of(
        f"task=edge_classification folds={folds}",
        replace(data, edges=np.hstack([data.edges, data.edges[::-1]]), labels=twice),
    )
    for rows in task.rows.values():
        assert set(rows[rows < 1500]) == set(rows[rows >= 1500] - 1500)


def test_edge_tasks_by_time_pass_no_message_from_the_future():
    data = replace(dataset(f"{NODES} dataset.level=edge"), edge=Rows(times=np.arange(1500.0)))
    task = task_of("task=edge_classification", data)
    assert [part.graph.adjacency.pattern.entries // 2 for part in task.parts.values()] == [900, 1200, 1500]


def test_an_edges_own_features_and_direction_are_used(run):
    data, random = dataset(f"{NODES} dataset.directed=true"), np.random.default_rng(0)
    own, (source, target) = random.normal(size=(1500, 1)), data.node.features[data.edges, 0]
    labels = Labels("values", 1e6 + 50 * (own + (source - target)[:, None] / source.std()), ["y"], "edge")
    record = run("model=mlp model.dropout=0 train.epochs=80", dataset=replace(data, labels=labels, edge=Rows(own)))
    assert record["task"] == "edge_regression" and record.metrics["test"]["r2"]["mean"] > 0.9


def test_folds_times_seeds(run):
    record = run(f"{GRAPHS} folds=3 seeds=2 train.epochs=1")
    assert [(trial["fold"], trial["seed"]) for trial in record["trials"]] == [
        (f, s) for f in range(3) for s in range(2)
    ]
    assert [(split["train"], split["val"], split["test"]) for split in record["splits"]] == [(72, 8, 40)] * 3


def test_whole_numbers_serve_as_classes_or_values_and_nothing_else_does():
    data = dataset(NODES)
    numbers = replace(data, labels=Labels("values", data.labels.values[:, None] - 2.0, ["rating"]))
    assert task_of("task=node_classification", numbers).schema["labels"]["names"] == ["-2", "-1", "0", "1"]
    assert task_of("task=node_regression", data).schema["labels"]["centre"] == pytest.approx([1.5], abs=0.02)
    with pytest.raises(GraphbenchError, match="Use task=node_classification"):
        task_of("task=node_regression", replace(data, labels=replace(data.labels, names=list("abcd"))))
    with pytest.raises(GraphbenchError, match="Use task=node_regression"):
        task_of("task=node_classification", dataset(f"{NODES} dataset.regression=true"))
    with pytest.raises(GraphbenchError, match="needs graph labels, and the data has node labels"):
        task_of("task=graph_classification", data)


def test_a_random_split_keeps_a_repeated_molecule_in_one_part(tmp_path):
    rows = [f"{smiles},{size}.5" for size in range(1, 31) for smiles in ("C" * size + "O", "O" + "C" * size)]
    (tmp_path / "a.csv").write_text("\n".join(["smiles,y", *rows]))
    task = task_of("task=graph_regression split.kind=random", dataset(f"dataset=smiles dataset.path={tmp_path}/a.csv"))
    assert all((rows[::2] + 1 == rows[1::2]).all() for rows in task.rows.values())
