import shutil

import numpy as np
import openpyxl
import pandas as pd
import pytest
from problems import CLUSTERED, GRAPHS, NODES
from support import dataset

import graphbench

IDS = ["007", "NA", "Zoë", "=1+1", "7", *(f"n{number}" for number in range(5, 300))]
CLASSES = np.array(["cat", "dog, big", "None", "é"])
FILES = "dataset=files dataset.edges=edges.csv dataset.nodes=nodes.csv"


@pytest.fixture
def tables(tmp_path):
    """Two CSV files, in which every fifth node has no label. Gives the true classes."""
    data = dataset(CLUSTERED)
    truth = CLASSES[data.labels.values]
    nodes = (
        pd.DataFrame(data.node.features).add_prefix("x").assign(id=IDS, kind=np.where(np.arange(300) % 5, truth, ""))
    )
    nodes.to_csv(tmp_path / "nodes.csv", index=False)
    pd.DataFrame(np.array(IDS)[data.edges.T], columns=["source", "target"]).to_csv(tmp_path / "edges.csv", index=False)
    return pd.Series(truth, IDS)


@pytest.fixture
def trained(cli, tmp_path):
    def trained(line):
        code, _, errors = cli(f"{line} train.epochs=30 trainer=cpu")
        assert code == 0, errors
        (folder,) = (tmp_path / "outputs").iterdir()
        return folder

    return trained


@pytest.fixture
def predicted(cli, tmp_path):
    def predicted(folder, line=""):
        code, _, errors = cli(f"predict {folder} {line} --out out.csv")
        assert code == 0, errors
        return pd.read_csv(
            tmp_path / "out.csv", keep_default_na=False, dtype=dict.fromkeys(["id", "source", "target"], str)
        )

    return predicted


