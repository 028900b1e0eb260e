"""`dataset=files`: the user's tables, or a graph file."""

from dataclasses import fields
from pathlib import Path
from typing import Any

from graphbench.data.dataset import Dataset
from graphbench.data.tables.roles import DateOrder, Decimal, LabelType, Name, Names, Roles
from graphbench.errors import ConfigError


def load(
    *,
    edges: str | None,
    nodes: str | None,
    path: str | None,
    label: Names | None,
    label_type: LabelType,
    missing: Names | None,
    id: Name | None,
    source: Name | None,
    target: Name | None,
    weight: Name | None,
    time: Name | None,
    group: Name | None,
    split: Name | None,
    graph_id: Name | None,
    features: Names | None,
    ignore: Names | None,
    categories: Names | None,
    text: Names | None,
    directed: bool | None,
    dates: DateOrder | None,
    decimal: Decimal | None,
    header: bool | None,
    reading: dict[str, Any] | None = None,
) -> Dataset:
    """The readers are imported late, since a run from the cache needs none of them."""
    options = locals()
    roles = Roles(**{field.name: options[field.name] for field in fields(Roles)})
    if path is not None:
        for option in ("edges", "nodes", "decimal", "header"):
            if options[option] is not None:
                raise ConfigError(f"dataset.{option} is for tables, and dataset.path for a graph file. Leave one out.")
        from graphbench.data.formats.graph_files import read_graph_file

        return read_graph_file(Path(path), roles, reading)
    if edges is None:
        raise ConfigError("dataset=files needs dataset.edges=FILE for tables, or dataset.path=FILE for a graph file.")
    from graphbench.data.tables.assemble import assemble
    from graphbench.data.tables.read import read_pair

    return assemble(
        *read_pair(Path(edges), Path(nodes) if nodes else None, roles.columns(), header, decimal), roles, reading
    )
