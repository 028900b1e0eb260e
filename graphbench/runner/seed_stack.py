"""Several seeds' copies of one objective, trained as a single module."""

from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.func import functional_call, vmap

from graphbench.interfaces import Objective
from graphbench.ops.device import stack_budget
from graphbench.ops.seeds import Streams

_LEAST, _MOST = 4, 50  # vmap's overhead cancels the gain on fewer seeds, and more gain nothing


class SeedStack(nn.Module):
    """With several seeds, the first objective's weights gain a leading dimension and its methods run under vmap.

    One seed bypasses vmap. Either way, what a method returns has one value for each seed.
    """

    def __init__(self, objectives: Sequence[Objective], seeds: Sequence[int]) -> None:
        super().__init__()
        self.objective, self.seeds, self.stacked = objectives[0], list(seeds), len(seeds) > 1
        self._objectives = list(objectives)
        if self.stacked:
            for same in zip(*map(_weights, objectives), strict=True):
                same[0].data = torch.stack([weight.detach() for weight in same])

    def call(self, moment: str, method: Callable[..., Any], *arguments: Any) -> Any:
        """`method(*arguments)` with the random streams of this `moment`."""
        if not self.stacked:
            with Streams(self.seeds, moment):
                return method(*arguments)

        def one_seed(weights: dict[str, Tensor], marker: Tensor) -> Any:
            with Streams(self.seeds, moment, marker):
                return functional_call(self.objective, weights, (method, *arguments))

        weights = dict(self.objective.named_parameters()) | dict(self.objective.named_buffers())
        return vmap(one_seed)(weights, torch.empty(len(self.seeds)))

    def by_seed(self, tensor: Tensor) -> Tensor:
        """A view of a weight, or of its gradient, with a leading dimension of seeds."""
        return tensor if self.stacked else tensor[None]

    def weights(self) -> list[Tensor]:
        """Views of every parameter and buffer, each with a leading dimension of seeds."""
        return [self.by_seed(weight.detach()) for weight in _weights(self.objective)]

    def dissolve(self, weights: Sequence[Tensor]) -> None:
        """Give each objective its own slice of `weights`. The stack cannot be used afterwards."""
        for place, objective in enumerate(self._objectives):
            for own, stacked in zip(_weights(objective), weights, strict=True):
                own.data, own.grad = stacked[place].clone(), None


def stack_width(build: Callable[[], Objective], seeds: int, device: torch.device, wanted: int | None) -> int:
    """How many seeds to train together: 1 if the objective fails under vmap, or is too large to gain from it."""
    if wanted is None:
        if seeds < _LEAST:
            return 1
        most = min(_MOST, stack_budget(device) // _footprint(build()))
        if most < _LEAST:
            return 1
        wanted = -(-seeds // -(-seeds // most))  # stacks of even size
    if min(wanted, seeds) == 1:
        return 1
    trial = SeedStack([build(), build()], [0, 1])
    try:
        for update in trial.objective.updates():
            trial.call("trial", update.loss, trial.objective.batches()[0])
    except RuntimeError:
        return 1
    return min(wanted, seeds)


def _footprint(objective: Objective) -> int:
    """Bytes of one seed's weights with their optimiser state, and of what its backward pass needs."""
    saved = [4 * weight.nbytes for weight in _weights(objective)]

    def count(tensor: Tensor) -> Tensor:
        saved.append(tensor.nbytes)
        return tensor.detach()

    with torch.autograd.graph.saved_tensors_hooks(count, lambda tensor: tensor):
        for update in objective.updates():
            update.loss(objective.batches()[0])
    return max(1, sum(saved))


def _weights(module: nn.Module) -> list[Tensor]:
    return [*module.parameters(), *module.buffers()]
