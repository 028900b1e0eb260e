"""The main jobs as Python functions. Heavy imports wait until the settings have been checked."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from graphbench.catalogue import GROUPS, Catalogue, flattened
from graphbench.process import heavy_imports

if TYPE_CHECKING:
    import pandas
    import pyarrow

    from graphbench.results.record import Record

Folders = str | Path | Sequence[str | Path]


def run(*overrides: str, config_dir: Folders = (), quiet: bool = False, **settings: Any) -> Record:
    """Train, select on validation data, test once, and return the finished record.

    Settings are those of the command line, as keywords or as its own `"key=value"` strings:

        run(dataset="cora", model={"name": "gat", "heads": 4}, seeds=10, train={"epochs": 100})

    `dataset` may also be a PyG `Data` or a list of them, a networkx graph or a SciPy matrix; options for it are
    strings, as in `run("dataset.label=club", dataset=graph)`. A failure raises `GraphbenchError`.
    """
    from graphbench.config.compose import configure

    texts, graph = _as_overrides(overrides, settings)
    job = configure(texts, _catalogue(config_dir))
    with heavy_imports():
        from graphbench.runner.progress import Progress
        from graphbench.runner.run import start
    return start(job, Progress(quiet), graph)


def tune(*overrides: str, config_dir: Folders = (), quiet: bool = False, **settings: Any) -> Record:
    """Search on validation scores, and return the winner's record. Ranges are strings, as on the command line:

    tune("model=gcn,gat", "model.hidden=16,64", dataset="cora", tune={"trials": 20})
    """
    from graphbench.tuning.space import Space

    texts, graph = _as_overrides(overrides, settings)
    space = Space(texts, _catalogue(config_dir))
    with heavy_imports():
        from graphbench.runner.progress import Progress
        from graphbench.tuning import tune as tuner
    return tuner.tune(space, graph, Progress(quiet))


def resume(folder: str | Path | Record, *overrides: str, config_dir: Folders = (), quiet: bool = False) -> Record:
    """Finish a run that was interrupted or failed. Pass `config_dir` again, and a logger as `"logger=wandb"`."""
    from graphbench.config.compose import chosen_logger

    record, catalogue = _open(folder), _catalogue(config_dir)
    logger = chosen_logger(overrides, catalogue)
    if record.status == "finished":
        return record
    with heavy_imports():
        from graphbench.runner import run as runner
        from graphbench.runner.progress import Progress
    return runner.resume(record, catalogue, Progress(quiet), logger)


def predict(folder: str | Path | Record, *overrides: str, **options: Any) -> pandas.DataFrame:
    """A finished run's predictions. The options are those of `graphbench predict`, and `dataset` as in `run`:

    predict(record, dataset={"path": "new.csv"}, out="predictions.csv")
    predict(record, pairs=[("ann", "bob")])
    """
    return predict_table(folder, *overrides, **options).to_pandas()


def predict_table(
    folder: str | Path | Record,
    *overrides: str,
    out: str | Path | None = None,
    pairs: Any = None,
    nodes: Any = None,
    top: int | None = None,
    embeddings: bool = False,
    seed: int | None = None,
    fold: int | None = None,
    config_dir: Folders = (),
    quiet: bool = False,
    **settings: Any,
) -> pyarrow.Table:
    from graphbench.config.checks import Count, check_value
    from graphbench.config.compose import with_new_data
    from graphbench.results.export import check_destination, write_table

    record, catalogue = _open(folder), _catalogue(config_dir)
    texts, graph = _as_overrides(overrides, settings)
    check_value("--top", top, Count | None)
    job, trained_on = (with_new_data(record.config, given, catalogue) for given in (texts, []))
    if out is not None:
        lists = [Path(path) for path in (pairs, nodes) if isinstance(path, str | Path)]
        check_destination(Path(out).expanduser(), [*job.inputs, *trained_on.inputs, *lists])
    with heavy_imports():
        from graphbench.runner import predict as predictor
        from graphbench.runner.progress import Progress
    progress, query = Progress(quiet), predictor.Query(pairs, nodes, top, embeddings, seed, fold)
    table = predictor.predict(record, job, bool(texts), graph, query, progress)
    if out is not None and (caution := write_table(table, Path(out).expanduser())):
        progress.note(caution)
    return table


def _as_overrides(overrides: Sequence[str], settings: dict[str, Any]) -> tuple[list[str], Any]:
    """The settings in Hydra's grammar, and the graph if `dataset` is one."""
    from graphbench.config.overrides import written

    graph, texts = None, list(overrides)
    if type(settings.get("dataset", "")) not in (str, dict):
        graph, settings = settings["dataset"], settings | {"dataset": "memory"}
    for key, value in flattened(settings).items():
        group = key.removesuffix(".name")
        texts.append(f"{group if group in GROUPS else key}={written(value)}")
    return texts, graph


def _open(folder: str | Path | Record) -> Record:
    from graphbench.results.record import Record

    return Record.open(folder.folder if isinstance(folder, Record) else folder)


def _catalogue(config_dir: Folders) -> Catalogue:
    return Catalogue([config_dir] if isinstance(config_dir, str | Path) else config_dir)
