"""Dividing labelled examples into training, validation and test parts. A model's seed plays no part in it."""

import zipfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import xxhash

from graphbench.config.settings import SplitSettings
from graphbench.data.dataset import TEST, TRAIN, UNUSED, VAL, Labels, Rows, split_codes
from graphbench.errors import ConfigError, DataError
from graphbench.tasks.base import Setup
from graphbench.tasks.dealing import deal_in_order, deal_strata, even_folds, group_places, rank_within, strata_of

PARTS = {"train": TRAIN, "val": VAL, "test": TEST}

_USES = {
    "public": {"index"},
    "given": {"index", "path"},
    "random": {*PARTS, "per_class"},
    "time": set(PARTS),
    "group": set(PARTS),
    "scaffold": set(PARTS),
}
_INNER_VALIDATION = 0.1  # share of what is not tested, as in Errica et al. (2020)


@dataclass(frozen=True)
class Examples:
    """What is to be split."""

    labels: Labels
    rows: Rows
    shares: Sequence[float]  # of the three parts, unless the user sets others
    units: np.ndarray | None = None  # [M] rows with one number are the same example, and are drawn together
    scaffolds: bool = False  # whether `rows.groups` are molecular scaffolds
    draws: bool = False  # whether the task itself uses `split.seed`


@dataclass(frozen=True)
class Split:
    kind: str
    codes: np.ndarray  # [M]

    def rows(self, part: str) -> np.ndarray:
        return np.flatnonzero(self.codes == PARTS[part])

    def summary(self, *more: np.ndarray) -> dict[str, Any]:
        """`more` is whatever else is drawn for evaluation."""
        content = b"".join(array.tobytes() for array in (self.codes, *more))
        sizes = {part: len(self.rows(part)) for part in PARTS}
        return {"kind": self.kind, **sizes, "hash": xxhash.xxh3_64_hexdigest(content)}


def make_split(examples: Examples, setup: Setup) -> Split:
    """With several folds, each is one of the data's own splits, or else a part of a cross-validation."""
    settings, known = setup.split, examples.labels.known
    given = {key for keys in _USES.values() for key in keys if getattr(settings, key) is not None}
    kind = _natural_kind(examples, setup, given) if settings.kind == "auto" else settings.kind
    for key in sorted(given - _USES[kind]):
        raise ConfigError(f"split.{key} has no effect on a {kind} split. Leave it out, or set split.kind=random.")
    if kind in ("public", "given"):
        codes = np.where(known, _own(examples, setup), UNUSED).astype(np.int8)
        seeded = examples.draws or not (codes == VAL).any()
        if not (codes == VAL).any():
            _hold_out(codes, np.flatnonzero(codes == TRAIN), examples, "random", setup)
    else:
        codes, seeded = _draw(examples, kind, setup), examples.draws or kind != "time"
    if settings.seed and not seeded:
        raise ConfigError(f"split.seed has no effect on a {kind} split. Add split.kind=random, or leave it out.")
    split = Split(kind, codes)
    for part in PARTS:
        if not len(split.rows(part)):
            raise DataError(
                f"The '{part}' part of the {kind} split holds none of the {known.sum()} examples. "
                "Give more examples, or change split.kind or the split's sizes."
            )
    return split


def shares(settings: SplitSettings, usual: Sequence[float]) -> list[float]:
    """The three parts' shares. Unset held-out parts keep their usual size if training can take the rest."""
    given = {part: share for part in PARTS if (share := getattr(settings, part)) is not None}
    left = 1 - sum(given.values())
    unset = {part: share for part, share in zip(PARTS, usual, strict=True) if part not in given}
    if left < -1e-9 or (unset and left < 1e-9):
        raise ConfigError(f"The split's shares add up to {1 - left:g}, which leaves no room for all parts. Lower one.")
    held_out = sum(unset.values()) - unset.get("train", 0)
    if "train" in unset and left > 2 * held_out:
        unset["train"] = left - held_out
    return [given.get(part) or left * unset[part] / sum(unset.values()) for part in PARTS]


def _natural_kind(examples: Examples, setup: Setup, given: set[str]) -> str:
    """A published split gives way to sizes or folds that the user asks for. The user's own never does silently."""
    rows = examples.rows
    if "path" in given or (rows.splits is not None and not setup.public):
        return "given"
    if rows.splits is not None and not given & _USES["random"] and (setup.folds == 1 or len(rows.splits) > 1):
        return "public"
    if rows.times is not None:
        return "time"
    return "random" if rows.groups is None else "scaffold" if examples.scaffolds else "group"


def _own(examples: Examples, setup: Setup) -> np.ndarray:
    path, first = setup.split.path, setup.split.index or 0
    own = _read(path, len(examples.labels.values)) if path else examples.rows.splits
    if own is None:
        raise ConfigError("This data set has no split of its own. Use split.kind=random, or give split.path=FILE.npz.")
    if first + setup.folds > len(own):
        raise ConfigError(
            f"split.index={first} with folds={setup.folds} needs {first + setup.folds} splits, and there are "
            f"{len(own)}. Ask for fewer, or use split.kind=random."
        )
    return own[first + setup.fold]


