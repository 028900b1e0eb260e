"""A user's table, which remembers where each row came from."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

import numpy as np
import pyarrow as pa

from graphbench.data.tables.roles import Decimal


@dataclass(frozen=True, eq=False)
class Table:
    """Cells of text files are strings, blank where empty. Other sources may give typed columns, with nulls."""

    data: pa.Table
    source: str
    notes: list[str] = field(default_factory=list)
    lines: np.ndarray | None = None  # [M] each row's number in the source; without it, rows count from 1
    unit: str = "row"
    headed: bool = True  # if not, the columns are called 1, 2, 3...
    decimal: Decimal | None = None  # what settles a number such as 1,234
    comments: str = ""  # the comment lines above the rows

    def __len__(self) -> int:
        return self.data.num_rows

    @property
    def names(self) -> list[str]:
        return self.data.column_names

    def where(self, row: int) -> str:
        return f"{self.source}, {self.unit} {row + 1 if self.lines is None else self.lines[row]}"

    def take(self, rows: np.ndarray) -> Table:
        lines = rows + 1 if self.lines is None else self.lines[rows]
        return replace(self, data=self.data.take(rows), lines=lines)

    def keep(self, mask: np.ndarray) -> Table:
        """Like `take`, but it copies only the chunks that lose a row."""
        batches, start = [], 0
        for batch in self.data.to_batches():
            part = mask[start : start + len(batch)]
            batches.append(batch if part.all() else batch.filter(part))
            start += len(batch)
        lines = np.flatnonzero(mask) + 1 if self.lines is None else self.lines[mask]
        return replace(self, data=pa.Table.from_batches(batches, self.data.schema), lines=lines)


def count(number: int | np.integer, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(names: list[str], most: int = 8) -> str:
    return ", ".join(map(repr, names[:most])) + (f" and {len(names) - most:,} more" if len(names) > most else "")
