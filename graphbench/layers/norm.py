"""Normalisation layers, by name."""

import torch
from torch import Tensor, nn


class BatchNorm(nn.BatchNorm1d):
    """Falls back on its running statistics for a single row, such as a batch of one molecule with one atom."""

    def forward(self, x: Tensor) -> Tensor:
        statistics = (self.running_mean, self.running_var, self.training and len(x) > 1, 0.1, self.eps)
        return torch.batch_norm(x, self.weight, self.bias, *statistics, torch.backends.cudnn.enabled)


NORMS = {"batch": BatchNorm, "layer": nn.LayerNorm}
