"""What is the same for all the nodes or edges of each graph belongs to the graph."""

from dataclasses import replace

import numpy as np

from graphbench.data.dataset import UNUSED, Labels, Rows


def graph_labels(labels: Labels, graph_of: np.ndarray, graphs: int) -> Labels:
    """The labels as the graphs' own, if they can be. A graph's label may be on all its rows or on only some."""
    blank = -1 if labels.kind == "classes" else np.nan
    columns = [_lift(column, graph_of, graphs, blank) for column in labels.values.reshape(len(graph_of), -1).T]
    lifted = [column for column in columns if column is not None]
    if len(lifted) < len(columns):
        return labels
    return replace(labels, values=lifted[0] if labels.kind == "classes" else np.stack(lifted, 1), level="graph")


def graph_rows(graph: Rows, rows: Rows, graph_of: np.ndarray, graphs: int) -> Rows:
    """`graph` with the split, times and groups of `rows` that it lacks and that can be its own."""
    if graph.splits is None and rows.splits is not None:
        splits = _lift(rows.splits[0], graph_of, graphs, UNUSED)
        graph = replace(graph, splits=None if splits is None else splits[None])
    if len(np.unique(graph_of)) == graphs:
        if graph.times is None and rows.times is not None:
            graph = replace(graph, times=_lift(rows.times, graph_of, graphs, np.nan))
        if graph.groups is None and rows.groups is not None:
            graph = replace(graph, groups=_lift(rows.groups, graph_of, graphs, -1))
    return graph


def _lift(values: np.ndarray, graph_of: np.ndarray, graphs: int, blank: float) -> np.ndarray | None:
    known = ~np.isnan(values) & (values != blank)
    lifted = np.full(graphs, blank, values.dtype)
    lifted[graph_of[known]] = values[known]
    return lifted if (lifted[graph_of[known]] == values[known]).all() else None
