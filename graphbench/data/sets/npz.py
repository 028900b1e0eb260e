"""Public data in one npz archive."""

from pathlib import Path
from zipfile import ZipFile

from graphbench.data.dataset import Dataset
from graphbench.data.formats.npz import read_npz


def load(folder: Path, file: str, directed: bool = False) -> Dataset:
    with ZipFile(folder / file) as archive:
        return read_npz(archive, file, directed=directed)
