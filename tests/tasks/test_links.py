from dataclasses import replace

import networkx as nx
import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import rankdata
from sklearn import metrics as sk
from support import build, dataset, task_of

from graphbench.data.dataset import Dataset, Rows
from graphbench.errors import DataError
from graphbench.graph import Graph
from graphbench.graph.pairs import non_edges, pair_pattern
from graphbench.tasks.metrics import link_metrics


def pairs_of(pattern):
    return [frozenset(pair) for pair in zip(pattern.row.tolist(), pattern.col.tolist(), strict=True)]


def messy(seed=0, **fields):
    """Edges both ways, repeated, and with loops."""
    edges = np.random.default_rng(seed).integers(40, size=(2, 150))
    return Dataset(40, np.hstack([edges, edges[::-1, :70], edges[:, :20]]), **fields)


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_held_out_pairs_are_unseen_and_non_links_are_true_and_distinct(seed, directed):
    data = messy(seed, directed=directed)
    task = task_of(f"task=link_prediction split.seed={seed}", data)
    every = {frozenset(pair) for pair in data.edges.T.tolist() if pair[0] != pair[1]}
    seen, (val, test) = pairs_of(task.links), (pairs_of(part.links) for part in task.parts.values())
    assert len(seen + val + test) == len(every) and set(seen + val + test) == every
    assert {pair for pair in pairs_of(task.graph.adjacency.pattern) if len(pair) == 2} == set(seen)
    others = [pair for part in task.parts.values() for pair in pairs_of(part.non_links)]
    assert len(set(others)) == len(val + test) and not set(others) & every and {len(pair) for pair in others} == {2}
    # The sampler avoids training links only, so it must sometimes draw held-out ones.
    objective = task.objective(torch.nn.Identity())
    drawn = {pair for _ in range(30) for pair in pairs_of(objective.batches()[0])}
    assert not drawn & set(seen) and drawn & set(test)


def test_degree_features_do_not_count_held_out_links():
    task = task_of("task=link_prediction features.fallback=degree", messy())
    assert torch.equal(task.graph.x.pattern.col, task.graph.adjacency.pattern.lengths)


def test_a_split_by_time_shows_nothing_from_the_future():
    data = messy(edge=Rows(times=np.arange(240.0) // 2), weights=np.ones(240))
    task = task_of("task=link_prediction", data)
    first = {}
    for pair, time in zip(data.edges.T.tolist(), data.edge.times, strict=True):
        first.setdefault(frozenset(pair), time)
    seen, val, test = (
        [first[pair] for pair in pairs_of(p)] for p in (task.links, *(c.links for c in task.parts.values()))
    )
    assert task.split["kind"] == "time" and max(seen) < min(val) <= max(val) < min(test)
    assert (task.graph.adjacency.to_scipy() != data.adjacency_of(data.edge.times < min(val))).nnz == 0


def test_a_given_split_that_parts_a_pair_is_refused():
    codes = (np.arange(240) % 3 + 1).astype(np.int8)
    with pytest.raises(DataError, match="in two parts"):
        task_of("task=link_prediction", messy(edge=Rows(splits=codes[None, ::-1].copy()), directed=True))


def test_graphs_too_small_or_too_dense_get_a_message():
    with pytest.raises(DataError, match="too dense"):
        task_of("task=link_prediction", Dataset(10, np.stack(np.triu_indices(10, 1))))
    with pytest.raises(DataError, match="holds none"):
        task_of("task=link_prediction", Dataset(5, np.array([[0, 1], [1, 2]])))


@given(st.integers(4, 30), st.floats(0, 0.8), st.integers(0, 99))
def test_non_edges(nodes, density, seed):
    random, (row, col) = np.random.default_rng(seed), np.triu_indices(nodes, 1)
    edges = np.sort(random.permutation(row * nodes + col)[: int(density * len(row))])
    count = random.integers(1, len(row) - len(edges))
    found = non_edges(random, count, nodes, edges)
    assert len(set(found)) == count and set(found) <= set(row * nodes + col) - set(edges)


@given(st.integers(0, 999), st.sampled_from([4, 1000]))
def test_ranking_metrics_agree_with_scipy_and_scikit_learn(seed, levels):
    links, others = np.random.default_rng(seed).integers(levels, size=(2, 20)).astype(np.float32)
    low, mean, high = (
        np.array([rankdata(-np.r_[x, others], way)[0] for x in links]) for way in ("min", "average", "max")
    )
    truth, scores = np.repeat([1, 0], 20), np.r_[links, others]
    wanted = {
        "roc_auc": sk.roc_auc_score(truth, scores),
        "average_precision": sk.average_precision_score(truth, scores),
    }
    wanted["mrr"] = np.mean(1 / mean)
    for k in (1, 10):
        wanted[f"hits_at_{k}"] = np.mean([np.mean(np.arange(a, b + 1) <= k) for a, b in zip(low, high, strict=True)])
    ours = link_metrics(torch.from_numpy(links), torch.from_numpy(others))
    assert {name: float(value) for name, value in ours.items()} == pytest.approx(wanted)


@pytest.mark.parametrize("name", ["adamic_adar", "common_neighbors"])
def test_heuristics_agree_with_networkx(name):
    edges = messy().edges
    theirs = nx.Graph([pair for pair in edges.T.tolist() if pair[0] != pair[1]])
    graph, (row, col) = Graph.from_edges(edges, torch.eye(40), directed=True), np.triu_indices(40, 1)
    pairs = list(zip(row.tolist(), col.tolist(), strict=True))
    if name == "adamic_adar":
        wanted = [score for *_, score in nx.adamic_adar_index(theirs, pairs)]
    else:
        wanted = [len(nx.common_neighbors(theirs, *pair)) for pair in pairs]
    model = build(name, "task=link_prediction")
    assert model(graph, pair_pattern(row * 40 + col, 40, graph.device))[0].tolist() == pytest.approx(wanted, abs=1e-5)
    assert model.against_all(graph)(torch.arange(40))[row, col].tolist() == pytest.approx(wanted, abs=1e-5)


def test_data_without_labels_means_link_prediction(run):
    assert (
        run("train.epochs=2", dataset=replace(dataset("dataset=synthetic"), labels=None))["task"] == "link_prediction"
    )


def test_gcn_on_cora(run, mirror):
    assert run("dataset=cora task=link_prediction seeds=2").metrics["test"]["roc_auc"]["mean"] >= 0.9
