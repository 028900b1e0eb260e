import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from support import assert_same_function, awkward_graph

from graphbench import ops
from graphbench.errors import DataError
from graphbench.graph import Graph

arcs = st.lists(st.tuples(st.integers(0, 11), st.integers(0, 11), st.integers(0, 3)), max_size=20)


def graph_of(listed, weighted, directed):
    table = np.array(listed, dtype=np.int64).reshape(-1, 3).T
    return Graph.from_edges(table[:2], torch.eye(12), table[2] if weighted else None, directed)


def normalized(a):
    looped = a + torch.diag((a.diagonal() == 0).to(a.dtype))
    return looped / looped.sum(1, keepdim=True).sqrt() / looped.sum(0).sqrt()


@given(arcs, st.booleans(), st.booleans())
def test_operators_are_their_dense_formulas(listed, weighted, directed):
    a = torch.zeros(12, 12)
    for source, target, weight in listed:
        a[target, source] = a[target, source] + weight if weighted else 1
    a = a if directed else torch.maximum(a, a.T)
    graph = graph_of(listed, weighted, directed)
    torch.testing.assert_close(ops.dense(graph.adjacency), a)
    torch.testing.assert_close(ops.dense(graph.normalized), normalized(a))
    torch.testing.assert_close(ops.dense(graph.mean), (a / a.sum(1, keepdim=True)).nan_to_num())


@given(arcs, st.booleans(), st.lists(st.integers(0, 11), min_size=1, max_size=4), st.integers(1, 3))
def test_blocks_give_the_whole_graphs_rows(listed, directed, rows, depth):
    graph, rows = graph_of(listed, True, directed), torch.tensor(rows)
    blocks = graph.blocks(depth, rows)
    part, whole = blocks[0].x, graph.x
    for block in blocks:
        part = block.normalized @ part + block.mean @ part + block.targets(part)
        whole = graph.normalized @ whole + graph.mean @ whole + whole
    torch.testing.assert_close(part, whole[rows])


def test_blocks_hold_only_what_reaches_the_rows_and_are_built_once():
    graph, rows = awkward_graph(), ops.constant(torch.tensor([6]))
    first, second = graph.blocks(2, rows)
    assert (first.source_nodes.tolist(), second.source_nodes.tolist()) == ([4, 5, 6], [5, 6])
    assert graph.blocks(2, rows)[0].normalized is first.normalized


def test_gradients_reach_edge_weights_in_every_step():
    pattern = awkward_graph().adjacency.pattern
    weights = (torch.rand(pattern.entries, dtype=torch.float64) + 0.5).requires_grad_()
    x = torch.randn(8, 2, dtype=torch.float64)
    graph = Graph(ops.Sparse(pattern, weights), x)
    for _ in range(2):
        assert_same_function(
            lambda w: graph.normalized @ x, lambda w: normalized(ops.dense(ops.Sparse(pattern, w))) @ x, weights
        )


@pytest.mark.parametrize(
    ("edges", "weights", "message"),
    [
        ([[0], [5]], None, "Edge 0 joins nodes 0 and 5"),
        ([[0], [1]], [-1.0], "weight -1"),
        ([[0.5], [1]], None, "integers"),
    ],
)
def test_bad_edges_are_named(edges, weights, message):
    with pytest.raises(DataError, match=message):
        Graph.from_edges(np.array(edges), torch.eye(3), weights and np.array(weights))
