"""Starting Ray on this machine so that it reaches nothing outside.

Left alone, it listens on the machine's outward address and asks cloud metadata addresses about its surroundings, even
with usage statistics off. Only a ray_bootstrap_config.yaml in the home folder stops the asking.
"""

import os
import site
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from hydra.core.utils import env_override
from omegaconf import DictConfig, open_dict

_INIT = {"address": "local", "include_dashboard": False, "_node_ip_address": "127.0.0.1"}


@contextmanager
def on_loopback(init: DictConfig) -> Iterator[None]:
    """`init` holds the arguments of `ray.init`. With a cluster's address there or in RAY_ADDRESS, nothing changes."""
    if (init.get("address") or os.environ.get("RAY_ADDRESS") or "local") != "local":
        yield
        return
    with open_dict(init):
        init.update({key: value for key, value in _INIT.items() if init.get(key) is None})
    with tempfile.TemporaryDirectory() as home:
        (Path(home) / "ray_bootstrap_config.yaml").write_text("{}")
        variables = {"RAY_USAGE_STATS_ENABLED": "0", "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}
        with env_override(variables | {"PYTHONUSERBASE": site.getuserbase(), "HOME": home}):
            try:
                yield
            finally:
                if "ray" in sys.modules:
                    sys.modules["ray"].shutdown()
