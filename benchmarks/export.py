"""Write a workload's config, features and split to a folder, so that its peers train on exactly the same."""

import json
import sys
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
import torch

from graphbench import ops
from graphbench.catalogue import Catalogue
from graphbench.config.compose import configure
from graphbench.config.job import Job
from graphbench.data.load import load_dataset
from graphbench.graph import Graph
from graphbench.runner.components import Components
from graphbench.tasks.base import Setup
from graphbench.tuning.space import Space


def _graph(graph: Graph) -> dict[str, Any]:
    return {"x": ops.dense(graph.x), "edges": _entries(graph.adjacency.pattern).flip(0)}


def _entries(pattern: ops.Pattern) -> torch.Tensor:
    return torch.stack([pattern.row, pattern.col]).long()


def main(folder: Path, command: list[str]) -> None:
    """`command` is the workload's, and may be a sweep or a search."""
    first, *rest = command
    if first == "tune":
        space = Space(rest, Catalogue())
        jobs = [space.job("gcn", {})]
        extra = {"search": space.ranges["gcn"], "trials": space.settings.trials}
    else:
        choices = [
            [f"{key}={x}" for x in values.split(",")] for key, _, values in (word.partition("=") for word in rest)
        ]
        jobs = [configure(words, Catalogue()) for words in (product(*choices) if first == "-m" else [command])]
        extra = {}
    for name, job in {job.dataset.name: job for job in jobs}.items():
        np.savez(folder / f"{name}.npz", **_arrays(job))
    (folder / "configs.json").write_text(json.dumps([job.config | extra for job in jobs]))


def _arrays(job: Job) -> dict[str, Any]:
    parts = Components(job)
    data = load_dataset(parts.loader, job.dataset)
    task: Any = parts.task(data, Setup.of(job, 0, torch.device("cpu")), **job.task.options)
    arrays: dict[str, Any]
    if job.task.name == "link_prediction":
        arrays = _graph(task.graph) | {"train": _entries(task.links)}
        for name, part in task.parts.items():
            arrays[name] = torch.cat([_entries(part.links), _entries(part.non_links)], 1)
    else:
        assert data.labels is not None
        whole = task.parts["train"].graph if data.graph_index is None else task.packed.whole
        arrays = _graph(whole) | task.rows | {"y": data.labels.values}
        arrays |= {} if data.graph_index is None else {"graph_index": data.graph_index}
    return arrays


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
