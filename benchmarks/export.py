"""Write a workload's config, features and split to a folder, so that its peers train on exactly the same."""

import json
import sys
from pathlib import Path
from typing import Any

import numpy as np
import torch

from graphbench import ops
from graphbench.catalogue import Catalogue
from graphbench.config.compose import configure
from graphbench.config.targets import import_target
from graphbench.data.load import load_dataset
from graphbench.graph import Graph
from graphbench.tasks.base import Setup


def _graph_arrays(graph: Graph) -> dict[str, Any]:
    pattern = graph.adjacency.pattern
    return {"x": ops.dense(graph.x), "edges": torch.stack([pattern.col, pattern.row]).long()}


def main(folder: Path, overrides: list[str]) -> None:
    job = configure(overrides, Catalogue())
    data = load_dataset(import_target(job.dataset, job.catalogue), job.dataset)
    setup = Setup.of(job, 0, torch.device("cpu"))
    task = import_target(job.task, job.catalogue)(data, setup, **job.task.options)
    assert data.labels is not None
    arrays = _graph_arrays(task.graph) | {"y": data.labels.values}
    np.savez(folder / "data.npz", **arrays, **{name: part.rows for name, part in task.parts.items()})
    (folder / "config.json").write_text(json.dumps(job.config))


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
