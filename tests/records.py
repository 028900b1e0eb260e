"""Run folders with chosen scores, written as the runner writes them."""

import copy
import functools
import itertools
from pathlib import Path

from graphbench.catalogue import Catalogue
from graphbench.config.compose import configure
from graphbench.results.record import Record
from graphbench.results.statistics import summarise

AWKWARD = "=<b>a_b</b> & c|d *e* $f$ :red[g] :smile: [bold]h"

_clock = itertools.count()


@functools.cache
def _defaults():
    return configure(["dataset=cora"], Catalogue()).config


def store(folder, model, test, val=None, *, dataset="cora", folds=1, seed=0, settings=(), metric="accuracy", **fields):
    """`test` and `val` have a score for each seed of the first fold, then of the second, and so on."""
    seeds = range(seed, seed + len(test) // folds)
    config = copy.deepcopy(_defaults()) | {"seed": seed, "seeds": len(seeds), "folds": folds}
    for key, value in {"model.name": model, "dataset.name": dataset, **dict(settings)}.items():
        section, name = key.split(".")
        config[section][name] = value
    parts = {"test": test, "val": val or test}
    usual = {
        "status": "finished",
        "started": f"2027-01-01T00:00:00.{next(_clock):06}+00:00",
        "data": {"hash": "abcdef12"},
        "code": {"graphbench": "1", "user": "2"},
        "splits": [{"kind": "random", "train": 70, "val": 10, "test": 20, "hash": str(fold)} for fold in range(folds)],
        "metrics": {part: summarise([{metric: x} for x in scores]) for part, scores in parts.items()},
        "baselines": {},
        "trials": [{"fold": fold, "seed": number} for fold in range(folds) for number in seeds],
        "cost": {"seconds": 2.0 * len(test)},
    }
    return Record.create(str(folder), config, **usual | fields)


def write_curves(record, seeds):
    """`seeds` gives each seed's validation accuracy by epoch."""
    rows = [f"{seed},{epoch},{x}" for seed, scores in seeds.items() for epoch, x in enumerate(scores, 1)]
    path = Path(record.folder, "curves", f"fold0-seed{min(seeds)}-train.csv")
    path.parent.mkdir(exist_ok=True)
    path.with_suffix(".part").write_text("\n".join(["seed,epoch,val_accuracy", *rows]) + "\n")
    path.with_suffix(".part").replace(path)
