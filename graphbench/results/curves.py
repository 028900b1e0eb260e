"""Learning curves, as the mean and spread over seeds and folds."""

import re
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from graphbench.results.scan import Run

_NAME = re.compile(r"fold(\d+)-seed\d+-(\w+)")
_KEYS = ["stage", "fold", "seed", "epoch"]


def read_curves(runs: Sequence[Run]) -> tuple[pd.DataFrame, list[Path]]:
    """The scores by stage, fold, seed and epoch, and the files that could not be read.

    Of a seed that ran twice, the later run counts.
    """
    seeds: dict[tuple[object, ...], pd.DataFrame] = {}
    unreadable = []
    for path in (path for run in runs for path in sorted(run.folder.glob("curves/*.csv"))):
        if name := _NAME.fullmatch(path.stem):
            try:
                frame = pd.read_csv(path, dtype=float).assign(stage=name[2], fold=int(name[1])).set_index(_KEYS)
                seeds |= {(*name.groups(), seed): rows for seed, rows in frame.groupby("seed")}
            except (OSError, ValueError, KeyError):
                unreadable.append(path)
    return pd.concat(seeds.values()) if seeds else pd.DataFrame(), unreadable


def bands(curves: pd.DataFrame, score: str) -> dict[str, pd.DataFrame]:
    """For each stage, the `mean`, `std` and `count` by epoch of the seeds and folds that reached it."""
    if score not in curves:
        return {}
    stages = curves[score].dropna().groupby("stage")
    return {stage: values.groupby("epoch").agg(["mean", "std", "count"]).fillna(0) for stage, values in stages}
