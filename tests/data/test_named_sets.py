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
