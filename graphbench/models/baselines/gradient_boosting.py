from typing import Annotated, Any

import numpy as np
import torch
from pydantic import Field
from torch import Tensor

from graphbench import ops
from graphbench.config.checks import Count, Positive
from graphbench.errors import RunError
from graphbench.graph import Graph
from graphbench.interfaces import Examples, Fit, Fitted, NodeProblem

_NODE_FIELDS = ("value", "feature_idx", "num_threshold", "left", "right", "is_leaf")


class GradientBoosting(Fitted):
    """scikit-learn's histogram gradient boosting on each node's own features, stopped early on the validation part.

    A run may not store a pickle, so the trees are kept as tensors and evaluated here.
    """

    def __init__(
        self, inputs: int, outputs: int, *, trees: Count, leaves: Annotated[int, Field(ge=2)], shrinkage: Positive
    ) -> None:
        super().__init__()
        self.outputs = outputs
        self.settings = {"max_iter": trees, "max_leaf_nodes": leaves, "learning_rate": shrinkage}

    def learn(self, problem: NodeProblem, fit: Fit) -> None:
        from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor

        (x, y), (x_val, y_val) = _arrays(problem.seen), _arrays(problem.val)
        regression = problem.kind == "values"
        # A class that training never saw keeps a very low logit.
        self.found = {"start": torch.full((self.outputs,), 0.0 if regression else -30.0), "trees": []}
        for column in range(y.shape[1]):
            seen = ~np.isnan(y[:, column])
            values = np.unique(y[seen, column])
            if len(values) < 2:
                self.found["start"][column] = float(values.sum() if regression else 60 * values.sum() - 30)
                continue
            held = ~np.isnan(y_val[:, column]) if regression else np.isin(y_val[:, column], values)
            options = self.settings | {"min_samples_leaf": int(np.clip(seen.sum() // 50, 2, 20))}
            options |= {"random_state": int(torch.randint(2**31, ())), "early_stopping": bool(held.any())}
            if regression:
                booster = HistGradientBoostingRegressor(**options)
            else:
                booster = HistGradientBoostingClassifier(
                    **options, class_weight="balanced" if problem.balanced else None
                )
            validation = {"X_val": x_val[held], "y_val": y_val[held, column]} if held.any() else {}
            booster.fit(x[seen], y[seen, column], **validation)

            slots = [int(value) for value in values] if problem.kind == "classes" else [column]
            if len(slots) == 2:  # one logit, for the second class
                self.found["start"][slots.pop(0)] = 0
            self._keep(booster, slots)
            theirs = booster.predict(x[:64]) if regression else booster.decision_function(x[:64])
            if not np.allclose(self._predict(torch.from_numpy(x[:64]))[:, slots].flatten(), theirs.ravel(), atol=1e-3):
                raise RunError("This scikit-learn stores its trees in a new way. Install scikit-learn 1.9.")

    def encode(self, graph: Graph, rows: Tensor | None) -> Tensor:
        return self._predict(ops.dense(ops.take_rows(graph.x, rows)).cpu()).to(graph.device)

    def _keep(self, booster: Any, slots: list[int]) -> None:
        """scikit-learn has no public view of these trees, so `learn` checks the copy against its predictions."""
        self.found["start"][slots] = torch.tensor(booster._baseline_prediction.ravel(), dtype=torch.float32)
        for slot, trees in zip(slots, zip(*booster._predictors, strict=True), strict=True):
            nodes = np.zeros((len(trees), max(len(tree.nodes) for tree in trees)), trees[0].nodes.dtype)
            for row, tree in zip(nodes, trees, strict=True):
                row[: len(tree.nodes)] = tree.nodes
            kinds = [np.float64 if nodes[name].dtype.kind == "f" else np.int64 for name in _NODE_FIELDS]
            arrays = [
                torch.from_numpy(nodes[name].astype(kind)) for name, kind in zip(_NODE_FIELDS, kinds, strict=True)
            ]
            self.found["trees"].append([slot, *arrays])

    def _predict(self, x: Tensor) -> Tensor:
        out = self.found["start"].repeat(len(x), 1)
        for slot, value, feature, threshold, left, right, leaf in self.found["trees"]:  # each [trees, nodes]
            for rows, total in zip(x.split(4096), out.split(4096), strict=True):
                at = torch.zeros(len(value), len(rows), dtype=torch.long)
                for _ in range(value.shape[1]):
                    done = leaf.gather(1, at).bool()
                    if done.all():
                        break
                    below = rows.T.gather(0, feature.gather(1, at)) <= threshold.gather(1, at)
                    at = at.where(done, left.gather(1, at).where(below, right.gather(1, at)))
                total[:, slot] += value.gather(1, at).sum(0)
        return out


def _arrays(examples: Examples) -> tuple[np.ndarray, np.ndarray]:
    x = ops.dense(ops.take_rows(examples.graph.x, examples.rows))
    return x.cpu().numpy(), examples.truth.reshape(len(x), -1).double().cpu().numpy()
