import numpy as np

from graphbench.models.baselines.common_neighbors import CommonNeighbors


class AdamicAdar(CommonNeighbors):
    """The sum of 1 / ln(degree) over the neighbours that two nodes share (Adamic and Adar, 2003)."""

    def worth(self, degree: np.ndarray) -> np.ndarray:
        return 1 / np.log(np.maximum(degree, 2))
