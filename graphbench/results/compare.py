"""Models by data sets, and whether each leader's lead is real. docs/comparing.md gives the rules."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from graphbench.errors import ConfigError, suggestion
from graphbench.results import protocols
from graphbench.results.scan import Run, Scan, scan
from graphbench.results.significance import corrected_resampled_t, holm, welch_t
from graphbench.results.statistics import lower_is_better
from graphbench.results.variants import Variant, pooled

LEVEL = 0.05


@dataclass
class Entry:
    """A model in a column."""

    chosen: Variant
    variants: list[Variant]  # all that it was chosen from
    chosen_by: str | None  # the validation metric; None if there is none, and the newest config stands
    p_value: float | None = None  # against the leader, after Holm's correction

    @property
    def model(self) -> str:
        return self.chosen.model

    @property
    def validation(self) -> float | None:
        return self.chosen.validation(self.chosen.metric)


@dataclass
class Column:
    """Runs that were scored on the same data, task and splits."""

    name: str
    description: str
    metric: str
    entries: list[Entry]  # the leader first

    @property
    def folds(self) -> int:
        return self.entries[0].chosen.folds

    @property
    def test(self) -> str:
        if self.folds > 1:
            return f"corrected resampled t-test over {self.folds} splits"
        return "Welch's t-test over seeds, which holds for this split only"

    @property
    def verdict(self) -> str:
        leader, *others = self.entries
        if not others:
            return f"Only {leader.model} has run here, so there is nothing to test."
        real = [e.model for e in others if e.p_value is not None and e.p_value < LEVEL]
        unsure = [e.model for e in others if e.p_value is not None and e.p_value >= LEVEL]
        untested = [e.model for e in others if e.p_value is None]
        tied = others[0].chosen.mean == leader.chosen.mean
        sentences = [f"{leader.model} {'shares the lead' if tied else 'leads'}."]
        claims = [f"over {', '.join(real)} is significant"] if real else []
        claims += [f"over {', '.join(unsure)} may be noise"] if unsure else []
        if claims:
            sentences.append(f"Its lead {'; its lead '.join(claims)} ({self.test}; Holm-corrected, level {LEVEL}).")
        if untested:
            sentences.append(
                f"There is too little to test it against {', '.join(untested)}: that needs several folds, or several "
                "seeds of both models, with scores that vary."
            )
        return " ".join(sentences)


@dataclass
class Comparison:
    columns: list[Column]
    finished: int
    unfinished: list[Run]  # failed, interrupted or running: never scored
    skipped: list[str]
    notes: list[str] = field(default_factory=list)


def comparison(folders: Sequence[Path], metric: str | None = None) -> Comparison:
    """Each folder is a run, or holds runs. Without `metric`, each column takes its task's usual one."""
    return compared(scan(folders), metric)


def compared(found: Scan, metric: str | None = None) -> Comparison:
    finished = [run for run in found.runs if run.status == "finished"]
    if metric and finished and metric not in (known := {name for run in finished for name in run.test}):
        raise ConfigError(f"No run has the metric {metric!r}. {suggestion(metric, known)}")
    groups = defaultdict(list)
    for run in finished:
        groups[run.protocol].append(run)
    result = Comparison([], len(finished), [run for run in found.runs if run.status != "finished"], found.skipped)
    for name, runs in zip(protocols.names([runs[0] for runs in groups.values()]), groups.values(), strict=True):
        wanted = metric or protocols.usual_metric(runs)
        scored = [run for run in runs if wanted in run.test]
        if len(scored) < len(runs):
            result.notes.append(f"{name}: left out {len(runs) - len(scored)} of {len(runs)} runs, with no {wanted}.")
        if scored:
            result.columns.append(Column(name, protocols.describe(runs[0]), wanted, _ranked(scored, wanted)))
    result.columns.sort(key=lambda column: column.name)
    return result


def _ranked(runs: list[Run], metric: str) -> list[Entry]:
    models = defaultdict(list)
    for variant in pooled(runs, metric):
        models[variant.model].append(variant)
    entries = [_chosen(variants, metric) for variants in models.values()]
    entries.sort(key=lambda entry: (_loss(metric, entry.chosen.mean), entry.model))
    tests = [(entry, _test(entries[0].chosen, entry.chosen)) for entry in entries[1:]]
    tested = [(entry, p) for entry, p in tests if p is not None]
    for (entry, _), p in zip(tested, holm([p for _, p in tested]), strict=True):
        entry.p_value = p
    return entries


def _chosen(variants: list[Variant], metric: str) -> Entry:
    """The best on validation data. Of equals, the one with most seeds, and then the newest."""
    newest_first = sorted(variants, key=lambda variant: (variant.seeds, variant.runs[-1].started))[::-1]
    for name in (metric, *variants[0].runs[0].val):
        losses = [_loss(name, score) for variant in newest_first if (score := variant.validation(name)) is not None]
        if len(losses) == len(variants):
            return Entry(newest_first[losses.index(min(losses))], variants, name)
    return Entry(max(newest_first, key=lambda variant: variant.runs[-1].started), variants, None)


def _loss(metric: str, score: float) -> float:
    return score if lower_is_better(metric) else -score


def _test(leader: Variant, other: Variant) -> float | None:
    if leader.folds == 1:
        return welch_t(leader.values, other.values)
    differences = [a - b for a, b in zip(leader.fold_means, other.fold_means, strict=True)]
    return corrected_resampled_t(differences, leader.test_to_train)
