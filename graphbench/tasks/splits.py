"""Dividing labelled examples into training, validation and test parts. A model's seed plays no part in it."""

import zipfile
from dataclasses import dataclass
from typing import Any

import numpy as np
import xxhash

from graphbench.config.settings import SplitSettings
from graphbench.data.dataset import TEST, TRAIN, UNUSED, VAL, Labels, split_codes
from graphbench.errors import ConfigError, DataError

_USES = {
    "public": {"index"},
    "given": {"index", "path"},
    "random": {"train", "val", "test", "per_class"},
}
_USUAL = {"train": 0.6, "val": 0.2, "test": 0.2}
_INNER_VALIDATION = 0.1  # share of a fold's other examples, as in Errica et al. (2020)


@dataclass(frozen=True)
class Split:
    kind: str
    codes: np.ndarray  # [M]

    def rows(self, part: str) -> np.ndarray:
        return np.flatnonzero(self.codes == {"train": TRAIN, "val": VAL, "test": TEST}[part])

    def summary(self) -> dict[str, Any]:
        sizes = {part: len(self.rows(part)) for part in _USUAL}
        return {"kind": self.kind, **sizes, "hash": xxhash.xxh3_64_hexdigest(self.codes.tobytes())}


def make_split(labels: Labels, own: np.ndarray | None, settings: SplitSettings, fold: int, folds: int) -> Split:
    """`own` is the data's own splits. With several folds, each is one of those, or else a part of a cross-validation."""
    given = {key for keys in _USES.values() for key in keys if getattr(settings, key) is not None}
    kind = settings.kind
    if kind == "auto":
        drawn = own is None or given & _USES["random"] or (folds > 1 and len(own) == 1)
        kind = "given" if settings.path else "random" if drawn else "public"
    for key in sorted(given - _USES[kind]):
        raise ConfigError(f"split.{key} has no effect on a {kind} split. Leave it out, or change split.kind.")
    if kind == "random":
        codes = _draw(labels, settings, fold, folds)
    elif settings.seed:
        raise ConfigError(f"split.seed has no effect on a {kind} split. Add split.kind=random, or leave it out.")
    else:
        codes = _pick(_read(settings.path, len(labels.values)) if settings.path else own, settings, fold, folds)
    split = Split(kind, np.where(labels.known, codes, UNUSED).astype(np.int8))
    for part in _USUAL:
        if not len(split.rows(part)):
            raise DataError(
                f"The '{part}' part of the {kind} split holds none of the {labels.known.sum()} labelled examples. "
                "Label more, or change the split's sizes or the number of folds."
            )
    return split


def _pick(own: np.ndarray | None, settings: SplitSettings, fold: int, folds: int) -> np.ndarray:
    if own is None:
        raise ConfigError("This data set has no split of its own. Use split.kind=random, or give split.path=FILE.npz.")
    first = settings.index or 0
    if first + folds > len(own):
        raise ConfigError(
            f"split.index={first} with folds={folds} needs {first + folds} splits, and there are {len(own)}. "
            "Ask for fewer, or use split.kind=random."
        )
    return own[first + fold]


def _read(path: str, size: int) -> np.ndarray:
    try:
        with np.load(path, allow_pickle=False) as arrays:
            train, val, test = (arrays[part] for part in _USUAL)
    except (OSError, ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile) as error:
        raise DataError(
            f"split.path: cannot read {path} ({error}). Write it with numpy.savez(path, train=..., val=..., test=...)."
        ) from error
    return split_codes(size, train, val, test, path)[None]


def _draw(labels: Labels, settings: SplitSettings, fold: int, folds: int) -> np.ndarray:
    random = np.random.default_rng(settings.seed)
    rows = random.permutation(np.flatnonzero(labels.known))
    strata = labels.values if labels.kind == "classes" else _rarest_flag(labels.values)
    codes = np.full(len(strata), UNUSED, np.int8)
    if folds > 1:
        for key in ("train", "test", "per_class"):
            if getattr(settings, key) is not None:
                raise ConfigError(f"split.{key} has no effect with folds={folds}, where each fold is a test part.")
        rows = rows[np.argsort(strata[rows], kind="stable")]
        codes[rows[fold::folds]] = TEST
        rest = np.random.default_rng([settings.seed, fold]).permutation(rows[codes[rows] == UNUSED])
        share = settings.val or _INNER_VALIDATION
        _deal(codes, rest, strata, {TRAIN: 1 - share, VAL: share})
        return codes
    if settings.per_class is None:
        _deal(codes, rows, strata, dict(zip((TRAIN, VAL, TEST), shares(settings), strict=True)))
        return codes
    if settings.train is not None or labels.kind != "classes":
        raise ConfigError(
            "split.per_class needs one class for each example, and replaces split.train. Use one of them."
        )
    sizes = np.bincount(strata[rows])
    if sizes.min() < settings.per_class:
        raise DataError(
            f"split.per_class={settings.per_class} is more than the {sizes.min()} examples of the class "
            f"{labels.names[sizes.argmin()]!r}. Lower it."
        )
    codes[rows[_rank_within(strata[rows]) < settings.per_class]] = TRAIN
    rest = rows[codes[rows] == UNUSED]
    left = max(len(rest), 1) / len(rows)
    _, val, test = shares(settings.model_copy(update={"train": 1 - left}))
    _deal(codes, rest, strata, {VAL: val / left, TEST: test / left})
    return codes


def shares(settings: SplitSettings, usual: dict[str, float] = _USUAL) -> list[float]:
    """The three parts' shares. Unset held-out parts keep their usual size if training can take the rest."""
    given = {part: share for part in usual if (share := getattr(settings, part)) is not None}
    left = 1 - sum(given.values())
    unset = {part: share for part, share in usual.items() if part not in given}
    if left < -1e-9 or (unset and left < 1e-9):
        raise ConfigError(f"The split's shares add up to {1 - left:g}, which leaves no room for all parts. Lower one.")
    held_out = sum(unset.values()) - unset.get("train", 0)
    if "train" in unset and left > 2 * held_out:
        unset["train"] = left - held_out
    return [given.get(part) or left * unset[part] / sum(unset.values()) for part in usual]


def _deal(codes: np.ndarray, rows: np.ndarray, strata: np.ndarray, parts: dict[int, float]) -> None:
    """Give each part its share of the shuffled `rows`, and of each stratum. The first part meets every stratum."""
    groups = strata[rows]
    rank = _rank_within(groups)
    position = np.where(rank == 0, 0, (rank + 0.5) / np.bincount(groups)[groups])
    ends = np.round(np.cumsum(list(parts.values())) * len(rows)).astype(int)
    for code, piece in zip(parts, np.split(rows[np.argsort(position, kind="stable")], ends), strict=False):
        codes[piece] = code


def _rank_within(groups: np.ndarray) -> np.ndarray:
    """How many earlier items share each item's group."""
    order, sizes = np.argsort(groups, kind="stable"), np.bincount(groups)
    rank = np.empty(len(groups), np.int64)
    rank[order] = np.arange(len(groups)) - (np.cumsum(sizes) - sizes)[groups[order]]
    return rank


def _rarest_flag(flags: np.ndarray) -> np.ndarray:
    """Multi-label examples are stratified by their rarest label; 0 stands for none."""
    present = flags == 1
    return np.where(present.any(1), np.where(present, present.sum(0), np.inf).argmin(1) + 1, 0)
