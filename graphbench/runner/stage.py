"""One stage of training, for one stack of seeds, as a LightningModule.

A Lightning epoch costs more than a small graph's whole training step. So a stage is a single Lightning epoch, whose
steps run our batches, and it validates, selects and saves by itself.
"""

import math
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import pytorch_lightning as pl
import torch
from torch import Tensor
from torch.optim import Optimizer

from graphbench.config.job import Job
from graphbench.errors import RunError
from graphbench.ops.device import generator_states, restore_generators
from graphbench.runner.curves import Curves
from graphbench.runner.optimizers import Stepper
from graphbench.runner.progress import Progress
from graphbench.runner.seed_stack import SeedStack
from graphbench.runner.selection import Selection
from graphbench.runner.tensors import load_tensors, save_tensors

_SAVING_SHARE = 0.1  # of the time at most: a large model saves less often than train.save_every
_STEP_SECONDS = 0.02  # quicker batches share a Lightning step, whose hooks take a quarter of a millisecond


class StageFiles(NamedTuple):
    checkpoint: Path
    curves: Path


class Stage(pl.LightningModule):
    def __init__(
        self,
        name: str,
        stack: SeedStack,
        epochs: int,
        job: Job,
        home: torch.device,
        files: StageFiles | None,
        progress: Progress,
    ) -> None:
        super().__init__()
        self.automatic_optimization = False
        self.name, self.stack, self.epochs, self.settings = name, stack, epochs, job.train
        self.home, self.files, self.curves, self.progress = home, files, Curves(stack.seeds), progress
        self.objective = stack.objective
        self.updates = self.objective.updates()
        self.steppers = [Stepper(job, update, alone=len(self.updates) == 1) for update in self.updates]
        self.selection = Selection(stack.weights(), len(stack.seeds), self.objective.monitor, job.train.patience)
        self.epoch = 0  # finished epochs
        # The times leave out each sitting's first epoch, which fills the caches.
        self.seconds, self.validation_seconds, self.timed_epochs = 0.0, 0.0, 0
        self._batches: Sequence[Any] = ()
        self._batch = 0
        self._losses: dict[str, Any] = {}
        self._last_end: float | None = None
        self._next_save = time.monotonic() + job.train.save_every
        if files and files.checkpoint.exists():
            self._restore(load_tensors(files.checkpoint, "Delete it, and resuming will train that stage again."))

    @property
    def done(self) -> bool:
        return self.epoch >= self.epochs or not self.selection.active

    def configure_optimizers(self) -> list[Optimizer]:
        return [stepper.optimizer for stepper in self.steppers]

    def transfer_batch_to_device(self, batch: Any, device: torch.device, dataloader_idx: int) -> Any:
        return batch

    def on_train_start(self) -> None:
        self._weights = self.stack.weights()

    def training_step(self, *position: int) -> None:
        until = time.monotonic() + _STEP_SECONDS
        self._step()
        while not self.done and time.monotonic() < until:
            self._step()
        self.trainer.should_stop = self.done

    def _step(self) -> None:
        if self._batch == 0:
            self.objective.train()
            self._batches = self.objective.batches()
            self._losses.clear()
        batch = self._batches[self._batch]
        for update, stepper in zip(self.updates, self.steppers, strict=True):
            loss = self.stack.call(f"{self.name} {self.epoch} {self._batch} {update.name}", update.loss, batch)
            self.manual_backward(loss.sum() if self.stack.stacked else loss, inputs=stepper.weights)
            if self.settings.clip:
                self._clip([weight.grad for weight in stepper.weights if weight.grad is not None], self.settings.clip)
            stepper.step()
            self._losses[update.name] = self._losses.get(update.name, 0) + loss.detach()
        self._batch = (self._batch + 1) % len(self._batches)
        if self._batch == 0:
            self._end_epoch()

    def _clip(self, gradients: list[Tensor], limit: float) -> None:
        """Limit the length of each seed's whole gradient."""
        seeds = len(self.stack.seeds)
        squares = torch.stack([gradient.reshape(seeds, -1).square().sum(1) for gradient in gradients])
        factor = (limit / (squares.sum(0).sqrt() + 1e-6)).clamp(max=1)
        for gradient in gradients:
            self.stack.by_seed(gradient).mul_(factor.view(-1, *[1] * (self.stack.by_seed(gradient).dim() - 1)))

    def _end_epoch(self) -> None:
        trained = time.monotonic()
        self.objective.eval()
        with torch.no_grad():
            validated = self.stack.call(f"{self.name} {self.epoch} validation", self.objective.validate)
        self.epoch += 1
        scores = {name: _numbers(value) for name, value in validated.items()}
        values = {
            f"train_{name}": [x / len(self._batches) for x in _numbers(total)] for name, total in self._losses.items()
        }
        self._check_finite(values | {"val_loss": scores["loss"]} if "loss" in scores else values)
        values |= {f"val_{name}": score for name, score in scores.items()}
        self.curves.append(values)
        self.progress.epoch(self.epoch, self.epochs, values, self.selection.active)
        self.selection.update(self.epoch, scores, self._weights)
        for update, stepper in zip(self.updates, self.steppers, strict=True):
            stepper.end_epoch(values.get("val_loss", values[f"train_{update.name}"])[0])

        now = time.monotonic()
        if self._last_end is not None:
            self.seconds += now - self._last_end
            self.validation_seconds += now - trained
            self.timed_epochs += 1
        self._last_end = now
        if self.files and (self.done or now >= self._next_save):
            self.curves.write(self.files.curves, self.selection.last_epoch)
            save_tensors(self.files.checkpoint, self._state())
            pause, took = self.settings.save_every, time.monotonic() - now
            self._next_save = now + (pause and max(pause, took / _SAVING_SHARE))

    def _check_finite(self, losses: dict[str, list[float]]) -> None:
        for name, values in losses.items():
            for place in self.selection.active:
                if not math.isfinite(values[place]):
                    raise RunError(
                        f"The {name.replace('_', ' ')} became {'NaN' if math.isnan(values[place]) else 'infinite'} "
                        f"in epoch {self.epoch} of seed {self.stack.seeds[place]}: training diverged. Lower train.lr "
                        f"(now {self.settings.lr:g}), set train.clip=1, or use features.scale=auto."
                    )

    def _state(self) -> dict[str, Any]:
        state = {
            "counters": [self.epoch, self.seconds, self.validation_seconds, self.timed_epochs],
            "selection": self.selection.state_dict(),
            "generators": generator_states(self.home),
        }
        if not self.done:
            state["weights"] = self._weights
            state["curves"] = self.curves.state_dict()
            state["steppers"] = [part.state_dict() for stepper in self.steppers for part in stepper.parts]
        return state

    def _restore(self, state: dict[str, Any]) -> None:
        self.epoch, self.seconds, self.validation_seconds, self.timed_epochs = state["counters"]
        self.selection.load_state_dict(state["selection"])
        restore_generators(self.home, state["generators"])
        if "weights" in state:
            for weight, stored in zip(self.stack.weights(), state["weights"], strict=True):
                weight.copy_(stored)
            self.curves.load_state_dict(state["curves"])
            parts = [part for stepper in self.steppers for part in stepper.parts]
            for part, stored in zip(parts, state["steppers"], strict=True):
                part.load_state_dict(stored)


def _numbers(value: Tensor) -> list[float]:
    return value.tolist() if value.dim() else [value.item()]
