"""From a grid of strings to a table: which row is the header, and which rows are no data."""

import re
from collections.abc import Collection
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from graphbench.data.tables.cells import NO_NUMBER, mask, matches
from graphbench.data.tables.names import USUAL, key, keys
from graphbench.data.tables.table import Table, count, listed
from graphbench.data.tables.text import COMMENT
from graphbench.errors import DataError

_TOP = 30  # rows in which a header is sought
_NUMBER = r"[+-]?[\d.,]*\d[.,]?([eE][+-]?\d+)?"


def tidy(grid: Table) -> Table:
    """Without padding, empty rows, empty columns and comments."""
    columns = {name: _trimmed(grid.data[name]) for name in grid.names}
    filled = np.zeros(len(grid), bool)
    for name, column in list(columns.items()):
        cells = pc.binary_length(column).to_numpy() > 0
        filled |= cells
        if not cells.any():
            del columns[name]
    grid = replace(grid, data=pa.table(columns))
    if columns and grid.unit == "line" and (comments := _comments(grid, filled)).any():
        grid.notes.append(f"{grid.source}: skipped {count(comments.sum(), 'comment line')}.")
        filled &= ~comments
    return grid if filled.all() else grid.keep(filled)


def _trimmed(column: pa.ChunkedArray) -> pa.ChunkedArray:
    """Chunks without padding are shared, not copied."""
    pairs = ((chunk, pc.utf8_trim_whitespace(chunk)) for chunk in column.chunks)
    return pa.chunked_array([old if old.equals(new) else new for old, new in pairs], pa.string())


def _comments(grid: Table, filled: np.ndarray) -> np.ndarray:
    """Comments that happen to have the table's width. #tag is an id, unless it starts words in a table of numbers."""
    first = grid.data.column(0)
    marked = mask(pc.or_(pc.starts_with(first, "#"), pc.starts_with(first, "%")))
    if not marked.any():
        return marked
    rows = np.flatnonzero(marked)
    cells, others = grid.keep(marked).data.columns, grid.keep(filled & ~marked).data[1:_TOP].columns
    found = matches(cells[0], f"^{COMMENT}")
    if len(cells) > 1 and len(others[0]) and all(matches(column, f"^{_NUMBER}$").all() for column in others[:2]):
        found |= ~matches(cells[1], f"^([#%].*|{_NUMBER})$")
    if rows[0] == filled.argmax() and _score(_row(grid, rows[0]), USUAL - {"graph"}):
        found[0] = False  # the header
    marked[rows] = found
    return marked


def with_header(grid: Table, names: Collection[str], header: bool | None, usually: bool) -> Table:
    """`header` settles a first row without known names. Failing that its cells do, and then what is `usually` so."""
    if not len(grid):
        return grid
    known = USUAL | {key(name) for name in names if not name.isdigit()}
    rows = [list(row) for row in zip(*(column[:_TOP].to_pylist() for column in grid.data.columns), strict=True)]
    start = _start(rows, known)
    commented = _commented(grid.comments, len(rows[0]), known)
    score = _score(rows[start], known)
    named = [cell if keys(cell) & known else "" for cell in rows[start]]
    if score > 1 or (score and not _recurs(grid, start, named)):
        headed = True
    elif commented or header is not None:
        headed = bool(header) and not commented
    else:
        headed = _differs(grid, rows, start, usually)
        if headed:
            grid.notes.append(f"{grid.where(start)} was taken as the header. If it is data, set dataset.header=false.")
    if not headed:  # a row with blanks is then data, unless it is a sentence
        start = next(at for at, row in enumerate(rows) if at == start or any(row[1:]) or " " not in row[0])
    if start:
        titles = [" ".join(filter(None, row))[:60] for row in rows[:start]]
        grid.notes.append(f"{grid.source}: skipped {count(start, grid.unit)} above the table: {listed(titles, 3)}.")
    found = rows[start] if headed else commented or [""] * len(rows[0])
    body = grid.data.slice(start + headed)
    if headed:
        found[0] = re.sub(r"^[#%]\s*(?=\w)", "", found[0])
    columns: dict[str, pa.ChunkedArray] = {}
    for name, column in zip(found, body.columns, strict=True):
        if name in columns:
            raise DataError(f"{grid.where(start)}: two columns are called {name!r}. Rename one.")
        if name or pc.any(pc.not_equal(column, "")).as_py():
            place = str(len(columns) + 1)
            columns[name or (f"Unnamed: {len(columns)}" if any(found) else place)] = column
    assert grid.lines is not None
    table = replace(grid, data=pa.table(columns), lines=grid.lines[start + headed :], headed=any(found))
    _check_last(table)
    return table


