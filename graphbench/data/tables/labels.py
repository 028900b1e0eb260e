"""Columns as labels: classes, flags or values."""

from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from graphbench.data.dataset import Labels, Level
from graphbench.data.tables.cells import NO, NO_NUMBER, NO_VALUE, YES, among, encode, matches, numbers, texts
from graphbench.data.tables.columns import find_column
from graphbench.data.tables.roles import LabelType, Names, as_list
from graphbench.data.tables.table import Table, count, listed
from graphbench.errors import DataError

_FEW, _FEW_IF_NUMBERED = 20, 50  # distinct whole numbers that are classes; the second, if they run from 0 or 1
_POSITIVE = (*YES, "1", "+", "pos", "positive")
_NEGATIVE = rf"^({'|'.join(NO)}|0|-|neg|negative)$|^(no|non|not)[ _-]"
_UNLABELLED = (*NO_VALUE, "unknown", "unlabelled", "unlabeled")


def read_labels(
    table: Table, columns: list[str], level: Level, label_type: LabelType = "auto", missing: Names | None = None
) -> Labels:
    """`missing` lists the cells that mean no label, besides blanks. Guesses are added to `table.notes`."""
    names = list(dict.fromkeys(str(find_column(table, column, "label")) for column in columns))
    cleaned = {name: _blanked(table, name, missing) for name in names}
    table = replace(table, data=pa.table(cleaned))
    for name in names:
        if not pc.any(pc.not_equal(cleaned[name], "")).as_py():
            raise DataError(f"{table.source}: the label column {name!r} is empty. Label some rows, or name another.")
    if len(names) > 1:
        return _several(table, level, label_type)
    name = names[0]
    if label_type == "classes":
        return _classes(table, name, level, strict=False)
    values = numbers(table, name, ", or set dataset.label_type=classes", required=label_type == "values")
    if values is None or (label_type == "auto" and _are_classes(values)):
        return _classes(table, name, level, strict=values is None)
    if np.nanmin(values) == np.nanmax(values):
        raise DataError(f"{table.source}: every label in column {name!r} is {np.nanmin(values):g}. Name another.")
    return Labels("values", values[:, None], [name], level)


def _blanked(table: Table, name: str, missing: Names | None) -> pa.ChunkedArray:
    """The cells, blank where they say that there is no label. NA among codes, and None among words, are classes."""
    cells = texts(table, name)
    strings = pc.unique(cells)
    if missing is not None:
        absent = among(strings, [word.lower() for word in as_list(missing)])
    else:
        absent = among(strings, _UNLABELLED)
        unsure = among(strings, NO_NUMBER) & ~absent
        others = strings.filter(~absent & ~unsure)
        if (matches(others, r"^[+-]?[\d.,]+(e[+-]?\d+)?$") | among(others, YES + NO)).all():
            absent |= unsure
        else:
            if not pc.all(pc.match_substring_regex(others, "^[A-Z]{2,5}$")).as_py():
                absent |= among(strings, ["na"])
            absent |= among(strings, ["."] if among(others, ["+"]).any() else [".", "-"])
        for word in strings.filter((unsure & ~absent) | among(strings, ["-1"])).to_pylist():
            if word != "-1" or (len(strings) > 2 and matches(others, r"^(-1|\d+)$").all()):
                table.notes.append(
                    f"{word!r} in column {name!r} counts as a label. If it means none, set dataset.missing=['{word}']."
                )
    words = [word for word in strings.filter(absent).to_pylist() if word]
    if not words:
        return cells
    hidden = pc.is_in(cells, pa.array(words))
    table.notes.append(
        f"{listed(words)} in column {name!r} means no label ({count(pc.sum(hidden).as_py(), 'row')})."
        + (" If it is a class, set dataset.missing=[]." if missing is None else "")
    )
    return pc.if_else(hidden, "", cells)


