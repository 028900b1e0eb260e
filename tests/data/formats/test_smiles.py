import numpy as np
import pytest
from support import dataset

from graphbench.data.cache import content_hash
from graphbench.data.dataset import TEST, TRAIN, VAL
from graphbench.data.formats.smiles import load
from graphbench.errors import DataError

TABLE = """smiles,id,active,toxic,logp,part,made,lab
CCO,007,1,0,-0.3,train,2021-03-01,a
Cc1ccccc1,NA,0,,2.7,train,2020-01-01,b
Oc1ccccc1,é,1,1,1.5,val,2022-01-01,a
OCC,x,0,1,,test,2023-01-01,c
"""


@pytest.fixture
def read(tmp_path):
    def read(text=TABLE, name="m.csv", **options):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return load(str(tmp_path / name), **options)

    return read


def test_molecules_with_ids_and_scaffolds(read):
    data = read(label="active")
    assert data.counts() == {"graphs": 4, "nodes": 20, "edges": 18, "self_loops": 0}
    assert data.graph.ids.tolist() == ["007", "NA", "é", "x"] and data.labels.values.tolist() == [1, 0, 1, 0]
    assert data.graph.groups.tolist() == [0, 1, 1, 0] and data.reading["groups"] == "scaffold"
    assert any("repeat an earlier molecule: 1" in note for note in data.notes)
    assert read(label="active", ignore="id").graph.ids.tolist() == ["CCO", "Cc1ccccc1", "Oc1ccccc1", "OCC"]


def test_labels_of_each_kind(read):
    flags, values = read(label=["active", "toxic"]).labels, read(label="logp").labels
    assert flags.kind == "flags" and np.array_equal(flags.values[:, 1], [0, np.nan, 1, 1], equal_nan=True)
    assert values.kind == "values" and np.array_equal(values.values[:, 0], [-0.3, 2.7, 1.5, np.nan], equal_nan=True)


def test_a_skipped_row_leaves_the_others_aligned(read):
    options = {"label": "logp", "split": "part", "time": "made", "group": "lab"}
    clean, spoilt = read(**options), TABLE.replace("Cc1ccccc1,", "C1CC,y,1,1,9,test,1999-01-01,z\nCc1ccccc1,")
    assert clean.graph.splits.tolist() == [[TRAIN, TRAIN, VAL, TEST]] and "groups" not in clean.reading
    assert clean.graph.times.argsort().tolist() == [1, 0, 2, 3] and clean.graph.groups.tolist() == [0, 1, 0, 2]
    with pytest.raises(DataError, match=r"m\.csv, line 3: the SMILES 'C1CC'.*skip_invalid=true"):
        read(spoilt, **options)
    skipped = read(spoilt, skip_invalid=True, **options)
    assert content_hash(skipped) == content_hash(clean) and any("skipped 1 row" in note for note in skipped.notes)


def test_a_spreadsheet_saved_in_europe(read):
    european = "Results\n\n" + TABLE.replace(",", ";").replace(".", ",").replace("smiles", "SMILES")
    assert content_hash(read(european, label="LogP")) == content_hash(read(label="logp"))


def test_new_molecules_need_only_their_smiles(read):
    options = {"label": "active", "split": "part", "id": "id"}
    old = read(**options)
    for text, name in (("smiles\n[U]\nCCO\n", "new.csv"), ("[U]\nCCO\n", "bare.txt"), ("[U]\nCCO\n", "bare.smi")):
        new = read(text, name, reading=old.reading, **options)
        assert new.labels is None and new.graph.ids.tolist() == ["[U]", "CCO"]
        np.testing.assert_array_equal(new.node.features[1:], old.node.features[:3])
    named = read("CCO ethyl alcohol\n\nC\tmethane\n", "named.smi", reading=old.reading)
    assert named.graph.ids.tolist() == ["ethyl alcohol", "methane"]


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (TABLE, {}, "say what to predict.*'logp'"),
        (TABLE, {"label": "actve"}, "no column 'actve'.*Did you mean active"),
        (TABLE.replace("smiles", "formula"), {"label": "active"}, "Set dataset.smiles"),
        (TABLE.replace("OCC", ""), {"label": "active"}, "line 5.*empty"),
        (TABLE.replace("2.7", "inf"), {"label": "logp"}, "line 3.*infinite"),
        (TABLE, {"label": "active", "smiles": "lab", "skip_invalid": True}, "line 2.*Nor can any other"),
        ("", {"label": "active"}, "empty"),
    ],
    ids=range(7),
)
def test_bad_tables_are_explained(read, text, options, message):
    with pytest.raises(DataError, match=message):
        read(text, **options)


@pytest.mark.parametrize(
    ("name", "graphs", "kind", "labels"),
    [("esol", 1128, "values", 1), ("bbbp", 2039, "classes", 2), ("bace", 1513, "classes", 2)],
)
def test_moleculenet(name, graphs, kind, labels, mirror):
    data = dataset(f"dataset={name}")
    assert (data.size("graph"), data.labels.kind, len(data.labels.names)) == (graphs, kind, labels)
    assert any("skipped 11 rows" in note for note in data.notes) == (name == "bbbp")


def test_we_read_freesolv_as_pyg_does(mirror, tmp_path, monkeypatch):
    from torch_geometric.data import Batch
    from torch_geometric.datasets import MoleculeNet

    monkeypatch.setattr(MoleculeNet, "url", (mirror / "molecules").resolve().as_uri() + "/{}")
    theirs, ours = Batch.from_data_list(list(MoleculeNet(str(tmp_path), "FreeSolv"))), dataset("dataset=freesolv")
    np.testing.assert_allclose(ours.labels.values, theirs.y, rtol=1e-6)
    np.testing.assert_array_equal(ours.graph_index, theirs.batch)
    np.testing.assert_array_equal(ours.node.features[:, 3], theirs.x[:, 0] == 6)
    assert set(zip(*ours.adjacency.nonzero(), strict=True)) == set(map(tuple, theirs.edge_index.T.tolist()))


@pytest.mark.parametrize(
    ("name", "source", "file", "labels"),
    [
        ("qm9", "qm9_subset.csv", "qm9.csv", 12),
        ("qm9_subset dataset.label=[homo,lumo]", "qm9_subset.csv", "qm9_subset.csv", 2),
        ("lipophilicity", "Lipophilicity.csv", "Lipophilicity.csv", 1),
        ("tox21", "tox21.csv.gz", "tox21.csv.gz", 12),
    ],
)
def test_the_larger_sets_on_their_first_rows(name, source, file, labels, mirror, tmp_path, monkeypatch):
    import pandas as pd

    (tmp_path / "molecules").mkdir()
    rows = pd.read_csv(mirror / "molecules" / source, nrows=40)
    rows.to_csv(tmp_path / "molecules" / file, index=False)
    monkeypatch.setenv("GRAPHBENCH_DATA_MIRROR", str(tmp_path))
    read = dataset(f"dataset={name}").labels
    assert read.values.shape == (40, labels) and read.kind == ("flags" if name == "tox21" else "values")
    np.testing.assert_allclose(read.values, rows[read.names])
