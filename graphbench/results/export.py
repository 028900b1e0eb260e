"""Writing a table of predictions in the format that its file name asks for."""

from pathlib import Path
from typing import Any

from graphbench.errors import ConfigError
from graphbench.storage import atomic_file

_SUFFIXES = (".csv", ".tsv", ".parquet", ".xlsx")
_SHEET_ROWS = 1_048_575  # Excel's limit, less the header
_FORMULA = r"^(=|[+\-@].*[(!|])"


def check_destination(path: Path, inputs: list[Path]) -> None:
    if path.suffix.lower() not in _SUFFIXES:
        raise ConfigError(f"--out {path}: the name must end in one of {', '.join(_SUFFIXES)}.")
    if path.exists() and any(source.exists() and path.samefile(source) for source in inputs):
        raise ConfigError(f"--out {path} would overwrite an input file. Choose another name.")


def write_table(table: Any, path: Path) -> str | None:
    """Write an Arrow table. Text is never altered, so the result is a caution if a spreadsheet would misread some."""
    import pyarrow as pa
    from pyarrow import compute, csv, parquet

    suffix = path.suffix.lower()
    with atomic_file(path) as file:
        if suffix == ".parquet":
            parquet.write_table(table, file)
        elif suffix == ".xlsx":
            _write_sheet(table, file)
        else:
            csv.write_csv(table, file, csv.WriteOptions(delimiter="," if suffix == ".csv" else "\t"))
    texts = [column for column in table.columns if column.type in (pa.string(), pa.large_string())]
    if suffix in (".csv", ".tsv") and any(
        compute.any(compute.match_substring_regex(c, _FORMULA)).as_py() for c in texts
    ):
        return "Some ids or classes look like formulas. To open them in a spreadsheet as text, write a .xlsx file."
    return None


def _write_sheet(table: Any, file: Any) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.utils.exceptions import IllegalCharacterError

    if len(table) > _SHEET_ROWS:
        raise ConfigError(f"{len(table):,} rows do not fit in a sheet. Write a .csv or .parquet file.")
    book = Workbook(write_only=True)
    sheet = book.create_sheet("predictions")

    def cell(value: object) -> object:
        if not isinstance(value, str):
            return value
        try:
            text = WriteOnlyCell(sheet, value)
        except IllegalCharacterError:
            raise ConfigError(
                f"A sheet cannot hold the characters of {value!r}. Write a .csv or .parquet file."
            ) from None
        text.data_type = "s"  # even if it starts with "="
        return text

    sheet.append(list(map(cell, table.column_names)))
    for row in zip(*table.to_pydict().values(), strict=True):
        sheet.append(list(map(cell, row)))
    book.save(file)
