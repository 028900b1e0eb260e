"""Dates and times, as seconds."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from graphbench.data.tables.cells import NO_NUMBER, among, encode, matches, numbers, texts
from graphbench.data.tables.roles import DateOrder
from graphbench.data.tables.table import Table
from graphbench.errors import DataError

_YEAR_LAST = r"^(?P<a>\d\d?)(?P<mark>[/.-])(?P<b>\d\d?)[/.-](?P<year>\d{4}|\d\d)\b"
_MONTH = r"\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\b"
DATE = rf"^\d{{4}}[/.-]\d\d?[/.-]\d\d?|^\d{{4}}-\d\d$|{_YEAR_LAST}|^(\w+,? )?(\d\d?\w*[ -])?{_MONTH}.{{1,7}}\d\d"


def seconds(table: Table, name: str, order: DateOrder | None = None) -> np.ndarray:
    """[M] float64 from 1970 in UTC, NaN where missing. Plain numbers stay as they are: only their order matters."""
    column = table.data[name]
    if pa.types.is_timestamp(column.type) or pa.types.is_date(column.type):
        return _seconds(column.cast(pa.timestamp("us"), safe=False))
    values = numbers(table, name, required=False)
    if values is not None:
        return values
    codes, written = encode(texts(table, name))
    blank = among(written, NO_NUMBER)
    strings = _year_first(pc.if_else(blank, None, written), codes, table, name, order)
    values = _parse(strings)
    if (wrong := (np.isnan(values) & ~blank)[codes]).any():
        row = int(wrong.argmax())
        raise DataError(
            f"{table.where(row)}: {written[codes[row]].as_py()!r} in column {name!r} is not a date or a time. "
            f"Write it as 2024-01-31, 2024-01-31 14:30 or a number, or set dataset.ignore=[{name}]."
        )
    return values[codes]


def _seconds(stamps: pa.Array) -> np.ndarray:
    return stamps.cast(pa.int64()).to_numpy(zero_copy_only=False) / 1e6


def _year_first(strings: pa.Array, codes: np.ndarray, table: Table, name: str, order: DateOrder | None) -> pa.Array:
    """Rewrite dates such as 31/01/2024. One order of day and month holds for the whole column."""
    found = matches(strings.fill_null(""), _YEAR_LAST)
    if not found.any():
        return strings
    parts = pc.extract_regex(strings.filter(found), _YEAR_LAST)
    first, second = (parts.field(part).cast(pa.int64()).to_numpy() for part in "ab")
    if order is None:
        if second.max() > 12 >= first.max():
            order = "mdy"
        elif first.max() > 12 or (first == second).all() or parts.field("mark")[0].as_py() == ".":
            order = "dmy"
        else:
            row = int((codes == np.flatnonzero(found)[(first != second).argmax()]).argmax())
            raise DataError(
                f"{table.where(row)}: {strings[codes[row]].as_py()!r} in column {name!r} may have the day or the month "
                "first. Set dataset.dates=dmy or dataset.dates=mdy."
            )
    strings = pc.replace_substring_regex(strings, _YEAR_LAST, r"\4-\3-\1" if order == "dmy" else r"\4-\1-\3")
    for century, years in (("19", r"69|[7-9]\d"), ("20", r"\d\d")):  # as strptime reads two digits
        strings = pc.if_else(found, pc.replace_substring_regex(strings, f"^({years})-", rf"{century}\1-"), strings)
    return strings


def _parse(strings: pa.Array) -> np.ndarray:
    for kind in (pa.timestamp("us"), pa.timestamp("us", "UTC")):
        try:
            strings[:100].cast(kind)
            return _seconds(strings.cast(kind))
        except pa.ArrowInvalid:
            continue
    import pandas as pd

    # pandas would complete "May" or "14:30" with a date of its own.
    cells = pc.if_else(matches(strings.fill_null(""), DATE), strings, None).to_pandas()
    values = np.full(len(cells), np.nan)
    for style in ("ISO8601", "mixed"):  # the second is slow
        left = np.isnan(values)
        stamps = pd.to_datetime(cells[left], format=style, utc=True, errors="coerce")
        values[left] = _seconds(pa.array(stamps).cast(pa.timestamp("us"), safe=False))
    return values
