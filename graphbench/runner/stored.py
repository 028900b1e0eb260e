"""A stored run's models, rebuilt from the catalogue and filled with their weights."""

from functools import partial

import torch
from torch import nn

from graphbench.config.job import Job
from graphbench.config.targets import import_target
from graphbench.data.dataset import Dataset
from graphbench.results.record import Record
from graphbench.runner.tensors import load_tensors
from graphbench.tasks.base import Setup, Task


def restore(record: Record, job: Job, data: Dataset, fold: int, seed: int) -> tuple[Task, nn.Module]:
    """One fold's task on the run's own data, and one seed's model in eval mode, on the CPU."""
    setup = Setup.of(job, fold, torch.device("cpu"))
    task: Task = import_target(job.task, job.catalogue)(data, setup, **job.task.options)
    model = task.model(partial(import_target(job.model, job.catalogue), **job.model.options))
    model.load_state_dict(load_tensors(record.weights_path(fold, seed), "Restore it from a copy, or train again."))
    return task, model.eval()
