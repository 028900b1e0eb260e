"""Text tables, as a grid of strings: CSV, its kin with other separators, and whitespace lists."""

import codecs
import csv
import io
import re
from collections import Counter
from itertools import islice
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from graphbench.data.tables.limits import MAX_LINE, check_shape
from graphbench.data.tables.names import USUAL, keys
from graphbench.data.tables.roles import Decimal
from graphbench.data.tables.table import Table, count
from graphbench.errors import DataError

COMMENT = r"[#%]([#%\s]|$)"  # unlike the id #tag

_SAMPLE_BYTES, _SAMPLE_ROWS = 1 << 20, 100
_MOST_TITLES, _MOST_EMPTY = 20, 2_000_000
_MOST_ODD = 100_000  # lines of another width, each of which costs a call to Python
_LEAD = re.compile(rb"(?:[ \t]*(?:[#%](?:[#% \t][^\n]*)?)?\n|sep=.\n)*+")
_SEPARATORS = {"\t": "tabs", ";": "semicolons", ",": "commas", "|": "bars", " ": "spaces"}


def plain_lines(content: bytes) -> bytes:
    """As `read_text` takes them. It is a step of its own so that a large original can be freed."""
    content = content.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return content if content.endswith(b"\n") else content + b"\n"


def read_text(content: bytes, source: str, suffix: str) -> Table:
    """Every line of the table's width, the header too. Lines of another width are titles, comments or errors."""
    _check_text(content, source)
    lead = _LEAD.match(content)[0]  # type: ignore[index]
    content, above = content[len(lead) :], lead.count(b"\n")
    sample = _sample(content)
    if not sample:
        raise DataError(f"{source} is empty, or has only comments. Check the path, or export the table again.")
    separator, width = _layout(sample, suffix)
    size = content.count(b"\n")
    if size > max(_MOST_EMPTY, len(content) / width):  # even a row of blanks has a byte for each cell
        raise DataError(f"{source} has {size:,} lines, and most are empty or short. Remove those.")
    check_shape(source, size, width)
    if separator == " ":
        content = _single_spaces(content)
    elif f"{separator} " in sample[0]:  # Arrow knows a quote only at a cell's very start
        content = content.replace(f'{separator} "'.encode(), f'{separator}"'.encode())
    data, odd = _parse(content, separator, width, source, above)
    lines, odd_lines = _lines(content, data, odd, separator, source, above)

    pieces, numbers, skipped, comments = [data], [lines], 0, lead.decode()
    filled = pc.index(pc.greater(pc.binary_length(data.column(width - 1)), 0), True).as_py()
    first = lines[max(filled, 0)] if len(lines) else 0
    for text, line in zip(odd.values(), odd_lines, strict=True):
        if text.lstrip()[:1] in ("#", "%"):
            skipped += 1
            comments += f"{text}\n" if line < first else ""
        elif text.strip(f'{separator} \t"'):
            on_top = line < first and line - above <= _MOST_TITLES
            cells = _fitted(text, separator, width, on_top, f"{source}, line {line}")
            pieces.append(pa.table([[cell] for cell in cells], schema=data.schema))
            numbers.append(np.array([line]))
    if len(pieces) > 1:
        order = np.argsort(np.concatenate(numbers), kind="stable")
        data, lines = pa.concat_tables(pieces).combine_chunks().take(order), np.concatenate(numbers)[order]
    notes = [f"{source}: skipped {count(skipped, 'comment line')}."] if skipped else []
    decimal: Decimal | None = None
    if separator == ";" and any(re.search(r"(^|;)[\" ]*-?[\d. ]*\d,\d+[\" ]*(;|$)", line) for line in sample):
        decimal = "comma"
    return Table(data, source, notes, lines, "line", decimal=decimal, comments=comments)


def _fitted(text: str, separator: str, width: int, on_top: bool, where: str) -> list[str]:
    """The cells of a line of another width. A title becomes one cell, as in a spreadsheet."""
    cells = _split([text], separator)[0]
    if on_top and not re.fullmatch(r"[\d\W]+", text):
        # A header may lack the separator at the end of the rows, or have one that they lack.
        is_header = len(cells) > 1 and abs(len(cells) - width) == 1 and _has_names(cells) and separator != " "
        cells = cells if is_header and not any(cells[width:]) else [text]
    elif len(cells) < width or any(cell.strip() for cell in cells[width:]):
        raise DataError(
            f"{where}: {text[:60]!r} has {count(len(cells), 'cell')}, but other lines have {width}, separated by "
            f"{_SEPARATORS.get(separator, 'nothing')}. Add the missing cells, or put quotes round a cell that holds "
            "the separator."
        )
    return (cells + [""] * width)[:width]


def _check_text(content: bytes, source: str) -> None:
    for start in range(0, len(content), MAX_LINE):
        if content.find(b"\n", start, start + MAX_LINE) < 0:
            line = content.count(b"\n", 0, start) + 1
            raise DataError(
                f"{source}, line {line} is past the limit of {MAX_LINE >> 20} MiB. Check that it is a table."
            )
    at = content.find(b"\0")
    if not content.isascii():
        try:
            content.decode()
        except UnicodeDecodeError as error:
            at = error.start
    if at >= 0:
        line = content.count(b"\n", 0, at) + 1
        raise DataError(
            f"{source}, line {line}: the byte {content[at]:#04x} does not belong in UTF-8 text. "
            "Save the file as UTF-8 (in Excel, as CSV UTF-8)."
        )


