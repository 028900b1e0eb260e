"""Many strings in two plain arrays, so that they can be hashed and stored without pickles."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np


@dataclass(frozen=True, eq=False)
class Strings:
    """Arrow's layout: string i is the UTF-8 bytes `data[offsets[i]:offsets[i + 1]]`."""

    data: np.ndarray
    offsets: np.ndarray

    @classmethod
    def of(cls, strings: Iterable[str] | Any) -> Strings:
        """From Python strings or an Arrow array, with none missing."""
        import pyarrow as pa

        if isinstance(strings, pa.ChunkedArray):
            strings = strings.cast(pa.large_string()).combine_chunks()
        array = (strings if isinstance(strings, pa.Array) else pa.array(list(strings))).cast(pa.large_string())
        if len(array) == 0:
            return cls(np.empty(0, np.uint8), np.zeros(1, np.int64))
        _, offsets, data = array.buffers()
        offsets = np.frombuffer(offsets, np.int64)[array.offset : array.offset + len(array) + 1]
        return cls(np.frombuffer(data, np.uint8)[offsets[0] : offsets[-1]], offsets - offsets[0])

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __getitem__(self, at: int) -> str:
        return self.data[self.offsets[at] : self.offsets[at + 1]].tobytes().decode()

    def arrow(self) -> Any:
        import pyarrow as pa

        array = pa.LargeStringArray.from_buffers(len(self), pa.py_buffer(self.offsets), pa.py_buffer(self.data))
        array.validate(full=True)
        return array

    def tolist(self) -> list[str]:
        return self.arrow().to_pylist()