def _read(path: str, size: int) -> np.ndarray:
    try:
        with np.load(path, allow_pickle=False) as arrays:
            train, val, test = (arrays[part] for part in PARTS)
    except (OSError, ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile) as error:
        raise DataError(
            f"split.path: cannot read {path} ({error}). Write it with numpy.savez(path, train=..., val=..., test=...)."
        ) from error
    return split_codes(size, train, val, test, path)[None]


def _draw(examples: Examples, kind: str, setup: Setup) -> np.ndarray:
    labels, settings = examples.labels, setup.split
    if kind == "random" and examples.units is not None:
        rows = np.flatnonzero(labels.known)
        _, first, unit = np.unique(examples.units[rows], return_index=True, return_inverse=True)
        distinct = Examples(replace(labels, values=labels.values[rows[first]]), Rows(), examples.shares)
        codes = np.zeros(len(labels.values), np.int8)
        codes[rows] = _draw(distinct, kind, setup)[unit]
        return codes
    random = np.random.default_rng(settings.seed)
    rows, codes = random.permutation(np.flatnonzero(labels.known)), np.zeros(len(labels.values), np.int8)
    if setup.folds > 1:
        _cross_validate(codes, rows, examples, kind, setup)
    elif settings.per_class:
        _per_class(codes, rows, examples, settings)
    else:
        _deal(
            codes,
            rows,
            examples,
            kind,
            dict(zip(PARTS.values(), shares(settings, examples.shares), strict=True)),
            random,
        )
    return codes


def _deal(
    codes: np.ndarray,
    rows: np.ndarray,
    examples: Examples,
    kind: str,
    parts: dict[int, float],
    random: np.random.Generator,
) -> None:
    if kind == "time":
        deal_in_order(codes, rows, _times(examples, rows), parts)
    elif kind == "random" and examples.units is None:
        deal_strata(codes, rows, strata_of(examples.labels), parts)
    else:  # as in MoleculeNet, common scaffolds are for training and rare ones for testing
        deal_in_order(codes, rows, group_places(_groups(examples, kind)[rows], random, kind == "scaffold"), parts)


def _hold_out(codes: np.ndarray, rows: np.ndarray, examples: Examples, kind: str, setup: Setup) -> None:
    """Divide `rows` between training and validation."""
    random, share = np.random.default_rng([setup.split.seed, setup.fold]), setup.split.val or _INNER_VALIDATION
    _deal(codes, random.permutation(rows), examples, kind, {TRAIN: 1 - share, VAL: share}, random)


def _cross_validate(codes: np.ndarray, rows: np.ndarray, examples: Examples, kind: str, setup: Setup) -> None:
    folds = setup.folds
    if kind == "time":
        raise ConfigError(f"folds={folds} would train on the future. Use seeds instead, or set split.kind=random.")
    for key in ("train", "test", "per_class"):
        if getattr(setup.split, key) is not None:
            raise ConfigError(f"split.{key} has no effect with folds={folds}, where each fold is a test part.")
    if kind == "random":
        places = np.argsort(np.argsort(strata_of(examples.labels)[rows], kind="stable"))
        fold = places % folds
    else:
        places = group_places(_groups(examples, kind)[rows], np.random.default_rng(setup.split.seed), True)
        fold = even_folds(np.bincount(places), folds)[places]
    if places.max(initial=0) + 1 < folds:
        what = "examples" if kind == "random" else f"{kind}s"
        raise DataError(f"folds={folds} is more than the {len(np.unique(places))} {what}. Ask for fewer.")
    codes[rows[fold == setup.fold]] = TEST
    _hold_out(codes, rows[fold != setup.fold], examples, "random" if kind == "random" else "group", setup)


def _per_class(codes: np.ndarray, rows: np.ndarray, examples: Examples, settings: SplitSettings) -> None:
    labels, wanted = examples.labels, settings.per_class or 0
    if settings.train is not None or labels.kind != "classes":
        raise ConfigError(
            "split.per_class needs one class for each example, and replaces split.train. Use one of them."
        )
    sizes = np.bincount(labels.values[rows])
    if sizes.min() < wanted:
        raise DataError(
            f"split.per_class={wanted} is more than the {sizes.min()} examples of the class "
            f"{labels.names[sizes.argmin()]!r}. Lower it."
        )
    codes[rows[rank_within(labels.values[rows]) < wanted]] = TRAIN
    rest = rows[codes[rows] == UNUSED]
    left = max(len(rest), 1) / len(rows)
    _, val, test = shares(settings.model_copy(update={"train": 1 - left}), examples.shares)
    deal_strata(codes, rest, labels.values, {VAL: val / left, TEST: test / left})


def _times(examples: Examples, rows: np.ndarray) -> np.ndarray:
    level, times = examples.labels.level, examples.rows.times
    if times is None:
        raise ConfigError(f"split.kind=time needs a time for each {level}. Name its column with dataset.time.")
    if missing := np.isnan(times[rows]).sum():
        raise DataError(f"{missing} labelled {level}s have no time. Fill those in, or use split.kind=random.")
    return times[rows]


def _groups(examples: Examples, kind: str) -> np.ndarray:
    groups = examples.units if kind == "random" else examples.rows.groups
    if kind == "scaffold" and not examples.scaffolds:
        raise ConfigError("split.kind=scaffold needs molecules, with no dataset.group. Use another kind.")
    if groups is None:
        raise ConfigError(
            f"split.kind=group needs a group for each {examples.labels.level}. Name it with dataset.group."
        )
    return groups
