"""A whole sweep: check every job, leave out what is done, and run the rest."""

from __future__ import annotations

import shutil
import uuid
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from graphbench.catalogue import Catalogue
from graphbench.config.overrides import is_for_hydra
from graphbench.process import heavy_imports
from graphbench.storage import digest
from graphbench.sweeps.grid import grid, naming
from graphbench.sweeps.launch import Launcher
from graphbench.sweeps.outcome import Outcome

if TYPE_CHECKING:
    from graphbench.runner.run import Run
    from graphbench.sweeps.remote import Errand
    from graphbench.sweeps.worker import Worker


class Sweep:
    """Making one checks all that can be checked without torch."""

    def __init__(self, texts: Sequence[str], catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self.launcher = Launcher([text for text in texts if is_for_hydra(text)], catalogue)
        self.points = grid([text for text in texts if not is_for_hydra(text)], catalogue)
        # The same command keeps its id, so that the runs from before and after a crash stay together.
        rerun = any(point.job.run.rerun for point in self.points)
        jobs = sorted(digest(point.job.decisive) for point in self.points)
        self.id = digest([jobs, uuid.uuid4().hex if rerun else ""])[:8]
        self.how_to_go_on = f"The same command{' without rerun=true' * rerun} takes up the jobs that have no result."

    def run(self, quiet: bool = False) -> list[Outcome]:
        """An outcome for each point."""
        with heavy_imports():
            from graphbench.runner.progress import Progress
            from graphbench.sweeps.worker import Worker
        worker = Worker(self.id, Progress(quiet))
        runs = self._checked(worker)
        worker.progress.note(f"Sweep {self.id}: {len(runs)} job{'s' * (len(runs) > 1)}")
        # Jobs on one data set are neighbours, so it need not be read again when memory is short.
        names = [repr(run.job.config["dataset"]) for run in runs]
        places = {name: place for place, name in enumerate(dict.fromkeys(names))}
        todo = dict(sorted(enumerate(runs), key=lambda pair: places[names[pair[0]]]))
        try:
            outcomes = self._here(worker, todo) if self.launcher.in_process else self._launched(worker, todo)
        except KeyboardInterrupt:
            raise KeyboardInterrupt(self.how_to_go_on) from None
        return [outcomes[index] for index in range(len(runs))]

    def _checked(self, worker: Worker) -> list[Run]:
        """Options first, as they need no data; then the tasks that labels decide."""
        runs = []
        for point in self.points:
            with naming(point.label):
                runs.append(worker.check(point.job))
        for index, point in enumerate(self.points):
            with naming(point.label):
                runs[index] = worker.settle(runs[index])
        return runs

    def _here(self, worker: Worker, todo: dict[int, Run]) -> dict[int, Outcome]:
        outcomes = {}
        for count, (index, run) in enumerate(todo.items(), 1):
            worker.progress.note(f"\n[{count}/{len(todo)}] {self.points[index].label}")
            outcome = outcomes[index] = worker.perform(run)
            if outcome.state not in ("trained", "resumed"):
                worker.progress.note(str(outcome))
        return outcomes

    def _launched(self, worker: Worker, todo: dict[int, Run]) -> dict[int, Outcome]:
        """Data is read here first, which fills the cache once and keeps finished jobs out of the queue."""
        import torch

        from graphbench.sweeps.remote import Errand

        outcomes = {index: outcome for index, run in todo.items() if (outcome := worker.without_training(run))}
        for index, outcome in outcomes.items():
            worker.progress.note(f"{self.points[index].label}: {outcome}")
        todo = {index: run for index, run in todo.items() if index not in outcomes}
        if not todo:
            return outcomes
        jobs = [run.job for run in todo.values()]
        trainers = [job.trainer.options for job in jobs]
        open_choice = all(t["devices"] == 1 for t in trainers) and any(t["accelerator"] != "cpu" for t in trainers)
        shares = self.launcher.shares(len(jobs), torch.cuda.device_count() if open_choice else 0)
        if self.launcher.kind == "JoblibLauncher" and shares and shares.workers == 1:  # it would use this process too
            return outcomes | self._here(worker, todo)
        folder = Path(jobs[0].run.output_dir).expanduser().resolve() / f".launch-{self.id}-{uuid.uuid4().hex[:6]}"
        folder.mkdir(parents=True)
        errand = Errand(self.id, folder, tuple(self.catalogue.user_dirs), worker.progress.quiet, shares)
        for index, run in todo.items():
            errand.post(index, self.points[index].label, run.job)
        worker.progress.note(f"Launching with {self.launcher.name}, whose files are in {folder}")
        try:
            returned = self._launch(worker, errand, todo)
        except KeyboardInterrupt:
            errand.stop()
            for run in todo.values():
                worker.abandon(run, "interrupted")
            raise
        if all(outcome.finished for outcome in returned.values()):
            shutil.rmtree(folder, ignore_errors=True)
        return outcomes | returned

    def _launch(self, worker: Worker, errand: Errand, todo: dict[int, Run]) -> dict[int, Outcome]:
        try:
            return dict(zip(todo, self.launcher.launch(errand, list(todo)), strict=True))
        except Exception as error:  # a worker was killed, or the cluster refused the jobs
            worker.progress.warn(f"{self.launcher.name}: {error}")
            cause = f"The launcher gave up with {type(error).__name__}. Its files are in {errand.folder}."
        outcomes = {index: worker.abandon(run, "failed", cause) for index, run in todo.items()}
        waiting = {index: run for index, run in todo.items() if outcomes[index].folder is None}
        if self.launcher.kind == "JoblibLauncher" and len(todo) > 1 and len(waiting) < len(todo):
            # One dead worker takes all of joblib's with it. Each job that had begun goes again alone, then the rest.
            begun = [{i: run} for i, run in todo.items() if i not in waiting and outcomes[i].state == "failed"]
            for jobs in filter(None, [*begun, waiting]):
                outcomes |= self._launch(worker, errand, jobs)
        return outcomes
