"""networkx and SciPy write the files, and the graph that they were given is the oracle."""

import gzip
import io
import zipfile

import networkx as nx
import numpy as np
import pytest
import scipy.io
import scipy.sparse as sp
from hypothesis import given
from hypothesis import strategies as st

from graphbench.data.formats.graph_files import read_graph_file
from graphbench.data.tables.roles import Roles
from graphbench.errors import ConfigError, DataError

WRITERS = {"graphml": nx.write_graphml, "gexf": nx.write_gexf, "gml": nx.write_gml, "net": nx.write_pajek}
NAMES = ["007", "NA", "é & ü", "7", "a b", "alone"]
GRAPHML = '<graphml>\n<graph edgedefault="undirected">\n<node id="a"/>\n<node id="b"/>\n{}\n</graph>\n</graphml>'
MTX = "%%MatrixMarket matrix coordinate real general\n"
BOMB = '<!DOCTYPE g [\n<!ENTITY a "aaaa">\n<!ENTITY b "&a;&a;&a;">]>\n<graphml>&b;</graphml>'


@pytest.fixture
def read(tmp_path):
    def read(name, text=None, reading=None, **roles):
        if text is not None:
            (tmp_path / name).write_text(text, encoding="utf-8")
        return read_graph_file(tmp_path / name, Roles(**roles), reading)

    return read


def weights(data):
    """[N, N] from row to column."""
    return data.adjacency.T.toarray().tolist()


@given(
    st.sampled_from(list(WRITERS)),
    st.sampled_from(["", ".gz", ".bz2"]),
    st.booleans(),
    st.lists(
        st.tuples(st.sampled_from(NAMES[:5]), st.sampled_from(NAMES[:5]), st.sampled_from([0.5, 1, 3])), min_size=1
    ),
)
def test_a_written_graph_is_read_back(tmp_path_factory, kind, packing, directed, edges):
    graph = nx.DiGraph() if directed else nx.Graph()
    graph.add_nodes_from((name, {"side": "xy"[at % 2], "age": str(at * 1.5)}) for at, name in enumerate(NAMES))
    graph.add_weighted_edges_from((a, b, float(weight)) for a, b, weight in edges)
    path = tmp_path_factory.mktemp("graph") / f"g.{kind}{packing}"
    WRITERS[kind](graph, path)
    data = read_graph_file(path, Roles(label="side"))
    assert data.node.ids.tolist() == NAMES and data.directed == directed
    assert weights(data) == nx.to_numpy_array(graph).tolist()
    assert (data.labels.names, data.labels.values.tolist()) == (["x", "y"], [0, 1] * 3)
    assert [(c.name, c.values.tolist()) for c in data.node.columns] == [("age", [0, 1.5, 3, 4.5, 6, 7.5])]


def test_graphml_defaults_mixed_directions_and_ids_from_an_attribute(read):
    text = """<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
    <key id="w" for="edge" attr.name="weight"><default>2</default></key><key id="n" for="node" attr.name="name"/>
    <graph edgedefault="directed"><edge source="n0" target="n1"/>
    <edge source="n1" target="n2" directed="false"><data key="w">5</data></edge>"""
    text += "".join(f'<node id="n{at}"><data key="n">{name}</data></node>' for at, name in enumerate("xyz"))
    data = read("g.graphml", text + "</graph></graphml>", id="name")
    assert weights(data) == [[0, 2, 0], [0, 0, 5], [0, 5, 0]] and data.node.ids.tolist() == ["x", "y", "z"]
    assert weights(read("g.graphml", directed=False)) == [[0, 2, 0], [2, 0, 5], [0, 5, 0]]


def test_pajek_as_people_write_it(read):
    data = read(
        "g.net", "% a remark\r\n*Network x\r\n*vertices 4\r\n*Arcslist\r\n1 2 3\r\n*Edges\r\n3 4 2.5 c Blue\r\n"
    )
    assert weights(data) == [[0, 1, 1, 0], [0, 0, 0, 0], [0, 0, 0, 2.5], [0, 0, 2.5, 0]]
    assert weights(read("m.net", '*Vertices 2\n1 "a"\n2 "b"\n*Matrix\n0 3\n0 0\n')) == [[0, 3], [0, 0]]


def test_gml_with_repeated_edges_lists_and_drawing(read):
    nodes = "".join(f"node [ id {at} v {at % 4}.5 v 0.{at} graphics [ x 1 ] ]\n" for at in (5, 6, 8))
    data = read("g.gml", f'Creator "me"\ngraph [ # remark\n{nodes}' + "edge [ source 5 target 8 ]\n" * 2 + "]")
    assert data.node.ids.tolist() == ["5", "6", "8"] and data.counts()["edges"] == 1
    assert [column.name for column in data.node.columns] == ["v_0", "v_1"] and "graphics" in " ".join(data.notes)


def test_a_new_graph_is_read_as_the_training_graph_was(read, tmp_path):
    graph = nx.karate_club_graph()
    nx.set_node_attributes(graph, {node: node * 7 % 11 / 2 for node in graph}, "age")
    nx.write_gexf(graph, tmp_path / "old.gexf")
    reading = read("old.gexf", label="club").reading
    for lost in ("club", "age"):
        for node in graph:
            del graph.nodes[node][lost]
        nx.write_graphml(graph, tmp_path / f"no_{lost}.graphml")
    new = read("no_club.graphml", label="club", reading=reading)
    assert new.labels is None and [column.name for column in new.node.columns] == ["age"]
    with pytest.raises(DataError, match="age"):
        read("no_age.graphml", label="club", reading=reading)


