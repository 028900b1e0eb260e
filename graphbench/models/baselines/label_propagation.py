import torch
from torch import Tensor

from graphbench.config.checks import Count, Fraction
from graphbench.graph import Graph
from graphbench.interfaces import Fit, Fitted, NodeProblem


class LabelPropagation(Fitted):
    """The training labels, spread over the edges; features play no part (Zhou et al., NeurIPS 2003).

    F <- alpha S F + (1 - alpha) Y, with the S of `gcn`, which has self-loops where the paper's has none. Each row is
    divided by the label mass that reached it, so it also serves several labels and numbers. A node that no label
    reaches gets the training mean.
    """

    def __init__(self, inputs: int, outputs: int, *, hops: Count, alpha: Fraction) -> None:
        super().__init__()
        self.outputs, self.hops, self.alpha = outputs, hops, alpha

    def learn(self, problem: NodeProblem, fit: Fit) -> None:
        truth = problem.seen.truth
        truth = torch.nn.functional.one_hot(truth, self.outputs) if problem.kind == "classes" else truth
        self.found = {"kind": problem.kind, "rows": problem.seen.rows.cpu(), "truth": truth.double().cpu()}

    def forward(self, graph: Graph) -> Tensor:
        kind, rows, truth = self.found["kind"], self.found["rows"], self.found["truth"].to(graph.device)
        start = truth.new_zeros(graph.num_nodes, 2, self.outputs)
        start[rows] = torch.stack([truth.nan_to_num(), (~truth.isnan()).double()], 1)
        spread = start
        for _ in range(self.hops):
            spread = torch.lerp(start, graph.normalized @ spread, self.alpha)
        total, mass = spread.unbind(1)
        mean = torch.where(mass > 0, total / mass, truth.nanmean(0).nan_to_num())
        return (mean if kind == "values" else mean.logit(1e-12) if kind == "flags" else (mean + 1e-12).log()).float()
