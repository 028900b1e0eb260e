from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import SMALL

from graphbench.config.settings import SplitSettings
from graphbench.data.dataset import Labels, Rows
from graphbench.errors import GraphbenchError
from graphbench.tasks.splits import Examples, make_split, shares

PARTS = ("train", "val", "test")


def settings(**values):
    return SplitSettings.model_construct(
        **(dict.fromkeys(SplitSettings.model_fields) | {"kind": "auto", "seed": 0} | values)
    )


def split_of(labels, split, fold, folds, rows=None, **more):
    setup = SimpleNamespace(split=split, fold=fold, folds=folds, public=False)
    return make_split(Examples(labels, rows or Rows(), (0.6, 0.2, 0.2), **more), setup)


def labels_of(sizes):
    return Labels.numbered(np.repeat(np.arange(-1, len(sizes)), [5, *sizes]))


@given(st.lists(st.integers(1, 200), min_size=1, max_size=6), st.integers(0, 99))
def test_a_random_split_is_a_stratified_partition_of_the_labelled_rows(sizes, seed):
    labels = labels_of([30, *sizes])
    split = split_of(labels, settings(seed=seed), 0, 1)
    assert sorted(np.concatenate([split.rows(part) for part in PARTS])) == list(np.flatnonzero(labels.known))
    for part, share in zip(PARTS, (0.6, 0.2, 0.2), strict=True):
        counts = np.bincount(labels.values[split.rows(part)], minlength=len(sizes) + 1)
        assert abs(counts.sum() - share * labels.known.sum()) <= 1
        assert np.abs(counts - share * np.array([30, *sizes])).max() <= 3
    assert len(set(labels.values[split.rows("train")])) == len(sizes) + 1


@given(st.integers(2, 10))
def test_each_labelled_row_is_tested_in_exactly_one_fold(folds):
    labels = labels_of([40, 25, 13])
    tested = [split_of(labels, settings(), fold, folds).rows("test") for fold in range(folds)]
    assert sorted(np.concatenate(tested)) == list(np.flatnonzero(labels.known))
    assert np.ptp([np.bincount(labels.values[rows]) for rows in tested], axis=0).max() <= 1


@pytest.mark.parametrize(
    ("given", "wanted"),
    [
        ({"train": 0.1}, [0.1, 0.45, 0.45]),
        ({"test": 0.1}, [0.7, 0.2, 0.1]),
        ({"train": 0.1, "val": 0.1}, [0.1, 0.1, 0.8]),
    ],
)
def test_unset_shares_take_the_rest(given, wanted):
    assert shares(settings(**given), (0.6, 0.2, 0.2)) == pytest.approx(wanted)


def test_per_class():
    labels = labels_of([40, 25, 13])
    split = split_of(labels, settings(per_class=4), 0, 1)
    assert np.bincount(labels.values[split.rows("train")]).tolist() == [4, 4, 4]
    assert (len(split.rows("val")), len(split.rows("test"))) == (33, 33)


def test_the_split_follows_its_own_seed_and_not_the_models(run):
    first, same, other = (
        run(f"{SMALL} train.epochs=1 {line}")["splits"] for line in ("", "seed=5 model=mlp", "split.seed=1")
    )
    assert first == same != other


def test_a_given_split_is_used_and_overlap_is_refused(run, tmp_path):
    path = tmp_path / "split.npz"
    np.savez(path, train=np.arange(50), val=np.arange(200) >= 180, test=np.arange(60, 90))
    (split,) = run(f"{SMALL} train.epochs=1", split={"path": path})["splits"]
    assert (split["kind"], split["train"], split["val"], split["test"]) == ("given", 50, 20, 30)
    np.savez(path, train=np.arange(50), val=np.arange(50, 60), test=np.arange(49, 50))
    with pytest.raises(GraphbenchError, match="row 49 is in 'test' and in another part"):
        run(SMALL, split={"path": path})


def test_folds_go_through_the_public_splits(run, mirror):
    splits = run("dataset=texas folds=3 train.epochs=1")["splits"]
    assert len({split["hash"] for split in splits}) == 3
    assert run("dataset=texas split.index=2 train.epochs=1")["splits"] == splits[2:]


@given(st.integers(0, 99), st.integers(4, 40), st.sampled_from([1, 3]), st.booleans())
def test_a_group_is_never_parted(seed, count, folds, scaffolds):
    labels = labels_of([50, 45])
    groups = np.r_[np.zeros(5, int), np.arange(count), np.random.default_rng(seed).geometric(0.3, 95 - count) % count]
    splits = [
        split_of(labels, settings(seed=seed), at, folds, Rows(groups=groups), scaffolds=scaffolds)
        for at in range(folds)
    ]
    for split in splits:
        assert split.kind == ("scaffold" if scaffolds else "group")
        assert sum(len(set(groups[split.rows(part)])) for part in PARTS) == count
    if folds > 1:
        assert sorted(np.concatenate([split.rows("test") for split in splits])) == list(range(5, 100))
    elif scaffolds:
        sizes = np.bincount(groups[5:])[groups]
        assert sizes[splits[0].rows("train")].min() >= sizes[splits[0].rows("test")].max()


@given(st.integers(0, 99), st.integers(3, 50))
def test_a_split_by_time_is_strictly_in_order(seed, distinct):
    times = np.r_[np.zeros(5), np.random.default_rng(seed).permutation(95) % distinct]
    split = split_of(labels_of([50, 45]), settings(), 0, 1, Rows(times=times))
    train, val, test = (times[split.rows(part)] for part in PARTS)
    assert train.max() < val.min() and val.max() < test.min()


def test_a_given_split_without_validation_lends_some_of_its_training_part():
    codes = np.where(np.arange(100) % 2, 1, 3).astype(np.int8)
    split = split_of(labels_of([50, 45]), settings(), 0, 1, Rows(splits=codes[None]))
    assert set(codes[split.rows("val")]) == {1} and len(split.rows("test")) == 47
