"""How one job of a sweep ended."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal


@dataclass(frozen=True)
class Outcome:
    state: Literal["trained", "resumed", "skipped", "failed", "interrupted", "held"]
    folder: Path | None = None
    error: str = ""

    @property
    def finished(self) -> bool:
        return self.state in ("trained", "resumed", "skipped")

    def __str__(self) -> str:
        words = {"skipped": "skipped, as an identical run has finished", "held": "left to another process"}
        return words.get(self.state, self.state) + (f": {self.error}" if self.error else "")