def _are_classes(values: np.ndarray) -> bool:
    known = values[~np.isnan(values)]
    distinct = np.unique(known)
    if (distinct % 1).any():
        return False
    numbered = distinct[0] in (-1, 0, 1) and distinct[-1] - distinct[0] == len(distinct) - 1
    if len(distinct) <= 2 or (numbered and len(distinct) <= _FEW):
        return True
    few = _FEW_IF_NUMBERED if numbered else _FEW
    return bool(distinct[0] >= -1 and len(distinct) <= min(few, len(known) / 3))


def _classes(table: Table, name: str, level: Level, strict: bool) -> Labels:
    """Sorted, as numbers if they are. 1 and 1.0 are one class, named as it first appears."""
    codes, strings = encode(table.data[name])
    written: list[str] = strings.to_pylist()
    filled = ~among(strings, [""])
    if strict:
        _check_words(table, name, codes, strings, filled)
    if matches(strings.filter(filled), r"^[+-]?(0|[1-9]\d{0,14})([.,]0+)?$").all():
        ranks = np.array([float(word.replace(",", ".") or 0) for word in written])
    else:
        ranks = pc.rank(strings).to_numpy().astype(np.float64)
        if filled.sum() == 2:
            ranks += len(ranks) * (among(strings, _POSITIVE).astype(int) - matches(strings, _NEGATIVE))
    _, first, inverse = np.unique(ranks[filled], return_index=True, return_inverse=True)
    names = [written[at] for at in np.flatnonzero(filled)[first]]
    if len(names) < 2:
        raise DataError(
            f"{table.source}: column {name!r} has a single class, {names[0]!r} (first on "
            f"{table.where(int(filled[codes].argmax())).rpartition(', ')[2]}). Label rows of at least two classes."
        )
    classes = np.full(len(written), -1)
    classes[filled] = inverse
    return Labels("classes", classes[codes], names, level)


def _check_words(table: Table, name: str, codes: np.ndarray, strings: pa.Array, filled: np.ndarray) -> None:
    """Refuse what is probably a mistake, unless the user has said that these are classes."""
    cure = "or set dataset.label_type=classes"
    if filled.sum() > max(_FEW, filled[codes].sum() / 2):
        raise DataError(
            f"{table.source}: column {name!r} has {filled.sum():,} different texts in {filled[codes].sum():,} rows, "
            f"such as {strings.filter(filled)[0].as_py()!r}, too many for classes. Name another label, {cure}."
        )
    seen: dict[str, str] = {}
    plain = pc.utf8_rtrim(pc.utf8_lower(pc.utf8_normalize(strings, "NFKC")), ".").to_pylist()
    for at, (word, folded) in enumerate(zip(strings.to_pylist(), plain, strict=True)):
        if len(folded) > 1 and seen.setdefault(folded, word) != word:
            raise DataError(
                f"{table.where(int((codes == at).argmax()))}: column {name!r} has both {word!r} and {seen[folded]!r}. "
                f"Spell the class in one way, {cure} to keep them apart."
            )


def _several(table: Table, level: Level, label_type: LabelType) -> Labels:
    columns = []
    for name in table.names:
        cells = table.data[name]
        cells = pc.if_else(among(cells, YES), "1", pc.if_else(among(cells, NO), "0", cells))
        cure = ": several labels must all be numbers, or all 0 and 1"
        columns.append(numbers(replace(table, data=pa.table({name: cells})), name, cure))
    values = np.stack(columns, 1)  # type: ignore[arg-type]
    other = ~(np.isnan(values) | (values == 0) | (values == 1))
    if label_type == "values" or (label_type == "auto" and other.any()):
        return Labels("values", values, table.names, level)
    if other.any():
        row, column = np.argwhere(other)[0]
        raise DataError(
            f"{table.where(row)}: column {table.names[column]!r} is {values[row, column]:g}, but several labels can "
            "only be classes if each is 0 or 1. Name one label, or set dataset.label_type=values."
        )
    return Labels("flags", values.astype(np.float32), table.names, level)
