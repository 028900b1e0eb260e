"""A run of each released format must open and predict in every later release. Never remake the folders in stored/."""

import json
from pathlib import Path

import numpy as np
import pytest

import graphbench

STORED = Path(__file__).parent / "stored"


@pytest.mark.parametrize("folder", sorted(STORED.glob("format*")), ids=lambda folder: folder.name)
def test_a_stored_run_opens_and_predicts(folder, cli):
    wanted = json.loads((folder / "expected.json").read_text())
    table = graphbench.predict(folder, quiet=True)
    assert table["id"].tolist() == wanted["id"] and table["prediction"].tolist() == wanted["prediction"]
    np.testing.assert_allclose(table["probability_Officer"], wanted["probability_Officer"], atol=1e-5)
    assert f"{wanted['accuracy']:.4f}" in cli("compare", STORED)[1]
