"""Helpers that several test files use."""

import csv
from pathlib import Path

import numpy as np
import torch
from hypothesis import strategies as st

from graphbench import ops
from graphbench.catalogue import Catalogue
from graphbench.config.compose import configure
from graphbench.config.targets import import_target
from graphbench.data.load import load_dataset
from graphbench.graph import Graph
from graphbench.tasks.base import Setup

PLUGINS = Path(__file__).parent / "plugins"
SMALL = "dataset=synthetic dataset.nodes=200"

# A loop at 2, the edge 0-1 twice, a path to 6, and the isolated node 7.
AWKWARD_EDGES = np.array([[0, 0, 1, 2, 2, 3, 4, 5, 0], [1, 1, 2, 2, 3, 4, 5, 6, 2]])


def awkward_graph(features=5, dtype=torch.float32, **options):
    x = torch.randn(8, features, generator=torch.Generator().manual_seed(0), dtype=dtype)
    return Graph.from_edges(AWKWARD_EDGES, x, **options)


def build(name, *overrides, inputs=5, outputs=3, seed=0):
    job = configure([f"model={name}", *overrides], Catalogue())
    torch.manual_seed(seed)
    return import_target(job.model, job.catalogue)(inputs=inputs, outputs=outputs, **job.model.options)


def dataset(line):
    job = configure(line.split(), Catalogue())
    return load_dataset(import_target(job.dataset, job.catalogue), job.dataset)


def task_of(line, data, fold=0):
    job = configure(["dataset=memory", *line.split()], Catalogue())
    return import_target(job.task, job.catalogue)(data, Setup.of(job, fold, torch.device("cpu")), **job.task.options)


def weights(record, seed=0, fold=0):
    return torch.load(record.weights_path(fold, seed), weights_only=True)


def same_weights(first, second):
    if isinstance(first, dict):
        return first.keys() == second.keys() and all(same_weights(first[name], second[name]) for name in first)
    if isinstance(first, list):
        return len(first) == len(second) and all(map(same_weights, first, second))
    return torch.equal(first, second) if torch.is_tensor(first) else first == second


def curve(record, column, seed=0, stage="train"):
    paths = sorted(record.folder.glob(f"curves/fold0-*-{stage}.csv"))
    rows = [row for path in paths for row in csv.DictReader(path.read_text().splitlines())]
    return [float(row[column]) for row in rows if row["seed"] == str(seed)]


@st.composite
def patterns(draw):
    """Rectangular patterns that may have empty rows, repeated entries or no entries. Also seeds torch."""
    rows, columns = draw(st.integers(1, 7)), draw(st.integers(1, 7))
    lists = [draw(st.lists(st.integers(0, columns - 1), max_size=5)) for _ in range(rows)]
    torch.manual_seed(draw(st.integers(0, 1000)))
    rowptr = torch.tensor([0, *np.cumsum([len(row) for row in lists])])
    return ops.Pattern(rowptr, torch.tensor([j for row in lists for j in row], dtype=torch.long), columns)


def leaf(*shape):
    return torch.randn(shape, dtype=torch.float64, requires_grad=True)


def assert_same_function(ours, plain, *inputs):
    """Equal values, and equal gradients of a random functional."""
    first, second = ours(*inputs), plain(*inputs)
    torch.testing.assert_close(first, second)
    direction = torch.randn_like(first)

    def gradients(out):
        total = (out * direction).sum() + sum(0 * x.sum() for x in inputs)
        return torch.autograd.grad(total, inputs)

    torch.testing.assert_close(gradients(first), gradients(second))
