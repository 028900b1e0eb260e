"""What tasks ask of models, and what models ask of the runner."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, runtime_checkable

from torch import Tensor, nn

from graphbench.graph import Graph
from graphbench.ops import Pattern, dense, take_rows


class NodeEncoder(nn.Module):
    """Maps a graph to one vector for each node. It is built as `Model(inputs=F, outputs=C, **options)`.

    Write `forward`; or write `encode`, if the model can save work when only some rows are wanted.
    """

    def forward(self, graph: Graph) -> Tensor:
        """[N, C]"""
        if type(self).encode is NodeEncoder.encode:
            raise NotImplementedError(f"{type(self).__name__} must define forward(graph) or encode(graph, rows)")
        return self.encode(graph, None)

    def encode(self, graph: Graph, rows: Tensor | None) -> Tensor:
        """The rows `rows` of `self(graph)`, or all for None."""
        return dense(take_rows(self(graph), rows))

    def embed(self, graph: Graph) -> Tensor:
        """[N, D] the vectors to export when the output is a prediction."""
        return self(graph)


class Fitted(NodeEncoder):
    """A node predictor that is not trained by gradients. Its `learn` leaves tensors and plain data in `found`."""

    def __init__(self) -> None:
        super().__init__()
        self.found: dict[str, Any] = {}

    def get_extra_state(self) -> dict[str, Any]:
        return self.found

    def set_extra_state(self, state: dict[str, Any]) -> None:
        self.found = state


class LinkScorer(nn.Module):
    """Says how likely pairs of nodes are to be linked; higher is likelier."""

    gives_logits = False

    def __init__(self, inputs: int = 0, outputs: int = 0) -> None:
        super().__init__()

    def forward(self, graph: Graph, *pairs: Pattern) -> list[Tensor]:
        """For each [N, N] pattern, the scores of its entries."""
        raise NotImplementedError

    def against_all(self, graph: Graph) -> Callable[[Tensor], Tensor]:
        """A function from R nodes to their [R, N] scores."""
        raise NotImplementedError


class Partitioner(nn.Module):
    def forward(self, graph: Graph) -> Tensor:
        """[N] each node's community, numbered from 0."""
        raise NotImplementedError


# The names that a model's `meta.interfaces` and a task's `meta.accepts` use.
INTERFACES: dict[str, type] = {
    "node_encoder": NodeEncoder,
    "node_predictor": Fitted,
    "link_scorer": LinkScorer,
    "partitioner": Partitioner,
}


@dataclass(frozen=True)
class Examples:
    """Labelled nodes, and the graph in which a model may see them."""

    graph: Graph
    rows: Tensor
    truth: Tensor  # [R] classes, or [R, C] flags or standardised values with NaN where unknown


class NodeProblem(Protocol):
    """What the objective of a node task shows to a `Procedure`."""

    kind: str  # classes, flags or values
    balanced: bool  # whether each class should weigh the same
    seen: Examples
    val: Examples


@dataclass(frozen=True)
class Update:
    """One optimiser: on each batch it takes a step on `module`'s parameters down `loss(batch)`."""

    name: str
    module: nn.Module
    loss: Callable[[Any], Tensor]
    lr_scale: float = 1.0  # times train.lr


class Objective(nn.Module):
    """What the runner trains: a module that holds the weights and says how to improve and to judge them.

    Randomness must come from `ops` or from torch's default generator, and state must lie in parameters or buffers:
    the runner seeds and saves those.
    """

    monitor = "last"  # the key of `validate()` that selects the epoch, or "last"
    stackable = False  # true if `batches` are the same for every seed and the losses and `validate` run under vmap

    def batches(self) -> Sequence[Any]:
        """What each step of the next epoch passes to the losses. By default an epoch is one step on everything."""
        return (None,)

    def loss(self, batch: Any) -> Tensor:
        raise NotImplementedError

    def updates(self) -> Sequence[Update]:
        """The optimisers' steps, in the order in which they see each batch. A GAN has two."""
        return (Update("loss", self, self.loss),)

    def validate(self) -> dict[str, Tensor]:
        """Scalar scores on the validation part. It is called after every epoch, in eval mode and without gradients."""
        return {}

    def forward(self, method: Callable[..., Any], *arguments: Any) -> Any:
        """Lets the runner call any method with the weights of stacked seeds swapped in."""
        return method(*arguments)


class Fit(Protocol):
    def __call__(self, stage: str, objective: Objective, epochs: int | None = None) -> None:
        """Train `objective`, leaving the selected weights in it. After a resume, a finished stage is only loaded."""


@runtime_checkable
class Procedure(Protocol):
    """A model that trains in stages, or by objectives of its own."""

    def learn(self, objective: Any, fit: Fit) -> None:
        """Call `fit` once for each stage. `objective` is the task's, and knows no test data."""
