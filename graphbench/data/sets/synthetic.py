"""A generated graph of any size: planted classes, heavy-tailed degrees and noisy features."""

import numpy as np

from graphbench.config.checks import Count, Natural, NonNegative, Rate, Seed, Share
from graphbench.data.dataset import Dataset, Labels, Rows
from graphbench.errors import ConfigError
from graphbench.process import check_memory


def generate(
    nodes: Count,
    edges: Natural | None,
    features: Natural,
    classes: Count,
    homophily: Share,
    skew: Rate,
    noise: NonNegative,
    multilabel: bool,
    directed: bool,
    weighted: bool,
    seed: Seed,
) -> Dataset:
    pairs = nodes * (nodes - 1) // (1 if directed else 2)
    edges = min(5 * nodes, pairs // 2) if edges is None else edges
    if edges > pairs or classes > nodes:
        raise ConfigError(
            f"dataset.nodes={nodes} has room for at most {pairs} edges and {nodes} classes. Ask for less."
        )
    check_memory(8 * nodes * (features + 8) + 120 * edges, "This graph", "Lower dataset.nodes or dataset.edges.")
    random = np.random.default_rng(seed)
    group = random.permutation(np.arange(nodes) % classes)
    links = _links(random, group, classes, edges, homophily, skew, directed)

    centres = random.standard_normal((classes, features), np.float32)
    x = random.standard_normal((nodes, features), np.float32)
    x *= noise
    x += centres[group]
    labels = Labels.numbered(group)
    if multilabel:  # each group has its own flag and that of the next
        own = np.eye(classes, dtype=np.float32)
        labels = Labels("flags", (np.maximum(own, np.roll(own, 1, 1)) if classes > 2 else own)[group], labels.names)
    weights = random.uniform(0.5, 2, edges).astype(np.float32) if weighted else None
    return Dataset(nodes, links, directed, weights, labels, node=Rows(x if features else None))


def _links(
    random: np.random.Generator,
    group: np.ndarray,
    classes: int,
    count: int,
    homophily: float,
    skew: float,
    directed: bool,
) -> np.ndarray:
    """[2, count] distinct edges without loops. The node of rank r is an edge's source with odds r^-skew."""
    nodes = len(group)
    members, sizes = np.argsort(group, kind="stable"), np.bincount(group, minlength=classes)
    starts = np.cumsum(sizes) - sizes
    codes = np.empty(0, np.int64)
    while len(codes) < count:
        draws = max(1024, min(count, 4 * (count - len(codes))) + count // 8)
        source = (nodes * random.random(draws) ** (1 / (1 - skew))).astype(np.int64)
        inside = members[starts[group[source]] + random.integers(sizes[group[source]])]
        target = np.where(random.random(draws) < homophily, inside, random.integers(nodes, size=draws))
        if not directed:
            source, target = np.minimum(source, target), np.maximum(source, target)
        found = np.sort((source * nodes + target)[source != target])
        found = found[np.diff(found, prepend=-1) > 0]
        found = found[~np.isin(found, codes, assume_unique=True, kind="sort")]
        if len(found) < min(draws // 100, count - len(codes)):  # the favoured pairs are used up
            homophily, skew = homophily / 2, skew / 2
        codes = np.concatenate([codes, random.permutation(found)[: count - len(codes)]])
    return np.stack(np.divmod(np.sort(codes), nodes))
