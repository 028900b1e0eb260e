"""A generated graph of any size: planted classes, heavy-tailed degrees and noisy features."""

import numpy as np

from graphbench.config.checks import Count, Natural, NonNegative, Rate, Seed, Share
from graphbench.data.dataset import Dataset, Labels, Level, Rows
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
    level: Level,
    regression: bool,
    graphs: Count,
) -> Dataset:
    pairs = nodes * (nodes - 1) // (1 if directed else 2)
    edges = min(5 * nodes, pairs // 2) if edges is None else edges
    if edges > pairs or classes > nodes:
        raise ConfigError(
            f"dataset.nodes={nodes} has room for at most {pairs} edges and {nodes} classes. Ask for less."
        )
    count = graphs if level == "graph" else 1
    check_memory(
        count * (8 * nodes * (features + 8) + 120 * edges), "This graph", "Lower dataset.nodes or dataset.edges."
    )
    random = np.random.default_rng(seed)
    groups = [random.permutation(np.arange(nodes) % classes) for _ in range(count)]
    parts = [_links(random, group, classes, edges, homophily, skew, directed) for group in groups]
    links = np.concatenate([part + nodes * number for number, part in enumerate(parts)], axis=1)
    index = None
    if level == "graph":  # the nodes of a graph all lie around the centre of its class
        index = np.arange(count).repeat(nodes)
        planted = random.permutation(np.arange(count) % classes)
        group = planted[index]
    else:
        group = planted = groups[0]

    centres = random.standard_normal((classes, features), np.float32)
    x = random.standard_normal((count * nodes, features), np.float32)
    x *= noise
    x += centres[group]
    weights = random.uniform(0.5, 2, len(links[0])).astype(np.float32) if weighted else None
    if level == "edge":
        planted = group[links].mean(0) if regression else group[links].max(0)
    labels = _labels(random, planted, classes, level, regression, multilabel)
    return Dataset(count * nodes, links, directed, weights, labels, index, node=Rows(x if features else None))


def _labels(
    random: np.random.Generator, planted: np.ndarray, classes: int, level: Level, regression: bool, multilabel: bool
) -> Labels:
    if regression:
        values = np.stack([planted, (planted - (classes - 1) / 2) ** 2][: 1 + multilabel], axis=1)
        values = values + 0.1 * random.standard_normal(values.shape)
        return Labels("values", values, [str(column) for column in range(values.shape[1])], level)
    if not multilabel:
        return Labels.numbered(planted, level)
    own = np.eye(classes, dtype=np.float32)  # each group has its own flag and that of the next
    flags = np.maximum(own, np.roll(own, 1, 1)) if classes > 2 else own
    return Labels("flags", flags[planted], [str(column) for column in range(classes)], level)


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
