"""Sets of the TU collection (Morris et al., 2020)."""

from pathlib import Path

from graphbench.data.dataset import Dataset
from graphbench.data.download import unpinned
from graphbench.data.formats import tu


def load(folder: Path, file: str, attributes: bool = False) -> Dataset:
    with unpinned(folder / file):
        return tu.load(str(folder / file), attributes)
