"""What a run folder holds beside its record: weights, schemas and, unless it is a named set, the data."""

import json
from dataclasses import replace
from typing import Any

from torch import nn

from graphbench.config.job import Job, Part
from graphbench.data import cache
from graphbench.data.dataset import Dataset
from graphbench.data.load import load_dataset
from graphbench.errors import RunError
from graphbench.results.record import Record
from graphbench.runner.components import Components
from graphbench.runner.tensors import load_tensors
from graphbench.tasks.base import Schema

_CURE = "Restore it from a copy, or train again."


def keep_data(record: Record, job: Job, data: Dataset) -> None:
    """The user's files may change or stay behind when the folder is copied. A named set can be had again."""
    named = job.dataset.meta.get("credit") or job.dataset.name == "synthetic"
    if not named and not (record.folder / "data").exists():
        cache.store(record.folder / "data", data)


def training_data(record: Record, job: Job, components: Components) -> Dataset:
    if (record.folder / "data").exists():
        return cache.read(record.folder / "data", _CURE)
    return load_dataset(components.loader, distrusted(job.dataset))


def distrusted(dataset: Part) -> Part:
    """Whoever wrote a stored config cannot give consent to run code on this machine."""
    return replace(dataset, options=dataset.options | {"trust": False}) if "trust" in dataset.options else dataset


def read_schema(record: Record, fold: int) -> Schema:
    try:
        return dict(json.loads(record.schema_path(fold).read_text(encoding="utf-8")))
    except (OSError, ValueError, TypeError) as error:
        raise RunError(f"{record.schema_path(fold)} is missing or corrupt. {_CURE}") from error


def read_model(record: Record, components: Components, schema: Schema, fold: int, seed: int) -> nn.Module:
    """One seed's model, in eval mode on the CPU."""
    path = record.weights_path(fold, seed)
    weights: Any = load_tensors(path, _CURE)
    model = components.task.network(components.build, schema)
    try:
        model.load_state_dict(weights)
    except RuntimeError as error:
        raise RunError(f"{path} does not fit the model, whose code or options have changed. {_CURE}") from error
    return model.eval()
