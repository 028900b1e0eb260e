import sys
from types import SimpleNamespace

import pytest
from support import same_weights, weights

from graphbench.results.record import Record
from graphbench.runner.progress import Progress
from graphbench.sweeps import launch, worker

SWEEP = "-m dataset=karate train.epochs=4 trainer=cpu"


@pytest.fixture
def records(tmp_path):
    return lambda: {path.parent: Record.open(path.parent) for path in tmp_path.glob("outputs/*/result.json")}


def test_a_failed_job_is_recorded_and_the_others_go_on(cli, records, monkeypatch, tmp_path):
    loads, load = [], worker.load_dataset
    monkeypatch.setattr(worker, "load_dataset", lambda *given: loads.append(given) or load(*given))
    code, table, errors = cli(f"{SWEEP} train.lr=1e30,0.01 model=gcn,sgc")
    runs = records().values()
    assert code == 1 and "2 of 4 jobs did not finish" in errors and "diverged" in errors
    assert sorted(run.status for run in runs) == ["failed", "failed", "finished", "finished"]
    assert "gcn" in table and "sgc" in table and len(loads) == 1
    assert len({run["sweep"] for run in runs}) == 1 and all(f"model={run['model']}" in run["overrides"] for run in runs)
    assert [path.name for path in tmp_path.iterdir()] == ["outputs"]


def test_the_same_command_skips_what_finished_and_resumes_the_rest(cli, records, monkeypatch, run):
    line, epochs, epoch = f"{SWEEP} train.save_every=0 seed=0,1,2", [], Progress.epoch

    def interrupted(self, number, *rest):
        epochs.append(number)
        if len(epochs) == 7:
            raise KeyboardInterrupt
        epoch(self, number, *rest)

    monkeypatch.setattr(Progress, "epoch", interrupted)
    code, _, errors = cli(line)
    before = records()
    assert code == 130 and "same command" in errors
    assert sorted(record.status for record in before.values()) == ["finished", "interrupted"]
    stopped = next(record for record in before.values() if record.status == "interrupted")

    with stopped.exclusive():
        code, _, errors = cli(line)
        assert code == 1 and "1 skipped, 1 held, 1 trained" in errors
        assert Record.open(stopped.folder).fields == stopped.fields
    epochs[:] = [None] * 7
    code, _, errors = cli(f"{line} logger=csv")
    assert code == 0 and "2 skipped, 1 resumed" in errors and epochs[7:] == [3, 4] and len(records()) == 3
    assert same_weights(weights(stopped, 1), weights(run("dataset=karate train.epochs=4 seed=1"), 1))


def test_only_an_identical_run_is_skipped(cli, records, tmp_path):
    assert cli(SWEEP)[0] == 0
    (folder,) = records()
    assert "1 skipped" in cli(f"{SWEEP} threads=1 train.save_every=1")[2]
    (folder / "result.json").write_text("{")
    for line in (SWEEP, f"{SWEEP} rerun=true", f"{SWEEP} split.seed=1", f"{SWEEP} output_dir=other"):
        assert "1 trained" in cli(line)[2]
    assert cli(SWEEP.removeprefix("-m "))[0] == 0
    assert len(list((tmp_path / "outputs").iterdir())) == 5


def test_edited_data_code_and_targets_are_trained_again(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    (tmp_path / "mine/model").mkdir(parents=True)
    entry, source, edges = (tmp_path / name for name in ("mine/model/own.yaml", "mine/swept_model.py", "edges.csv"))
    entry.write_text("defaults: [gcn, _self_]\n_target_: swept_model.A")
    text = "from graphbench.models.convolutional.gcn import GCN\nclass A(GCN): pass\nclass B(GCN): pass\n"
    source.write_text(text)
    edges.write_text("source,target\n" + "".join(f"n{i},n{(i + step) % 40}\n" for i in range(40) for step in (1, 2)))
    line = "-m --config-dir mine model=own dataset=files dataset.edges=edges.csv train.epochs=1 trainer=cpu"
    assert "task=link_prediction" in cli(line)[2] and "1 skipped" in cli(line)[2]
    for path, content in [
        (source, text + "# edited"),
        (edges, edges.read_text() + "n0,n9\n"),
        (entry, entry.read_text().replace(".A", ".B")),
    ]:
        path.write_text(content)
        assert "1 trained" in cli(line)[2]


def test_unreadable_data_fails_only_its_own_jobs(cli, records, monkeypatch, tmp_path):
    monkeypatch.setenv("GRAPHBENCH_CACHE", str(tmp_path / "cache"))
    code, table, errors = cli("-m dataset=cora,karate train.epochs=1")  # the tests' mirror is empty
    assert code == 1 and "karate" in table and "dataset=cora: failed" in errors
    assert {run["dataset"]: run.status for run in records().values()} == {"cora": "failed", "karate": "finished"}


def test_the_others_go_on_when_a_job_kills_joblibs_workers(cli, records, monkeypatch):
    def crashing(self, errand, indices):
        outcomes = []
        for index in indices:
            with monkeypatch.context() as patch:
                if index == 1:  # leaves its run as a killed process does
                    patch.setattr(worker.Run, "execute", lambda *_: sys.exit())
                try:
                    outcomes.append(errand(SimpleNamespace(index=index)))
                except SystemExit:
                    raise RuntimeError("a worker was terminated") from None
        return outcomes

    monkeypatch.setattr(launch.Launcher, "launch", crashing)
    monkeypatch.setattr(launch.Launcher, "shares", lambda *_: None)
    code, _, errors = cli(f"{SWEEP} seed=0,1,2 hydra/launcher=joblib")
    assert code == 1 and "seed=1: failed: The launcher gave up" in errors
    assert {run.config["seed"]: run.status for run in records().values()} == {0: "finished", 1: "failed", 2: "finished"}
