import pickle

import networkx as nx
import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from support import dataset

from graphbench.data.dataset import TEST, TRAIN, VAL
from graphbench.data.sets.planetoid import read_pickle
from graphbench.data.sets.synthetic import generate
from graphbench.errors import DataError

PYG = {
    **{name: ("Planetoid", "planetoid", {"name": name}) for name in ("cora", "citeseer", "pubmed")},
    **{name: ("WebKB", "heterophily", {"name": name}) for name in ("texas", "cornell", "wisconsin")},
    "actor": ("Actor", "heterophily", {}),
    "chameleon": ("WikipediaNetwork", "heterophily", {"name": "chameleon"}),
    "tolokers": ("HeterophilousGraphDataset", "large", {"name": "tolokers"}),
}


@pytest.mark.parametrize("name", PYG)
def test_we_read_what_pyg_reads(name, mirror, tmp_path, monkeypatch):
    from torch_geometric import datasets

    kind, folder, arguments = PYG[name]
    monkeypatch.setattr(
        getattr(datasets, kind), "processed_url" if name == "chameleon" else "url", (mirror / folder).resolve().as_uri()
    )
    theirs = getattr(datasets, kind)(str(tmp_path), **arguments)[0]
    ours = dataset(f"dataset={name}" + (" dataset.directed=true" if folder == "heterophily" else ""))
    features = ours.node.features if isinstance(ours.node.features, np.ndarray) else ours.node.features.toarray()
    np.testing.assert_array_equal(features, theirs.x.numpy())
    known = ours.labels.known
    assert (~known).sum() == (15 if name == "citeseer" else 0)
    np.testing.assert_array_equal(ours.labels.values[known], theirs.y.numpy()[known])
    assert set(zip(*ours.adjacency.T.nonzero(), strict=True)) == set(map(tuple, theirs.edge_index.T.tolist()))
    for code, mask in ((TRAIN, theirs.train_mask), (VAL, theirs.val_mask), (TEST, theirs.test_mask)):
        assert torch.equal(torch.from_numpy(ours.node.splits == code).T, mask.view(ours.num_nodes, -1))


@pytest.mark.parametrize(
    ("name", "nodes", "edges"), [("cora", 2708, 5278), ("citeseer", 3327, 4552), ("cora_ml", 2995, 8158)]
)
def test_counts(name, nodes, edges, mirror):
    counts = dataset(f"dataset={name}").counts()
    assert (counts["nodes"], counts["edges"]) == (nodes, edges)


def test_embedded_sets():
    digits, karate = dataset("dataset=digits"), dataset("dataset=karate dataset.weighted=true")
    assert digits.node.features.shape == (1797, 64) and np.diff(digits.adjacency.indptr).min() >= 10
    assert np.equal(*digits.labels.values[digits.edges]).mean() > 0.9
    np.testing.assert_array_equal(karate.adjacency.toarray(), nx.to_numpy_array(nx.karate_club_graph()))
    assert karate.labels.names == ["Mr. Hi", "Officer"]


@given(
    st.integers(2, 30), st.floats(0, 1), st.sampled_from([0.0, 0.7, 1.0]), st.sampled_from([0.0, 0.99]), st.booleans()
)
def test_a_generated_graph_has_exactly_the_edges_asked_for(nodes, density, homophily, skew, directed):
    edges = int(density * nodes * (nodes - 1) / 2)
    data = generate(nodes, edges, 3, 2, homophily, skew, 1.0, False, directed, False, 0, "node", False, 1)
    assert data.counts() == {"graphs": 1, "nodes": nodes, "edges": edges, "self_loops": 0}


