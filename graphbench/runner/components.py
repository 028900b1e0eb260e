"""The classes and functions that a job names, imported and checked against its options."""

from functools import partial

from graphbench.config.job import Job
from graphbench.config.targets import check_options, import_target
from graphbench.data.load import check_loader
from graphbench.errors import ConfigError
from graphbench.interfaces import INTERFACES
from graphbench.tasks.base import Task


class Components:
    def __init__(self, job: Job) -> None:
        self.loader = import_target(job.dataset, job.catalogue)
        self.model = import_target(job.model, job.catalogue)
        self.task: type[Task] = import_target(job.task, job.catalogue)
        for name in job.model.meta.get("interfaces", ["node_encoder"]):
            base = INTERFACES.get(name, object)
            if not (isinstance(self.model, type) and issubclass(self.model, base)):
                target = job.model.entry.target
                raise ConfigError(
                    f"model={job.model.name}: {target} must subclass graphbench.interfaces.{base.__name__}."
                )
        check_loader(self.loader, job.dataset)
        check_options(self.model, job.model, supplied=("inputs", "outputs"))
        check_options(self.task, job.task, supplied=("data", "setup"))
        self.build = partial(self.model, **job.model.options)
