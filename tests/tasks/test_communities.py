from dataclasses import replace

import networkx as nx
import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from problems import CLUSTERED
from scipy.special import comb
from scipy.stats import entropy
from support import build, dataset, task_of

from graphbench.graph import Graph
from graphbench.graph.edges import adjacency_matrix
from graphbench.tasks.communities import Modularity


def parts(community):
    return [set(np.flatnonzero(community == name)) for name in np.unique(community)]


@given(st.integers(0, 999))
def test_modularity_agrees_with_networkx(seed):
    random = np.random.default_rng(seed)
    adjacency = adjacency_matrix(random.integers(12, size=(2, 25)), 12, random.random(25), False)
    community, ours = random.integers(3, size=12), Modularity(adjacency, torch.device("cpu"))
    wanted = nx.community.modularity(nx.from_scipy_sparse_array(adjacency), parts(community))
    assert float(ours.hard(torch.from_numpy(community))) == pytest.approx(wanted, abs=1e-6)
    assert float(ours.soft(torch.eye(3)[community])) == pytest.approx(wanted, abs=1e-6)


def test_nmi_and_ari_are_their_formulas():
    data = dataset(CLUSTERED)
    found = np.where(np.arange(300) % 3, data.labels.values, 0) % 3
    table = np.histogram2d(data.labels.values, found, bins=(4, 3))[0]
    rows, columns = entropy(table.sum(1)), entropy(table.sum(0))
    both, first, second = (comb(counts, 2).sum() for counts in (table, table.sum(1), table.sum(0)))
    chance = first * second / comb(300, 2)
    scores = task_of("task=community_detection", data).score(lambda graph: torch.from_numpy(found), "test")
    assert scores["nmi"] == pytest.approx(2 * (rows + columns - entropy(table.ravel())) / (rows + columns))
    assert scores["ari"] == pytest.approx((both - chance) / ((first + second) / 2 - chance))


@pytest.mark.parametrize("graph", [nx.karate_club_graph(), nx.ring_of_cliques(12, 5), nx.gnm_random_graph(300, 500, 0)])
@pytest.mark.parametrize("resolution", [1.0, 2.0])
def test_louvain_is_as_good_as_networkxs(graph, resolution):
    edges = np.array(list(graph.edges(data="weight", default=1))).T
    ours, theirs = [], []
    for seed in range(6):
        model = build("louvain", "task=community_detection", f"model.resolution={resolution}", seed=seed)
        ours.append(parts(model(Graph.from_edges(edges[:2], torch.eye(len(graph)), edges[2])).numpy()))
        theirs.append(nx.community.louvain_communities(graph, resolution=resolution, seed=seed))
    first, second = (
        np.mean([nx.community.modularity(graph, p, resolution=resolution) for p in found]) for found in (ours, theirs)
    )
    assert first > second - 0.01


def test_it_works_without_labels(run):
    scores = run("task=community_detection train.epochs=80", dataset=replace(dataset(CLUSTERED), labels=None)).metrics[
        "test"
    ]
    assert list(scores) == ["modularity"] and scores["modularity"]["mean"] > 0.4
