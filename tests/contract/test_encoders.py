"""The promises that every node encoder keeps. A model is covered once it has a YAML file."""

import numpy as np
import pytest
import scipy.sparse as sp
import torch
from support import AWKWARD_EDGES, awkward_graph, build

from graphbench import ops
from graphbench.catalogue import Catalogue
from graphbench.config.overrides import written
from graphbench.graph import Graph
from graphbench.ops.seeds import Streams

ENCODERS = {entry.name: entry for entry in Catalogue().entries("model") if "node_encoder" in entry.meta["interfaces"]}
each_encoder = pytest.mark.parametrize("name", ENCODERS)
OTHER_WORDS = {"activation": "tanh", "norm": "layer", "skip": "residual"}


@each_encoder
def test_renumbering_the_nodes_renumbers_the_outputs(name):
    model, graph, order = build(name).eval(), awkward_graph(), np.random.default_rng(0).permutation(8)
    renumbered = Graph.from_edges(np.argsort(order)[AWKWARD_EDGES], graph.x[order])
    torch.testing.assert_close(model(renumbered), model(graph)[order])


@each_encoder
def test_a_batch_equals_its_graphs_taken_singly(name):
    model, first = build(name).eval(), awkward_graph()
    second = Graph.from_edges(AWKWARD_EDGES[:, :4], torch.randn(3, 5))
    both = Graph.from_edges(np.hstack([AWKWARD_EDGES, AWKWARD_EDGES[:, :4] + 8]), torch.cat([first.x, second.x]))
    torch.testing.assert_close(model(both), torch.cat([model(first), model(second)]))


@each_encoder
def test_chosen_rows_and_sparse_features_change_nothing(name):
    model, graph, rows = build(name).eval(), awkward_graph(directed=True), torch.tensor([6, 2, 7])
    torch.testing.assert_close(model.encode(graph, rows), model(graph)[rows])
    if ENCODERS[name].meta.get("sparse"):
        sparse = Graph(graph.adjacency, ops.Sparse.from_scipy(sp.csr_array(graph.x.numpy())))
        torch.testing.assert_close(model.encode(sparse, rows), model(graph)[rows])


@each_encoder
@pytest.mark.parametrize(
    "graph",
    [
        awkward_graph(),
        awkward_graph(directed=True, weights=np.arange(9.0)),
        Graph.from_edges(np.empty((2, 0), int), torch.ones(4, 5)),
        Graph.from_edges(AWKWARD_EDGES, torch.zeros(8, 5)),
    ],
    ids=["awkward", "directed and weighted", "edgeless", "zero features"],
)
def test_outputs_and_gradients_are_finite(name, graph):
    model = build(name)
    out = model(graph)
    (out - 1).square().sum().backward()
    assert out.shape == (graph.num_nodes, 3) and out.isfinite().all()
    assert all(weight.grad.isfinite().all() for weight in model.parameters())


@pytest.mark.parametrize(("name", "option"), [(name, key) for name, entry in ENCODERS.items() for key in entry.options])
def test_each_option_has_an_effect(name, option):
    def after_one_step(*overrides):
        model, graph = build(name, *overrides), awkward_graph()
        with Streams([0], "test"):
            model(graph).square().sum().backward()
        torch.optim.SGD(model.parameters(), 0.01).step()
        return model.eval()(graph)

    value = ENCODERS[name].options[option]
    if isinstance(value, bool | int | float):
        other = not value if isinstance(value, bool) else value + 1 if isinstance(value, int) else value / 2 + 0.125
    else:
        other = OTHER_WORDS[option]
    assert not torch.allclose(after_one_step(), after_one_step(f"model.{option}={written(other)}"))
