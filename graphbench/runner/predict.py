"""Predictions from a finished run, on its own data or on new data."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import pyarrow as pa
import torch

from graphbench.config.job import Job
from graphbench.data.cache import nodes_hash
from graphbench.data.dataset import Dataset
from graphbench.data.load import load_dataset
from graphbench.data.lookup import find_nodes
from graphbench.errors import ConfigError, RunError
from graphbench.ops import buffers
from graphbench.results.record import Record
from graphbench.runner.components import Components
from graphbench.runner.progress import Progress
from graphbench.runner.stored import read_model, read_schema, training_data
from graphbench.tasks.base import Request, Schema, Trained


@dataclass(frozen=True)
class Query:
    pairs: Any = None  # a table file, or a sequence of pairs of ids
    nodes: Any = None  # a table file, or a sequence of ids
    top: int | None = None
    embeddings: bool = False
    seed: int | None = None
    fold: int | None = None


def predict(record: Record, job: Job, new_data: bool, graph: Any, query: Query, progress: Progress) -> pa.Table:
    """`job` is the run's own, with another data set if `new_data`; `graph` is an object given from Python."""
    components = Components(job)
    task = components.task
    for option in ("pairs", "nodes", "top"):
        if getattr(query, option) is not None and (query.embeddings or option not in task.understands):
            where = "with --embeddings" if query.embeddings else f"on {job.task.name}"
            raise ConfigError(f"--{option} has no effect {where}. Leave it out.")
    trials = _chosen(record, query, single=query.embeddings or not task.averages)
    schemas = {fold: read_schema(record, fold) for fold in sorted({fold for fold, _ in trials})}
    first = next(iter(schemas.values()))

    if new_data:
        data = load_dataset(components.loader, job.dataset, first["reading"], graph)
        for note in data.notes:
            progress.note(f"  {note}")
    else:
        data = training_data(record, job, components)
    for fold, schema in schemas.items():
        _check_nodes(job.for_fold(fold), schema, data)
    request = Request(
        None if query.pairs is None else find_nodes(data, query.pairs, 2),
        None if query.nodes is None else find_nodes(data, query.nodes, 1)[0],
        query.top,
    )
    if len(trials) > 1:
        progress.note(f"Averaging {len(trials)} models; --seed and --fold choose among them.")
    elif len(record["trials"]) > 1:
        progress.note("Using the model of fold {}, seed {}.".format(*trials[0]))
    try:
        with torch.no_grad(), torch.random.fork_rng(devices=[]):
            folds = [_trained(record, job, schema, fold, trials) for fold, schema in schemas.items()]
            return pa.table(task.embed(folds[0], data) if query.embeddings else task.predict(folds, data, request))
    finally:
        buffers.release()


def _trained(record: Record, job: Job, schema: Schema, fold: int, trials: Sequence[tuple[int, int]]) -> Trained:
    job = job.for_fold(fold)
    components = Components(job)
    models = [read_model(record, components, schema, *trial) for trial in trials if trial[0] == fold]
    return Trained(schema, models, bool(job.model.meta.get("sparse")))


def _chosen(record: Record, query: Query, single: bool) -> Sequence[tuple[int, int]]:
    """The folds and seeds to use. Where they cannot be combined, the first."""
    if record.status != "finished":
        raise RunError(f"{record.folder} is {record.status}, not finished. Run 'graphbench resume' on it first.")
    trials = [(trial["fold"], trial["seed"]) for trial in record["trials"]]
    chosen = [(fold, seed) for fold, seed in trials if query.fold in (None, fold) and query.seed in (None, seed)]
    if not chosen:
        folds, seeds = zip(*trials, strict=True)
        raise ConfigError(
            f"This run has seeds {min(seeds)} to {max(seeds)} and folds 0 to {max(folds)}. Choose from those."
        )
    return chosen[:1] if single else chosen


def _check_nodes(job: Job, schema: dict[str, Any], data: Dataset) -> None:
    if schema.get("nodes") in (None, nodes_hash(data)):
        return
    if job.model.meta.get("transductive"):
        cause, cure = f"{job.model.name} stores the labels of its training graph", "Train it on the new graph."
    else:
        cause = "the training graph had no features, so the model learned a vector for each of its nodes"
        cure = "Train on the new graph, or with features.fallback=degree."
    raise RunError(f"This run is not inductive: {cause}. It needs the same nodes in the same order. {cure}")
