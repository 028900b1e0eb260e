"""Sharing one machine's cores and GPUs between the processes of a sweep."""

import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import filelock


@dataclass(frozen=True)
class Shares:
    workers: int
    cores: int
    gpus: tuple[str, ...] = ()  # as CUDA_VISIBLE_DEVICES names them
    limit: int | None = None  # the user's own, on each worker's threads

    def threads(self, slot: int) -> int:
        """Cores that do not divide evenly go to the first workers."""
        share = self.cores // self.workers + (slot % self.workers < self.cores % self.workers)
        return max(1, min(share, self.limit or share))

    def environment(self, slot: int) -> dict[str, str]:
        return {"CUDA_VISIBLE_DEVICES": self.gpus[slot % len(self.gpus)]} if self.gpus else {}


def count_workers(wanted: int | None, jobs: int, cores: int, gpus: int) -> int:
    """`wanted` is joblib's `n_jobs`, where -1 is every core. Without it, each GPU or else each core gets a worker."""
    workers = (gpus or cores) if wanted is None else wanted if wanted > 0 else cores + 1 + wanted
    return max(1, min(workers, jobs))


def visible_gpus(count: int) -> tuple[str, ...]:
    """The names of the `count` GPUs that this process sees."""
    listed = os.environ.get("CUDA_VISIBLE_DEVICES")
    return tuple(name.strip() for name in listed.split(","))[:count] if listed else tuple(map(str, range(count)))


def claim_slot(folder: Path) -> tuple[int, filelock.BaseFileLock]:
    """The lowest number that no live worker has. It is this one's for as long as it keeps the lock."""
    slot = 0
    while True:
        lock = filelock.FileLock(folder / f"slot{slot}.lock")
        with suppress(filelock.Timeout):
            lock.acquire(blocking=False)
            return slot, lock
        slot += 1
