"""Parquet files."""

from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from graphbench.data.tables.limits import check_shape, check_size
from graphbench.data.tables.table import Table
from graphbench.errors import DataError


def read_parquet(content: bytes, path: Path) -> Table:
    import pyarrow.parquet as pq

    try:
        about = pq.read_metadata(pa.BufferReader(content))
        check_shape(path, about.num_rows, about.num_columns)
        groups = [about.row_group(at) for at in range(about.num_row_groups)]
        chunks = [group.column(at) for group in groups for at in range(group.num_columns)]
        size = sum(max(chunk.total_uncompressed_size, chunk.num_values) for chunk in chunks)
        check_size(path, size, len(content))
        # Text stays in dictionaries until its full size is known.
        paths = [about.schema.column(at).path for at in range(about.num_columns)]
        data = pq.ParquetFile(pa.BufferReader(content), read_dictionary=paths).read()
        data.validate(full=True)
    except (pa.ArrowException, OSError) as error:
        if isinstance(error, MemoryError):
            raise
        raise DataError(f"{path} is truncated, or is not Parquet ({error}). Copy or export it again.") from error
    check_size(path, sum(map(_text_size, data.columns)), len(content))
    columns: dict[str, pa.ChunkedArray] = {}
    for name, column in zip(data.column_names, data.columns, strict=True):
        for part, cells in _flat(name.strip(), column, path).items():
            if columns.setdefault(part, cells) is not cells:
                raise DataError(f"{path} has two columns called {part!r}. Rename one.")
    return Table(pa.table(columns), str(path))


def _text_size(column: pa.ChunkedArray) -> int:
    if not pa.types.is_dictionary(column.type):
        return 0
    return sum(pc.sum(pc.binary_length(c.dictionary).take(c.indices)).as_py() or 0 for c in column.chunks)


def _flat(name: str, column: pa.ChunkedArray, path: Path) -> dict[str, pa.ChunkedArray]:
    """A column of vectors, such as embeddings, becomes a column for each place."""
    kind = column.type
    if pa.types.is_dictionary(kind):
        column = column.cast(kind.value_type)
        return {name: column if pa.types.is_binary(column.type) else pc.utf8_trim_whitespace(column.cast(pa.string()))}
    is_list = pa.types.is_list(kind) or pa.types.is_large_list(kind) or pa.types.is_fixed_size_list(kind)
    if not is_list or not (pa.types.is_floating(kind.value_type) or pa.types.is_integer(kind.value_type)):
        return {name: column}
    lengths = np.unique(pc.list_value_length(column).drop_null().to_numpy())
    if len(lengths) != 1:
        return {name: column}
    check_shape(path, len(column), int(lengths[0]))
    return {f"{name}[{at}]": pc.list_element(column, at) for at in range(lengths[0])}
