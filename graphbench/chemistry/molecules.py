"""From SMILES to graphs of heavy atoms.

The features have a fixed vocabulary, so any molecule fits a trained model. Stereochemistry is read as CIP labels,
which unlike SMILES's own marks do not depend on the order in which the atoms were written.
"""

from array import array
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
from rdkit import Chem, rdBase
from rdkit.Chem import rdCIPLabeler
from rdkit.Chem.Scaffolds.MurckoScaffold import GetScaffoldForMol

MOST_ATOMS = 1000  # RDKit's search for a scaffold takes cubic time
LONGEST_SMILES = 20 * MOST_ATOMS

_ELEMENTS = "H Li B C N O F Na Mg Al Si P S Cl K Ca Ti Cr Mn Fe Co Ni Cu Zn Ge As Se Br Ag Cd Sn Sb I Ba Pt Au Hg Pb Bi"
_HYBRIDS = ("SP", "SP2", "SP3", "SP3D", "SP3D2")
_CIP = {"R": 1, "r": 1, "S": 2, "s": 2, "E": 1, "Z": 2}
_CIP_STEPS = 1_250_000  # about a second

# Each property's values that have a column. Any other value leaves the property's columns at zero.
ATOM_FEATURES: dict[str, list[int]] = {
    "element": [Chem.GetPeriodicTable().GetAtomicNumber(symbol) for symbol in _ELEMENTS.split()],
    "degree": [0, 1, 2, 3, 4, 5, 6],
    "charge": [-2, -1, 1, 2, 3],
    "hydrogens": [0, 1, 2, 3, 4],
    "aromaticity": [1],
    "ring": [1],
    "hybridisation": [int(Chem.HybridizationType.names[name]) for name in _HYBRIDS],
    "chirality": [1, 2],
}
BOND_FEATURES: dict[str, list[int]] = {
    "type": [int(Chem.BondType.names[name]) for name in ("SINGLE", "DOUBLE", "TRIPLE", "AROMATIC")],
    "conjugation": [1],
    "ring": [1],
    "stereo": [1, 2],
}


class BadSmiles(ValueError):
    """The text says why."""


@dataclass(frozen=True, eq=False)
class Molecules:
    """G molecules as the disjoint parts of one graph."""

    atoms: np.ndarray  # [N, F] of 0 and 1
    bonds: np.ndarray  # [2, E] each listed one way
    bond_features: np.ndarray  # [E, F] of 0 and 1
    graph_index: np.ndarray  # [N]
    scaffolds: np.ndarray  # [G] numbers from 0; the molecules without a ring share one
    distinct: np.ndarray  # [G] numbers from 0, equal for equal molecules however they were written

    @property
    def repeats(self) -> int:
        return len(self.distinct) - len(np.unique(self.distinct))

    @property
    def rare_atoms(self) -> int:
        """How many are of an element outside the vocabulary."""
        return len(self.atoms) - int(np.count_nonzero(self.atoms[:, : len(ATOM_FEATURES["element"])]))


def parse(smiles: str | None) -> Any:
    text = (smiles or "").strip()
    if not text:
        raise BadSmiles("it is empty")
    if len(text) > LONGEST_SMILES:
        raise BadSmiles(f"it is longer than the limit of {LONGEST_SMILES:,} characters")
    # RDKit would read up to a blank or a foreign character, and return a part of the molecule.
    if not (text.isascii() and text.isprintable()) or " " in text.partition(" |")[0]:
        raise BadSmiles("it holds a blank, or a character that SMILES does not have")
    with rdBase.BlockLogs():
        molecule = Chem.MolFromSmiles(text)
        if molecule is None:
            raw = Chem.MolFromSmiles(text, sanitize=False)
            problems = () if raw is None else Chem.DetectChemistryProblems(raw)
            raise BadSmiles(" ".join(problems[0].Message().split()) if problems else "its syntax is wrong")
    if molecule.GetNumAtoms() > MOST_ATOMS:
        raise BadSmiles(f"it has {molecule.GetNumAtoms():,} atoms, and the limit is {MOST_ATOMS:,}")
    if ":" in text:  # the atom numbers of a reaction would set equal molecules apart
        for atom in molecule.GetAtoms():
            atom.SetAtomMapNum(0)
    if "@" in text or "/" in text or "\\" in text:
        with suppress(RuntimeError):  # a highly symmetric cage keeps the labels found so far
            rdCIPLabeler.AssignCIPLabels(molecule, maxRecursiveIterations=_CIP_STEPS)
    return molecule


def to_graphs(molecules: Iterable[Any]) -> Molecules:
    """RDKit has no bulk access to atoms, so this asks for each property once and leaves the rest to numpy."""
    atoms, bonds, sizes, scaffolds = array("i"), array("i"), array("q"), array("q")
    numbers: dict[str, int] = {}
    canonical: dict[str, int] = {}
    distinct, start = array("q"), 0
    for molecule in molecules:
        size = molecule.GetNumAtoms()
        for atom in map(molecule.GetAtomWithIdx, range(size)):
            atoms.extend(
                (
                    atom.GetAtomicNum(),
                    atom.GetDegree(),
                    atom.GetFormalCharge(),
                    atom.GetTotalNumHs(),
                    atom.GetIsAromatic(),
                    atom.IsInRing(),
                    atom.GetHybridization(),
                    atom.HasProp("_CIPCode") and _CIP.get(atom.GetProp("_CIPCode"), 0),
                )
            )
        for bond in map(molecule.GetBondWithIdx, range(molecule.GetNumBonds())):
            bonds.extend(
                (
                    start + bond.GetBeginAtomIdx(),
                    start + bond.GetEndAtomIdx(),
                    bond.GetBondType(),
                    bond.GetIsConjugated(),
                    bond.IsInRing(),
                    bond.HasProp("_CIPCode") and _CIP.get(bond.GetProp("_CIPCode"), 0),
                )
            )
        start += size
        sizes.append(size)
        scaffolds.append(numbers.setdefault(scaffold(molecule), len(numbers)))
        distinct.append(canonical.setdefault(Chem.MolToSmiles(molecule), len(canonical)))
    table = np.asarray(bonds).reshape(-1, 2 + len(BOND_FEATURES))
    return Molecules(
        _one_hot(np.asarray(atoms).reshape(-1, len(ATOM_FEATURES)), ATOM_FEATURES),
        table[:, :2].T.astype(np.int64),
        _one_hot(table[:, 2:], BOND_FEATURES),
        np.arange(len(sizes)).repeat(sizes),
        np.asarray(scaffolds),
        np.asarray(distinct),
    )


def scaffold(molecule: Any) -> str:
    """The rings and the chains between them (Bemis and Murcko, 1996), without stereochemistry, as in MoleculeNet."""
    if not molecule.GetRingInfo().NumRings():
        return ""
    return Chem.MolToSmiles(GetScaffoldForMol(molecule), isomericSmiles=False)


def _one_hot(properties: np.ndarray, vocabulary: dict[str, list[int]]) -> np.ndarray:
    blocks = [column[:, None] == values for column, values in zip(properties.T, vocabulary.values(), strict=True)]
    return np.concatenate(blocks, axis=1).view(np.uint8)
