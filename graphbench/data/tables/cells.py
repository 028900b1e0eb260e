"""A column's cells as text or as numbers, however they are stored and spelled."""

from collections.abc import Iterable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from graphbench.data.tables.table import Table
from graphbench.errors import DataError

NO_VALUE = ("", "n/a", "#n/a", "nan", "null", "<na>", "\\n", "?", "nat")
NO_NUMBER = (*NO_VALUE, "na", "none", "-", ".")  # these can be real categories, but not numbers
YES, NO = ("yes", "true", "y", "t"), ("no", "false", "n", "f")

_MOSTLY = 2 / 3
_GAPS = " '\u00a0\u202f\u2019"
_MARKS = {"point": (".", ","), "comma": (",", ".")}  # the decimal mark, and the one between thousands


def is_text(column: pa.ChunkedArray) -> bool:
    return pa.types.is_string(column.type) or pa.types.is_large_string(column.type)


def texts(table: Table, name: str) -> pa.ChunkedArray:
    """Strings, blank where missing. A whole number reads 7, not 7.0, so that ids match between formats."""
    column = table.data[name]
    if pa.types.is_floating(column.type):
        values = column.to_numpy().astype(np.float64)
        whole = (np.floor(values) == values) & (np.abs(values) < 2**63)
        digits = pa.array(np.where(whole, values, 0).astype(np.int64)).cast(pa.string())
        column = pc.if_else(whole, digits, pc.if_else(np.isnan(values), "", column.cast(pa.string())))
    try:
        column = column.cast(pa.string())
    except (pa.ArrowInvalid, pa.ArrowNotImplementedError):
        raise DataError(
            f"{table.source}: column {name!r} holds {column.type}, which is neither text nor numbers. "
            f"Convert it, or set dataset.ignore=[{name}]."
        ) from None
    return column.fill_null("") if column.null_count else column


def encode(*columns: pa.ChunkedArray) -> tuple[np.ndarray, pa.Array]:
    """The cells of the columns, end to end, as numbers into their distinct strings, in order of appearance."""
    chunks = [chunk for column in columns for chunk in column.chunks if len(chunk)]
    if not chunks:
        return np.empty(0, np.int32), pa.array([], pa.string())
    encoded = pa.chunked_array(chunks).dictionary_encode().chunks
    return np.concatenate([chunk.indices.to_numpy() for chunk in encoded]), encoded[-1].dictionary


def mask(booleans: pa.Array | pa.ChunkedArray) -> np.ndarray:
    return booleans.to_numpy(zero_copy_only=False)


def among(strings: pa.Array | pa.ChunkedArray, words: Iterable[str]) -> np.ndarray:
    """Whether each string is one of the lower-case `words`, in any case."""
    return mask(pc.is_in(pc.utf8_lower(strings), pa.array(list(words), pa.string())))


def matches(strings: pa.Array | pa.ChunkedArray, pattern: str) -> np.ndarray:
    return mask(pc.match_substring_regex(strings, pattern, ignore_case=True))


def numbers(table: Table, name: str, cure: str = "", required: bool = True) -> np.ndarray | None:
    """[M] float64, NaN where missing. Unless `required`, None for a column that is not mostly numbers."""
    column = table.data[name]
    values = None if is_text(column) and table.decimal == "comma" else _cast(column)
    if values is None:
        codes, strings = encode(texts(table, name))
        parsed, stray = _parse(strings, codes, table, name)
        values, wrong = parsed[codes], stray[codes]
        if wrong.any():
            if not required and np.count_nonzero(~np.isnan(values)) * (1 - _MOSTLY) <= wrong.sum() * _MOSTLY:
                return None
            row = int(wrong.argmax())
            raise DataError(
                f"{table.where(row)}: {strings[codes[row]].as_py()!r} in column {name!r} is not a number. "
                f"Correct it{cure}."
            )
    if (infinite := np.isinf(values)).any():
        raise DataError(f"{table.where(int(infinite.argmax()))}: column {name!r} is infinite. Give a finite number.")
    return values


def _cast(column: pa.ChunkedArray) -> np.ndarray | None:
    try:
        column[:100].cast(pa.float64(), safe=False)  # Arrow is slow to fail: it goes on through the chunk
        return column.cast(pa.float64(), safe=False).to_numpy()
    except (pa.ArrowInvalid, pa.ArrowNotImplementedError):
        return None


def _parse(strings: pa.Array, codes: np.ndarray, table: Table, name: str) -> tuple[np.ndarray, np.ndarray]:
    """Each distinct string's number, and whether it is a word instead. One decimal mark holds for the whole column."""
    strings = _without_unit(pc.replace_substring(strings, "\u2212", "-"))
    fits = {style: matches(strings, _pattern(*marks)) for style, marks in _MARKS.items()}
    totals = {style: fit[codes].sum() for style, fit in fits.items()}
    style = max(totals, key=lambda style: (totals[style], style == table.decimal))
    if totals["point"] == totals["comma"] and table.decimal is None:
        unsure = (fits["point"] & fits["comma"] & matches(strings, ","))[codes]
        if unsure.any() and totals["point"] > _MOSTLY * (~among(strings, NO_NUMBER))[codes].sum():
            row = int(unsure.argmax())
            raise DataError(
                f"{table.where(row)}: in column {name!r}, the comma of {strings[codes[row]].as_py()!r} may mark "
                "decimals or thousands. Set dataset.decimal=comma or dataset.decimal=point."
            )
    mark, thousands = _MARKS[style]
    plain = pc.replace_substring_regex(pc.if_else(fits[style], strings, "nan"), f"[{thousands}{_GAPS}]", "")
    values = pc.replace_substring(plain, mark, ".").cast(pa.float64()).to_numpy()
    return values, ~fits[style] & ~among(strings, NO_NUMBER)


def _pattern(mark: str, thousands: str) -> str:
    whole = rf"(\d+|[1-9]\d{{0,2}}([{thousands}{_GAPS}]\d{{3}})+)"
    return rf"^[+-]?(({whole}([{mark}]\d*)?|[{mark}]\d+)(e[+-]?\d+)?|inf|infinity)$"


def _without_unit(strings: pa.Array) -> pa.Array:
    """Drop a currency, a per cent sign or a unit, if the whole column has the same one."""
    filled = strings.filter(~among(strings, NO_NUMBER))
    unit = r"[$€£¥]|\s?%$|\s\pL{1,3}$"
    if not len(filled) or not matches(filled[:1], unit)[0]:
        return strings
    if len(pc.unique(pc.replace_substring_regex(filled, r"[\d\s.,+-]", ""))) > 1 or not matches(filled, r"\d").all():
        return strings
    return pc.utf8_trim_whitespace(pc.replace_substring_regex(strings, unit, ""))