def test_two_files_in_and_predictions_out_under_the_users_names(tables, trained, predicted, cli, tmp_path, monkeypatch):
    folder = trained(f"{FILES} dataset.label=kind seeds=2")
    table = predicted(folder)
    assert table["id"].tolist() == IDS and table["labelled"].tolist() == [bool(at % 5) for at in range(300)]
    assert (table["prediction"] == tables.to_numpy())[~table["labelled"]].mean() > 0.9
    singly = [predicted(folder, f"--seed {seed}")["probability_None"] for seed in (0, 1)]
    np.testing.assert_allclose(table["probability_None"], np.mean(singly, 0), atol=1e-6)

    assert "xlsx" in cli(f"predict {folder} --out out.csv")[2]
    assert cli(f"predict {folder} --out out.parquet")[0] == cli(f"predict {folder} --out out.xlsx")[0] == 0
    assert pd.read_parquet(tmp_path / "out.parquet")["id"].tolist() == IDS
    cell = openpyxl.load_workbook(tmp_path / "out.xlsx").active["A5"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")
    assert "overwrite an input" in cli(f"predict {folder} --out nodes.csv")[2]

    copy = shutil.copytree(folder, tmp_path / "copy")
    shutil.rmtree(folder), (tmp_path / "nodes.csv").unlink(), (tmp_path / "edges.csv").unlink()
    monkeypatch.setenv("GRAPHBENCH_CACHE", str(tmp_path / "other_cache"))
    pd.testing.assert_frame_equal(predicted(copy), table)


def test_a_new_graph_needs_no_labels_but_the_same_columns(tables, trained, predicted, cli, tmp_path):
    folder = trained(f"{FILES} dataset.label=kind")
    nodes = pd.read_csv(tmp_path / "nodes.csv", dtype=str, keep_default_na=False).drop(columns="kind")
    nodes.iloc[::-1, ::-1].to_csv(tmp_path / "new.csv", index=False)
    old, new = predicted(folder), predicted(folder, "dataset.nodes=new.csv")
    assert new["id"].tolist() == IDS[::-1]
    np.testing.assert_allclose(new["probability_cat"][::-1], old["probability_cat"], atol=1e-5)
    nodes.drop(columns="x3").to_csv(tmp_path / "new.csv", index=False)
    code, _, errors = cli(f"predict {folder} dataset.nodes=new.csv --out out.csv")
    assert code == 1 and "'x3'" in errors


@pytest.mark.parametrize("model", ["gcn", "adamic_adar"])
def test_top_links_are_the_best_scoring_unlinked_pairs(tables, trained, predicted, tmp_path, model):
    folder, score = (
        trained(f"dataset=files dataset.edges=edges.csv model={model}"),
        "probability" if model == "gcn" else "score",
    )
    edges = pd.read_csv(tmp_path / "edges.csv", dtype=str, keep_default_na=False).to_numpy()
    unlinked = [name for name in IDS if name not in edges[(edges == "007").any(1)]]
    (tmp_path / "pairs.csv").write_text("".join(f"{name},007\n" for name in unlinked), encoding="utf-8")
    (tmp_path / "some.csv").write_text("id\n007\nNA\n")
    pairs, top = predicted(folder, "--pairs pairs.csv"), predicted(folder, "--top 3")
    assert pairs["source"].tolist() == unlinked and len(top) == 900
    np.testing.assert_allclose(top[top["source"] == "007"][score], pairs[score].nlargest(3), atol=1e-5)
    assert predicted(folder, "--top 1 --nodes some.csv")["source"].tolist() == ["007", "NA"]


def test_a_model_tied_to_its_nodes_says_so(tables, trained, cli, tmp_path):
    folder = trained("dataset=files dataset.edges=edges.csv")
    (tmp_path / "new.csv").write_text("source,target\na,b\nb,c\n")
    assert "not inductive" in cli(f"predict {folder} dataset.edges=new.csv --out out.csv")[2]
    (tmp_path / "pairs.csv").write_text("source,target\n007,NA\n007,nobody\n")
    assert "pairs.csv, line 3: there is no node 'nobody'" in cli(f"predict {folder} --pairs pairs.csv --out out.csv")[2]


def test_new_molecules(trained, predicted, tmp_path):
    chains = [f"{'C' * length}{end}" for length in range(1, 16) for end in ("O", "N", "Cl")]
    pd.DataFrame({"smiles": chains, "size": [chain.count("C") + 0.5 for chain in chains]}).to_csv(
        tmp_path / "a.csv", index=False
    )
    folder = trained("dataset=smiles dataset.path=a.csv dataset.label=size split.kind=random train.batch_size=8")
    (tmp_path / "b.csv").write_text("smiles\nOCCO\nOCCCCCCCCCCCO\n")
    table = predicted(folder, "dataset.path=b.csv")
    assert table["id"].tolist() == ["OCCO", "OCCCCCCCCCCCO"] and table["prediction"][1] > table["prediction"][0] + 4


@pytest.mark.parametrize(
    ("line", "rows", "columns", "width"),
    [
        (f"{NODES} dataset.multilabel=true", 300, ["id", "prediction_0", "probability_3"], 64),
        (f"{NODES} dataset.level=edge dataset.regression=true", 1500, ["source", "target", "prediction"], 64),
        (f"{GRAPHS} model=gin folds=2", 120, ["id", "prediction", "probability_0"], 16 + 4 * 64),
        (f"{NODES} task=community_detection seeds=2", 300, ["id", "community"], 64),
    ],
)
def test_every_level_has_predictions_and_embeddings(run, line, rows, columns, width):
    record = run(f"{line} train.epochs=2")
    table, vectors = graphbench.predict(record), graphbench.predict(record, embeddings=True)
    assert len(table) == rows and set(columns) <= set(table) and not table.isna().any(axis=None)
    assert vectors.columns[-1] == f"z{width - 1}" and len(vectors) == (120 if "graph" in line else 300)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--out out.json", "must end in"),
        ("--out out.csv --top 3", "no effect"),
        ("--out out.csv --seed 4", "seeds 0 to 0"),
        ("--out out.csv model.hidden=3", "only dataset"),
        ("--out out.csv dataset.features=5", "16"),
    ],
)
def test_bad_requests(trained, cli, tmp_path, words, message):
    code, _, errors = cli(f"predict {trained(NODES)} {words}")
    assert code and message in errors and not list(tmp_path.glob("out.*"))
