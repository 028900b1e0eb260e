import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics as sk

from graphbench.tasks.targets import Classes, Flags, Values

CPU = torch.device("cpu")


@given(st.integers(0, 999), st.integers(2, 5))
def test_class_metrics_agree_with_scikit_learn(seed, classes):
    random = np.random.default_rng(seed)
    truth, out = np.r_[0, 1, random.integers(classes, size=10)], random.integers(4, size=(12, classes)).astype(float)
    ours = Classes(list("abcde"[:classes]), truth, False, CPU).scores(torch.tensor(out), torch.tensor(truth))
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
    assert Flags(list("abc"), truth, False, CPU).scores(torch.tensor(out), torch.tensor(truth)) == pytest.approx(
        {
            "micro_f1": sk.f1_score(truth[known], out[known] > 0),
            "macro_f1": np.mean([sk.f1_score(y, score > 0) for y, score in columns]),
            "roc_auc": np.mean([sk.roc_auc_score(*column) for column in columns]),
            "average_precision": np.mean([sk.average_precision_score(*column) for column in columns]),
            "accuracy": sk.accuracy_score(np.where(known, truth, out > 0), out > 0),
        }
    )


def test_an_undefined_metric_is_left_out_and_never_monitored():
    target, one_class = Classes(["a", "b"], np.array([0, 0, 0, 1]), False, CPU), torch.tensor([0, 0])
    assert "roc_auc" not in target.scores(torch.eye(2), one_class)
    assert target.monitor(None, one_class) == "loss"


def test_balanced_weights_give_each_class_the_same_say():
    truth, out = torch.tensor([0, 0, 0, 1]), torch.randn(4, 2)
    each = torch.nn.functional.cross_entropy(out, truth, reduction="none")
    torch.testing.assert_close(
        Classes(["a", "b"], truth.numpy(), True, CPU).loss(out, truth), (each[:3].mean() + each[3]) / 2
    )


@given(st.integers(0, 999))
def test_regression_metrics_agree_with_scikit_learn_in_the_labels_units(seed):
    random = np.random.default_rng(seed)
    truth = random.normal([1e9, 0], [100, 0.01], (20, 2))
    guess = truth + random.normal(0, [30, 0.01], (20, 2))
    truth[random.integers(20, size=3), 0] = np.nan
    target = Values(["a", "b"], truth[:10], False, CPU)
    columns = [(y[~np.isnan(y)], x[~np.isnan(y)]) for y, x in zip(truth.T, guess.T, strict=True)]
    functions = {"rmse": sk.root_mean_squared_error, "mae": sk.mean_absolute_error, "r2": sk.r2_score}
    wanted = {name: np.mean([function(*column) for column in columns]) for name, function in functions.items()}
    assert target.scores(target.encode(guess), target.encode(truth)) == pytest.approx(wanted, rel=1e-4, abs=1e-5)
    np.testing.assert_allclose(Values.decode(target.schema(), target.encode(guess)), guess, rtol=1e-12, atol=1e-4)


def test_the_two_class_loss_is_the_cross_entropy():
    truth, out = torch.tensor([0, 1, 1, 0]), 30 * torch.randn(4, 2)
    ours = Classes(["a", "b"], truth.numpy(), False, CPU).loss(out, truth)
    torch.testing.assert_close(ours, torch.nn.functional.cross_entropy(out, truth))