def _row(grid: Table, at: int) -> list[str]:
    return [column[at].as_py() for column in grid.data.columns]


def _score(cells: list[str], known: set[str]) -> int:
    return len({cell for cell in cells if keys(cell) & known})


def _start(rows: list[list[str]], known: set[str]) -> int:
    """The first row that is mostly filled, or a fuller one with known names a little below it."""
    sizes = [sum(map(bool, row)) for row in rows]
    # pandas leaves the name of its index blank.
    start = next(at for at, row in enumerate(rows) if sizes[at] > max(sizes) / 2 or (row[1:] and all(row[1:])))
    scores = [_score(row, known) for row in rows[: start + 10]]
    best = int(np.argmax(scores))
    numeric = any(re.fullmatch(_NUMBER, row[0]) for row in rows[:best])
    if best < start and sizes[best] > 1:
        return best
    if best > start and scores[best] and not numeric:
        remarks = all(size < sizes[best] or row[0].endswith(":") for size, row in zip(sizes[:best], rows, strict=False))
        return best if remarks or (scores[best] > 1 and best < 6) else start
    return start


def _commented(comments: str, width: int, known: set[str]) -> list[str]:
    """SNAP's way: the names are in a comment."""
    for line in reversed(comments.splitlines()):
        gap = r"\s*[,;\t]\s*" if re.search("[,;\t]", line.strip("#% \t")) else " "
        cells = [cell for cell in re.split(gap, line.strip("#% \t")) if cell]
        if len(set(cells)) == len(cells) == width and _score(cells, known - {"graph"}) >= min(2, width - 1 or 1):
            return cells
    return []


def _recurs(grid: Table, start: int, first: list[str]) -> bool:
    """Whether a cell of the row comes again below it: in its column, or at an edge's other end."""
    for at, column in enumerate(grid.data.columns):
        cells = [cell for cell in (first[:2] if at < 2 else [first[at]]) if cell]
        if cells and pc.any(pc.is_in(column[start + 1 :], pa.array(cells))).as_py():
            return True
    return False


def _differs(grid: Table, rows: list[list[str]], start: int, usually: bool) -> bool:
    """Whether the first row is unlike the rows below it."""
    first, below = rows[start], rows[start + 1 :]
    if not first[0] and first[1:] == [str(at) for at in range(len(first) - 1)]:  # as pandas writes an array
        return True
    alike, worded = [], False
    for at, cell in enumerate(first):
        cells = [row[at] for row in below if row[at].lower() not in NO_NUMBER]
        numeric = bool(cells) and all(re.fullmatch(_NUMBER, other) for other in cells)
        worded |= numeric and cell.lower() not in NO_NUMBER and not re.fullmatch(_NUMBER, cell)
        shapes = {re.sub(r"\d+", "0", other) for other in cells}
        alike.append(bool(re.search(r"\d", cell)) and re.sub(r"\d+", "0", cell) in shapes)
    if worded:  # a word above numbers is a name, unless the row starts with an id: then it is a bad cell
        return not alike[0] and not _recurs(grid, start, [first[0], *[""] * (len(first) - 1)])
    plain = not any(re.search(r"\d\w*\d", cell) or re.fullmatch(_NUMBER, cell) for cell in first)
    return usually and plain and bool(below) and not any(alike) and not _recurs(grid, start, first)


def _check_last(table: Table) -> None:
    if len(table) > 2 and table.names:
        cell = table.data.column(0)[-1].as_py()
        earlier = pc.index(table.data.column(0), cell).as_py() < len(table) - 1
        if re.fullmatch(r"(Grand )?(Totals?|TOTALS?|Sum):?", cell) and not earlier:
            raise DataError(f"{table.where(len(table) - 1)}: {cell!r} looks like a row of totals. Remove it.")
