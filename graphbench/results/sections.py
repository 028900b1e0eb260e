"""A run's config.yaml, cut at its top-level keys and parsed only where needed.

Parsing takes milliseconds a file. The files are written by one function, so comparing their text is enough to tell
which runs share settings: at worst an edited file stands apart from its equals.
"""

import functools
import re
from typing import Any

import yaml

from graphbench.catalogue import flattened

_SECTION = re.compile(r"\n(?=\w+:)")
_CHECKPOINTS = re.compile(r"\n  save_every: .*")
_NEEDED = {"dataset", "task", "model", "train", "split", "trainer"}
# These choose the seeds, or say where and how a run is carried out. They decide no seed's score beyond rounding.
INCIDENTAL = frozenset({"seed", "seeds", "output_dir", "threads", "stack", "rerun", "logger", "tune"})


class Sections:
    def __init__(self, text: str) -> None:
        self._texts = {part[: part.find(":")]: part for part in _SECTION.split(text.rstrip())}
        if not self._texts.keys() >= _NEEDED:
            raise ValueError("its config.yaml is incomplete")

    def deciding(self) -> str:
        return _CHECKPOINTS.sub("", "\n".join([text for key, text in self._texts.items() if key not in INCIDENTAL]))

    def settings(self, *sections: str) -> dict[str, Any]:
        """Values by dotted key, of these sections or else of all."""
        return {key: value for name in sections or self._texts for key, value in _parsed(self._texts[name]).items()}


@functools.lru_cache(maxsize=1 << 15)
def _parsed(text: str) -> dict[str, Any]:
    try:
        return flattened(yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader)))
    except (yaml.YAMLError, AttributeError, ValueError):
        return {text.partition(":")[0]: "unreadable"}


def differing(settings: list[dict[str, Any]]) -> list[str]:
    """The keys whose values are not the same in all."""
    keys = dict.fromkeys(key for values in settings for key in values)
    return [key for key in keys if any(values.get(key, ...) != settings[0].get(key, ...) for values in settings)]
