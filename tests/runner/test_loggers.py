"""W&B runs offline here. The online choice is tested on a mock."""

import csv
import json
import os
import subprocess
import sys
from pathlib import Path
from unittest.mock import MagicMock

import pytest
import wandb
import yaml
from support import curve

from graphbench.results.record import Record
from graphbench.runner import logbook
from graphbench.runner.progress import Progress

TINY = "dataset=karate train.epochs=3"


@pytest.fixture(autouse=True)
def no_account(monkeypatch, tmp_path):
    for name in [name for name in os.environ if name.startswith("WANDB_")]:
        monkeypatch.delenv(name)
    for name in ("NETRC", "WANDB_CONFIG_DIR", "WANDB_CACHE_DIR", "WANDB_DATA_DIR"):
        monkeypatch.setenv(name, str(tmp_path / name.lower()))
    monkeypatch.setenv("WANDB_ERROR_REPORTING", "false")
    yield
    wandb.teardown()


@pytest.fixture
def init(monkeypatch):
    monkeypatch.setattr(wandb, "init", MagicMock())
    return wandb.init


def read_back(record):
    """The entries of the one offline run in the record's folder, by W&B's own reader."""
    (folder,) = record.folder.glob("wandb/offline-run-*")
    return lambda *words: json.loads(
        subprocess.run([sys.executable, "-m", "wandb", "leet", *words, folder], capture_output=True, check=True).stdout
    )


def only_record(folder):
    (path,) = folder.glob("outputs/*/result.json")
    return Record.open(path.parent)


def test_each_job_of_a_sweep_is_one_wandb_run(cli, tmp_path):
    code, _, errors = cli(f"-m {TINY} model=gcn,sgc seeds=2 logger=wandb logger.mode=offline")
    records = [Record.open(folder) for folder in (tmp_path / "outputs").iterdir()]
    assert code == 0 and "logger=wandb failed" not in errors and len(records) == 2
    for record in records:
        stored = read_back(record)("summary")
        assert stored["config"]["model.name"] == record["model"] and stored["state"] == "finished"
        assert stored["summary"]["result/test/accuracy"] == record.metrics["test"]["accuracy"]["mean"]
    rows = read_back(record)("history", "--keys", "train/*")["rows"]
    losses = [row["train/loss/seed1"] for row in rows if "train/loss/seed1" in row]
    assert losses == pytest.approx(curve(record, "train_loss", seed=1), rel=1e-4)


def test_the_sweep_file_runs_as_an_agent_would_run_it(cli, tmp_path, monkeypatch):
    plan = yaml.safe_load((Path(__file__).parents[2] / "examples/wandb_sweep.yaml").read_text())
    values = {
        key: space["values"][0] if "values" in space else space["min"] for key, space in plan["parameters"].items()
    }
    given = tmp_path / "agent.yaml"
    given.write_text(yaml.safe_dump({"wandb_version": 1} | {key: {"value": value} for key, value in values.items()}))
    agent = {"RUN_ID": "trial1", "SWEEP_ID": "sweep1", "SWEEP_PARAM_PATH": str(given), "MODE": "offline"}
    for name, value in agent.items():
        monkeypatch.setenv(f"WANDB_{name}", value)
    program, *words, rest = plan["command"]
    assert (program, plan["program"], rest) == ("${program}", "graphbench", "${args_no_hyphens}")
    assert cli("", *words, *(f"{key}={value}" for key, value in values.items()), *TINY.split())[0] == 0
    record = only_record(tmp_path)
    assert list(record.folder.glob("wandb/offline-run-*-trial1"))
    assert read_back(record)("summary")["summary"][plan["metric"]["name"]] == record.metrics["val"]["accuracy"]["mean"]


@pytest.mark.parametrize(
    ("credentials", "line", "mode"),
    [
        (None, "", "offline"),
        (None, "logger.mode=online", "offline"),
        ("key", "", "online"),
        ("netrc", "", "online"),
        ("key", "logger.mode=offline", "offline"),
    ],
)
def test_wandb_is_online_only_with_credentials(cli, init, monkeypatch, tmp_path, credentials, line, mode):
    if credentials == "key":
        monkeypatch.setenv("WANDB_API_KEY", "0" * 40)
    elif credentials:
        (tmp_path / "netrc").write_text("machine api.wandb.ai login user password 0000")
    assert cli(f"-m {TINY} logger=wandb logger.tags=[mine] {line}")[0] == 0
    options = init.call_args.kwargs
    assert options["settings"].mode == mode and options["group"] == only_record(tmp_path)["sweep"]
    assert options["tags"] == ["karate", "gcn", "node_classification", "mine"]


@pytest.mark.parametrize("step", ["init", "log", "finish"])
def test_a_failing_logger_costs_one_note_and_not_the_record(cli, init, tmp_path, step):
    (init if step == "init" else getattr(init.return_value, step)).side_effect = ConnectionError("no route")
    code, _, errors = cli(f"{TINY} logger=wandb logger.mode=offline")
    assert code == 0 and errors.count("no route") == 1 and only_record(tmp_path).status == "finished"


def test_curves_are_sent_while_training_and_resuming_sends_only_if_asked(cli, init, tmp_path, monkeypatch):
    monkeypatch.setattr(logbook, "_SEND_SECONDS", 0)
    epoch, sent = Progress.epoch, []

    def interrupted(self, number, *rest):
        epoch(self, number, *rest)
        sent.append(init.return_value.log.call_count)
        if len(sent) in (2, 3):
            raise KeyboardInterrupt

    monkeypatch.setattr(Progress, "epoch", interrupted)
    assert cli(f"{TINY} logger=wandb logger.mode=offline")[0] == 130 and sent == [1, 2]
    init.return_value.finish.assert_called_once_with(exit_code=1)
    record = only_record(tmp_path)
    assert "logger" not in record.config
    assert cli("resume", record.folder)[0] == 130 and init.call_count == 1
    assert cli("resume", record.folder, "train.lr=1")[0] == 2
    assert cli("resume", record.folder, "logger=wandb", "logger.mode=offline")[0] == 0
    first, second = init.call_args_list
    assert first.kwargs["id"] == second.kwargs["id"]


@pytest.mark.parametrize(("name", "folder"), [("csv", "csv"), ("mine", "kept")])
def test_lightnings_loggers_work_by_config(run, tmp_path, name, folder):
    (tmp_path / "logger").mkdir()
    (tmp_path / "logger/mine.yaml").write_text("_target_: pytorch_lightning.loggers.CSVLogger\nname: kept")
    record = run(f"{TINY} logger={name} folds=2", config_dir=tmp_path)
    rows = list(csv.DictReader((record.folder / folder / "version_0/metrics.csv").read_text().splitlines()))
    losses = [float(row["val/loss/fold0"]) for row in rows if row["val/loss/fold0"]]
    assert losses == pytest.approx(curve(record, "val_loss"), rel=1e-4)
    assert float(rows[-1]["result/val/accuracy"]) == record.metrics["val"]["accuracy"]["mean"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("logger=tensorboard", "pip install tensorboard"),
        ("logger=wandb logger.mode=of", "logger.mode=of is not allowed"),
        ("logger=csv +logger.colour=red", "colour"),
    ],
)
def test_a_wrong_logger_is_refused_before_the_run(cli, monkeypatch, tmp_path, line, message):
    monkeypatch.setattr(logbook, "find_spec", lambda name: None)
    code, _, errors = cli(line)
    assert code == 2 and message in errors and not (tmp_path / "outputs").exists()
