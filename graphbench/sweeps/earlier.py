"""Finding the runs that a job need not repeat."""

from collections import defaultdict
from contextlib import suppress
from pathlib import Path

from graphbench.config.job import Job
from graphbench.errors import RunError
from graphbench.results.record import Record
from graphbench.storage import digest


class Earlier:
    """Runs by identity. Other processes add runs at any time, so each search first reads the folders that are new."""

    def __init__(self, sweep: str) -> None:
        self.sweep = sweep
        self._seen: set[Path] = set()
        self._folders: dict[str, list[Path]] = defaultdict(list)

    def find(self, job: Job, identity: str) -> Record | None:
        """The newest finished run of this identity, or else the newest that can be resumed."""
        root = Path(job.run.output_dir).expanduser().resolve()
        self._scan(root)
        records = []
        for folder in sorted(self._folders[identity], reverse=True):
            with suppress(RunError, OSError, KeyError):
                if folder.parent == root and self._serves(record := Record.open(folder), job):
                    records.append(record)
        return max(records, key=lambda record: record.status == "finished", default=None)

    def _serves(self, record: Record, job: Job) -> bool:
        config = record.config
        if digest(config) != record["config_hash"]:
            return False
        if job.run.rerun:  # only its own run, as when Slurm has requeued the job
            return record["sweep"] == self.sweep and config | {"output_dir": job.run.output_dir} == job.stored
        if record.status == "finished":
            return bool(record.metrics)
        return all(config[key] == job.config[key] for key in ("threads", "stack"))  # a resumed run keeps its own

    def _scan(self, root: Path) -> None:
        for folder in set(root.iterdir() if root.is_dir() else ()) - self._seen:
            with suppress(RunError, OSError):
                record = Record.open(folder)
                if identity := record.fields.get("identity"):
                    self._folders[str(identity)].append(folder)
                if identity or record.status != "running":
                    self._seen.add(folder)
