"""PyG's classes that need no network, and a stand-in for the ogb package."""

import sys
import types

import numpy as np
import pytest
import torch
from support import dataset
from torch_geometric import datasets
from torch_geometric.data import Data, InMemoryDataset

from graphbench.data.dataset import TEST, TRAIN, VAL
from graphbench.data.sets import external
from graphbench.errors import ConfigError, DataError


def path_graph(**values):
    return Data(edge_index=torch.tensor([[0, 1, 1, 2], [1, 0, 2, 1]]), num_nodes=4, **values)


@pytest.mark.parametrize("line", ["dataset=pyg dataset.source=KarateClub", "dataset=ogb dataset.source=ogbn-arxiv"])
def test_nothing_is_imported_without_trust(line, monkeypatch):
    for module in ("torch_geometric", "ogb", "ogb.nodeproppred"):
        monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(ConfigError, match=r"unpickle.*dataset\.trust=true"):
        dataset(line)


def test_a_pyg_class_by_name():
    karate = dataset("dataset=pyg dataset.source=KarateClub dataset.trust=true")
    assert karate.counts()["edges"] == 78 and not karate.directed and len(karate.labels.names) == 4
    assert karate.node.splits is None and any("left out train_mask" in note for note in karate.notes)
    fake = dataset("dataset=pyg dataset.source=FakeDataset +dataset.arguments.num_graphs=5 dataset.trust=true")
    assert fake.size("graph") == 5 and fake.labels.level == "graph"


def test_a_pyg_set_keeps_its_masks(mirror, monkeypatch):
    monkeypatch.setattr(datasets.WebKB, "url", (mirror / "heterophily").resolve().as_uri())
    theirs = dataset("dataset=pyg dataset.source=WebKB +dataset.arguments.name=texas dataset.trust=true")
    np.testing.assert_array_equal(theirs.node.splits, dataset("dataset=texas").node.splits)


def test_a_pyg_set_that_comes_in_three_parts(monkeypatch):
    class Parts(InMemoryDataset):
        def __init__(self, root, split="train"):
            super().__init__()
            graph = path_graph(x=torch.tensor([[5], [9], [5], [2]]), y=torch.tensor([0.5]))
            self.data, self.slices = self.collate([graph] * (3 if split == "train" else 2))

    monkeypatch.setattr(datasets, "Parts", Parts, raising=False)
    data = external.pyg("Parts", {}, None, True)
    assert data.graph.splits.tolist() == [[TRAIN] * 3 + [VAL] * 2 + [TEST] * 2] and data.labels.kind == "values"
    assert data.node.features.toarray()[:4].tolist() == [[0, 1, 0], [0, 0, 1], [0, 1, 0], [1, 0, 0]]


@pytest.mark.parametrize(
    ("source", "message"),
    [("KarateClup", "Did you mean KarateClub"), ("Amazon", "missing a required argument: 'name'")],
)
def test_a_wrong_pyg_request(source, message):
    with pytest.raises(ConfigError, match=message):
        external.pyg(source, {}, None, True)


@pytest.fixture
def ogb(monkeypatch):
    def offer(family, graphs, split):
        class Set(list):
            def __init__(self, name, root):
                assert sys.modules["outdated"] is None, "ogb would ask the network for its version"
                super().__init__(graphs)

            get_idx_split = get_edge_split = lambda self: dict(zip(("train", "valid", "test"), split, strict=True))

        module = types.SimpleNamespace(**{f"Pyg{family.title()}PropPredDataset": Set})
        monkeypatch.setitem(sys.modules, f"ogb.{family}proppred", module)
        return external.ogb(f"ogb{family[0]}-toy", None, True)

    monkeypatch.setitem(sys.modules, "outdated", types.ModuleType("outdated"))
    return offer


def test_ogb_sets_keep_their_splits(ogb):
    split = [torch.tensor(part) for part in ([3, 1], [0], [2])]
    nodes = ogb("node", [path_graph(y=torch.tensor([[0], [1], [0], [1]]))], split)
    graphs = ogb("graph", [path_graph(y=torch.tensor([[at % 2]])) for at in range(4)], split)
    assert nodes.node.splits.tolist() == graphs.graph.splits.tolist() == [[VAL, TRAIN, TEST, TRAIN]]
    assert (nodes.labels.level, graphs.labels.level) == ("node", "graph")
    links = ogb(
        "link", [path_graph()], [{"edge": torch.tensor(part)} for part in ([[0, 1], [1, 2]], [[2, 3]], [[0, 3]])]
    )
    assert links.edges.tolist() == [[0, 1, 2, 0], [1, 2, 3, 3]] and links.edge.splits.tolist() == [
        [TRAIN, TRAIN, VAL, TEST]
    ]
    with pytest.raises(DataError, match="knowledge graph"):
        ogb("link", [path_graph()], [{"head": [0], "relation": [0], "tail": [1]}] * 3)


def test_without_ogb_the_message_says_how_to_get_it(ogb, monkeypatch):
    monkeypatch.setitem(sys.modules, "ogb.nodeproppred", None)
    with pytest.raises(ConfigError, match="pip install ogb"):
        external.ogb("ogbn-arxiv", None, True)
