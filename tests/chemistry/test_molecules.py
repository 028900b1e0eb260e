import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rdkit import Chem

from graphbench.chemistry.molecules import ATOM_FEATURES, BadSmiles, parse, scaffold, to_graphs

SMILES = ["C[C@H](N)C(=O)O", "C/C=C/c1ccccc1", "[Na+].[Cl-]", "C", "O=C(O)C1CC1Cc1ccncc1", "F[C@@]1(Cl)CCO1", "[U]"]
COLUMNS = [(name, value) for name, values in ATOM_FEATURES.items() for value in values]


def graphs(*smiles):
    return to_graphs(map(parse, smiles))


def test_the_features_of_an_atom_and_its_bonds():
    acetate = graphs("CC(=O)[O-]")
    oxygen = dict(COLUMNS[at] for at in np.flatnonzero(acetate.atoms[3]))
    assert oxygen == {
        "element": 8,
        "degree": 1,
        "charge": -1,
        "hydrogens": 0,
        "hybridisation": Chem.HybridizationType.SP2,
    }
    assert acetate.bonds.tolist() == [[0, 1, 1], [1, 2, 3]]
    assert acetate.bond_features[:, :5].tolist() == [[1, 0, 0, 0, 0], [0, 1, 0, 0, 1], [1, 0, 0, 0, 1]]


@given(st.sampled_from(SMILES), st.integers(1, 1000))
def test_a_molecule_is_the_same_however_it_is_written(smiles, seed):
    (other,) = Chem.MolToRandomSmilesVect(Chem.MolFromSmiles(smiles), 1, randomSeed=seed)
    first, second, both = graphs(smiles), graphs(other), graphs(smiles, other)
    assert sorted(first.atoms.tolist()) == sorted(second.atoms.tolist())
    assert sorted(first.bond_features.tolist()) == sorted(second.bond_features.tolist())
    assert both.repeats == 1 and both.scaffolds.tolist() == [0, 0]


@given(st.lists(st.sampled_from(SMILES), min_size=1, max_size=5))
def test_many_molecules_are_the_molecules_taken_singly(smiles):
    together = graphs(*smiles)
    for number, alone in enumerate(map(graphs, smiles)):
        (atoms,) = np.nonzero(together.graph_index == number)
        np.testing.assert_array_equal(together.atoms[atoms], alone.atoms)
        np.testing.assert_array_equal(together.bonds[:, np.isin(together.bonds[0], atoms)] - atoms[0], alone.bonds)


def test_atom_numbers_do_not_matter_and_rare_elements_are_counted():
    read = graphs("[CH3:2][c:1]1ccccc1", "Cc1ccccc1", "*C[U]")
    assert (read.repeats, read.scaffolds.tolist(), read.rare_atoms) == (1, [0, 0, 1], 2)


def test_stereoisomers_differ():
    assert not np.array_equal(graphs("C[C@H](N)C(=O)O").atoms, graphs("C[C@@H](N)C(=O)O").atoms)
    assert not np.array_equal(graphs("C/C=C/C").bond_features, graphs("C/C=C\\C").bond_features)


def test_a_scaffold_is_the_rings_and_their_linkers():
    found = [scaffold(parse(smiles)) for smiles in ("Cc1ccccc1O", "NC1CC1Cc1ccccc1", "CCO")]
    assert found == ["c1ccccc1", "c1ccc(CC2CC2)cc1", ""]


@pytest.mark.parametrize(
    ("smiles", "cause"),
    [(" ", "empty"), ("C1CC", "syntax"), ("C(C)(C)(C)(C)C", "valence"), ("CC O", "blank"), ("CCé", "character"),
     ("C" * 1001, "1,001 atoms"), ("C" * 10**6, "characters")],
    ids=lambda value: value[:12],
)  # fmt: skip
def test_a_bad_smiles_is_explained_quietly(smiles, cause, capfd):
    with pytest.raises(BadSmiles, match=cause):
        parse(smiles)
    assert capfd.readouterr().err == ""
