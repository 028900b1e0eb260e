"""Time reading a CSV file of ten million edges with string ids, first from the file and then from the cache."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

_EDGES, _NODES = 10_000_000, 1_000_000


def _write(path: str) -> None:
    import numpy as np
    import pyarrow as pa
    from pyarrow import csv

    random = np.random.default_rng(0)
    names = pa.array([f"user_{number:x}" for number in random.choice(2**44, _NODES, replace=False)])
    ends = {column: names.take(random.integers(_NODES, size=_EDGES)) for column in ("source", "target")}
    csv.write_csv(pa.table(ends), path, csv.WriteOptions(quoting_style="none"))
    print(f"{_EDGES:,} edges among {_NODES:,} nodes, {Path(path).stat().st_size / 1e6:.0f} MB")


def _load(path: str) -> None:
    from graphbench.catalogue import Catalogue
    from graphbench.config.compose import configure
    from graphbench.config.targets import import_target
    from graphbench.data.load import load_dataset
    from graphbench.process import peak_memory

    job = configure(["dataset=files", f"dataset.edges={path}"], Catalogue())
    started = time.perf_counter()
    data = load_dataset(import_target(job.dataset, job.catalogue), job.dataset)
    assert data.edges.shape == (2, _EDGES)
    print(f"{time.perf_counter() - started:.2f} s; the process peaked at {peak_memory() / 1e9:.2f} GB")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for label, step in (("", "write"), ("from the file: ", "load"), ("from the cache: ", "load")):
            print(label, end="", flush=True)
            command = [sys.executable, "-m", "benchmarks.large_csv", step, f"{folder}/edges.csv"]
            subprocess.run(command, check=True, env=os.environ | {"GRAPHBENCH_CACHE": folder})


if __name__ == "__main__":
    {"write": _write, "load": _load}[sys.argv[1]](sys.argv[2]) if sys.argv[1:] else main()
