"""Scores by epoch, for the seeds of one stack."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch

from graphbench.storage import write_atomically


class Curves:
    def __init__(self, seeds: Sequence[int]) -> None:
        self.seeds = seeds
        self.names: list[str] = []
        self.rows: list[list[list[float]]] = []  # epoch, name, seed

    def append(self, values: dict[str, list[float]]) -> None:
        self.names = list(values)
        self.rows.append(list(values.values()))

    def write(self, path: Path, last_epochs: Sequence[int]) -> None:
        lines = [",".join(["seed", "epoch", *self.names])]
        for place, (seed, last) in enumerate(zip(self.seeds, last_epochs, strict=True)):
            for epoch, row in enumerate(self.rows[:last], 1):
                lines.append(f"{seed},{epoch}," + ",".join([f"{values[place]:.6g}" for values in row]))
        write_atomically(path, "\n".join(lines) + "\n")

    def state_dict(self) -> dict[str, Any]:
        return {"names": self.names, "rows": torch.tensor(self.rows, dtype=torch.float64)}

    def load_state_dict(self, state: dict[str, Any]) -> None:
        self.names, self.rows = state["names"], state["rows"].tolist()
