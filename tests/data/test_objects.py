import networkx as nx
import numpy as np
import pytest
import scipy.sparse as sp
import torch
from hypothesis import given
from hypothesis import strategies as st
from torch_geometric.data import Batch, Data, HeteroData
from torch_geometric.datasets import FakeDataset

from graphbench.data.cache import content_hash
from graphbench.data.objects import from_object
from graphbench.errors import ConfigError, DataError

PATH = torch.tensor([[0, 1, 1, 2], [1, 0, 2, 1]])


def path(**values):
    return Data(**{"edge_index": PATH, "x": torch.eye(3)} | values)


@given(st.lists(st.integers(1, 4), min_size=2, max_size=5))
def test_many_graphs_are_joined_as_pyg_joins_them(sizes):
    torch.manual_seed(0)
    graphs = [
        Data(torch.randn(n, 2), torch.randint(n, (2, n - 1)), torch.randn(n - 1, 3), torch.randn(1, 2)) for n in sizes
    ]
    ours, theirs = from_object(graphs), Batch.from_data_list(graphs)
    assert ours.labels.level == "graph" and content_hash(from_object(theirs)) == content_hash(ours)
    np.testing.assert_array_equal(ours.edges, theirs.edge_index)
    np.testing.assert_array_equal(ours.graph_index, theirs.batch)
    np.testing.assert_array_equal(ours.node.features, theirs.x)
    np.testing.assert_array_equal(ours.edge.features.ravel(), theirs.edge_attr.ravel())
    np.testing.assert_array_equal(ours.labels.values, theirs.y)


def test_a_pyg_data_set():
    many, one = from_object(FakeDataset(4, 10)), from_object(FakeDataset(1, 50))
    assert (many.size("graph"), many.labels.level, one.graph_index, one.labels.level) == (4, "graph", None, "node")


@pytest.mark.parametrize(
    ("y", "level", "kind", "values"),
    [
        ([4, -1, 2], "node", "classes", [1, -1, 0]),
        ([1, -1, 1], "node", "classes", [1, 0, 1]),
        ([-3.0, 2.0, 5.0], "node", "values", [[-3], [2], [5]]),
        ([0, 0, 1, 1], "edge", "classes", [0, 0, 1, 1]),
    ],
)
def test_the_level_and_kind_of_y(y, level, kind, values):
    labels = from_object(path(y=torch.tensor(y))).labels
    assert (labels.level, labels.kind, labels.values.tolist()) == (level, kind, values)


def test_options_name_attributes_and_new_graphs_must_match():
    graph = path(pos=torch.ones(3, 2), kind=torch.tensor([0, 1, 1]), strength=torch.tensor([2.0, 2, 3, 3]))
    options = {"label": "kind", "features": ["x", "pos"], "weight": "strength"}
    data = from_object(graph, **options)
    assert data.node.features.shape == (3, 5) and data.adjacency[2, 1] == 3 and not data.directed
    del graph.kind
    assert from_object(graph, reading=data.reading, **options).labels is None
    graph.pos = torch.ones(3, 4)
    with pytest.raises(DataError, match="'pos' has 4 columns"):
        from_object(graph, reading=data.reading, **options)


def test_a_networkx_graph():
    graph = nx.MultiDiGraph([("007", (1, 2), {"weight": 2}), ("007", (1, 2), {"weight": 3}), ((1, 2), "NA")])
    for at, node in enumerate(graph):
        graph.nodes[node].update(x=np.array([at / 2, 4.5 - at]), **({"side": "ab"[at]} if at < 2 else {}))
    data = from_object(graph, label="side")
    assert data.node.ids.tolist() == ["007", "(1, 2)", "NA"] and data.labels.values.tolist() == [0, 1, -1]
    assert data.adjacency.T.toarray().tolist() == [[0, 5, 0], [0, 0, 1], [0, 0, 0]]
    assert {c.name: c.values.tolist() for c in data.node.columns} == {"x_0": [0, 0.5, 1], "x_1": [4.5, 3.5, 2.5]}


def test_a_scipy_matrix():
    matrix = sp.csr_matrix([[0, 2, 0], [0, 0, 1], [0, 0, 0]])
    assert from_object(matrix).adjacency.T.toarray().tolist() == matrix.toarray().tolist()
    assert from_object(matrix, directed=False).adjacency.toarray().tolist() == (matrix + matrix.T).toarray().tolist()
    with pytest.raises(ConfigError, match=r"dataset\.label does not apply"):
        from_object(matrix, label="y")


@pytest.mark.parametrize(
    ("graph", "message"),
    [
        (np.eye(2), "is a ndarray"),
        ([], "is a list"),
        (HeteroData(), "to_homogeneous"),
        (Data(x=torch.eye(2)), "edge_index"),
        (path(y=torch.zeros(7)), "3 nodes but 7 rows of 'y'"),
        (path(train_mask=torch.ones(3, dtype=torch.bool)), "Give all three"),
        (path(edge_label=torch.ones(4), edge_label_index=PATH), "link split"),
        ([path(), path(x=torch.ones(3, 5))], "5 columns in graph 1"),
        ([path(edge_index=PATH + 3), path()], "Graph 0, edge_index"),
        (nx.Graph([(1, "1")]), "written '1'"),
    ],
    ids=range(10),
)
def test_bad_objects_are_explained(graph, message):
    with pytest.raises(DataError, match=message):
        from_object(graph)
