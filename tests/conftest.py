import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import graphbench
from graphbench.cli.main import execute

settings.register_profile(
    "quick", max_examples=25, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")

MIRROR = os.environ.get("GRAPHBENCH_DATA_MIRROR")


def pytest_addoption(parser):
    parser.addoption("--full", action="store_true", help="run the contract suite on every pair of model and task")
    parser.addoption("--require-data", action="store_true", help="fail, not skip, the tests that need public data")


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """No test uses the user's cache or the network: without `mirror`, the mirror is an empty folder."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GRAPHBENCH_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("GRAPHBENCH_DATA_MIRROR", str(tmp_path_factory.mktemp("empty_mirror")))
        patch.delenv("GRAPHBENCH_TRACEBACK", raising=False)
        yield


@pytest.fixture
def mirror(request, monkeypatch):
    """The folder of public data."""
    if not MIRROR or not Path(MIRROR).is_dir():
        stop = pytest.fail if request.config.getoption("--require-data") else pytest.skip
        stop("needs public data: set GRAPHBENCH_DATA_MIRROR to a folder filled by 'graphbench download'")
    monkeypatch.setenv("GRAPHBENCH_DATA_MIRROR", MIRROR)
    return Path(MIRROR)


@pytest.fixture
def run(tmp_path):
    """`graphbench.run` on a command line's words, quiet, on the CPU and into this test's folder."""

    def run(line="", **settings):
        return graphbench.run("trainer=cpu", *line.split(), output_dir=tmp_path / "outputs", quiet=True, **settings)

    return run


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    """The command, run in this process from this test's folder. Gives its exit code, output and error output."""
    monkeypatch.chdir(tmp_path)

    def cli(line, *words):
        capsys.readouterr()
        code = execute([*line.split(), *map(str, words)])
        return code, *capsys.readouterr()

    return cli
