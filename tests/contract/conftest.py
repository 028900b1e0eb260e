import contextlib

import pytest

import graphbench
from graphbench.runner.stage import Stage


@pytest.fixture
def resumed(run, tmp_path, monkeypatch):
    """A run that is stopped in its third epoch, if it has epochs, and then resumed."""

    def resumed(line):
        original = Stage._step

        def training_step(stage, *batch):
            if stage.epoch == 2:
                raise KeyboardInterrupt
            original(stage, *batch)

        with monkeypatch.context() as patch, contextlib.suppress(KeyboardInterrupt):
            patch.setattr(Stage, "_step", training_step)
            run(f"{line} train.save_every=0")
        (folder,) = (tmp_path / "outputs").iterdir()
        return graphbench.resume(folder, quiet=True)

    return resumed
