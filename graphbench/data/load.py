"""Loading the data set that a job names."""

import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Any

from graphbench.config.job import Part
from graphbench.config.targets import check_options
from graphbench.data.cache import cached
from graphbench.data.dataset import Dataset
from graphbench.data.download import cache_folder, fetch
from graphbench.data.objects import from_object
from graphbench.errors import DataError
from graphbench.storage import content_digest, digest, source_digest

Loader = Callable[..., Dataset]

_PACKAGE = Path(__file__).parent.parent


def check_loader(loader: Loader, part: Part) -> None:
    check_options(loader, part, supplied=["folder", "reading", *part.meta.get("arguments", {})])


def load_dataset(loader: Loader, part: Part, reading: dict[str, Any] | None = None, graph: Any = None) -> Dataset:
    """A loader takes its options, the YAML's fixed `meta.arguments`, and the `folder` of its raw files if it has any.

    To read new files for a trained model, a loader with the parameter `reading` gets the training data's.
    A `graph` from Python takes the loader's place.

    The cache key covers the arguments, the converting code, and the content of the raw files and of the user's, whose
    options `meta.inputs` lists. A loader from outside the package may read anything, so it is never cached.
    """
    if graph is not None:
        return from_object(graph, **part.options, **({"reading": reading} if reading else {}))
    arguments = part.meta.get("arguments", {}) | part.options
    if reading and "reading" in inspect.signature(loader).parameters:
        arguments["reading"] = reading

    def convert() -> Dataset:
        return loader(**arguments, **({"folder": fetch(part.entry)} if "files" in part.meta else {}))

    inputs = {key: Path(arguments[key]) for key in part.meta.get("inputs", ()) if arguments.get(key)}
    for key, path in inputs.items():
        if not path.exists():
            raise DataError(f"dataset.{key}: {path} does not exist. Check the path.")
    if not Path(inspect.getfile(loader)).is_relative_to(_PACKAGE) or not part.meta.get("cached", True):
        return convert()
    pinned = part.meta.get("files", {})
    raw = pinned if all(pinned.values()) else [content_digest(fetch(part.entry) / name) for name in pinned]
    code = source_digest(path for folder in ("data", "chemistry") for path in (_PACKAGE / folder).rglob("*.py"))
    key = digest([part.entry.target, arguments, raw, [content_digest(path) for path in inputs.values()], code])
    return cached(cache_folder() / "datasets" / f"{part.name}-{key}", convert)
