"""Time `compare` and the dashboard's first table over thousands of run folders.

A few real runs are copied with other names, settings and scores. Every copy has a config of its own.
"""

import argparse
import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import yaml

import graphbench
from benchmarks import browser
from graphbench.results.record import Record
from graphbench.results.statistics import summarise

_REAL = ("model=gcn seeds=10", "model=gat seeds=3 folds=3", "model=gcn task=link_prediction seeds=5")
_MODELS, _DATASETS = 8, 4
_TARGETS = {"compare": 2.0, "dashboard": 5.0}  # seconds
_FIRST_TABLE = "document.querySelector('.scores td') != null"


def multiply(records: list[Record], folder: Path, count: int) -> None:
    draw, configs = random.Random(0), [record.config for record in records]
    for number in range(count):
        record, config = records[number % len(records)], configs[number % len(records)]
        names = {"model": f"model{draw.randrange(_MODELS)}", "dataset": f"set{draw.randrange(_DATASETS)}"}
        config = config | {group: config[group] | {"name": name} for group, name in names.items()}
        config["train"] = config["train"] | {"lr": 10 ** draw.uniform(-4, -1)}
        config["model"]["dropout"] = draw.random()
        metrics = {
            part: summarise([{name: draw.uniform(0.7, 0.8) for name in scores} for _ in record["trials"]])
            for part, scores in record.metrics.items()
        }
        copy = folder / f"{record.folder.name[:-6]}{number:06x}"
        copy.mkdir(parents=True)
        (copy / "result.json").write_text(json.dumps(record.fields | names | {"metrics": metrics}, indent=1))
        dumper = getattr(yaml, "CSafeDumper", yaml.SafeDumper)
        (copy / "config.yaml").write_text(yaml.dump(config, Dumper=dumper, sort_keys=False))


def time_compare(folder: Path, count: int) -> float:
    """The whole process."""
    started = time.perf_counter()
    output = subprocess.check_output([sys.executable, "-m", "graphbench", "compare", str(folder)], text=True)
    if f"Runs: {count:,} finished." not in output:
        raise SystemExit(f"error: compare did not read every run:\n{output}")
    return time.perf_counter() - started


def time_dashboard(folder: Path) -> float:
    """From the command's start until a table has cells, in an open browser with an empty cache."""
    with browser.chromium() as page:
        started = time.perf_counter()
        with browser.dashboard(folder) as address:
            page.call("Page.navigate", url=address)
            page.wait(_FIRST_TABLE)
            return time.perf_counter() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5000)
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()
    if not browser.CHROMIUM:
        raise SystemExit("error: timing the dashboard needs chromium on PATH")
    with tempfile.TemporaryDirectory() as scratch:
        small, folder = ("dataset=synthetic", "dataset.nodes=200", "train.epochs=5"), Path(scratch, "copies")
        real = [graphbench.run(*small, *line.split(), output_dir=Path(scratch, "real"), quiet=True) for line in _REAL]
        multiply(real, folder, arguments.runs)
        timings = {
            "compare": [time_compare(folder, arguments.runs) for _ in range(arguments.repeats)],
            "dashboard": [time_dashboard(folder) for _ in range(arguments.repeats)],
        }
    for name, seconds in timings.items():
        median, each = statistics.median(seconds), ", ".join(f"{value:.2f}" for value in seconds)
        print(f"{name}, {arguments.runs:,} runs: {median:.2f} s (median of {each}); target {_TARGETS[name]:g} s")


if __name__ == "__main__":
    main()
