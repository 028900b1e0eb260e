"""The first six models against their papers' equations, written densely."""

import numpy as np
import pytest
import torch
from support import AWKWARD_EDGES, assert_same_function, awkward_graph, build
from torch.nn import functional

from graphbench import ops
from graphbench.graph import Graph

GRAPH = awkward_graph(dtype=torch.float64)
X = GRAPH.x
A = torch.zeros(8, 8, dtype=torch.float64).index_put(tuple(torch.tensor(AWKWARD_EDGES)), torch.tensor(1.0).double())
A = torch.maximum(A, A.T)
LOOPED = torch.maximum(A, torch.eye(8))
S = LOOPED / torch.outer(LOOPED.sum(1), LOOPED.sum(1)).sqrt()


def affine(layer, h):
    return h @ layer.weight + (0 if layer.bias is None else layer.bias)


def gcn(model):
    first, second = (conv.linear for conv in model.convs)
    return affine(second, S @ affine(first, S @ X).relu())


def gat(model):
    def layer(conv, h):
        z = (h @ conv.linear.weight).view(8, conv.heads, -1)
        source, target = torch.einsum("nkd,vkd->vkn", z, conv.attention)
        scores = functional.leaky_relu(target[:, :, None] + source[:, None], 0.2)
        return torch.einsum("kij,jkd->ikd", scores.masked_fill(LOOPED == 0, -torch.inf).softmax(2), z)

    first, second = model.convs
    return layer(second, functional.elu(layer(first, X).flatten(1) + first.bias)).mean(1) + second.bias


def graphsage(model):
    h = X
    for conv in model.convs:
        mean = (A / A.sum(1, keepdim=True).clamp(min=1)) @ h
        h = functional.normalize((affine(conv.own, h) + affine(conv.neighbours, mean)).relu())
    return affine(model.head, h)


def mlp(model):
    return affine(model.convs[1], affine(model.convs[0], X).relu())


def sgc(model):
    return affine(model.linear, S @ S @ X)


def appnp(model):
    """With many steps, the exact personalised PageRank."""
    return 0.1 * torch.linalg.solve(torch.eye(8) - 0.9 * S, mlp(model))


@pytest.mark.parametrize("equation", [gcn, gat, graphsage, mlp, sgc, appnp])
def test_a_model_is_its_equation(equation):
    options = {gat: ["model.output_heads=2"], appnp: ["model.hops=200"]}.get(equation, [])
    model = build(equation.__name__, *options).double().eval()
    for weight in model.parameters():
        weight.data.normal_(std=0.3)
    graph = Graph(ops.Sparse(GRAPH.adjacency.pattern, GRAPH.adjacency.weights.double()), X)
    assert_same_function(lambda *_: model(graph), lambda *_: equation(model), *model.parameters())


@pytest.mark.parametrize("layers", [1, 2, 3])
def test_gcn_sees_exactly_as_many_hops_as_it_has_layers(layers):
    x = torch.randn(6, 5, requires_grad=True)
    path = Graph.from_edges(np.array([range(5), range(1, 6)]), x)
    build("gcn", f"model.layers={layers}").eval()(path)[0].sum().backward()
    assert x.grad.any(1).tolist() == [hop <= layers for hop in range(6)]


def test_sgc_propagates_once_not_in_every_epoch(monkeypatch):
    model, graph, rows = build("sgc"), awkward_graph(), ops.constant(torch.tensor([1, 5]))
    first = model.encode(graph, rows)
    monkeypatch.setattr(torch, "embedding_bag", None)
    assert torch.equal(model.encode(graph, rows), first)
