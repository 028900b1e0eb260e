"""Node classification in PyG.

Options: `sparse` holds the features as a CSR tensor and drops only stored values; `csr` holds the adjacency as one.
Normalisation and self-loops are computed once, and Adam is fused.
"""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch_geometric import nn as pyg
from torch_geometric.nn.conv.gcn_conv import gcn_norm
from torch_geometric.utils import add_remaining_self_loops, to_torch_csr_tensor

from benchmarks.peers import harness


def drop(x: Tensor, p: float, training: bool) -> Tensor:
    if not training or p == 0:
        return x
    if x.layout == torch.strided:
        return functional.dropout(x, p)
    return torch.sparse_csr_tensor(x.crow_indices(), x.col_indices(), functional.dropout(x.values(), p), x.shape)


class ProjectedSAGE(nn.Module):
    """SAGEConv cannot take sparse features. This is the same layer, projecting before it aggregates."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.both, self.mean = nn.Linear(inputs, 2 * outputs), pyg.SimpleConv("mean")

    def forward(self, x: Tensor, edges: Tensor) -> Tensor:
        own, other = self.both(x).chunk(2, 1)
        return own + self.mean(other.contiguous(), edges)


class Network(nn.Module):
    def __init__(self, model: dict[str, Any], inputs: int, outputs: int, sparse: bool) -> None:
        super().__init__()
        self.options, name = model, model["name"]
        width = model["hidden"] * model.get("heads", 1)
        sizes = [inputs, *[width] * (model["layers"] - 1), width if model["head"] else outputs]
        self.layers = nn.ModuleList()
        for depth in range(model["layers"]):
            before, after = sizes[depth : depth + 2]
            if name == "gcn":
                self.layers.append(pyg.GCNConv(before, after, normalize=False))
            elif name == "gat":
                heads = model["heads"] if depth < model["layers"] - 1 else 1
                dropout = model["attention_dropout"]
                self.layers.append(pyg.GATConv(before, after // heads, heads, dropout=dropout, add_self_loops=False))
            elif name == "graphsage":
                self.layers.append((ProjectedSAGE if sparse and depth == 0 else pyg.SAGEConv)(before, after))
            else:
                self.layers.append(nn.Linear(before, after))
        self.head = nn.Linear(width, outputs) if model["head"] else None
        for linear in self.modules():  # start as ours do, so that equal epochs reach equal scores
            if isinstance(linear, nn.Linear):
                nn.init.xavier_uniform_(linear.weight)
                nn.init.zeros_(linear.bias)
        self.spread = pyg.APPNP(model["hops"], model["alpha"], normalize=False) if name == "appnp" else None

    def forward(self, x: Tensor, *graph: Tensor) -> Tensor:
        options = self.options
        x = drop(x, options["input_dropout"], self.training)
        for layer in self.layers:
            x = layer(x) if isinstance(layer, nn.Linear) else layer(x, *graph)
            if self.head is not None or layer is not self.layers[-1]:
                x = getattr(functional, options["activation"])(x)
                x = functional.normalize(x) if options["norm"] == "unit" else x
                x = drop(x, options["dropout"], self.training)
        x = x if self.head is None else self.head(x)
        return x if self.spread is None else self.spread(x, *graph)


def prepared(name: str, edges: Tensor, nodes: int, csr: bool) -> tuple[Tensor, ...]:
    """The graph arguments of the model's layers."""
    weights = None
    if name in ("gcn", "appnp"):
        edges, weights = gcn_norm(edges, None, nodes)
    elif name == "gat":
        edges, _ = add_remaining_self_loops(edges, num_nodes=nodes)
    if csr:
        return (to_torch_csr_tensor(edges.flip(0), weights, (nodes, nodes)),)
    return (edges,) if weights is None else (edges, weights)


def program(config: harness.Config, data: Any, options: set[str]) -> harness.Program:
    model, x, y = config["model"], torch.from_numpy(data["x"]), torch.from_numpy(data["y"])
    seen, val, test = (torch.from_numpy(data[part]) for part in ("train", "val", "test"))
    graph = prepared(model["name"], torch.from_numpy(data["edges"]), len(x), "csr" in options or model["name"] == "sgc")
    x, classes = x.to_sparse_csr() if "sparse" in options and model["name"] != "sgc" else x, int(y.max()) + 1

    def build() -> nn.Module:
        if model["name"] == "sgc":
            return pyg.SGConv(x.shape[1], classes, model["hops"], cached=True)
        return Network(model, x.shape[1], classes, "sparse" in options)

    def epoch(network: nn.Module, optimizer: torch.optim.Optimizer) -> None:
        optimizer.zero_grad()
        functional.cross_entropy(network(x, *graph)[seen], y[seen]).backward()
        optimizer.step()

    def score(out: Tensor, rows: Tensor) -> float:
        if classes == 2:
            return harness.roc_auc(out[rows, 1] - out[rows, 0], y[rows] == 1)
        return float((out[rows].argmax(1) == y[rows]).float().mean())

    def validate(network: nn.Module) -> tuple[float, Callable[[], float]]:
        out = network(x, *graph)
        return score(out, val), lambda: score(out, test)

    return harness.Program(build, epoch, validate, "roc_auc" if classes == 2 else "accuracy")


if __name__ == "__main__":
    harness.run(program, *harness.inputs())
