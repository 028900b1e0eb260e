import signal
import subprocess
import sys
import time

import pytest
import yaml
from support import PLUGINS, SMALL, dataset, same_weights, weights

import graphbench
from graphbench.errors import GraphbenchError
from graphbench.results.record import Record
from graphbench.runner.stage import Stage


def assert_same_run(first, second):
    assert [first[key] for key in ("metrics", "trials", "identity")] == [
        second[key] for key in ("metrics", "trials", "identity")
    ]
    for trial in first["trials"]:
        assert same_weights(*(weights(record, trial["seed"], trial["fold"]) for record in (first, second)))
    curves = [
        {path.name: path.read_text() for path in record.folder.glob("curves/*.csv")} for record in (first, second)
    ]
    assert curves[0] == curves[1]


@pytest.fixture
def interrupted(run, tmp_path, monkeypatch):
    """Start a run, press Ctrl-C before one of its steps, and give its folder."""

    def interrupted(line, step, **settings):
        steps, original = iter(range(step)), Stage._step

        def training_step(*arguments):
            if next(steps, None) is None:
                raise KeyboardInterrupt
            original(*arguments)

        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt, match="graphbench resume"):
            patch.setattr(Stage, "_step", training_step)
            run(f"{line} train.save_every=0", **settings)
        (folder,) = (tmp_path / "outputs").iterdir()
        assert Record.open(folder).status == "interrupted" and not Record.open(folder).metrics
        return folder

    return interrupted


@pytest.mark.parametrize(
    ("line", "step"),
    [
        ("seeds=4 scheduler=cosine train.patience=4", 6),
        ("seeds=2 folds=2 scheduler=plateau scheduler.patience=0 model.norm=batch", 50),
        ("model=staged", 0),
        ("model=staged", 20),
        ("model=staged seeds=2", 52),
    ],
)
def test_a_resumed_run_equals_an_unbroken_one(run, interrupted, line, step):
    line = f"{SMALL} train.epochs=20 {line}"
    resumed = graphbench.resume(interrupted(line, step, config_dir=PLUGINS), config_dir=PLUGINS, quiet=True)
    assert_same_run(resumed, run(line, config_dir=PLUGINS))
    assert signal.getsignal(signal.SIGINT) is not signal.SIG_IGN


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGINT, signal.SIGTERM])
def test_resume_after_a_real_signal(run, cli, tmp_path, number):
    line = f"{SMALL} train.epochs=600 train.patience=null train.save_every=0.02 trainer=cpu"
    command = [sys.executable, "-m", "graphbench", *line.split(), f"output_dir={tmp_path / 'killed'}"]
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, text=True, preexec_fn=lambda: signal.signal(2, signal.SIG_DFL)
    ) as child:
        while not list(tmp_path.glob("killed/*/checkpoints/*.pt")):
            assert child.poll() is None, child.stderr.read()
            time.sleep(0.005)
        (folder,) = (tmp_path / "killed").iterdir()
        child.send_signal(signal.SIGSTOP)
        assert "another process" in cli("resume", folder)[2]
        child.send_signal(number)
        child.send_signal(signal.SIGCONT)
        errors = child.stderr.read()
    assert child.returncode == (-9 if number == signal.SIGKILL else 130) and "Traceback" not in errors
    code, _, errors = cli("resume", folder)
    assert code == 0 and "resuming after epoch" in errors
    assert_same_run(Record.open(folder), run(line))


def test_a_damaged_checkpoint_is_named(interrupted):
    folder = interrupted(SMALL, 3)
    (path,) = folder.glob("checkpoints/*.pt")
    content = bytearray(path.read_bytes())
    content[len(content) // 2 : len(content) // 2 + 200] = bytes(range(200))
    path.write_bytes(content)
    with pytest.raises(GraphbenchError, match=r"corrupt.*Delete it"):
        graphbench.resume(folder, quiet=True)
    path.unlink()
    assert graphbench.resume(folder, quiet=True).status == "finished"


@pytest.mark.parametrize(
    ("group", "key", "value", "message"),
    [("model", "_target_", "os.system", "not a setting"), ("model", "hidden", 3, "has changed")],
)
def test_an_edited_record_runs_no_code_and_mixes_no_data(interrupted, group, key, value, message):
    folder = interrupted(SMALL, 3)
    config = Record.open(folder).config
    assert "_target_" not in str(config)
    config[group][key] = value
    (folder / "config.yaml").write_text(yaml.safe_dump(config))
    with pytest.raises(GraphbenchError, match=message):
        graphbench.resume(folder, quiet=True)


def test_a_graph_from_python_is_kept_with_the_run(interrupted, run):
    folder = interrupted("train.epochs=9", 3, dataset=dataset(SMALL))
    assert_same_run(graphbench.resume(folder, quiet=True), run("train.epochs=9", dataset=dataset(SMALL)))
