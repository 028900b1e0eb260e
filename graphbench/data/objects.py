"""Graphs handed over from Python."""

from collections import Counter
from typing import Any

import scipy.sparse as sp

from graphbench.data.dataset import Dataset
from graphbench.data.formats.matrices import from_matrix
from graphbench.data.tables.roles import DateOrder, LabelType, Name, Names, Roles, as_list
from graphbench.errors import DataError


def missing(
    label: Names | None,
    label_type: LabelType,
    missing: Names | None,
    features: Names | None,
    ignore: Names | None,
    categories: Names | None,
    text: Names | None,
    weight: Name | None,
    split: Name | None,
    time: Name | None,
    group: Name | None,
    dates: DateOrder | None,
    directed: bool | None,
) -> Dataset:
    """The loader of `dataset=memory`, reached only if no object was given. It states the options of `from_object`."""
    raise DataError(
        "dataset=memory stands for a graph passed from Python, and none was. Use graphbench.run(dataset=graph)."
    )


def from_object(graph: Any, reading: dict[str, Any] | None = None, **options: Any) -> Dataset:
    from graphbench.data.formats.graph_files import only

    roles = Roles(**options)
    if isinstance(graph, Dataset):
        only(roles, [], "a Dataset")
        return graph
    if sp.issparse(graph):
        only(roles, ["directed"], "a SciPy matrix")
        return from_matrix(graph, "The matrix", (reading or {}).get("directed", roles.directed))
    if hasattr(graph, "is_multigraph"):
        return _from_networkx(graph, roles, reading)
    if hasattr(graph, "to_data_list") and hasattr(graph, "num_graphs"):  # a Batch
        graph = graph.to_data_list()
    graphs = list(graph) if isinstance(graph, list | tuple) or hasattr(type(graph), "raw_file_names") else [graph]
    if not graphs or not hasattr(graphs[0], "edge_attrs"):
        raise DataError(
            f"dataset is a {type(graph).__name__}. Give a data set's name, a PyG Data, a list or a PyG data set of "
            "them, a networkx graph or a SciPy sparse matrix."
        )
    from graphbench.data.formats.pyg import from_pyg

    only(roles, ["label", "features", "ignore", "weight", "directed"], "a PyG Data")
    label, features, ignore = (None if n is None else as_list(n) for n in (roles.label, roles.features, roles.ignore))
    weight = None if roles.weight is None else str(roles.weight)
    return from_pyg(graphs, len(graphs) > 1, label, features, ignore, weight, roles.directed, reading)


def _from_networkx(graph: Any, roles: Roles, reading: dict[str, Any] | None) -> Dataset:
    from graphbench.data.formats.listing import Listing

    for name, times in Counter(map(str, graph)).most_common(1):
        if times > 1:
            raise DataError(f"The networkx graph has {times} nodes that are written {name!r}. Rename all but one.")
    listing, directed = Listing("The networkx graph", ("node", "edge")), graph.is_directed()
    for number, (node, values) in enumerate(graph.nodes(data=True), 1):
        listing.add_node(str(node), {str(name): value for name, value in values.items()}, number)
    for number, (source, target, values) in enumerate(graph.edges(data=True), 1):
        listing.add_edge(
            str(source), str(target), directed, {str(name): value for name, value in values.items()}, number
        )
    return listing.dataset(roles, reading)
