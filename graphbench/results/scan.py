"""Finding the runs under some folders and checking each, quickly enough for thousands."""

import math
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pydantic_core import from_json

from graphbench.errors import ConfigError, RunError
from graphbench.results.record import FORMAT, Record
from graphbench.results.sections import Sections

FIRST_RUN = "graphbench dataset=cora model=gcn seeds=5"

_DEPTH = 4
_STATUSES = ("finished", "running", "interrupted", "failed")
_RUN_NAME = re.compile(r"\d{4}-\d\d-\d\d_\d\d-\d\d-\d\d_.+_[0-9a-f]{6}")


class Run:
    """A record that has been checked, so that what reads it need not check again."""

    def __init__(self, folder: str, fields: dict[str, Any]) -> None:
        self._folder, self.fields, self.status = folder, fields, fields["status"]
        self.dataset, self.model, self.task, self.started = (
            _typed(self.fields, key, str) for key in ("dataset", "model", "task", "started")
        )
        if self.status not in _STATUSES:
            raise ValueError(f"the status {self.status!r} is unknown")
        if self.status == "finished":
            self._read_result()

    @property
    def folder(self) -> Path:
        return Path(self._folder)

    @property
    def record(self) -> Record:
        return Record(self.folder, self.fields)

    def _read_result(self) -> None:
        fields = self.fields
        self.splits: list[dict[str, Any]] = fields["splits"]
        self.trials = [(_typed(trial, "fold", int), _typed(trial, "seed", int)) for trial in fields["trials"]]
        seeds = {seed for _, seed in self.trials}
        if not seeds or sorted(self.trials) != [(f, s) for f in range(len(self.splits)) for s in sorted(seeds)]:
            raise ValueError("its trials do not match its folds")
        self.test, self.val = (self._scores(part) for part in ("test", "val"))
        self.seconds = _number(fields["cost"]["seconds"]) / len(self.trials)
        for split in self.splits:
            _typed(split, "kind", str)
            for part in split.keys() & {"train", "val", "test"}:
                _typed(split, part, int)
        majority = fields["baselines"].get("majority", {}).get("accuracy")
        self.majority = _number(majority["mean"]) if majority else 0.0  # the accuracy of guessing the commonest class
        recipe = fields.get("recipe") or {}
        self.published: dict[str, Any] | None = None if recipe.get("changed") else recipe.get("published")
        if self.published is not None:
            _typed(self.published, "metric", str)
            _number(self.published["value"])
        _typed(fields, "code", dict)
        self.machine = str(fields.get("machine", {}).get("name"))
        self.sections = Sections(_content(f"{self._folder}/config.yaml").decode())
        # Runs with one protocol scored the same thing, and those with one variant too differ only in their seeds.
        self.protocol = (self.dataset, self.task, _typed(fields["data"], "hash", str), repr(self.splits))
        self.variant = (self.sections.deciding(), repr(fields["code"]))

    def _scores(self, part: str) -> dict[str, list[float]]:
        scores = {name: summary["values"] for name, summary in self.fields["metrics"][part].items()}
        if part == "test" and not scores:
            raise ValueError("it has no test scores")
        for name, values in scores.items():
            if len(values) != len(self.trials) or not math.isfinite(math.hypot(*values) ** 2):
                raise ValueError(f"its {part} {name} is not one number for each trial")
        return scores


@dataclass
class Scan:
    runs: list[Run] = field(default_factory=list)  # the oldest first
    studies: list[Path] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)  # a sentence for each folder, which names it


def scan(folders: Sequence[Path], known: dict[str, tuple[int, Run]] | None = None) -> Scan:
    """Each folder is a run or holds runs. `known` is kept between calls by a caller that scans again and again."""
    found, seen = Scan(), set()
    for root in folders:
        for folder, stamp in _candidates(os.path.realpath(check_folder(root)), _DEPTH, found):
            if folder in seen:
                continue
            seen.add(folder)
            try:
                run = known[folder][1] if known and known.get(folder, (None,))[0] == stamp else _read(folder)
            except RunError as error:
                found.skipped.append(str(error))
                continue
            found.runs.append(run)
            if known is not None:
                known[folder] = stamp, run
    found.runs.sort(key=lambda run: run.started)
    return found


def check_folder(folder: Path) -> Path:
    if not (folder := Path(folder).expanduser()).is_dir():
        raise ConfigError(f"{folder} is not a folder. Give the output_dir of your runs, or make a first: {FIRST_RUN}")
    return folder


def _candidates(folder: str, depth: int, found: Scan) -> Iterator[tuple[str, int]]:
    """Folders that have a result.json, with its stamp. Paths stay text here, as pathlib would double the time."""
    try:
        try:
            state = os.stat(f"{folder}/result.json")  # noqa: PTH116
        except FileNotFoundError:
            entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
        else:
            yield folder, hash((state.st_mtime_ns, state.st_size, state.st_ino))
            return
    except OSError as error:
        found.skipped.append(f"{folder} cannot be read: {error.strerror}.")
        return
    names = {entry.name for entry in entries}
    if "study.json" in names:
        found.studies.append(Path(folder))
    elif _RUN_NAME.fullmatch(Path(folder).name) or ("config.yaml" in names and names & {"weights", "curves"}):
        found.skipped.append(f"{folder} is half-written: it has no result.json.")
    elif depth:
        for entry in entries:
            if not entry.name.startswith(".") and entry.is_dir():
                path = os.path.realpath(entry.path) if entry.is_symlink() else entry.path
                yield from _candidates(path, depth - 1, found)


def _read(folder: str) -> Run:
    try:
        fields = from_json(_content(f"{folder}/result.json"))  # several times faster than the standard library
        return Run(folder, fields if fields["format"] == FORMAT else Record.open(folder).fields)
    except OSError as error:
        raise RunError(f"{folder} cannot be read: {error.strerror} ({error.filename}).") from error
    except (KeyError, TypeError, ValueError, AttributeError, OverflowError, RecursionError) as error:
        cause = f"it has no {error}" if isinstance(error, KeyError) else error
        raise RunError(f"{folder} is corrupt: {cause}.") from error


def _content(path: str) -> bytes:
    with open(path, "rb", buffering=0) as file:  # noqa: PTH123
        return file.read()


def _typed(fields: dict[str, Any], key: str, kind: type) -> Any:
    if not isinstance(fields[key], kind):
        raise TypeError(f"its {key} is {fields[key]!r}")
    return fields[key]


def _number(value: float) -> float:
    if not math.isfinite(value):
        raise ValueError(f"it holds {value}")
    return value