@given(st.sampled_from(["mtx", "csr", "csc", "coo"]), st.booleans(), st.integers(0, 100))
def test_a_saved_matrix_is_read_back(tmp_path_factory, kind, symmetric, seed):
    dense = np.random.default_rng(seed).choice([0, 0, 1, 2.5], (6, 6))
    dense = dense + dense.T if symmetric else dense
    path = tmp_path_factory.mktemp("matrix") / ("m.mtx" if kind == "mtx" else "m.npz")
    scipy.io.mmwrite(path, sp.coo_array(dense)) if kind == "mtx" else sp.save_npz(
        path, sp.coo_array(dense).asformat(kind)
    )
    packed = path.with_name(f"{path.name}.gz")
    packed.write_bytes(gzip.compress(path.read_bytes()))
    data = read_graph_file(packed, Roles())
    assert weights(data) == dense.tolist() and data.directed != symmetric


@pytest.mark.parametrize(
    ("file", "nodes", "arcs", "splits"),
    [
        ("attack/cora.npz", 2708, 5429, 0),
        ("attack/polblogs.npz", 1490, 19025, 0),
        ("large/tolokers.npz", 11758, 519000, 10),
    ],
)
def test_the_public_npz_layouts(file, nodes, arcs, splits, mirror):
    data = read_graph_file(mirror / file, Roles())
    assert (data.num_nodes, data.edges.shape[1], data.directed) == (nodes, arcs, False) and data.labels.known.all()
    assert (0 if data.node.splits is None else len(data.node.splits)) == splits


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("g.graphml", GRAPHML.format('<edge source="a" target="c"/>'), "line 5.*'c'"),
        ("g.graphml", GRAPHML.format('<node id="a"/><edge source="a" target="b"/>'), "line 5.*'a'"),
        ("g.graphml", GRAPHML.format('<edge source="a"/>'), "line 5.*target"),
        ("g.graphml", GRAPHML[:60], "line 4.*cut short"),
        ("g.graphml", BOMB, "line 2.*entity"),
        ("g.graphml", "<graphml/>", "no nodes"),
        ("g.gexf", GRAPHML, "not <gexf>"),
        ("g.gexf", "\n", "empty"),
        ("g.gml", "graph [\nnode [ id 1 ]\nedge [ source 1 target 2 ]\n]", "line 3.*'2'"),
        ("g.gml", 'graph [\nnode [ id 1 label "2" ]\nedge [ source 1 target 2 ]\n]', "line 3.*'2'"),
        ("g.gml", "graph [\nnode [ id 1 ]\nnode [", "line 3.*cut short"),
        ("g.gml", "a [ " * 1000, "out of place"),
        ("g.net", "*Vertices 1000000000000\n", "line 1.*limit"),
        ("g.net", "*Vertices 2\n*Edges\n1 3\n", "line 3.*no vertex '3'"),
        ("g.net", "*Vertices 2\n*Edges\n1 2 inf\n", "line 3"),
        ("g.mtx", MTX + "1000000000000 1000000000000 1\n1 2 1\n", "limit"),
        ("g.net", "*Vertices 2\n1 a\0\n", "line 2.*UTF-8"),
        ("g.mtx", MTX + "5 5 1000000000000\n1 2 1\n", "more entries"),
        ("g.mtx", MTX + "3 3 2\n1 2 1\n1 9 1\n", "line 4"),
        ("g.mtx", MTX + "3 3 2\n1 2 1\n", "Truncated"),
        ("g.mtx", MTX + "3 3 1\n1 2 -1\n", "row 1, column 2.*negative"),
        ("g.mtx", MTX + "3 2 1\n1 2 1\n", "square"),
        ("g.npz", "PK", "truncated"),
        ("g.csv", "a,b\n", "dataset.edges"),
    ],
    ids=lambda value: value[:10],
)
def test_bad_files_are_explained(read, name, text, message):
    with pytest.raises(DataError, match=f"{name}.*{message}"):
        read(name, text)


@pytest.mark.parametrize(
    ("arrays", "message"),
    [
        ({"edges": [[0, 10**12]]}, "limit"),
        ({"edges": [[0, 2]], "node_features": [[1.0], [2.0]]}, "Edge 0 joins"),
        ({"edges": [[0, 1]], "node_features": [[1.0], [np.inf]]}, "node 1 is inf"),
        ({"edges": np.array([print], object)}, "pickled"),
        ({"adj_data": [1], "adj_indices": [99], "adj_indptr": [0, 1, 1], "adj_shape": [2, 2]}, "do not fit"),
        ({"x": [1]}, "no graph"),
    ],
)
def test_bad_archives_are_explained(read, tmp_path, arrays, message):
    np.savez(tmp_path / "g.npz", **arrays)
    with pytest.raises(DataError, match=f"g.npz.*{message}"):
        read("g.npz")


def test_an_array_that_declares_terabytes_is_refused(read, tmp_path):
    header = io.BytesIO()
    np.lib.format.write_array_header_1_0(header, {"descr": "<i8", "fortran_order": False, "shape": (10**12, 2)})
    with zipfile.ZipFile(tmp_path / "g.npz", "w") as archive:
        archive.writestr("edges.npy", header.getvalue())
    with pytest.raises(DataError, match="cut short"):
        read("g.npz")


def test_an_option_without_effect_is_refused(read):
    with pytest.raises(ConfigError, match=r"dataset\.label does not apply"):
        read("g.mtx", MTX + "2 2 1\n1 2 1\n", label="class")
