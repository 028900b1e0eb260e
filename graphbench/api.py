"""The main jobs as Python functions. Heavy imports wait until the settings have been checked."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from graphbench.catalogue import GROUPS, Catalogue, flattened
from graphbench.process import heavy_imports

if TYPE_CHECKING:
    from graphbench.data.dataset import Dataset
    from graphbench.results.record import Record

Folders = str | Path | Sequence[str | Path]


def run(*overrides: str, config_dir: Folders = (), quiet: bool = False, **settings: Any) -> Record:
    """Train, select on validation data, test once, and return the finished record.

    Settings are those of the command line, as keywords or as its own `"key=value"` strings:

        run(dataset="cora", model={"name": "gat", "heads": 4}, seeds=10, train={"epochs": 100})

    `dataset` may also be a PyG `Data`. A failure raises `GraphbenchError`.
    """
    from graphbench.config.compose import configure
    from graphbench.config.overrides import written

    graph = None
    if not isinstance(settings.get("dataset", ""), str | dict):
        graph, settings["dataset"] = settings["dataset"], "memory"
    texts = list(overrides)
    for key, value in flattened(settings).items():
        group = key.removesuffix(".name")
        texts.append(f"{group if group in GROUPS else key}={written(value)}")
    job = configure(texts, _catalogue(config_dir))
    with heavy_imports():
        from graphbench.runner.progress import Progress
        from graphbench.runner.run import start
    return start(job, Progress(quiet), _converted(graph))


def resume(folder: str | Path, *, dataset: Any = None, config_dir: Folders = (), quiet: bool = False) -> Record:
    """Finish a run that was interrupted or failed. Pass `dataset` and `config_dir` again if the run was given them."""
    from graphbench.results.record import Record

    record, catalogue = Record.open(folder), _catalogue(config_dir)
    if record.status == "finished":
        return record
    with heavy_imports():
        from graphbench.runner import run as runner
        from graphbench.runner.progress import Progress
    return runner.resume(record, catalogue, Progress(quiet), _converted(dataset))


def _catalogue(config_dir: Folders) -> Catalogue:
    return Catalogue([config_dir] if isinstance(config_dir, str | Path) else config_dir)


def _converted(graph: Any) -> Dataset | None:
    from graphbench.data.objects import from_object

    return None if graph is None else from_object(graph)
