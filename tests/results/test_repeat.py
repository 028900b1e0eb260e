import shlex

import pytest
from records import store

from graphbench.catalogue import Catalogue
from graphbench.config.compose import configure
from graphbench.results.record import Record
from graphbench.results.repeat import repeat_command


def test_the_typed_command_is_quoted(tmp_path):
    typed = ["dataset=files", "dataset.edges=my $(file); it's.csv"]
    record = store(tmp_path, "gcn", [0.5], overrides=typed, config_dirs=["/my configs"])
    assert shlex.split(repeat_command(record)) == ["graphbench", "--config-dir", "/my configs", *typed]


@pytest.mark.parametrize(
    "typed",
    [
        ["experiment=gcn_cora", "model.skip=residual"],
        ["dataset=files", "dataset.edges=a b.csv", r"dataset.label='\${oc.env:HOME}'", "dataset.id='true'"],
        ["dataset=mutag", "model=gin", "folds=3", "+trainer.num_nodes=1"],
    ],
)
def test_a_command_from_the_config_gives_that_config(tmp_path, typed):
    config = configure(typed, Catalogue()).config
    _, *words = shlex.split(repeat_command(Record.create(str(tmp_path), config)))
    assert configure(words, Catalogue()).config == config
