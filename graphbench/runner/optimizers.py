"""Optimisers and learning-rate schedules, by config."""

from fnmatch import fnmatchcase
from typing import Any

import torch
from torch import nn
from torch.optim import Optimizer
from torch.optim.lr_scheduler import ReduceLROnPlateau

from graphbench.config.checks import Positive, check_value
from graphbench.config.job import Job, Part
from graphbench.config.targets import import_target
from graphbench.errors import ConfigError
from graphbench.interfaces import Update

_SMALL, _WORTH_JOINING = 1 << 14, 6  # elements of a weight, and number of weights


class Stepper:
    """One update's optimiser and schedule.

    torch's optimisers take longer to go through many small tensors than to update them. So, if `alone` (no other update
    has these weights) and the optimiser works element by element, small weights become views of one tensor.
    """

    def __init__(self, job: Job, update: Update, alone: bool) -> None:
        parameters = update.module.named_parameters()
        named = {name.removeprefix("model."): weight for name, weight in parameters if weight.requires_grad}
        for pattern in job.train.decayed:
            if not any(fnmatchcase(name, pattern) for name in named):
                raise ConfigError(f"train.decayed: no parameter matches {pattern!r}. They are: {', '.join(named)}.")
        self.weights = list(named.values())
        self._joined: list[tuple[nn.Parameter, list[nn.Parameter]]] = []
        groups: dict[float, list[nn.Parameter]] = {}
        for name, weight in named.items():
            decayed = any(fnmatchcase(name, pattern) for pattern in job.train.decayed)
            groups.setdefault(job.train.weight_decay if decayed else 0.0, []).append(weight)
        if alone and job.optimizer.meta.get("stackable"):
            groups = {decay: self._join(weights) for decay, weights in groups.items()}
        listed = [{"params": weights, "weight_decay": decay} for decay, weights in groups.items()]
        self.optimizer: Optimizer = _construct(job, job.optimizer, listed, lr=job.train.lr * update.lr_scale)
        self.scheduler = _construct(job, job.scheduler, self.optimizer) if job.scheduler.entry.target else None
        self.parts = [self.optimizer, *filter(None, [self.scheduler])]  # those with a state

    def step(self) -> None:
        for whole, weights in self._joined:
            whole.grad = torch.cat([(torch.zeros_like(x) if x.grad is None else x.grad).flatten() for x in weights])
        # A weight that the loss did not use, such as another stage's, must not decay.
        unused = [(x.detach(), x.detach().clone()) for _, weights in self._joined for x in weights if x.grad is None]
        self.optimizer.step()
        for weight, before in unused:
            weight.copy_(before)
        for weight in self.weights:
            weight.grad = None
        torch.clear_autocast_cache()  # it holds half-precision copies of the old weights

    def end_epoch(self, loss: float) -> None:
        if self.scheduler is not None:
            self.scheduler.step(*[loss] if isinstance(self.scheduler, ReduceLROnPlateau) else [])

    def _join(self, weights: list[nn.Parameter]) -> list[nn.Parameter]:
        small = [x for x in weights if x.numel() < _SMALL and x.dtype == torch.float32 and x.is_contiguous()]
        if len(small) < _WORTH_JOINING:
            return weights
        whole = nn.Parameter(torch.cat([weight.detach().flatten() for weight in small]))
        for weight, part in zip(small, whole.detach().split([weight.numel() for weight in small]), strict=True):
            weight.data = part.view_as(weight)
        self._joined.append((whole, small))
        return [whole, *(weight for weight in weights if all(weight is not other for other in small))]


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
