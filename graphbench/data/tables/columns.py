"""Finding a column, and reading the ones that say how rows are split."""

from collections.abc import Iterable

import numpy as np
import pyarrow.compute as pc

from graphbench.data.dataset import TEST, TRAIN, UNUSED, VAL
from graphbench.data.tables.cells import NO, NO_NUMBER, YES, among, encode, mask, texts
from graphbench.data.tables.names import key, keys
from graphbench.data.tables.roles import DateOrder, Name
from graphbench.data.tables.table import Table, listed
from graphbench.data.tables.times import seconds
from graphbench.errors import DataError, suggestion

PARTS = {
    TRAIN: ("train", "training", "trn"),
    VAL: ("val", "valid", "validation", "validate", "dev"),
    TEST: ("test", "testing", "tst"),
    UNUSED: (*NO_NUMBER, "unused", "unlabelled", "unlabeled", "predict"),
}


def lookup(table: Table, name: Name) -> str | None:
    """The column of that name, or else the one that differs only in case, padding, punctuation or Neo4j type."""
    name = str(name)
    if table.data.schema.get_field_index(name) >= 0:
        return name
    found = [column for column in table.names if key(name) in keys(column)]
    if len(found) > 1:
        raise DataError(f"{table.source}: {name!r} may mean {listed(found)}. Name the column exactly, or rename one.")
    return found[0] if found else None


def find_column(table: Table, name: Name | None, option: str = "", usual: Iterable[str] = ()) -> str | None:
    """The column that `dataset.<option>=name` means, which must exist; without a name, a `usual` one."""
    if name is None:
        return next(filter(None, (lookup(table, word) for word in usual)), None)
    column = lookup(table, name)
    if column is None:
        raise no_column([table], name, option)
    return column


def no_column(tables: list[Table], name: Name, option: str) -> DataError:
    names = list(dict.fromkeys(column for table in tables for column in table.names))
    hint = suggestion(str(name), names)
    return DataError(
        f"{' and '.join(table.source for table in tables)}: there is no column {str(name)!r}"
        f"{f' for dataset.{option}' if option else ''}. "
        + (hint if hint.startswith("Did") else f"The columns are {listed(names, 20)}.")
        + ("" if all(table.headed for table in tables) else " If the first row is a header, set dataset.header=true.")
    )


def read_split(table: Table, column: str) -> np.ndarray:
    """[1, M] codes, as `Rows.splits` holds them."""
    codes, strings = encode(texts(table, column))
    strings = pc.utf8_normalize(pc.utf8_rtrim(strings, "."), "NFKC")
    parts = np.select([among(strings, words) for words in PARTS.values()], list(PARTS), -1).astype(np.int8)[codes]
    if (parts < 0).any():
        row = int(parts.argmin())
        raise DataError(
            f"{table.where(row)}: {strings[codes[row]].as_py()!r} in column {column!r} is not a part of a split. "
            f"Write train, val or test, or leave it blank; or set dataset.ignore=[{column}]."
        )
    for code in (TRAIN, TEST):
        if code not in parts:
            raise DataError(
                f"{table.source}: no row of column {column!r} says {PARTS[code][0]}. Mark some, or set "
                f"dataset.ignore=[{column}] to have a split drawn."
            )
    return parts[None]


def read_masks(table: Table, columns: list[str]) -> np.ndarray:
    """[1, M] codes from a yes-or-no column for each part: train, perhaps val, and test."""
    codes = np.full(len(table), UNUSED, np.int8)
    for column, code in zip(columns, (TRAIN, VAL, TEST) if len(columns) == 3 else (TRAIN, TEST), strict=True):
        cells = texts(table, column)
        inside = among(cells, (*YES, "1", "1.0"))
        if (wrong := (inside & (codes != UNUSED)) | ~(inside | among(cells, (*NO, "0", "0.0", "")))).any():
            raise DataError(
                f"{table.where(int(wrong.argmax()))}: the columns {listed(columns)} must be true or false, and true "
                "in at most one. Correct the row."
            )
        codes[inside] = code
    return codes[None]


def read_times(table: Table, column: str, order: DateOrder | None = None) -> np.ndarray:
    """[M] float64, with none missing."""
    values = seconds(table, column, order)
    refuse_blanks(table, column, np.isnan(values), "time")
    return values


def read_groups(table: Table, column: str) -> np.ndarray:
    """[M] numbers from 0, in order of appearance."""
    cells = texts(table, column)
    refuse_blanks(table, column, mask(pc.equal(cells, "")), "group")
    return encode(cells)[0].astype(np.int64)


def refuse_blanks(table: Table, column: str, blank: np.ndarray, what: str) -> None:
    if blank.any():
        raise DataError(
            f"{table.where(int(blank.argmax()))}: the {what} in column {column!r} is missing. "
            "Fill it in, or remove the row"
            + (f"; or set dataset.ignore=[{column}]." if what in ("time", "weight") else ".")
        )
