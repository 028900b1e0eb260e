"""The promises that every model keeps on every task that it claims. A model is covered once it has a YAML file."""

import pytest
import torch
from problems import PROBLEMS
from support import curve, dataset, same_weights, task_of, weights

from graphbench.catalogue import Catalogue
from graphbench.config.job import Job, fits
from graphbench.results.statistics import lower_is_better
from graphbench.runner.components import Components
from graphbench.runner.stored import read_model, read_schema

CATALOGUE = Catalogue()
SHORT = "train.epochs=4"


def pytest_generate_tests(metafunc):
    """Every pair with --full; otherwise enough pairs to meet each model and each task."""
    models, tasks = (
        CATALOGUE.entries("model"),
        sorted(CATALOGUE.entries("task"), key=lambda t: t.name != "node_classification"),
    )
    pairs = [
        (model.name, task.name)
        for model in sorted(models, key=lambda m: m.name != "gcn")
        for task in tasks
        if fits(model, task)
    ]
    if not metafunc.config.getoption("--full"):
        first_of_model, first_of_task = ({pair[side]: pair for pair in reversed(pairs)} for side in (0, 1))
        pairs = sorted({*first_of_model.values(), *first_of_task.values()})
    metafunc.parametrize(("model", "task"), pairs)


def line(model, task):
    return f"{PROBLEMS[task].settings} model={model} task={task}"


def test_it_learns_and_its_stored_weights_give_the_same_scores(run, model, task):
    record, metric = run(line(model, task)), PROBLEMS[task].metric
    sign = -1 if lower_is_better(metric) else 1
    trivial = max(sign * scores[metric]["mean"] for scores in record["baselines"].values())
    assert sign * record.metrics["test"][metric]["mean"] >= trivial + PROBLEMS[task].margin

    network = read_model(record, Components(Job(record.config, CATALOGUE)), read_schema(record, 0), 0, 0)
    fold = task_of(f"model={model} task={task}", dataset(line(model, task)))
    with torch.no_grad():
        assert fold.score(network, "test") == {name: score["mean"] for name, score in record.metrics["test"].items()}


def test_the_same_command_gives_the_same_bits_and_a_seed_ignores_its_neighbours(run, model, task):
    first, second, alone = (run(f"{line(model, task)} {SHORT} {seeds}") for seeds in ("seeds=4", "seeds=4", "seed=2"))
    assert first.metrics == second.metrics and same_weights(weights(first, 2), weights(second, 2))
    assert curve(first, "train_loss", 2) == pytest.approx(curve(alone, "train_loss", 2), rel=1e-3, abs=1e-5)
    assert first["machine"]["stack"] > 1 or same_weights(weights(first, 2), weights(alone, 2))


def test_a_resumed_run_equals_an_unbroken_one(run, resumed, model, task):
    broken, unbroken = resumed(f"{line(model, task)} {SHORT}"), run(f"{line(model, task)} {SHORT}")
    assert broken.metrics == unbroken.metrics and same_weights(weights(broken), weights(unbroken))


def test_what_is_held_out_changes_no_weight(run, model, task):
    settings = " ".join(word for word in f"{line(model, task)} {SHORT}".split() if not word.startswith("dataset"))
    first, second = (run(settings, dataset=data) for data in PROBLEMS[task].tamper(dataset(line(model, task))))
    assert first["data"]["hash"] != second["data"]["hash"]
    assert same_weights(weights(first), weights(second))
