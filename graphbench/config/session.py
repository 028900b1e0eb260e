"""Using Hydra as a library: without `hydra.main`, its logging or its output folders."""

from collections.abc import Iterator
from contextlib import contextmanager

from hydra import initialize_config_module
from hydra.core.global_hydra import GlobalHydra
from hydra.errors import HydraException
from omegaconf.errors import OmegaConfBaseException

from graphbench.catalogue import Catalogue
from graphbench.config.overrides import written
from graphbench.errors import ConfigError


@contextmanager
def hydra_session(catalogue: Catalogue) -> Iterator[list[str]]:
    """Hydra, set up on the catalogue's folders. Gives the overrides that every `compose` inside must start with."""
    callers = GlobalHydra.instance()  # the caller may be a Hydra application itself
    theirs, callers.hydra = callers.hydra, None
    folders = written([f"file://{folder}" for folder in catalogue.user_dirs])
    try:
        with hydra_errors(), initialize_config_module("graphbench.configs", version_base="1.3"):
            yield [f"hydra.searchpath={folders}", "hydra/hydra_logging=none", "hydra/job_logging=none"]
    finally:
        GlobalHydra.instance().hydra = theirs


@contextmanager
def hydra_errors() -> Iterator[None]:
    try:
        yield
    except (HydraException, OmegaConfBaseException) as error:
        raise ConfigError(f"The settings cannot be combined: {error}") from None
