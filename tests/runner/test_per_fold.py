import pytest
import yaml
from support import same_weights, weights

from graphbench.catalogue import Catalogue
from graphbench.config.compose import configure
from graphbench.errors import ConfigError

BASE = "dataset=karate folds=2 seeds=2"


def test_each_fold_trains_with_its_own_settings(run, tmp_path):
    lines = ["model=gcn model.hidden=5 train.epochs=2", "model=sgc optimizer=sgd train.epochs=3"]
    configs = [configure(line.split(), Catalogue()).config for line in lines]
    folds = [{key: config[key] for key in ("model", "train", "optimizer")} for config in configs]
    (tmp_path / "experiment").mkdir()
    (tmp_path / "experiment/tuned.yaml").write_text("# @package _global_\n" + yaml.safe_dump({"per_fold": folds}))
    record = run(f"{BASE} experiment=tuned", config_dir=tmp_path)
    for fold, line in enumerate(lines):
        assert same_weights(weights(record, 1, fold), weights(run(f"{BASE} {line}"), 1, fold))
    for line, message in [("folds=3", "settings for 2 folds"), ("train.lr=0.5", "would have no effect")]:
        with pytest.raises(ConfigError, match=message):
            run(f"{BASE} experiment=tuned {line}", config_dir=tmp_path)
