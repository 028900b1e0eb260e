"""Choosing each seed's epoch on validation scores, and stopping it when they no longer improve."""

import math
from collections.abc import Sequence
from typing import Any

from torch import Tensor

from graphbench.results.statistics import lower_is_better


class Selection:
    """Keeps each seed's best weights. A tie in the monitored score goes to the lower validation loss."""

    def __init__(self, weights: Sequence[Tensor], seeds: int, monitor: str, patience: int | None) -> None:
        self.monitor, self.patience = monitor, patience
        self.weights = [weight.clone() for weight in weights]
        self.best = [[-math.inf, -math.inf] for _ in range(seeds)]
        self.best_epoch = [0] * seeds
        self.last_epoch = [0] * seeds
        self.active = list(range(seeds))  # a stopped seed stays in its stack, but nothing more of it counts

    def update(self, epoch: int, scores: dict[str, list[float]], weights: Sequence[Tensor]) -> None:
        sign = -1 if lower_is_better(self.monitor) else 1
        improved = []
        for seed in self.active:
            score = epoch if self.monitor == "last" else sign * scores[self.monitor][seed]
            rank = [score, -scores["loss"][seed] if "loss" in scores else 0.0]
            self.last_epoch[seed] = epoch
            if rank > self.best[seed]:
                self.best[seed], self.best_epoch[seed] = rank, epoch
                improved.append(seed)
        if improved:
            for kept, current in zip(self.weights, weights, strict=True):
                if len(improved) == len(self.best):
                    kept.copy_(current)
                else:
                    kept[improved] = current[improved]
        if self.patience is not None:
            self.active = [seed for seed in self.active if epoch - self.best_epoch[seed] < self.patience]

    def state_dict(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in ("weights", "best", "best_epoch", "last_epoch", "active")}

    def load_state_dict(self, state: dict[str, Any]) -> None:
        for kept, stored in zip(self.weights, state["weights"], strict=True):
            kept.copy_(stored)
        self.best, self.best_epoch = state["best"], state["best_epoch"]
        self.last_epoch, self.active = state["last_epoch"], state["active"]
