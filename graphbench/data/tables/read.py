"""Reading any supported table file."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path, PurePosixPath

from graphbench.data.tables.cells import among, texts
from graphbench.data.tables.excel import read_excel
from graphbench.data.tables.header import tidy, with_header
from graphbench.data.tables.limits import PACKED, unpack
from graphbench.data.tables.parquet import read_parquet
from graphbench.data.tables.roles import Decimal
from graphbench.data.tables.table import Table
from graphbench.data.tables.text import plain_lines, read_text
from graphbench.errors import DataError

_EXCEL, _PARQUET = (".xlsx", ".xlsm"), (".parquet", ".pq")
_OTHER = (*PACKED, ".tar", ".tgz", ".xls", ".ods", ".json", ".jsonl", ".npy", ".pkl", ".pt", ".feather")
_GRAPHS = (".graphml", ".gml", ".gexf", ".net", ".mtx", ".npz")


def read_table(
    path: Path,
    names: Collection[str] = (),
    header: bool | None = None,
    decimal: Decimal | None = None,
    sheet: str | None = None,
) -> Table:
    """`names` are columns that the user expects, which helps to find the header. `sheet` is taken if there is one."""
    name, content = unpack(path)
    suffix = PurePosixPath(name).suffix.lower()
    if not content:
        raise DataError(f"{path} is empty. Check the path, or export the table again.")
    if suffix in _GRAPHS:
        raise DataError(f"{path} is a graph file, not a table. Give it as dataset.path.")
    if suffix in _OTHER:
        raise DataError(f"{path}: tables are not read from {suffix} files. Save it as CSV, Parquet or .xlsx.")
    if suffix in _PARQUET:
        table = read_parquet(content, path)
    else:
        content = content if suffix in _EXCEL else plain_lines(content)
        grid = read_excel(content, path, sheet) if suffix in _EXCEL else read_text(content, str(path), suffix)
        del content
        grid = tidy(grid)
        table = with_header(grid, names, header, usually=suffix in (".csv", ".tsv", *_EXCEL))
    if not len(table):
        raise DataError(f"{path} has no rows{' below its header' if table.names else ''}. Export the table again.")
    return replace(table, decimal=decimal or table.decimal)


def read_pair(
    edges: Path, nodes: Path | None, names: Collection[str], header: bool | None, decimal: Decimal | None
) -> tuple[Table, Table | None]:
    """The edge table and the node table. Neo4j's APOC export holds both: the nodes' rows and columns come first."""
    table = read_table(edges, names, header, decimal, sheet="edges")
    if nodes in (None, edges) and table.names[0] == "_id" and "_start" in table.names:
        at, is_node = table.names.index("_start"), among(texts(table, "_start"), [""])
        edge_rows, node_rows = (table.keep(rows) for rows in (~is_node, is_node))
        edge_rows = replace(edge_rows, data=edge_rows.data.select(table.names[at:]))
        return edge_rows, replace(node_rows, data=node_rows.data.select(table.names[:at])) if is_node.any() else None
    return table, None if nodes is None else read_table(nodes, names, header, decimal, sheet="nodes")
