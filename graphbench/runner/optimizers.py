"""Optimisers and learning-rate schedules, by config."""

from fnmatch import fnmatchcase
from typing import Any

import torch
from torch import nn
from torch.optim import Optimizer
from torch.optim.lr_scheduler import LRScheduler

from graphbench.config.checks import Positive, check_value
from graphbench.config.job import Job, Part
from graphbench.config.targets import import_target
from graphbench.errors import ConfigError


def make_optimizer(job: Job, module: nn.Module, lr_scale: float = 1.0) -> tuple[Optimizer, LRScheduler | None]:
    named = {name.removeprefix("model."): weight for name, weight in module.named_parameters() if weight.requires_grad}
    for pattern in job.train.decayed:
        if not any(fnmatchcase(name, pattern) for name in named):
            raise ConfigError(f"train.decayed: no parameter matches {pattern!r}. They are: {', '.join(named)}.")
    groups: dict[float, list[nn.Parameter]] = {}
    for name, weight in named.items():
        decayed = any(fnmatchcase(name, pattern) for pattern in job.train.decayed)
        groups.setdefault(job.train.weight_decay if decayed else 0.0, []).append(weight)
    listed = [{"params": weights, "weight_decay": decay} for decay, weights in groups.items()]
    optimizer = _construct(job, job.optimizer, listed, lr=job.train.lr * lr_scale)
    return optimizer, _construct(job, job.scheduler, optimizer) if job.scheduler.entry.target else None


def check_optimizer(job: Job) -> None:
    """Let torch judge the options before any data is loaded."""
    optimizer = _construct(job, job.optimizer, [nn.Parameter(torch.zeros(1, 1))], lr=job.train.lr)
    if job.scheduler.entry.target:
        for key in job.scheduler.meta.get("positive", ()):  # torch would fail on these only in mid-training
            check_value(f"scheduler.{key}", job.scheduler.options.get(key), Positive)
        _construct(job, job.scheduler, optimizer)
    elif job.scheduler.options:
        raise ConfigError(f"scheduler={job.scheduler.name} has no options. Choose another, such as scheduler=cosine.")


def _construct(job: Job, part: Part, *arguments: Any, **settings: Any) -> Any:
    try:
        return import_target(part, job.catalogue)(*arguments, **settings, **part.options)
    except (TypeError, ValueError) as error:
        raise ConfigError(f"{part.entry.group}={part.name} refuses its options {part.options}: {error}") from error
