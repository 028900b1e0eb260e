"""Text files that hold only numbers, one row to a line."""

from __future__ import annotations

import io
import itertools
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from graphbench.errors import DataError


@dataclass(frozen=True, eq=False)
class Numbers:
    """`values` [M, K], with the text that they came from, so that a row can be traced to its line."""

    values: np.ndarray
    text: bytes
    source: str

    @classmethod
    def parse(cls, text: bytes, source: str) -> Numbers:
        """Commas or blanks part the numbers, and empty lines are skipped."""
        text = text.removeprefix(b"\xef\xbb\xbf")
        if not text.strip(b", \t\r\n"):
            return cls(np.empty((0, 0)), text, source)
        try:
            lines = io.TextIOWrapper(io.BytesIO(text.replace(b",", b" ")), "latin1")
            return cls(np.loadtxt(lines, comments=None, ndmin=2), text, source)
        except ValueError as error:
            raise DataError(_fault(text, source) or f"{source}: {error}. It must hold only numbers.") from None

    def __len__(self) -> int:
        return len(self.values)

    def refuse(self, bad: np.ndarray, cause: str) -> None:
        """Raise for the first of the [M] rows or [M, K] cells that is `bad`. `{}` in `cause` stands for its value."""
        if bad.any():
            row, column = divmod(int(bad.argmax()), bad.size // len(bad))
            line, cells = next(itertools.islice(_rows(self.text), row, None))
            raise DataError(f"{self.source}, line {line}: {cause.format(cells[column])}")

    def whole(self) -> np.ndarray:
        with np.errstate(invalid="ignore"):
            self.refuse(self.values % 1 != 0, "{} is not a whole number. Give one.")
        self.refuse(abs(self.values) > 2**53, "{} is too large. Number them from 1.")
        return self.values.astype(np.int64)

    def finite(self) -> np.ndarray:
        self.refuse(~(abs(self.values) <= np.finfo(np.float32).max), "{} is not a finite 32-bit number. Give one.")
        return self.values.astype(np.float32)


def _rows(text: bytes) -> Iterator[tuple[int, list[str]]]:
    for number, line in enumerate(io.TextIOWrapper(io.BytesIO(text), "latin1"), 1):
        if cells := line.replace(",", " ").split():
            yield number, cells


def _fault(text: bytes, source: str) -> str | None:
    """numpy's messages count rows, and a user needs the line."""
    width = 0
    for line, cells in _rows(text):
        width = width or len(cells)
        for cell in cells:
            try:
                float(cell)
            except ValueError:
                return f"{source}, line {line}: {cell[:40]!r} is not a number. The file may hold only numbers."
        if len(cells) != width:
            return f"{source}, line {line}: there are {len(cells)} numbers, and {width} above. Complete the line."
    return None
