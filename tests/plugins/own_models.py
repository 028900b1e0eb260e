"""Models as a user writes them, outside the package."""

import torch
from torch import nn
from torch.nn import functional

from graphbench.interfaces import NodeEncoder, Objective, Update


class Plain(NodeEncoder):
    def __init__(self, inputs, outputs, hidden: int):
        super().__init__()
        self.net = nn.Sequential(nn.Linear(inputs, hidden), nn.ReLU(), nn.Dropout(0.5), nn.Linear(hidden, outputs))

    def forward(self, graph):
        return graph.normalized @ self.net(graph.normalized @ graph.x)


class Game(Objective):
    """A generator learns the mean of the features from a critic, on three batches an epoch."""

    def __init__(self, model, x):
        super().__init__()
        self.generator, self.critic, self.x = model.generator, nn.Linear(x.shape[1], 1), x

    def batches(self):
        return torch.randperm(len(self.x)).chunk(3)

    def updates(self):
        return Update("critic", self.critic, self.critic_loss), Update("generator", self.generator, self.fool, 0.5)

    def fake(self, rows):
        return self.generator(torch.randn(len(rows), 2))

    def critic_loss(self, rows):
        real, fake = self.critic(self.x[rows] + 3), self.critic(self.fake(rows))
        return functional.softplus(-real).mean() + functional.softplus(fake).mean()

    def fool(self, rows):
        return functional.softplus(-self.critic(self.fake(rows))).mean()


class Staged(Plain):
    def __init__(self, inputs, outputs, hidden: int):
        super().__init__(inputs, outputs, hidden)
        self.generator = nn.Linear(2, inputs)

    def learn(self, objective, fit):
        fit("game", Game(self, objective.seen.graph.x), epochs=15)
        fit("classify", objective)
