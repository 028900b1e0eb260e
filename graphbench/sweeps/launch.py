"""Handing jobs to one of Hydra's launchers. Hydra's config holds only the launcher and each job's index."""

import os
from collections.abc import Sequence
from contextlib import nullcontext
from typing import TYPE_CHECKING

from hydra import compose
from hydra._internal.callbacks import Callbacks
from hydra.core.global_hydra import GlobalHydra
from hydra.core.plugins import Plugins
from hydra.core.utils import JobStatus
from hydra.types import HydraContext

from graphbench.catalogue import Catalogue
from graphbench.config.overrides import parse, written
from graphbench.config.session import hydra_session
from graphbench.errors import ConfigError, suggestion
from graphbench.sweeps.local_ray import on_loopback
from graphbench.sweeps.outcome import Outcome
from graphbench.sweeps.sharing import Shares, count_workers, visible_gpus

if TYPE_CHECKING:
    from graphbench.sweeps.remote import Errand

_EXTRAS = {"submitit_local": "slurm", "submitit_slurm": "slurm", "ray": "ray"}


class Launcher:
    """Making one checks its settings."""

    def __init__(self, texts: Sequence[str], catalogue: Catalogue) -> None:
        self.texts, self.catalogue = texts, catalogue
        overrides = {override.key_or_group: override for override in map(parse, texts)}
        for key in overrides:
            if not f"{key}.".startswith(("hydra/launcher.", "hydra.launcher.")):
                raise ConfigError(f"{key} cannot be set. A sweep takes hydra/launcher=NAME and hydra.launcher.KEY=...")
        self.name = str(overrides["hydra/launcher"].value()) if "hydra/launcher" in overrides else "basic"
        self.kind = "BasicLauncher"  # the plugin's class
        if not texts:
            return
        with hydra_session(catalogue) as common:
            self._check_name(GlobalHydra.instance().config_loader().get_group_options("hydra/launcher"))
            config = compose(None, [*common, "hydra.job.name=graphbench", *texts], return_hydra_config=True)
        launcher = config.hydra.launcher
        self.kind = launcher._target_.rpartition(".")[2]
        if launcher.get("n_jobs") == 0:
            raise ConfigError("hydra.launcher.n_jobs=0 is not allowed. Give the number of jobs to run at once.")
        for key in ("nodes", "tasks_per_node"):
            if launcher.get(key, 1) != 1:
                raise ConfigError(f"hydra.launcher.{key}: a job is one process. Leave the setting out.")
        given = "hydra.launcher.n_jobs" in overrides or launcher.get("n_jobs") != -1
        self._workers = launcher.get("n_jobs") if given else None

    @property
    def in_process(self) -> bool:
        return self.kind == "BasicLauncher"

    def shares(self, jobs: int, gpus: int) -> Shares | None:
        """Slurm and Ray give each job its cores and GPUs themselves."""
        import joblib

        cores = joblib.cpu_count(only_physical_cores=True)
        limit = int(text) if (text := os.environ.get("OMP_NUM_THREADS", "")).isdigit() else None
        if self.kind == "LocalLauncher":  # submitit starts all its jobs at once
            return Shares(jobs, cores, limit=limit)
        if self.kind == "JoblibLauncher":
            names = visible_gpus(gpus)
            return Shares(count_workers(self._workers, jobs, cores, len(names)), cores, names, limit)
        return None

    def launch(self, errand: "Errand", indices: Sequence[int]) -> list[Outcome]:
        ours = ["hydra.job.name=graphbench", "hydra.output_subdir=null", "hydra.sweep.subdir=."]
        last = [f"hydra.sweep.dir={written(errand.folder)}"]
        if self.kind == "JoblibLauncher" and errand.shares:
            last.append(f"hydra.launcher.n_jobs={errand.shares.workers}")
            ours.append("hydra.launcher.batch_size='1'")  # after some skipped jobs, joblib would bundle slow ones
        with hydra_session(self.catalogue) as common:
            config = compose(None, [*common, *ours, *self.texts, *last], return_hydra_config=True)
            context = HydraContext(GlobalHydra.instance().config_loader(), Callbacks())
        with on_loopback(config.hydra.launcher.ray.init) if self.kind == "RayLauncher" else nullcontext():
            plugin = Plugins.instance().instantiate_launcher(context, errand, config)
            returned = plugin.launch([[f"+index={index}"] for index in indices], 0)
        return [
            job.return_value if job.status == JobStatus.COMPLETED else Outcome("failed", error=repr(job._return_value))
            for job in returned
        ]

    def _check_name(self, installed: list[str]) -> None:
        own = [path.stem for folder in self.catalogue.user_dirs for path in folder.glob("hydra/launcher/*.yaml")]
        if self.name in (*installed, *own):
            return
        if self.name in _EXTRAS:
            raise ConfigError(
                f"hydra/launcher={self.name} is not installed. From graphbench's folder, run: "
                f"pip install '.[{_EXTRAS[self.name]}]'"
            )
        raise ConfigError(
            f"There is no launcher named {self.name!r}. {suggestion(self.name, {*installed, *own, *_EXTRAS})}"
        )
