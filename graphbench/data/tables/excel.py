"""Excel workbooks, as a grid of strings."""

import io
import warnings
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from graphbench.data.tables.limits import MAX_EXCEL_CELLS, check_shape, open_zip
from graphbench.data.tables.table import Table, listed
from graphbench.errors import DataError


def read_excel(content: bytes, path: Path, sheet: str | None) -> Table:
    """The sheet called `sheet`, or else the one with the most cells. Formulas give their stored results."""
    import openpyxl

    with open_zip(path, io.BytesIO(content)), warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about styles and extensions that openpyxl does not know
        try:
            pages = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True).worksheets
            named = [page for page in pages if page.title.strip().lower() == sheet]
            visible = [page for page in pages if page.sheet_state == "visible"]
            sheets = {page.title: _rows(page, path) for page in named or visible}
            title = max(sheets, key=lambda title: sum(bool(cell) for row in sheets[title].values() for cell in row))
        except (DataError, MemoryError):
            raise
        except Exception as error:  # openpyxl passes on whatever its XML parser and its own checks raise
            raise DataError(f"{path} is not a sound Excel workbook ({error}). Save it again as .xlsx.") from error
    rows, lines = list(sheets[title].values()), np.array(list(sheets[title]), np.int64)
    width = max(map(len, rows), default=0)
    check_shape(path, len(rows), width, MAX_EXCEL_CELLS)
    columns = {str(at): pa.array([row[at] if at < len(row) else "" for row in rows]) for at in range(width)}
    others = [page.title for page in pages if page.title != title]
    if not others:
        return Table(pa.table(columns), str(path), lines=lines, decimal="point")
    notes = [] if named else [f"{path}: read the largest sheet, {title!r}, and not {listed(others)}."]
    return Table(pa.table(columns), f"{path}, sheet {title!r}", notes, lines, decimal="point")


def _rows(page: Any, path: Path) -> dict[int, list[str]]:
    """The rows that are not empty, by their number."""
    page.reset_dimensions()  # the stated size is often wrong, and openpyxl would cut the rows to it
    rows, cells = {}, 0
    for number, values in enumerate(page.iter_rows(values_only=True), 1):
        cells += max(len(values), 1)
        check_shape(path, cells, 1, MAX_EXCEL_CELLS)
        row = [_text(value) for value in values]
        while row and not row[-1]:
            row.pop()
        if row:
            rows[number] = row
    return rows


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer() and abs(value) < 2**63:
        return str(int(value))
    return "" if value is None else str(value).upper() if isinstance(value, bool) else str(value)