def test_a_planetoid_file_cannot_run_code(tmp_path):
    class Payload:
        def __reduce__(self):
            return open, (str(tmp_path / "ran"), "w")

    (tmp_path / "ind.x").write_bytes(pickle.dumps(Payload(), protocol=2))
    with pytest.raises(DataError, match="asks to run"):
        read_pickle(tmp_path / "ind.x")
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("name", "graphs", "nodes", "edges", "width", "labels"),
    [
        ("mutag", 188, 3371, 3721, 7, 2),
        ("ptc_mr", 344, 4915, 5054, 18, 2),
        ("proteins", 1113, 43471, 81044, 3, 2),
        ("enzymes", 600, 19580, 37282, 21, 6),
        ("nci1", 4110, 122747, 132753, 37, 2),
        ("imdb_binary", 1000, 19773, 96531, 0, 2),
        ("blogcatalog", 1, 10312, 333983, 0, 39),
        ("ca_grqc", 1, 5242, 14484, 0, 0),
        ("wiki", 1, 2405, 11596, 0, 17),
        ("airports_usa", 1, 1190, 13599, 0, 4),
        ("airports_brazil", 1, 131, 1003, 0, 4),
        ("airports_europe", 1, 399, 5993, 0, 4),
        ("email_eu_core", 1, 1005, 16064, 0, 42),
        ("ppi_homo_sapiens", 1, 3890, 37845, 0, 50),
    ],
)
def test_counts_of_the_tu_and_embedding_sets(name, graphs, nodes, edges, width, labels, mirror):
    data = dataset(f"dataset={name}")
    assert list(data.counts().values())[:3] == [graphs, nodes, edges]
    assert (0 if data.node.features is None else data.node.features.shape[1]) == width
    assert (len(data.labels.names) if data.labels else 0) == labels


@pytest.mark.parametrize("name", ["mutag", "enzymes"])
def test_we_read_the_tu_sets_as_pyg_does(name, mirror, tmp_path, monkeypatch):
    from torch_geometric.data import Batch
    from torch_geometric.datasets import TUDataset

    monkeypatch.setattr(TUDataset, "url", (mirror / "tu").resolve().as_uri())
    theirs = Batch.from_data_list(list(TUDataset(str(tmp_path), name.upper(), use_node_attr=True)))
    ours = dataset(f"dataset={name}")
    np.testing.assert_array_equal(np.roll(ours.node.features, 18 * (name == "enzymes"), 1), theirs.x)
    np.testing.assert_array_equal(ours.labels.values, theirs.y)
    np.testing.assert_array_equal(ours.graph_index, theirs.batch)
    order = np.lexsort(ours.edges[::-1])
    np.testing.assert_array_equal(ours.edges[:, order], theirs.edge_index)
    if name == "mutag":
        np.testing.assert_array_equal(ours.edge.features[order], theirs.edge_attr)


def test_airports_keep_their_own_ids(mirror):
    data, folder = dataset("dataset=airports_usa"), mirror / "embedding/airports"
    ids, theirs = np.array(data.node.ids.tolist()), nx.read_edgelist(folder / "usa-airports.edgelist")
    assert set(map(frozenset, ids[data.edges.T])) == set(map(frozenset, theirs.edges))
    classes = dict(line.split() for line in (folder / "labels-usa-airports.txt").read_text().splitlines()[1:])
    assert dict(zip(ids, np.array(data.labels.names)[data.labels.values], strict=True)) == classes


@pytest.mark.parametrize("regression", [False, True])
@pytest.mark.parametrize("level", ["node", "edge", "graph"])
def test_generated_labels_follow_from_the_features(level, regression):
    from sklearn.ensemble import ExtraTreesClassifier, ExtraTreesRegressor

    size = 10 if level == "graph" else 200
    data = generate(size, None, 16, 4, 0.7, 0.5, 0.5, False, False, False, 0, level, regression, 120)
    x, y = data.node.features, data.labels.values.ravel()
    x = x[data.edges].sum(0) if level == "edge" else x.reshape(len(y), -1, 16).mean(1)
    assert (data.labels.level, data.labels.kind) == (level, "values" if regression else "classes")
    model = (ExtraTreesRegressor if regression else ExtraTreesClassifier)(20, random_state=0)
    assert model.fit(x[::2], y[::2]).score(x[1::2], y[1::2]) > 0.85
