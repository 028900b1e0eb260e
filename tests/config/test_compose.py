import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import PLUGINS

from graphbench.catalogue import Catalogue
from graphbench.config.compose import configure
from graphbench.config.overrides import parse, written
from graphbench.errors import ConfigError


def job(line, *folders):
    return configure(line.split(), Catalogue(folders))


def test_later_settings_win(tmp_path):
    (tmp_path / "model").mkdir()
    (tmp_path / "model/mine.yaml").write_text(
        "defaults: [sgc, _self_]\nmeta: {tasks: {node_classification: {train: {lr: 0.3}, model: {hops: 5}}}}"
    )
    lines = (
        "model=gcn",
        "model=sgc",
        "model=mine",
        "experiment=sgc_cora model=mine",
        "experiment=sgc_cora train.lr=0.4",
    )
    assert [job(line, tmp_path).train.lr for line in lines] == [0.01, 0.05, 0.3, 0.2, 0.4]
    assert [job(line, tmp_path).model.options["hops"] for line in ("model=mine", "model=mine model.hops=1")] == [5, 1]


@pytest.mark.parametrize("name", Catalogue().names("experiment"))
def test_every_recipe_composes_and_cites_a_score(name):
    recipe = job(f"experiment={name}")
    assert name.startswith(f"{recipe.model.name}_{recipe.dataset.name}") and recipe.recipe["published"]["source"]


def test_a_users_file_extends_ours_but_cannot_shadow_it(tmp_path):
    assert job("model=narrow", PLUGINS).model.options == job("model.hidden=7").model.options
    (tmp_path / "model").mkdir()
    (tmp_path / "model/gcn.yaml").write_text("hidden: 3")
    with pytest.raises(ConfigError, match="already a model named gcn"):
        Catalogue([tmp_path])


scalars = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text()


@given(scalars | st.lists(scalars, max_size=3))
def test_python_values_survive_the_override_grammar(value):
    assert parse(f"key={written(value)}").value() == value


@pytest.mark.parametrize("text", ["données (1).csv", "my runs/a=b"])
def test_paths_need_no_quotes_beyond_the_shells(text):
    assert parse(f"output_dir={text}").value() == text
