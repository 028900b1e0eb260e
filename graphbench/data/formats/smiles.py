"""Tables of molecules, each a graph."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from graphbench.data.dataset import Dataset, Rows
from graphbench.data.strings import Strings
from graphbench.data.tables.cells import texts
from graphbench.data.tables.columns import find_column, lookup, read_groups, read_split, read_times
from graphbench.data.tables.labels import read_labels
from graphbench.data.tables.limits import unpack
from graphbench.data.tables.names import LABEL, key
from graphbench.data.tables.read import read_table
from graphbench.data.tables.roles import DateOrder, LabelType, Name, Names, as_list
from graphbench.data.tables.table import Decimal, Table, count, listed
from graphbench.errors import ConfigError, DataError

_SMILES = ("smiles", "canonicalsmiles", "isomericsmiles", "smile", "smi", "mol")
_IDS = ("id", "molid", "moleculeid", "compoundid")


def load(
    path: str | None,
    label: Names | None = None,
    smiles: Name | None = None,
    id: Name | None = None,
    split: Name | None = None,
    time: Name | None = None,
    group: Name | None = None,
    ignore: Names | None = None,
    skip_invalid: bool = False,
    label_type: LabelType = "auto",
    missing: Names | None = None,
    header: bool | None = None,
    decimal: Decimal | None = None,
    dates: DateOrder | None = None,
    reading: dict[str, Any] | None = None,
) -> Dataset:
    if not path:
        raise ConfigError("dataset=smiles needs a table. Add dataset.path=molecules.csv dataset.label=COLUMN.")
    if reading and "smiles" not in reading:
        raise DataError(f"{path} holds molecules, and the model was trained on other data. Give files of that kind.")
    named = [name for option in (label, smiles, id, split, time, group) for name in as_list(option)]
    table = _read_smi(Path(path)) or read_table(Path(path), [*named, *_SMILES], header, decimal)
    if reading:  # new molecules need no column but their SMILES
        smiles, id = (name if name is not None and lookup(table, name) else None for name in (smiles, id))
        split = time = group = ignore = None
    table = replace(table, data=table.data.drop_columns([find_column(table, n, "ignore") for n in as_list(ignore)]))
    roles = {
        "SMILES": _smiles_column(table, smiles),
        "id": find_column(table, id, "id", _IDS),
        "split": find_column(table, split, "split", () if reading else ["split"]),
        "time": find_column(table, time, "time"),
        "group": find_column(table, group, "group"),
    }
    columns = {role: column for role, column in roles.items() if column}
    targets = [] if reading else _label_columns(table, label)
    labels = read_labels(table, targets, "graph", label_type, missing) if targets else None
    splits = read_split(table, columns["split"]) if "split" in columns else None
    times = read_times(table, columns["time"], dates) if "time" in columns else None
    groups = read_groups(table, columns["group"]) if "group" in columns else None

    written = texts(table, columns["SMILES"]).to_pylist()
    molecules, kept = _molecules(table, written, skip_invalid)
    ids = texts(table, columns.get("id", columns["SMILES"])).to_pylist()
    notes = [f"{role}: {column!r}" for role, column in columns.items()]
    notes += [f"label: {listed(targets, 20)}"] if targets else []
    if unused := [name for name in table.names if name not in (*columns.values(), *targets)]:
        notes.append(f"not used: {listed(unused)}")
    if molecules.rare_atoms:
        notes.append(f"atoms whose element is rare or a wildcard, and so has no feature: {molecules.rare_atoms:,}")
    if molecules.repeats:
        notes.append(f"kept the rows that repeat an earlier molecule: {molecules.repeats:,}")
    return Dataset(
        len(molecules.atoms),
        molecules.bonds,
        labels=labels and replace(labels, values=labels.values[kept]),
        graph_index=molecules.graph_index,
        node=Rows(molecules.atoms),
        edge=Rows(molecules.bond_features),
        graph=Rows(
            splits=None if splits is None else splits[:, kept],
            ids=Strings.of(ids[row] or written[row] for row in kept),
            times=None if times is None else times[kept],
            groups=molecules.scaffolds if groups is None else np.unique(groups[kept], return_inverse=True)[1],
            units=molecules.distinct,
        ),
        notes=notes + table.notes,
        reading={"smiles": columns["SMILES"]} | ({"groups": "scaffold"} if groups is None else {}),
    )


def _read_smi(path: Path) -> Table | None:
    """A .smi file without a header has a SMILES on each line, and then a name, which may hold blanks."""
    import pyarrow as pa

    if ".smi" not in map(str.lower, path.suffixes[-2:]):
        return None
    lines = enumerate(unpack(path)[1].decode("utf-8-sig", "replace").splitlines(), 1)
    rows = {number: line.split(maxsplit=1) for number, line in lines if line.strip()[:1] not in ("", "#")}
    if not rows or "smiles" in " ".join(next(iter(rows.values()))).lower():
        return None
    data = {"smiles": [row[0] for row in rows.values()], "id": ["".join(row[1:]).strip() for row in rows.values()]}
    return Table(pa.table(data), str(path), lines=np.array(list(rows)), unit="line")


def _smiles_column(table: Table, name: Name | None) -> str:
    column = find_column(table, name, "smiles", _SMILES)
    likely = [column] if column else [other for other in table.names if "smiles" in key(other)]
    likely = table.names if len(table.names) == 1 else likely
    if len(likely) != 1:
        raise DataError(
            f"{table.source}: no column is clearly the SMILES. Set dataset.smiles to one of {listed(table.names, 20)}."
        )
    return likely[0]


def _label_columns(table: Table, label: Names | None) -> list[str]:
    found = [find_column(table, name, "label") for name in as_list(label)] or [find_column(table, None, usual=LABEL)]
    if None in found:
        raise DataError(
            f"{table.source}: say what to predict, with dataset.label=COLUMN or dataset.label=[ONE,OTHER]. "
            f"The columns are {listed(table.names, 20)}."
        )
    return list(map(str, found))


def _molecules(table: Table, written: list[str], skip_invalid: bool) -> tuple[Any, np.ndarray]:
    """The graphs, and the rows that they came from."""
    from graphbench.chemistry.molecules import BadSmiles, parse, to_graphs

    faults: dict[int, str] = {}

    def parsed() -> Iterator[Any]:
        for row, text in enumerate(written):
            try:
                yield parse(text)
            except BadSmiles as error:
                faults[row] = f"{table.where(row)}: the SMILES {text[:60]!r} cannot be read: {error}."
                if not skip_invalid:
                    raise DataError(f"{faults[row]} Correct it, or set dataset.skip_invalid=true.") from None

    molecules = to_graphs(parsed())
    if len(faults) == len(written):
        raise DataError(f"{faults[0]} Nor can any other, so check dataset.smiles.")
    if faults:
        table.notes.append(
            f"skipped {count(len(faults), 'row')} without a valid SMILES. The first: {faults[min(faults)]}"
        )
    return molecules, np.delete(np.arange(len(written)), list(faults))
