"""Refusing a column that merely restates the label.

A match must be exact, and too long to be chance: a strong feature passes, and so does a coincidence in a few rows.
"""

import numpy as np

from graphbench.data.dataset import Column, Labels
from graphbench.data.tables.cells import YES
from graphbench.errors import DataError

_ODDS = 1e4  # against a false alarm, among all the columns
_FIRST = 500  # rows that are looked at first: nearly every column is cleared by them
_UNEXPLAINED = 1e-5  # share of the variance that a rounded copy may leave
_RANKS = 50  # distinct values whose order a merely strong feature would not keep


def refuse_restated(columns: list[Column], labels: Labels, source: str, units: np.ndarray | None = None) -> None:
    """`units` says which label belongs to each row, where rows are the nodes or edges of labelled graphs."""
    evidence = np.log(_ODDS * max(len(columns), 1))
    targets = [np.where(labels.known, labels.values, np.nan)] if labels.kind == "classes" else list(labels.values.T)
    for target in targets:
        y = target if units is None else target[units]
        rows = np.flatnonzero(~np.isnan(y))
        first = rows[:: max(len(rows) // _FIRST, 1)]
        marks: dict[float, str] = {}
        for column in columns:
            if not _may_follow(*_pairs(column, y, first), labels.kind == "values"):
                continue
            x, known = _pairs(column, y, rows)
            if len(x) < len(rows) / 2:
                continue
            if units is not None:  # the rows of one graph are one observation
                _, x, known = np.unique(np.stack([units[rows][_present(column, rows)], x, known]), axis=1)
            if _renames(x, known, 0 if _same_words(column, labels) else evidence) or (
                column.kind == "number" and labels.kind == "values" and _rescales(x, known)
            ):
                raise _refusal(source, [column.name])
            if labels.kind == "classes" and (marked := _marks(x, known, evidence)) is not None:
                marks[marked] = column.name
        if len(marks) >= max(len(labels.names) - 1, 2):
            raise _refusal(source, list(marks.values()))


def _refusal(source: str, names: list[str]) -> DataError:
    what = f"column {names[0]!r} restates" if len(names) == 1 else f"the columns {', '.join(names)} restate"
    return DataError(
        f"{source}: {what} the label, so a model would only read the answer. Set dataset.ignore=[{','.join(names)}]."
    )


def _same_words(column: Column, labels: Labels) -> bool:
    """Two columns do not share the classes' own names by chance, unless those are as common as yes and no."""
    if column.strings is None or len(column.strings) != len(labels.names):
        return False
    return set(column.strings.tolist()) == set(labels.names) and labels.names[-1].lower() not in YES


def _present(column: Column, rows: np.ndarray) -> np.ndarray:
    return ~np.isnan(column.values[rows]) if column.kind == "number" else column.values[rows] >= 0


def _pairs(column: Column, y: np.ndarray, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    rows = rows[_present(column, rows)]
    return column.values[rows].astype(np.float64), y[rows]


def _may_follow(x: np.ndarray, y: np.ndarray, ordered: bool) -> bool:
    """Whether equal labels have equal cells."""
    order = np.argsort(y, kind="stable")
    x, y = x[order], y[order]
    return bool((x[1:] == x[:-1])[y[1:] == y[:-1]].all()) or (ordered and _rescales(x, y))


def _renames(x: np.ndarray, y: np.ndarray, evidence: float) -> bool:
    """Whether cells and labels match one to one. Each row after a label's first might have broken the match."""
    _, codes, sizes = np.unique(y, return_inverse=True, return_counts=True)
    if len(sizes) < 2 or len(np.unique(x)) != len(sizes) or not _may_follow(x, codes, False):
        return False
    return bool(-((sizes - 1) * np.log(sizes / len(y))).sum() > evidence)


def _marks(x: np.ndarray, y: np.ndarray, evidence: float) -> float | None:
    """The class that a two-valued column singles out, as one column of a one-hot code does."""
    cells = np.unique(x)
    for cell in cells if len(cells) == 2 else ():
        label = y[x == cell][0]
        if _renames(x, y == label, evidence):
            return float(label)
    return None


def _rescales(x: np.ndarray, y: np.ndarray) -> bool:
    """Whether x is a * y + b up to rounding, or keeps the order of many values, as a logarithm does."""
    if len(x) < 8 or len(np.unique(x)) < 5 or len(np.unique(y)) < 5:
        return False
    if 1 - np.corrcoef(x / np.abs(x).max(), y / np.abs(y).max())[0, 1] ** 2 < _UNEXPLAINED:
        # One huge value in both would give that correlation too, so the others must agree without it.
        inner = np.argsort(y)[len(y) // 8 : len(y) - len(y) // 8]
        a, b = x[inner] / np.abs(x).max(), y[inner] / np.abs(y).max()
        if np.ptp(a) > 0 and np.ptp(b) > 0 and abs(np.corrcoef(a, b)[0, 1]) > 0.999:
            return True
    steps = np.diff(x[np.argsort(y, kind="stable")])
    return min(len(np.unique(x)), len(np.unique(y))) >= _RANKS and bool((steps >= 0).all() or (steps <= 0).all())
