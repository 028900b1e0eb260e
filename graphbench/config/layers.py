"""The YAML files that a choice of groups calls for, merged, and overrides applied to them.

Hydra's `compose` parses every file and builds Hydra's own large config on each call, which takes as long as training a
small model. Sweeps and searches compose many jobs, so this calls its steps one by one and keeps what they have read.
The steps are not public, which is why Hydra's minor version is pinned.
"""

from functools import lru_cache
from typing import Any

from hydra._internal.config_loader_impl import ConfigLoaderImpl
from hydra._internal.defaults_list import create_defaults_list
from hydra.core.config_store import ConfigStore
from hydra.core.global_hydra import GlobalHydra
from hydra.core.override_parser.types import Override
from omegaconf import OmegaConf

from graphbench.catalogue import Catalogue, merged
from graphbench.config.overrides import parse
from graphbench.config.session import hydra_errors, hydra_session

_INHERITED = "inherited/settings"


def layered(
    catalogue: Catalogue, chosen: dict[str, str], inherited: dict[str, Any]
) -> tuple[dict[str, Any], dict[str, Any]]:
    """The config with its interpolations unresolved, and the name taken from each group. Neither may be changed."""
    files, choices = _files(catalogue, *sorted(chosen.items()))
    config: dict[str, Any] = {}
    for path, package in files:
        layer = inherited if path == _INHERITED else _content(catalogue, path)
        for key in reversed(package.split(".") if package else []):
            layer = {key: layer}
        config = merged(config, layer)
    return config, choices


def overridden(base: dict[str, Any], overrides: list[Override]) -> dict[str, Any]:
    """A resolved copy."""
    with hydra_errors():
        config = OmegaConf.create(base)
        OmegaConf.set_struct(config, True)
        ConfigLoaderImpl._apply_overrides_to_config(overrides, config)
        plain: Any = OmegaConf.to_container(config, resolve=True, throw_on_missing=True)
    return plain


@lru_cache(maxsize=256)
def _files(catalogue: Catalogue, *chosen: tuple[str, str]) -> tuple[list[tuple[str, str]], dict[str, Any]]:
    """Each file's path and package, in the order of the defaults lists."""
    overrides = [parse(f"{group}={name}") for group, name in chosen]
    with hydra_errors():
        found = create_defaults_list(
            _repository(catalogue), "config", overrides, prepend_hydra=False, skip_missing=False
        )
    return [(str(file.config_path), file.package or "") for file in found.defaults], found.overrides.known_choices


@lru_cache(maxsize=256)
def _content(catalogue: Catalogue, path: str) -> dict[str, Any]:
    plain: Any = OmegaConf.to_container(_repository(catalogue).load_config(path).config)
    return {key: value for key, value in plain.items() if key != "defaults"}


@lru_cache(maxsize=8)
def _repository(catalogue: Catalogue) -> Any:
    ConfigStore.instance().store(group="inherited", name="settings", node={}, package="_global_")
    with hydra_session(catalogue) as common:
        loader: Any = GlobalHydra.instance().config_loader()
        return loader._parse_overrides_and_create_caching_repo("config", common)[1]
