"""Telling the user what was read."""

from graphbench.data.dataset import Labels
from graphbench.data.tables.layout import Layout
from graphbench.data.tables.roles import Roles
from graphbench.data.tables.table import count, listed

_ROLES = ("id", "source", "target", "weight", "graph_id", "direction", "label", "split", "time", "group")


def columns(layout: Layout, kinds: dict[str, str], left: dict[str, list[str]]) -> list[str]:
    table, level = layout.table, layout.level.capitalize()
    roles = [f"{role.replace('_', ' ')} {listed(layout.roles[role])}" for role in _ROLES if role in layout.roles]
    header = "" if table.headed else " and no header, so its columns are numbered from 1"
    notes = [f"{table.source} has {count(len(table), f'{layout.level} row')}{header}: {'; '.join(roles)}."]
    features = [
        f"{kind} {listed([name for name in kinds if kinds[name] == kind], 20)}"
        for kind in dict.fromkeys(kinds.values())
    ]
    if features:
        use = "" if layout.level == "node" else ", used when edges are labelled"
        notes.append(f"{level} features{use}: {'; '.join(features)}.")
    left = {"in dataset.ignore": layout.roles.get("ignore", [])} | left
    return notes + [f"{level} column left out: {listed(names)} ({why})." for why, names in left.items() if names]


def labels(labels: Labels | None, roles: Roles) -> list[str]:
    if labels is None:
        return ["No dataset.label was given, so nothing is read as a label."]
    what = f"{len(labels.names):,} {labels.kind} ({listed(labels.names)})" if labels.kind != "values" else "values"
    known = int(labels.known.sum())
    note = f"The labels are {what}: {count(known, labels.level)} labelled, {len(labels.values) - known:,} unlabelled."
    if roles.label_type == "auto" and labels.kind == "values" and not (labels.values % 1 > 0).any():
        note += " For classes, set dataset.label_type=classes."
    elif (
        roles.label_type == "auto" and labels.kind == "classes" and len(labels.names) > 2 and labels.names[-1].isdigit()
    ):
        note += " For regression, set dataset.label_type=values."
    return [note]


def direction(directed: bool, roles: Roles) -> list[str]:
    if roles.directed is not None:
        return [f"Edges are {'directed' if directed else 'undirected'}."]
    if directed:
        return ["Edges are directed, as the file says; dataset.directed=false changes that."]
    return ["Edges are undirected; dataset.directed=true changes that."]
