"""Each launcher for real, in a process of its own. Ray starts on loopback by graphbench's own settings."""

import os
import signal
import subprocess
import sys
import time
from importlib.util import find_spec
from pathlib import Path

import pytest
from omegaconf import OmegaConf

from graphbench.results.record import Record
from graphbench.sweeps.local_ray import on_loopback

SWEEP = [sys.executable, "-m", "graphbench", "-m", "dataset=karate", "trainer=cpu"]


@pytest.fixture(autouse=True)
def no_cluster(monkeypatch):
    monkeypatch.delenv("RAY_ADDRESS", raising=False)


def statuses(folder):
    return sorted(Record.open(path.parent).status for path in folder.glob("outputs/*/result.json"))


@pytest.mark.parametrize(
    ("package", "line"),
    [("submitit", "hydra/launcher=submitit_local"), ("ray", "hydra/launcher=ray +hydra.launcher.ray.init.num_cpus=1")],
)
def test_a_launcher_trains_a_job(tmp_path, package, line):
    if not find_spec(package):
        pytest.skip(f"needs {package}")
    done = subprocess.run([*SWEEP, "train.epochs=2", *line.split()], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert statuses(tmp_path) == ["finished"] and "gcn" in done.stdout
    assert len(list(tmp_path.iterdir())) == len(list((tmp_path / "outputs").iterdir())) == 1


@pytest.mark.skipif(sys.platform == "win32", reason="signals a process group")
def test_joblib_goes_on_after_a_failure_and_stops_on_ctrl_c(tmp_path):
    line = (
        "hydra/launcher=joblib hydra.launcher.n_jobs=2 train.patience=null train.epochs=2,100000000 train.lr=1e30,0.01"
    )
    with subprocess.Popen(
        [*SWEEP, *line.split()], cwd=tmp_path, stderr=subprocess.PIPE, text=True, start_new_session=True
    ) as sweep:
        try:
            for _ in range(3000):
                if sweep.poll() is not None or statuses(tmp_path) == ["failed", "failed", "finished", "running"]:
                    break
                time.sleep(0.1)
        finally:
            os.killpg(sweep.pid, signal.SIGINT)
        errors = sweep.communicate()[1]
    assert sweep.returncode == 130 and "Traceback" not in errors, errors
    assert statuses(tmp_path) == ["failed", "failed", "finished", "interrupted"]


def test_ray_is_kept_on_loopback_unless_a_cluster_is_named():
    home, local, cluster = (
        os.environ.get("HOME"),
        OmegaConf.create({"address": None}),
        OmegaConf.create({"address": "x"}),
    )
    with on_loopback(local):
        assert (Path.home() / "ray_bootstrap_config.yaml").read_text() == "{}"
        assert os.environ["RAY_USAGE_STATS_ENABLED"] == os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] == "0"
    assert local == {"address": "local", "include_dashboard": False, "_node_ip_address": "127.0.0.1"}
    with on_loopback(cluster):
        assert os.environ.get("HOME") == home and cluster == {"address": "x"}
