"""Link prediction in PyG.

`example` is set up as PyG's link_pred example: dense features, GCNConv normalising in each call, `negative_sampling`
and scikit-learn's ROC AUC. Otherwise the options are those of `node.py`, with unchecked random pairs as negatives.
"""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch_geometric.utils import negative_sampling

from benchmarks.peers import harness
from benchmarks.peers.node import Network, prepared


def program(config: harness.Config, data: Any, options: set[str]) -> harness.Program:
    x, edges, seen, val, test = (torch.from_numpy(data[name]) for name in ("x", "edges", "train", "val", "test"))
    example = "example" in options
    graph = (edges,) if example else prepared("gcn", edges, len(x), "csr" in options)
    x = x.to_sparse_csr() if "sparse" in options else x
    truth = torch.cat([torch.ones(seen.shape[1]), torch.zeros(seen.shape[1])])

    def build() -> nn.Module:
        network = Network(config["model"], x.shape[1], config["task"]["width"], "sparse" in options)
        for layer in network.layers:
            layer.normalize = layer.add_self_loops = example  # type: ignore[assignment]
        return network

    def logits(z: Tensor, pairs: Tensor) -> Tensor:
        return (z.index_select(0, pairs[0]) * z.index_select(0, pairs[1])).sum(1)

    def epoch(network: nn.Module, optimizer: torch.optim.Optimizer) -> None:
        optimizer.zero_grad()
        others = negative_sampling(edges, len(x), seen.shape[1]) if example else torch.randint(len(x), seen.shape)
        out = logits(network(x, *graph), torch.cat([seen, others], 1))
        functional.binary_cross_entropy_with_logits(out, truth[: len(out)]).backward()
        optimizer.step()

    def score(z: Tensor, pairs: Tensor) -> float:
        linked = torch.arange(pairs.shape[1]) < pairs.shape[1] // 2
        if example:
            from sklearn.metrics import roc_auc_score

            return roc_auc_score(linked, logits(z, pairs))
        return harness.roc_auc(logits(z, pairs), linked)

    def validate(network: nn.Module) -> tuple[float, Callable[[], float]]:
        z = network(x, *graph)
        return score(z, val), lambda: score(z, test)

    return harness.Program(build, epoch, validate, "roc_auc")


if __name__ == "__main__":
    harness.run(program, *harness.inputs())
