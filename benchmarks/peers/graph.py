"""GIN for graph classification in PyG, with its DataLoader. The option `csr` converts each batch's edges to CSR."""

import copy
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch_geometric import nn as pyg
from torch_geometric.data import Data
from torch_geometric.loader import DataLoader
from torch_geometric.utils import to_torch_csr_tensor, unbatch, unbatch_edge_index

from benchmarks.peers import harness


class GIN(nn.Module):
    def __init__(self, inputs: int, width: int, layers: int, outputs: int, csr: bool) -> None:
        super().__init__()
        self.csr, sizes = csr, [inputs, *[width] * layers]
        self.convs = nn.ModuleList(pyg.GINConv(self._perceptron(size, width)) for size in sizes[:-1])
        self.out = nn.Linear(sum(sizes), outputs)

    @staticmethod
    def _perceptron(inputs: int, width: int) -> nn.Module:
        pairs = ((nn.Linear(size, width, bias=False), nn.BatchNorm1d(width), nn.ReLU(True)) for size in (inputs, width))
        return nn.Sequential(*(part for pair in pairs for part in pair))

    def forward(self, batch: Any) -> Tensor:
        states, edges = [batch.x], batch.edge_index
        if self.csr:
            edges = to_torch_csr_tensor(edges.flip(0), size=batch.num_nodes, is_coalesced=True)
        for conv in self.convs:
            states.append(conv(states[-1], edges))
        return self.out(torch.cat([pyg.global_add_pool(h, batch.batch, batch.num_graphs) for h in states], 1))


def program(config: harness.Config, data: Any, options: set[str]) -> harness.Program:
    x, edges, y, index = (torch.from_numpy(data[name]) for name in ("x", "edges", "y", "graph_index"))
    parts = zip(unbatch(x, index), unbatch_edge_index(edges, index.long()), y[:, None], strict=True)
    graphs = [Data(features, links, y=label) for features, links, label in parts]
    seen, val, test = ([graphs[at] for at in data[part]] for part in ("train", "val", "test"))
    loader = DataLoader(seen, config["train"]["batch_size"], shuffle=True)
    val, test = (list(DataLoader(part, 512)) for part in (val, test))

    def build() -> nn.Module:
        return GIN(x.shape[1], config["model"]["hidden"], config["model"]["layers"], int(y.max()) + 1, "csr" in options)

    def epoch(network: nn.Module, optimizer: torch.optim.Optimizer) -> None:
        for batch in loader:
            optimizer.zero_grad()
            functional.cross_entropy(network(batch), batch.y).backward()
            optimizer.step()

    def score(network: nn.Module, batches: list[Any]) -> float:
        return float(torch.cat([network(batch).argmax(1) == batch.y for batch in batches]).float().mean())

    def validate(network: nn.Module) -> tuple[float, Callable[[], float]]:
        kept = copy.deepcopy(network)
        return score(network, val), lambda: score(kept, test)

    return harness.Program(build, epoch, validate, "accuracy")


if __name__ == "__main__":
    harness.run(program, *harness.inputs())
