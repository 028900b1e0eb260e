"""The types of the settings in configs/config.yaml, which holds their defaults and meanings."""

from typing import Literal

from graphbench.config.checks import Count, Fraction, Natural, NonNegative, Positive, Section, Seed


class RunSettings(Section):
    seed: Seed
    seeds: Count
    folds: Count
    output_dir: str
    threads: Count | None
    stack: Count | None
    rerun: bool


class TrainSettings(Section):
    epochs: Count
    patience: Count | None
    monitor: str | None
    lr: Positive
    weight_decay: NonNegative
    decayed: list[str]
    clip: Positive | None
    batch_size: Count | None
    class_weight: Literal["balanced"] | None
    save_every: NonNegative


class SplitSettings(Section):
    kind: Literal["auto", "public", "given", "random", "time", "group", "scaffold"]
    seed: Seed
    index: Natural | None
    train: Fraction | None
    val: Fraction | None
    test: Fraction | None
    per_class: Count | None
    path: str | None


class FeatureSettings(Section):
    scale: Literal["auto", "row", "none"]
    fallback: Literal["auto", "degree", "identity"]
