"""A run's folder and its result.json. docs/runs.md describes the format."""

import json
import re
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any

import yaml

from graphbench.errors import RunError
from graphbench.storage import write_atomically

FORMAT = 1
_RESERVE = 1 << 16  # bytes held back while a run lasts, so that a full disk can still be recorded as its failure


class RunHeld(RunError):
    """Another live process is training the run."""


class Record:
    """A stored run. `record["metrics"]` and the like read result.json's fields."""

    def __init__(self, folder: Path, fields: dict[str, Any]) -> None:
        self.folder, self.fields = folder, fields

    @classmethod
    def create(cls, output_dir: str, config: dict[str, Any], **fields: Any) -> "Record":
        names = {group: config[group]["name"] for group in ("dataset", "model", "task")}
        now = datetime.now().astimezone()
        label = re.sub(r"[^\w.-]", "_", f"{names['dataset']}_{names['model']}")
        folder = Path(output_dir).expanduser().resolve() / f"{now:%Y-%m-%d_%H-%M-%S}_{label}_{uuid.uuid4().hex[:6]}"
        folder.mkdir(parents=True)
        record = cls(folder, {"format": FORMAT, "status": "running", **names, "started": now.isoformat("T", "seconds")})
        record.update(**fields)
        write_atomically(folder / "config.yaml", yaml.safe_dump(config, sort_keys=False, allow_unicode=True))
        return record

    @classmethod
    def open(cls, folder: str | Path) -> "Record":
        folder = Path(folder).expanduser().resolve()
        path = folder / "result.json"
        if not path.is_file():
            raise RunError(f"{folder} is not a run: it has no result.json. Give one run's folder, from under outputs/.")
        try:
            fields = json.loads(path.read_text(encoding="utf-8"))
            newer, _ = fields["format"] > FORMAT, fields["status"]
        except (ValueError, KeyError, TypeError) as error:
            raise RunError(f"{path} is corrupt ({error}). Restore it from a copy, or start the run again.") from error
        if newer:
            raise RunError(f"{path} has format {fields['format']}, from a later graphbench. Upgrade to open it.")
        return cls(folder, fields)

    def __getitem__(self, key: str) -> Any:
        return self.fields[key]

    def __repr__(self) -> str:
        return f"<{self.status} run of {self['model']} on {self['dataset']} in {self.folder}>"

    @property
    def status(self) -> str:
        return self.fields["status"]

    @property
    def metrics(self) -> dict[str, Any]:
        """`metrics["test"]["accuracy"]["mean"]` and so on. Only a finished run has any."""
        return self.fields.get("metrics", {})

    @property
    def config(self) -> dict[str, Any]:
        path = self.folder / "config.yaml"
        try:
            return dict(yaml.safe_load(path.read_text(encoding="utf-8")))
        except (OSError, ValueError, TypeError, yaml.YAMLError) as error:
            raise RunError(f"{path} is missing or corrupt. Restore it from a copy, or start the run again.") from error

    def update(self, **fields: Any) -> None:
        """Change fields, on disk first. None removes one."""
        changed = {key: value for key, value in (self.fields | fields).items() if value is not None}
        write_atomically(self.folder / "result.json", json.dumps(changed, indent=1, allow_nan=False) + "\n")
        self.fields = changed

    @contextmanager
    def exclusive(self) -> Iterator[None]:
        """Hold the run against other processes. The system frees the lock when its process dies, however it does."""
        import filelock

        lock = filelock.FileLock(self.folder / ".lock")
        try:
            lock.acquire(blocking=False)
        except filelock.Timeout:
            raise RunHeld(f"{self.folder} is being trained by another process. Wait for that, or stop it.") from None
        try:
            yield
        finally:
            lock.release()

    def begin(self) -> None:
        self.update(status="running", error=None)
        write_atomically(self.folder / ".reserve", bytes(_RESERVE))

    def end(self, status: str, **fields: Any) -> None:
        (self.folder / ".reserve").unlink(missing_ok=True)
        self.update(status=status, **fields)

    def weights_path(self, fold: int, seed: int) -> Path:
        return self.folder / "weights" / f"fold{fold}-seed{seed}.pt"

    def schema_path(self, fold: int) -> Path:
        return self.folder / "schema" / f"fold{fold}.json"
