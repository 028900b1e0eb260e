import networkx as nx
import numpy as np
import torch
from support import awkward_graph, build

from graphbench import ops
from graphbench.graph import Graph


def test_a_layer_is_its_equation():
    model, graph = build("gin", "model.learn_eps=true", "model.norm=null").eval(), awkward_graph()
    conv = model.convs[0]
    conv.eps.data.fill_(0.3)
    total = 1.3 * graph.x + ops.dense(graph.adjacency) @ graph.x
    wanted = (total @ conv.first.weight + conv.first.bias).relu() @ conv.second.weight + conv.second.bias
    torch.testing.assert_close(conv(graph.blocks(1)[0], graph.x), wanted)


def test_it_counts_neighbours_where_a_mean_cannot():
    x = torch.randn(3, 5)
    few, many = (Graph.from_edges(np.array([[0] * n, range(1, n + 1)]), x[[0, 1, 2, 1, 2][: n + 1]]) for n in (2, 4))
    for name, separates in (("gin", True), ("graphsage", False)):
        model = build(name, "model.layers=1").eval()
        assert torch.allclose(model(few)[0], model(many)[0], atol=1e-6) != separates


def test_it_cannot_tell_a_six_cycle_from_two_triangles():
    model, shapes = build("gin").eval(), (nx.cycle_graph(6), nx.disjoint_union(*[nx.cycle_graph(3)] * 2))
    torch.testing.assert_close(*(model(Graph.from_edges(np.array(g.edges).T, torch.ones(6, 5))).sum(0) for g in shapes))
