import errno
import json
import os
import pty
import subprocess
import sys

import pytest
import torch
from support import PLUGINS, SMALL

from graphbench.catalogue import GROUPS, Catalogue
from graphbench.runner.stage import Stage


def test_with_no_arguments_a_gcn_learns_the_digits(cli, tmp_path):
    code, out, errors = cli("")
    record = json.loads(next(tmp_path.glob("outputs/*/result.json")).read_text())
    assert (code, record["format"], record["status"], record["dataset"], record["model"]) == (
        0,
        1,
        "finished",
        "digits",
        "gcn",
    )
    accuracy = record["metrics"]["test"]["accuracy"]["mean"]
    assert accuracy > 0.95 and f"{accuracy:.4f}" in out
    assert "\x1b" not in errors and len(errors.splitlines()) < 10


def test_a_recipe_shows_its_published_score_only_while_it_is_unchanged(cli, mirror):
    out = cli("experiment=sgc_cora seeds=2")[1]
    assert "±" in out and "Published accuracy: 0.81" in out
    assert "Published" not in cli("experiment=sgc_cora seeds=1 train.epochs=2")[1]


def test_a_terminal_gets_a_progress_bar(tmp_path):
    reader, terminal = pty.openpty()
    command = [sys.executable, "-m", "graphbench", *SMALL.split(), "train.epochs=30"]
    subprocess.run(
        command, cwd=tmp_path, stderr=terminal, check=True, env=os.environ | {"TERM": "xterm", "COLUMNS": "140"}
    )
    shown = os.read(reader, 1 << 16).decode(errors="ignore")
    os.close(reader), os.close(terminal)
    assert "/30" in shown and "val_accuracy" in shown


@pytest.mark.parametrize(
    "line", ["--help", "--version", "list models", "describe gat", "model=gnc", "train.epoch=3", "seeds=0"]
)
def test_quick_commands_and_typos_never_import_torch(line, tmp_path):
    command = [sys.executable, "-X", "importtime", "-m", "graphbench", *line.split()]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == (2 if "=" in line else 0) and "torch" not in done.stderr


@pytest.mark.parametrize("group", GROUPS)
def test_everything_can_be_listed_and_described(cli, group):
    listed = json.loads(cli(f"list {group}s --json")[1])
    assert [entry["name"] for entry in listed] == Catalogue().names(group)
    for entry in listed:
        assert entry["about"] in cli(f"describe {group}={entry['name']}")[1]


def test_describe_explains_own_and_inherited_options(cli):
    out = cli("describe gat")[1]
    assert "model.hidden=8" in out and "width of each head" in out and "on the features" in out
    assert "patience" in cli("describe settings")[1]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("model=gnc", "Did you mean gcn"),
        ("dataset=Cora", "Did you mean cora"),
        ("model=cora", "Did you mean dataset=cora"),
        ("modle=gcn", "Did you mean model"),
        ("epochs=3", "Did you mean train.epochs"),
        ("train.epoch=3", "Did you mean train.epochs"),
        ("model.hiden=3", "Did you mean model.hidden"),
        ("model.heads=2", "It is an option of: gat"),
        ("+model.extra=1", "model.extra is not a setting"),
        ("+colour=1", "colour is not a setting"),
        ("~train.lr", "train.lr has no value"),
        ("train=3", "group of settings"),
        ("lst", "Did you mean list"),
        ("list modls", "Did you mean models"),
        ("describe gnc", "Did you mean gcn"),
        ("seeds = 3", "key=value"),
        ("--fast", "--fast"),
        ("seeds=0", "seeds=0 is not allowed"),
        ("seeds=2.5", "whole number"),
        ("train.lr=-1", "greater than 0"),
        ("train.lr=nan", "train.lr=nan"),
        ("train.lr=${nothing}", "nothing"),
        ("model.dropout=1", "less than 1"),
        ("model=gradient_boosting model.leaves=1", "model.leaves=1 is not allowed"),
        ("model.hidden=wide", "model.hidden=wide"),
        ("model.norm=group", "'batch'"),
        ("model._target_=os.system", "cannot be replaced"),
        ("optimizer.betas=[2,2]", "beta"),
        ("scheduler=step scheduler.step_size=0", "greater than 0"),
        ("+trainer.max_epochs=3", "Use train.epochs"),
        ("+trainer.benchmrk=true", "Did you mean trainer.benchmark"),
        ("trainer.precision=8", "bf16-mixed"),
        ("trainer.devices=3", "one device"),
        ("train.monitor=acuracy", "Did you mean accuracy"),
        ("train.batch_size=8", "has no effect"),
        ("train.decayed=[nope]", "no parameter matches"),
        ("split.train=0.9 split.val=0.2", "add up to 1.1"),
        ("split.kind=public", "no split of its own"),
        ("split.path=absent.npz", "cannot read"),
        ("split.per_class=900", "Lower it"),
        ("scheduler=plateau seeds=2 stack=2", "in turn"),
        ("dataset=karate folds=40", "more than the 34 examples"),
        ("dataset=synthetic dataset.classes=1", "at least two"),
        ("dataset=synthetic dataset.nodes=1000000000000", "GB of memory"),
        ("model.hidden=100000000000", "out of memory"),
        (f"--config-dir {PLUGINS} model=generator", "Models that fit the task: appnp"),
        ("model=louvain", "Tasks that fit the model: community_detection"),
        ("task=community_detection folds=2", "folds has no effect"),
        ("split.kind=time", "dataset.time"),
        ("--config-dir nowhere", "not a folder"),
        ("resume nowhere", "not a run"),
        ("output_dir=/dev/null/runs", "cannot be used"),
    ],
)
def test_bad_input_gets_one_message(cli, tmp_path, line, message):
    code, out, errors = cli(line)
    assert code and not out and errors.count("error:") == 1 and message in errors
    assert all(json.loads(path.read_text())["status"] == "failed" for path in tmp_path.glob("outputs/*/result.json"))


def test_a_missing_gpu_is_explained(cli, monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    code, _, errors = cli("trainer=gpu")
    assert code == 1 and "Use trainer=cpu" in errors


def test_a_full_disk_is_recorded_and_the_run_can_go_on_later(cli, tmp_path, monkeypatch):
    original, sync = Stage._step, os.fsync

    def full(descriptor):
        """No room until the run gives up its reserve."""
        if list(tmp_path.glob("outputs/*/.reserve")):
            raise OSError(errno.ENOSPC, "No space left on device")
        sync(descriptor)

    with monkeypatch.context() as patch:
        patch.setattr(Stage, "_step", lambda *call: patch.setattr(os, "fsync", full) or original(*call))
        code, out, errors = cli(f"{SMALL} train.epochs=3")
    (path,) = tmp_path.glob("outputs/*/result.json")
    assert code == 1 and not out and "The disk is full" in errors and json.loads(path.read_text())["status"] == "failed"
    assert not list(tmp_path.rglob("*.part")) and cli("resume", path.parent)[0] == 0
