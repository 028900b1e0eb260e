import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics as sk

from graphbench.config.settings import TrainSettings
from graphbench.tasks.targets import Classes, Flags

PLAIN, BALANCED = (TrainSettings.model_construct(class_weight=weight) for weight in (None, "balanced"))


@given(st.integers(0, 999), st.integers(2, 5))
def test_class_metrics_agree_with_scikit_learn(seed, classes):
    random = np.random.default_rng(seed)
    truth, out = np.r_[0, 1, random.integers(classes, size=10)], random.integers(4, size=(12, classes)).astype(float)
    ours = Classes(list("abcde"[:classes]), torch.tensor(truth), PLAIN).scores(torch.tensor(out), torch.tensor(truth))
    wanted = {
        "accuracy": sk.accuracy_score(truth, out.argmax(1)),
        "macro_f1": sk.f1_score(truth, out.argmax(1), average="macro"),
    }
    if classes == 2:
        wanted["roc_auc"] = sk.roc_auc_score(truth, out[:, 1] - out[:, 0])
        wanted["average_precision"] = sk.average_precision_score(truth, out[:, 1] - out[:, 0])
    assert ours == pytest.approx(wanted)


@given(st.integers(0, 999), st.sampled_from([0, 0.3]))
def test_multilabel_metrics_agree_with_scikit_learn_and_skip_unknown_labels(seed, missing):
    random = np.random.default_rng(seed)
    truth, out = random.integers(2, size=(15, 3)).astype(float), random.integers(-2, 3, size=(15, 3)).astype(float)
    truth[random.random(truth.shape) < missing] = np.nan
    truth[:2] = [[0], [1]]
    known = ~np.isnan(truth)
    columns = [(truth[known[:, c], c], out[known[:, c], c]) for c in range(3)]
    assert Flags(list("abc"), torch.tensor(truth), PLAIN).scores(
        torch.tensor(out), torch.tensor(truth)
    ) == pytest.approx(
        {
            "micro_f1": sk.f1_score(truth[known], out[known] > 0),
            "macro_f1": np.mean([sk.f1_score(y, score > 0) for y, score in columns]),
            "roc_auc": np.mean([sk.roc_auc_score(*column) for column in columns]),
            "average_precision": np.mean([sk.average_precision_score(*column) for column in columns]),
            "accuracy": sk.accuracy_score(np.where(known, truth, out > 0), out > 0),
        }
    )


def test_an_undefined_metric_is_left_out_and_never_monitored():
    target, one_class = Classes(["a", "b"], torch.tensor([0, 1]), PLAIN), torch.tensor([0, 0])
    assert "roc_auc" not in target.scores(torch.eye(2), one_class)
    assert target.monitor(None, one_class) == "loss"


def test_balanced_weights_give_each_class_the_same_say():
    truth, out = torch.tensor([0, 0, 0, 1]), torch.randn(4, 2)
    each = torch.nn.functional.cross_entropy(out, truth, reduction="none")
    torch.testing.assert_close(Classes(["a", "b"], truth, BALANCED).loss(out, truth), (each[:3].mean() + each[3]) / 2)
