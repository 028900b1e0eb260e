"""Dealing rows out to the parts of a split: by strata, or in whole groups."""

import heapq

import numpy as np

from graphbench.data.dataset import Labels


def strata_of(labels: Labels) -> np.ndarray:
    """[M] the class; or the rarest of several labels, with 0 for none. Values have one stratum."""
    if labels.kind != "flags":
        return labels.values if labels.kind == "classes" else np.zeros(len(labels.values), np.int64)
    present = labels.values == 1
    return np.where(present.any(1), np.where(present, present.sum(0), np.inf).argmin(1) + 1, 0)


def deal_strata(codes: np.ndarray, rows: np.ndarray, strata: np.ndarray, parts: dict[int, float]) -> None:
    """Give each part its share of the shuffled `rows`, and of each stratum. The first part meets every stratum."""
    groups = strata[rows]
    if len(rows) and np.ptp(groups):
        rank = rank_within(groups)
        rows = rows[np.argsort(np.where(rank == 0, 0, (rank + 0.5) / np.bincount(groups)[groups]), kind="stable")]
    deal_in_order(codes, rows, np.arange(len(rows)), parts)


def deal_in_order(codes: np.ndarray, rows: np.ndarray, places: np.ndarray, parts: dict[int, float]) -> None:
    """Cut `rows`, sorted by `places`, as near to the shares as can be without parting rows of equal place.

    Every part gets something if there are enough places.
    """
    rows, places = rows[np.argsort(places, kind="stable")], np.sort(places)
    cuts = np.concatenate([[0], np.flatnonzero(np.diff(places)) + 1, [len(rows)]])
    last, taken = 0, 0.0
    for number, (code, share) in enumerate(parts.items()):
        taken += share
        room = len(cuts) - len(parts) + number
        end = min(max(min(int(np.abs(cuts - taken * len(rows)).argmin()), room), last + 1), len(cuts) - 1)
        codes[rows[cuts[last] : cuts[end]]] = code
        last = end


def group_places(groups: np.ndarray, random: np.random.Generator, largest_first: bool) -> np.ndarray:
    """Each row's place in a random order of the groups; or in one by size, with ties at random."""
    _, index, sizes = np.unique(groups, return_inverse=True, return_counts=True)
    order = random.permutation(len(sizes))
    if largest_first:
        order = order[np.argsort(-sizes[order], kind="stable")]
    return np.argsort(order)[index]


def rank_within(groups: np.ndarray) -> np.ndarray:
    """How many earlier items share each item's group."""
    order, sizes = np.argsort(groups, kind="stable"), np.bincount(groups)
    rank = np.empty(len(groups), np.int64)
    rank[order] = np.arange(len(groups)) - (np.cumsum(sizes) - sizes)[groups[order]]
    return rank


def even_folds(sizes: np.ndarray, folds: int) -> np.ndarray:
    """Each group, largest first, joins the fold that is smallest so far."""
    heap, chosen = [(0, fold) for fold in range(folds)], []
    for size in sizes.tolist():
        filled, fold = heap[0]
        heapq.heapreplace(heap, (filled + size, fold))
        chosen.append(fold)
    return np.array(chosen)
