"""Loading the data set that a job names."""

import inspect
from collections.abc import Callable
from pathlib import Path

from graphbench.config.job import Part
from graphbench.config.targets import check_options
from graphbench.data.cache import cached
from graphbench.data.dataset import Dataset
from graphbench.data.download import cache_folder, fetch
from graphbench.storage import digest, source_digest

Loader = Callable[..., Dataset]


def check_loader(loader: Loader, part: Part) -> None:
    check_options(loader, part, supplied=["folder", *part.meta.get("arguments", {})])


def load_dataset(loader: Loader, part: Part) -> Dataset:
    """A loader takes its options, the YAML's fixed `meta.arguments`, and the `folder` of its raw files if it has any.

    The cache key covers those, the raw files' checksums and the code that converts them. A loader from outside the
    package may read anything, so its result is never cached.
    """
    arguments = part.meta.get("arguments", {}) | part.options

    def convert() -> Dataset:
        return loader(**arguments, **({"folder": fetch(part.entry)} if "files" in part.meta else {}))

    package = Path(__file__).parent
    if not Path(inspect.getfile(loader)).is_relative_to(package) or not part.meta.get("cached", True):
        return convert()
    key = digest([part.entry.target, arguments, part.meta.get("files"), source_digest(package.rglob("*.py"))])
    return cached(cache_folder() / "datasets" / f"{part.name}-{key}", convert)
