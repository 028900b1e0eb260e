"""Run each workload through the graphbench command and through its peers, one process at a time, and compare."""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path

from benchmarks.workloads import WORKLOADS, Workload

_ROOT = Path(__file__).parent.parent
_COLUMNS = ("workload", "ours", "PyG", "ratio", "target", "ours GB", "PyG GB", "ours score", "PyG score", "PyG set-up")


@dataclass(frozen=True)
class Timing:
    seconds: float
    gigabytes: float
    score: float


def _process(*arguments: object) -> tuple[str, float, float]:
    """A Python module's output, wall time and peak gigabytes."""
    started = time.perf_counter()
    child = subprocess.Popen([sys.executable, "-m", *map(str, arguments)], cwd=_ROOT, stdout=subprocess.PIPE, text=True)
    assert child.stdout is not None
    output = child.stdout.read()
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        raise SystemExit(f"error: python -m {' '.join(map(str, arguments))} failed")
    return output, time.perf_counter() - started, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e9


def _seconds(workload: Workload, process: float, cost: dict[str, float]) -> float:
    if workload.whole_process:
        return process
    return cost["seconds_per_epoch"] * (1 - cost["validation_share"] if workload.training_only else 1)


def _peer(workload: Workload, folder: Path, setup: str) -> tuple[Timing, str]:
    output, seconds, gigabytes = _process(f"benchmarks.peers.{workload.task}", folder, setup)
    report = json.loads(output)
    return Timing(_seconds(workload, seconds, report), gigabytes, report["score"]), report["metric"]


def _ours(workload: Workload, folder: Path, metric: str) -> Timing:
    runs = Path(tempfile.mkdtemp(dir=folder))
    _, seconds, gigabytes = _process("graphbench", *workload.overrides, f"output_dir={runs}", "--quiet")
    records = [json.loads(path.read_text()) for path in runs.glob("*/result.json")]
    score = statistics.fmean(record["metrics"]["test"][metric]["mean"] for record in records)
    return Timing(_seconds(workload, seconds, records[0]["cost"]), gigabytes, score)


def _median(timings: list[Timing]) -> Timing:
    seconds = statistics.median(timing.seconds for timing in timings)
    return Timing(seconds, max(timing.gigabytes for timing in timings), timings[0].score)


def _duration(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 1 else f"{1000 * seconds:.3g} ms"


def compare(workload: Workload, repeats: int) -> list[str]:
    """Every peer set-up runs once; then the fastest and graphbench take turns."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        _process("benchmarks.export", folder, *workload.overrides)
        tried = {setup: _peer(workload, folder, setup) for setup in workload.peers}
        fastest = min(tried, key=lambda setup: tried[setup][0].seconds)
        first, metric = tried[fastest]
        theirs, ours = [first], [_ours(workload, folder, metric)]
        for _ in range(repeats - 1):
            theirs.append(_peer(workload, folder, fastest)[0])
            ours.append(_ours(workload, folder, metric))
    us, them = _median(ours), _median(theirs)
    ratio = them.seconds / us.seconds
    met = ratio >= workload.target and us.gigabytes <= (workload.memory_limit or float("inf"))
    return [
        workload.name,
        _duration(us.seconds),
        _duration(them.seconds),
        f"{ratio:.1f}x",
        f"{workload.target:g}x" + ("" if met else " missed"),
        *(f"{timing.gigabytes:.2f}" for timing in (us, them)),
        *(f"{timing.score:.3f}" for timing in (us, them)),
        fastest,
    ]


def main() -> None:
    parser = argparse.ArgumentParser("scripts/bench", description=__doc__)
    parser.add_argument("names", nargs="*", default=["*"], help="workloads, or patterns such as 'cora-*'")
    parser.add_argument("--repeats", type=int, default=1, help="report the median time of this many turns")
    arguments = parser.parse_args()
    for pattern in arguments.names:
        if not any(fnmatch(workload.name, pattern) for workload in WORKLOADS):
            parser.error(f"no workload matches {pattern!r}. They are: {', '.join(w.name for w in WORKLOADS)}")
    widths = [18, *(max(len(column), 9) for column in _COLUMNS[1:])]

    def show(cells: list[str]) -> None:
        print(
            "| " + " | ".join(cell.ljust(width) for cell, width in zip(cells, widths, strict=True)) + " |", flush=True
        )

    show(list(_COLUMNS))
    show(["-" * width for width in widths])
    for workload in WORKLOADS:
        if any(fnmatch(workload.name, pattern) for pattern in arguments.names):
            show(compare(workload, arguments.repeats))


if __name__ == "__main__":
    main()
