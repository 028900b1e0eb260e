import pytest
import torch
from support import assert_same_function, awkward_graph, build
from torch.nn import functional

from graphbench import ops


@pytest.mark.parametrize("name", ["gcn", "appnp"])
@pytest.mark.parametrize("option", ["norm=null", "norm=batch", "norm=layer", "norm=unit", "skip=residual", "head=true"])
def test_pruning_changes_neither_values_nor_gradients(name, option):
    model = build(name, f"model.{option}", "model.dropout=0", "model.layers=3").double()
    graph, rows = awkward_graph(dtype=torch.float64), torch.tensor([6, 7])
    assert_same_function(lambda *_: model.encode(graph, rows), lambda *_: model(graph)[rows], *model.parameters())


def test_a_hidden_layer_is_skip_then_norm_then_activation():
    model = build("gcn", "model.skip=residual", "model.norm=layer", "model.activation=tanh", "model.hidden=5").eval()
    graph = awkward_graph()
    s, (first, second) = ops.dense(graph.normalized), (conv.linear.weight for conv in model.convs)
    hidden = functional.layer_norm(s @ graph.x @ first + graph.x, [5]).tanh()
    torch.testing.assert_close(model(graph), s @ hidden @ second)
