"""What every peer shares: its inputs, the bare training loop and its report."""

import json
import statistics
import sys
import time
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

Config = dict[str, Any]


@dataclass(frozen=True)
class Program:
    build: Callable[[], nn.Module]
    epoch: Callable[[Any, torch.optim.Optimizer], None]
    validate: Callable[[Any], tuple[float, Callable[[], float]]]  # the score, and a way to test the same weights
    metric: str


def inputs() -> tuple[list[tuple[Config, Any]], set[str]]:
    """Each job's graphbench config and exported arrays (read on demand), and this set-up's options."""
    warnings.simplefilter("ignore")
    folder = Path(sys.argv[1])
    configs = json.loads((folder / "configs.json").read_text())
    return [(config, np.load(folder / f"{config['dataset']['name']}.npz")) for config in configs], set(
        sys.argv[2].split("+")
    )


def roc_auc(scores: Tensor, positive: Tensor) -> float:
    """By ranks, which is faster than scikit-learn's."""
    ranks = scores.argsort().argsort()[positive].double() + 1
    return float((ranks.sum() - len(ranks) * (len(ranks) + 1) / 2) / (len(ranks) * (len(scores) - len(ranks))))


class Timer:
    """Trains, and keeps the times of every epoch but each model's first, as our record does."""

    def __init__(self) -> None:
        self.epochs: list[float] = []
        self.validations: list[float] = []

    def fit(
        self, program: Program, settings: Config, seed: int, watch: Callable[[int, float], None] | None = None
    ) -> tuple[float, Callable[[], float]]:
        torch.manual_seed(seed)
        model = program.build()
        optimizer = torch.optim.Adam(
            model.parameters(), settings["lr"], weight_decay=settings["weight_decay"], fused=True
        )
        best: Any = (-1.0, None)
        best_epoch = 0
        for number in range(1, settings["epochs"] + 1):
            started = time.perf_counter()
            program.epoch(model.train(), optimizer)
            trained = time.perf_counter()
            with torch.no_grad():
                result = program.validate(model.eval())
            if result[0] > best[0]:
                best, best_epoch = result, number
            if number > 1:
                self.epochs.append(time.perf_counter() - started)
                self.validations.append(time.perf_counter() - trained)
            if watch:
                watch(number, best[0])
            if number - best_epoch == settings["patience"]:
                break
        return best


def run(make: Callable[[Config, Any, set[str]], Program], jobs: list[tuple[Config, Any]], options: set[str]) -> None:
    """Train and test every seed of every job, and print the report."""
    timer, scores = Timer(), []
    for config, data in jobs:
        program = make(config, data, options)
        for seed in range(config["seeds"]):
            _, test = timer.fit(program, config["train"], seed)
            with torch.no_grad():
                scores.append(test())
    cost = {
        "seconds_per_epoch": statistics.fmean(timer.epochs),
        "validation_share": sum(timer.validations) / sum(timer.epochs),
    }
    print(json.dumps(cost | {"metric": program.metric, "score": statistics.fmean(scores)}))
