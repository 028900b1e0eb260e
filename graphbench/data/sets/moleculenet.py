"""Sets of MoleculeNet (Wu et al., 2018). As in its papers, the molecules that RDKit rejects are left out."""

from pathlib import Path

from graphbench.data.dataset import Dataset
from graphbench.data.download import unpinned
from graphbench.data.tables.roles import Names


def load(folder: Path, file: str, id: str, label: Names) -> Dataset:
    from graphbench.data.formats import smiles

    with unpinned(folder / file):
        return smiles.load(str(folder / file), label, id=id, skip_invalid=True)
