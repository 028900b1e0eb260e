import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from support import AWKWARD_EDGES, build

from graphbench import ops
from graphbench.graph import Graph
from graphbench.graph.batch import Packed
from graphbench.layers.readout import Pooled, PooledAtEveryDepth

PARTS = [(8, AWKWARD_EDGES), (1, np.empty((2, 0), int)), (3, np.array([[0, 2], [1, 1]]))]
X = torch.randn(12, 5, generator=torch.Generator().manual_seed(0))


def graph_of(chosen, directed):
    starts = np.cumsum([0, *(PARTS[at][0] for at in chosen)])
    edges = np.hstack([PARTS[at][1] + start for at, start in zip(chosen, starts, strict=False)])
    x = torch.cat([X.split([8, 1, 3])[at] for at in chosen])
    return Graph.from_edges(edges, x, np.concatenate([PARTS[at][1].sum(0) + 1.0 for at in chosen]), directed)


def packed(directed=False):
    return Packed(graph_of([0, 1, 2], directed), np.repeat([0, 1, 2], [8, 1, 3]))


@given(st.lists(st.integers(0, 2), min_size=1, max_size=4), st.booleans())
def test_a_batch_is_the_union_of_its_graphs(chosen, directed):
    batch, union = packed(directed).batch(np.array(chosen)), graph_of(chosen, directed)
    assert torch.equal(batch.x, union.x)
    for name in ("adjacency", "looped", "with_self", "normalized", "mean"):
        torch.testing.assert_close(ops.dense(getattr(batch, name)), ops.dense(getattr(union, name)))
        torch.testing.assert_close(ops.dense(getattr(batch, name).T), ops.dense(getattr(union, name)).T)
    assert torch.equal(ops.dense(batch.members.T), ops.dense(batch.members).T)


@pytest.mark.parametrize("reduce", ["sum", "mean", "max"])
def test_readouts_reduce_each_graphs_own_nodes(reduce):
    encoder, batch = build("gin", outputs=4).eval(), packed().batch(np.array([2, 0, 1]))

    def plain(h):
        return torch.stack([getattr(part, {"max": "amax"}.get(reduce, reduce))(0) for part in h.split([3, 8, 1])])

    torch.testing.assert_close(Pooled(encoder, 4, 2, reduce, 0).embed(batch), plain(encoder(batch).relu()))
    depths = torch.cat(list(encoder.states(batch, None)), 1)
    assert depths.shape[1] == 5 + 2 * 64
    torch.testing.assert_close(PooledAtEveryDepth(encoder, 2, reduce, 0).embed(batch), plain(depths))


def test_batch_norm_trains_on_a_single_atom():
    assert build("gin")(packed().batch(np.array([1]))).isfinite().all()
