"""Normalisation layers. Each can apply the ReLU that follows it, which saves a pass."""

from torch import Tensor, nn

from graphbench import ops


class BatchNorm(nn.BatchNorm1d):
    """Falls back on its running statistics for a single row, such as a batch of one molecule with one atom."""

    def forward(self, x: Tensor, relu: bool = False) -> Tensor:
        running = self.running_mean, self.running_var
        return ops.batch_norm(x, self.weight, self.bias, running, self.training and x.shape[0] > 1, relu)


class LayerNorm(nn.LayerNorm):
    def forward(self, x: Tensor, relu: bool = False) -> Tensor:
        return super().forward(x).relu_() if relu else super().forward(x)


NORMS = {"batch": BatchNorm, "layer": LayerNorm}
