import zipfile

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphbench.data.cache import content_hash
from graphbench.data.formats.tu import load
from graphbench.errors import DataError

FILES = {
    "A": "1, 2\n2, 1\n3, 4\n3, 4\n4, 5\n",
    "graph_indicator": "1\n1\n2\n2\n2\n",
    "graph_labels": "-1\n1\n",
    "node_labels": "7\n0\n7\n3\n0\n",
    "node_attributes": "0.5\n1\n2\n3\n4\n",
    "edge_labels": "0\n0\n1\n1\n0\n",
}


def write(folder, **changes):
    folder.mkdir(exist_ok=True)
    for part, text in (FILES | changes).items():
        if text is not None:
            (folder / f"T_{part}.txt").write_bytes(text.encode())
    return str(folder)


def zipped(path, **changes):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("__MACOSX/T/._T_A.txt", "junk")
        for part, text in (FILES | changes).items():
            archive.writestr(f"T/T_{part}.txt", text)
    return str(path)


def test_a_folder_and_its_zip(tmp_path):
    data = load(write(tmp_path / "T"), True)
    assert data.edges.tolist() == [[0, 1, 2, 3], [1, 0, 3, 4]] and data.graph_index.tolist() == [0, 0, 1, 1, 1]
    assert data.node.features.tolist() == [[0, 0, 1, 0.5], [1, 0, 0, 1], [0, 0, 1, 2], [0, 1, 0, 3], [1, 0, 0, 4]]
    assert data.edge.features.argmax(1).tolist() == [0, 0, 1, 0]
    assert (data.labels.names, data.labels.values.tolist(), data.graph.ids.tolist()) == (
        ["-1", "1"],
        [0, 1],
        ["1", "2"],
    )
    assert any("merged 1 repeated" in note for note in data.notes)
    assert content_hash(load(zipped(tmp_path / "T.zip"), True)) == content_hash(data)
    windows = {part: "\ufeff" + text.replace(", ", "\t").replace("\n", "\r\n\r\n") for part, text in FILES.items()}
    assert content_hash(load(write(tmp_path / "W", **windows), True)) == content_hash(data)
    assert load(str(tmp_path / "T"), False).node.features.shape == (5, 3)


def test_graph_attributes_are_values(tmp_path):
    labels = load(write(tmp_path, graph_labels=None, graph_attributes="1, -2\n3, nan\n"), True).labels
    assert labels.kind == "values" and np.array_equal(labels.values, [[1, -2], [3, np.nan]], equal_nan=True)


@given(st.permutations(range(5)))
def test_nodes_may_come_in_any_order(tmp_path_factory, order):
    lines = {
        part: np.array(FILES[part].split())[order] for part in ("graph_indicator", "node_labels", "node_attributes")
    }
    place = np.argsort(order) + 1
    changes = {part: "\n".join(column) for part, column in lines.items()}
    links = "\n".join(f"{place[a]}, {place[b]}" for a, b in ((0, 1), (2, 3), (3, 4)))
    data = load(write(tmp_path_factory.mktemp("tu"), A=links, edge_labels=None, **changes), True)
    assert data.node.features[data.edges, -1].tolist() == [[0.5, 2, 3], [1, 3, 4]]
    assert [float(lines["node_attributes"][int(at) - 1]) for at in data.node.ids.tolist()] == list(
        data.node.features[:, -1]
    )


def test_new_graphs_get_the_features_of_the_training_data(tmp_path):
    reading = load(write(tmp_path / "old"), True).reading
    new = load(
        write(tmp_path / "new", graph_labels=None, edge_labels=None, node_labels="3\n3\n3\n3\n9\n"), True, reading
    )
    assert new.labels is None and new.node.features[:, :3].tolist() == [[0, 1, 0]] * 4 + [[0, 0, 0]]
    assert any("1 nodes have a label unseen" in note for note in new.notes)
    with pytest.raises(DataError, match="node_attributes"):
        load(write(tmp_path / "poor", node_attributes=None), True, reading)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"A": "1, 2\n\n1, 1000000000000\n"}, r"T_A.txt, line 3: there is no node 1000000000000"),
        ({"A": "0, 1\n"}, "line 1: there is no node 0"),
        ({"A": "1, 2\n2, 3\n"}, "line 2: the edge joins nodes of two graphs"),
        ({"A": "1, 2\n3,"}, "line 2: there are 1 numbers"),
        ({"A": "1, 2.5\n"}, "line 1: 2.5 is not a whole number"),
        ({"A": "from, to\n1, 2\n"}, "line 1: 'from' is not a number"),
        ({"graph_indicator": "1\n1\n2\n2\n1000000000000\n"}, "line 5: .* graph 3 has no nodes"),
        ({"graph_indicator": ""}, "graph_indicator.txt is empty"),
        ({"graph_indicator": None}, "has no T_graph_indicator.txt"),
        ({"A": None}, "no file named NAME_A.txt"),
        ({"node_attributes": "1\n2\ninf\n3\n4\n"}, "node_attributes.txt, line 3: inf"),
        ({"graph_labels": "1\n"}, "graph_labels.txt has 1 lines for 2 graphs"),
    ],
)
def test_bad_files_are_explained(tmp_path, changes, message):
    with pytest.raises(DataError, match=message):
        load(write(tmp_path, **changes), True)


def test_a_truncated_zip_is_refused(tmp_path):
    path = tmp_path / "T.zip"
    zipped(path)
    path.write_bytes(path.read_bytes()[:300])
    with pytest.raises(DataError, match=r"T\.zip is truncated"):
        load(str(path), True)


def test_a_zip_bomb_is_refused(tmp_path):
    with pytest.raises(DataError, match=r"T\.zip.*(limit|bomb)"):
        load(zipped(tmp_path / "T.zip", A=b"1" * 80_000_000), True)
