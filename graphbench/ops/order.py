"""Sorting and ranking, without gradients. On a CPU numpy's are about ten times faster than torch's."""

import numpy as np
import torch
from torch import Tensor

from graphbench.ops import kernels
from graphbench.ops.seeds import over_seeds


def sort_rows(x: Tensor) -> Tensor:
    def sort(x: Tensor) -> Tensor:
        if kernels.supports(x):
            return torch.from_numpy(np.sort(np.ascontiguousarray(x.detach().numpy())))
        return x.detach().sort().values.contiguous()

    return over_seeds(sort, sort, x)


def count_below(ordered: Tensor, values: Tensor, or_equal: bool = False) -> Tensor:
    """For each value, how many in the same row of `ordered` are less. It is fastest if the values are sorted too."""

    def count(ordered: Tensor, values: Tensor) -> Tensor:
        if not kernels.supports(values):
            return torch.searchsorted(ordered.contiguous(), values.contiguous(), right=or_equal)
        rows = zip(*(x.detach().flatten(0, -2).numpy() for x in (ordered, values)), strict=True)
        counts = [row.searchsorted(wanted, "right" if or_equal else "left") for row, wanted in rows]
        return torch.from_numpy(np.stack(counts)).view(values.shape)

    def stacked(*sides: Tensor) -> Tensor:
        return count(*(side.expand(max(map(len, sides)), -1, -1) for side in sides))

    return over_seeds(count, stacked, ordered, values)