def _sample(content: bytes) -> list[str]:
    head = content[: content.find(b"\n", _SAMPLE_BYTES) + 1 or None].decode()
    lines = (line for line in io.StringIO(head) if line.strip() and not re.match(COMMENT, line))
    return [line.rstrip("\n") for line in islice(lines, _SAMPLE_ROWS)]


def _split(lines: list[str], separator: str) -> list[list[str]]:
    if separator == " ":
        lines = [_single_spaces(f"{line}\n".encode()).decode() for line in lines]
    csv.field_size_limit(2**31 - 1)
    return list(csv.reader(lines, delimiter=separator, skipinitialspace=True))


def _has_names(cells: list[str]) -> bool:
    return any(keys(cell.strip()) & USUAL for cell in cells)


def _layout(sample: list[str], suffix: str) -> tuple[str, int]:
    """The separator that gives the most lines one width, and that width."""
    best, layout = (False, 0.0), ("\x1f", 1)  # a separator that text does not hold
    for separator in _SEPARATORS:
        rows = _split(sample, separator)
        widths = Counter(map(len, rows))
        header = next((row for row in rows[:_MOST_TITLES] if _has_names(row)), [])
        width, times = widths.most_common(1)[0]
        if separator == " " and (len(header) == 1 or (suffix in (".csv", ".tsv") and times < len(rows))):
            continue
        headed = len(header) > 1 and (header is rows[0] or len(header) == width) and separator != " "
        if headed and width == 1:
            width = len(header)
        elif headed and len(header) != width:
            # The header or the rows may end in a spare separator; if they differ by more, an error names the row.
            spare = all(not cell.strip() for row in rows for cell in row[min(width, len(header)) :])
            width = width if spare and (width > len(header) or not header[-1].strip()) else len(header)
        if width > 1 and (score := (headed, times / len(rows))) > best:
            best, layout = score, (separator, width)
    return layout


def _single_spaces(content: bytes) -> bytes:
    content = content.replace(b"\t", b" ")
    while b"  " in content:
        content = content.replace(b"  ", b" ")
    if b" {" in content:  # as networkx writes an edge's attributes
        content = re.sub(rb" \{'weight': ([^,} ]+)\}", rb" \1", content.replace(b" {}\n", b"\n"))
    return content.replace(b" \n", b"\n").replace(b"\n ", b"\n").removeprefix(b" ")


def _parse(content: bytes, separator: str, width: int, source: str, above: int) -> tuple[pa.Table, dict[int, str]]:
    """The records of the right width, empty lines among them; and the others' text, by their number from 1."""
    odd: dict[int, str] = {}

    def keep(row: Any) -> str:
        odd[row.number] = row.text
        return "skip" if len(odd) <= _MOST_ODD else "error"

    names = [str(at) for at in range(width)]
    try:
        data = pyarrow.csv.read_csv(
            pa.BufferReader(content),
            # Arrow numbers the records only on one thread.
            pyarrow.csv.ReadOptions(column_names=names, use_threads=False, block_size=16 << 20),
            pyarrow.csv.ParseOptions(
                delimiter=separator, newlines_in_values=True, ignore_empty_lines=False, invalid_row_handler=keep
            ),
            pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
        )
    except pa.ArrowInvalid as error:
        if len(odd) > _MOST_ODD:
            line, text = next((line + above, text) for line, text in odd.items() if line > _MOST_TITLES)
            raise DataError(
                f"{source}, line {line}: {text[:60]!r} is one of more than {_MOST_ODD:,} lines that do not have "
                f"{count(width, 'cell')}. Remove the comments, and give every row the same cells."
            ) from error
        _check_quotes(content, separator, source, above)
        raise DataError(f"{source} has a row of more than 16 MiB ({error}). Check that it is a table.") from error
    return data, odd


def _lines(
    content: bytes, data: pa.Table, odd: dict[int, str], separator: str, source: str, above: int
) -> tuple[np.ndarray, np.ndarray]:
    """The line on which each record of `data`, and of `odd`, starts."""
    records = data.num_rows + len(odd)
    if records == content.count(b"\n"):  # no cell spans lines, though the last one's quote may be open
        starts = np.arange(1, records + 1, dtype=np.uint32)
        _check_quotes(content[content.rfind(b"\n", 0, -1) + 1 :], separator, source, above + records - 1)
    else:
        starts = _check_quotes(content, separator, source, above)
    is_odd = np.zeros(records, bool)
    is_odd[np.fromiter(odd, np.int64) - 1] = True
    return starts[~is_odd] + above, starts[is_odd] + above


def _check_quotes(content: bytes, separator: str, source: str, above: int) -> np.ndarray:
    """Each record's first line. Arrow lets a stray quote swallow the rows after it, so a strict reader looks too."""
    reader = csv.reader(io.TextIOWrapper(io.BytesIO(content), "utf-8"), delimiter=separator, strict=True)
    starts = [1]
    try:
        starts.extend(reader.line_num + 1 for _ in reader)
    except csv.Error as error:
        raise DataError(
            f'{source}, line {starts[-1] + above}: a quote is not closed ({error}). Close it; inside quotes, write "".'
        ) from error
    return np.array(starts[:-1], np.uint32)
