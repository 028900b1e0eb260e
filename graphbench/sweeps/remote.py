"""A sweep's jobs as a launcher carries them to other processes."""

import json
import os
import signal
import sys
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from graphbench.catalogue import Catalogue
from graphbench.config.job import Job
from graphbench.process import heavy_imports
from graphbench.runner.progress import Progress
from graphbench.sweeps.outcome import Outcome
from graphbench.sweeps.sharing import Shares, claim_slot

if TYPE_CHECKING:
    from graphbench.sweeps.worker import Worker

_STOP, _LOOK_SECONDS = "stop", 1.0


@dataclass(frozen=True)
class Errand:
    """What the jobs of one launch have in common."""

    sweep: str
    folder: Path  # of the launch; every worker can reach it
    config_dirs: tuple[Path, ...]
    quiet: bool
    shares: Shares | None = None
    home: str | None = field(default_factory=lambda: os.environ.get("HOME"))

    def stop(self) -> None:
        """Make each job stop, whether it has started or not. Launchers have no common way to cancel theirs."""
        (self.folder / _STOP).touch()

    @property
    def stopped(self) -> bool:
        return (self.folder / _STOP).exists()

    def post(self, index: int, label: str, job: Job) -> None:
        """Leave a job for a worker, as plain data that was resolved where the command was given."""
        config = job.config | {"output_dir": str(Path(job.run.output_dir).expanduser().resolve())}
        parcel = {"label": label, "config": config, "recipe": job.recipe, "overrides": job.overrides}
        (self.folder / f"job{index}.json").write_text(json.dumps(parcel))

    def __call__(self, config: Any) -> Outcome:
        """Hydra's task function: do the job whose index the config holds."""
        if self.stopped:
            return Outcome("interrupted")
        parcel = json.loads((self.folder / f"job{config.index}.json").read_text())
        worker, catalogue, _ = _set_up(self)
        job = Job(parcel["config"], catalogue)
        job.recipe, job.overrides = parcel["recipe"], parcel["overrides"]
        try:
            outcome = worker.perform(worker.check(job))
        except KeyboardInterrupt:
            return Outcome("interrupted")
        if not self.quiet:
            print(f"{parcel['label']}: {outcome}", file=sys.stderr, flush=True)
        return outcome


@cache
def _set_up(errand: Errand) -> tuple["Worker", Catalogue, object]:
    """Once in each process, and before CUDA starts. The last item keeps the process's share of the machine."""
    slot, lock = claim_slot(errand.folder) if errand.shares else (0, None)
    if errand.shares:
        os.environ.update(errand.shares.environment(slot))
        if threading.current_thread() is threading.main_thread():
            signal.signal(signal.SIGINT, signal.SIG_IGN)  # the terminal tells every process; the first tells the rest
    if errand.home:
        os.environ["HOME"] = errand.home  # Ray was started with another, and the cache and credentials are here
    with heavy_imports():
        import torch

        from graphbench.sweeps.worker import Worker
    if errand.shares:
        torch.set_num_threads(errand.shares.threads(slot))
    return Worker(errand.sweep, _Stoppable(errand)), Catalogue(errand.config_dirs), lock


class _Stoppable(Progress):
    def __init__(self, errand: Errand) -> None:
        super().__init__(quiet=True)
        self._errand, self._next_look = errand, 0.0

    def epoch(self, epoch: int, epochs: int, values: dict[str, list[float]], active: Sequence[int]) -> None:
        super().epoch(epoch, epochs, values, active)
        if time.monotonic() >= self._next_look:
            self._next_look = time.monotonic() + _LOOK_SECONDS
            if self._errand.stopped:
                raise KeyboardInterrupt
