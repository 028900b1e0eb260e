"""What every peer shares: its inputs, the bare training loop and its report."""

import json
import statistics
import sys
import time
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn


def inputs() -> tuple[dict[str, Any], Any, set[str]]:
    """The graphbench config, the exported arrays (read on demand) and this set-up's options."""
    warnings.simplefilter("ignore")
    folder = Path(sys.argv[1])
    return json.loads((folder / "config.json").read_text()), np.load(folder / "data.npz"), set(sys.argv[2].split("+"))


def roc_auc(scores: Tensor, positive: Tensor) -> float:
    """By ranks, which is faster than scikit-learn's."""
    ranks = scores.argsort().argsort()[positive].double() + 1
    return float((ranks.sum() - len(ranks) * (len(ranks) + 1) / 2) / (len(ranks) * (len(scores) - len(ranks))))


def train(
    config: dict[str, Any],
    build: Callable[[], nn.Module],
    epoch: Callable[[Any, torch.optim.Optimizer], None],
    validate: Callable[[Any], tuple[float, Callable[[], float]]],
    metric: str,
) -> None:
    """`validate` gives the validation score, and a function that scores the test part with the same weights."""
    settings, scores, epochs, validations = config["train"], [], [], []
    for seed in range(config["seeds"]):
        torch.manual_seed(seed)
        model = build()
        optimizer = torch.optim.Adam(
            model.parameters(), settings["lr"], weight_decay=settings["weight_decay"], fused=True
        )
        best, test = -1.0, None
        for number in range(settings["epochs"]):
            started = time.perf_counter()
            epoch(model.train(), optimizer)
            trained = time.perf_counter()
            with torch.no_grad():
                score, tester = validate(model.eval())
            if score > best:
                best, test = score, tester
            if number:  # as in our record: without the first epoch
                epochs.append(time.perf_counter() - started)
                validations.append(time.perf_counter() - trained)
        assert test is not None
        with torch.no_grad():
            scores.append(test())
    cost = {"seconds_per_epoch": statistics.fmean(epochs), "validation_share": sum(validations) / sum(epochs)}
    print(json.dumps(cost | {"metric": metric, "score": statistics.fmean(scores)}))
