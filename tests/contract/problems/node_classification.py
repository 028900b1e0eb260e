from dataclasses import replace

import numpy as np
from problems import Problem

from graphbench.data.dataset import TEST


def tamper(data):
    codes = (np.arange(data.num_nodes) % 3 + 1).astype(np.int8)
    values = data.labels.values
    changed = replace(data.labels, values=np.where(codes == TEST, (values + 1) % 4, values))
    return replace(data, splits=codes[None]), replace(data, splits=codes[None], labels=changed)


PROBLEM = Problem("dataset=synthetic dataset.nodes=300 dataset.noise=1.5 train.epochs=60", "accuracy", 0.3, tamper)
