import subprocess
import sys

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from graphbench.catalogue import Catalogue
from graphbench.sweeps import launch
from graphbench.sweeps.grid import grid
from graphbench.sweeps.sharing import Shares, claim_slot, count_workers, visible_gpus

CATALOGUE = Catalogue()


def test_hydras_grammar_gives_every_combination():
    points = grid(
        ["model=glob(g*,exclude=gr*)", "seed=range(1,3)", "train.lr=choice(0.1)", "train.epochs=7"], CATALOGUE
    )
    assert [(p.job.model.name, p.job.run.seed) for p in points] == [
        (m, s) for m in ("gat", "gcn", "gin") for s in (1, 2)
    ]
    assert {(p.job.train.lr, p.job.train.epochs) for p in points} == {(0.1, 7)}
    assert points[1].label == "model=gat seed=2"
    assert points[1].job.overrides == ["model=gat", "seed=2", "train.lr=0.1", "train.epochs=7"]


def test_lists_text_and_null_survive():
    points = grid(["train.decayed=[a,b],['c d']", "train.patience=null,3", "output_dir='x,y'"], CATALOGUE)
    assert [(p.job.train.decayed, p.job.train.patience, p.job.run.output_dir) for p in points] == [
        (names, patience, "x,y") for names in (["a", "b"], ["c d"]) for patience in (None, 3)
    ]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("-m model=gcn,gta", "Did you mean gat?"),
        ("-m model=gat,gcn model.heads=2", "This is in the job 'model=gcn'"),
        ("-m train.lr=0.1,-1", "train.lr=-1 is not allowed"),
        ("-m model=gcn,louvain", "does not fit"),
        ("-m model.hidden=8,0", "model.hidden=0 is not allowed"),
        ("-m train.lr=interval(0,1)", "graphbench tune"),
        ("-m seed=range(0,1000000000)", "over 10,000 jobs"),
        ("-m seed=range(0,3,0)", "cannot be listed"),
        ("-m model=glob(zz*)", "no values"),
        ("-m seed=glob(*)", "chooses among names"),
        ("-m hydra/launcher=joblb", "Did you mean joblib?"),
        ("-m hydra/launcher=joblib hydra.launcher.jobs=2", "hydra.launcher.jobs"),
        ("-m hydra.sweep.dir=x", "cannot be set"),
        ("hydra/launcher=joblib", "Add -m"),
        ("seed=0,1", "add -m"),
    ],
)
def test_a_wrong_combination_stops_the_sweep_before_any_job(cli, tmp_path, line, message):
    code, _, errors = cli(line)
    assert code == 2 and message in errors
    assert not list(tmp_path.iterdir())


def test_typos_are_found_without_torch():
    script = (
        "import sys; from graphbench.cli.main import execute;"
        "assert execute(['-m', 'seed=0,1', 'hydra/launcher=ray', 'train.epoch=1']) == 2;"
        "assert not {'torch', 'ray'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True, capture_output=True)


def test_cfg_prints_each_job_and_slurm_settings_are_understood(cli):
    code, output, _ = cli("seed=3,4 --multirun --cfg hydra/launcher=submitit_slurm hydra.launcher.partition=gpu")
    assert code == 0 and [config["seed"] for config in yaml.safe_load_all(output)] == [3, 4]


@pytest.mark.parametrize(("name", "extra"), [("submitit_slurm", "slurm"), ("ray", "ray")])
def test_a_missing_extra_gives_the_install_command(cli, monkeypatch, name, extra):
    check = launch.Launcher._check_name
    monkeypatch.setattr(launch.Launcher, "_check_name", lambda self, installed: check(self, ["basic"]))
    code, _, errors = cli(f"-m hydra/launcher={name}")
    assert code == 2 and f"pip install '.[{extra}]'" in errors


@given(st.integers(1, 20), st.integers(1, 64), st.integers(1, 8))
def test_cores_and_gpus_are_shared_evenly(workers, cores, gpus):
    shares = Shares(workers, cores, tuple(map(str, range(gpus))))
    threads = [shares.threads(slot) for slot in range(workers)]
    assert sum(threads) == max(cores, workers) and max(threads) - min(threads) <= 1
    taken = [shares.environment(slot)["CUDA_VISIBLE_DEVICES"] for slot in range(workers)]
    loads = [taken.count(gpu) for gpu in shares.gpus]
    assert max(loads) - min(loads) <= 1


def test_workers_follow_the_gpus_and_the_users_limits(monkeypatch):
    cases = [(None, 9, 8, 0), (None, 9, 8, 2), (None, 3, 8, 0), (4, 9, 8, 2), (-2, 9, 8, 0)]
    assert [count_workers(*case) for case in cases] == [8, 2, 3, 4, 7]
    assert Shares(2, 16, limit=3).threads(0) == 3 and Shares(2, 16).environment(0) == {}
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "5, 7")
    assert visible_gpus(2) == ("5", "7")


def test_a_slot_is_free_again_when_its_worker_ends(tmp_path):
    (first, lock), (second, _kept) = claim_slot(tmp_path), claim_slot(tmp_path)
    lock.release()
    assert (first, second, claim_slot(tmp_path)[0]) == (0, 1, 0)
