"""Lightning's Trainer, set up to add as little as possible to each step."""

import inspect
import logging
import signal
import sys
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pytorch_lightning as pl
import torch
from lightning_fabric.utilities.exceptions import MisconfigurationException
from pytorch_lightning.plugins.environments import LightningEnvironment

from graphbench.errors import ConfigError, suggestion
from graphbench.ops.device import choose_device

# Trainer arguments that would fight the runner, and the setting to use in their place.
_TAKEN = {
    "train.epochs": ("max_epochs", "min_epochs", "max_steps", "min_steps", "max_time", "fast_dev_run"),
    "train.clip": ("gradient_clip_val", "gradient_clip_algorithm"),
    "train.batch_size": ("accumulate_grad_batches", "limit_train_batches", "overfit_batches"),
    "train.monitor": ("check_val_every_n_epoch", "val_check_interval", "limit_val_batches", "num_sanity_val_steps"),
    "train.save_every": ("enable_checkpointing",),
    "output_dir": ("default_root_dir", "logger"),
    "trainer=cpu or trainer=gpu": ("strategy", "num_nodes", "plugins", "callbacks", "barebones"),
}
_PRECISIONS = ("32-true", "32", "bf16-mixed")
_accepted: set[str] = set()  # options that Lightning has taken; a Trainer is too slow to make for each job of a sweep


def check_trainer(options: dict[str, Any]) -> None:
    known = set(inspect.signature(pl.Trainer).parameters)
    for key in options:
        if key not in known:
            raise ConfigError(f"trainer.{key} is not an argument of Lightning. {suggestion(key, known, 'trainer.')}")
        for instead, keys in _TAKEN.items():
            if key in keys:
                raise ConfigError(f"trainer.{key} is set by graphbench itself. Use {instead}.")
    if options["accelerator"] not in ("auto", "cpu", "gpu", "cuda"):
        raise ConfigError(f"trainer.accelerator={options['accelerator']} is not allowed. Use auto, cpu or gpu.")
    devices = options["devices"]
    if devices != 1 and not (isinstance(devices, list) and len(devices) == 1 and isinstance(devices[0], int)):
        raise ConfigError(f"trainer.devices={devices}: a run uses one device. Give 1, or a GPU's number as in [2].")
    if str(options["precision"]) not in _PRECISIONS:
        raise ConfigError(f"trainer.precision={options['precision']} is not allowed. Use 32-true or bf16-mixed.")
    if repr(options) not in _accepted:
        with _quiet():
            _trainer(options, torch.device("cpu"), Path())
        _accepted.add(repr(options))


def trainer_device(options: dict[str, Any]) -> torch.device:
    return choose_device(options["accelerator"], 0 if options["devices"] == 1 else options["devices"][0])


def run_steps(module: pl.LightningModule, options: dict[str, Any], device: torch.device, folder: Path) -> None:
    """Call the module's `training_step` until it sets `should_stop`."""
    in_main_thread = threading.current_thread() is threading.main_thread()
    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM) if in_main_thread}
    try:
        with _quiet():
            _trainer(options, device, folder).fit(module, range(sys.maxsize))
    except SystemExit:  # Lightning's answer to Ctrl-C and to SIGTERM
        raise KeyboardInterrupt from None
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler or signal.SIG_DFL)
    module.to(device)  # Lightning leaves it on the CPU


def _trainer(options: dict[str, Any], device: torch.device, folder: Path) -> pl.Trainer:
    quiet: dict[str, Any] = {"enable_progress_bar": False, "enable_model_summary": False}
    ours: dict[str, Any] = {
        "accelerator": device.type,
        "devices": [device.index] if device.type == "cuda" else 1,
        "max_epochs": 1,
        "logger": False,
        "enable_checkpointing": False,
        "default_root_dir": folder,
        "plugins": [LightningEnvironment()],  # one process, even inside a Slurm or MPI job
    }
    try:
        return pl.Trainer(**(quiet | options | ours))
    except (MisconfigurationException, ValueError, TypeError) as error:
        raise ConfigError(f"Lightning refuses the trainer's options: {error}") from error


@contextmanager
def _quiet() -> Iterator[None]:
    """Hide Lightning's banners and advice, which concern a way of using it that is not ours."""
    loggers = [logging.getLogger(f"{name}.utilities.rank_zero") for name in ("pytorch_lightning", "lightning_fabric")]
    loggers.append(logging.getLogger("pytorch_lightning.accelerators"))
    levels = [logger.level for logger in loggers]
    try:
        for logger in loggers:
            logger.setLevel(logging.WARNING)
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module=r"pytorch_lightning\.")
            yield
    finally:
        for logger, level in zip(loggers, levels, strict=True):
            logger.setLevel(level)
