"""A small problem for each task, on which the contract suite runs every model. A new task adds a file to problems/."""

import runpy
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Problem:
    settings: str  # a command line's words, without the task and the model
    metric: str  # a test metric on which every model must beat the trivial baseline
    margin: float  # by at least this much
    tamper: (
        Callable  # the data -> two data sets with one fixed split, which differ only in what is held out for testing
    )


def problem(task):
    return runpy.run_path(Path(__file__).parent / "contract" / "problems" / f"{task}.py")["PROBLEM"]
