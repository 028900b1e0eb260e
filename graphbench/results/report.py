"""What a comparison says, as rows and sentences in no particular format."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from graphbench.results.compare import Column, Comparison, Entry
from graphbench.results.scan import FIRST_RUN
from graphbench.results.statistics import lower_is_better, mean, variance

Rows = list[list[str]]  # the first is the header

LEGEND = (
    "Scores are mean ± standard deviation over seeds and folds, of each model's best config on validation data. "
    "Time is for one seed on one fold; p is against the leader."
)
_LISTED = 10


def overview(columns: Sequence[Column]) -> Rows:
    cells = [{entry.model: spread(entry.chosen.values) for entry in column.entries} for column in columns]
    models = sorted({model for column in cells for model in column})
    header = ["model", *(f"{column.name}: {column.metric}" for column in columns)]
    return [header, *([model, *(column.get(model, "-") for column in cells)] for model in models)]


def heading(column: Column) -> str:
    return f"{column.name}: {scoring(column)}"


def scoring(column: Column) -> str:
    direction = ", lower is better" if lower_is_better(column.metric) else ""
    return f"{column.description}; test {column.metric}{direction}"


def ranking(column: Column) -> Rows:
    rows = [["model", "test", "validation", "seeds", "configs", "time", "published", "p"]]
    for entry in column.entries:
        chosen, published = entry.chosen, entry.chosen.published
        counts = [str(chosen.seeds), str(len(entry.variants)), duration(chosen.seconds)]
        figure = f"{published['value']:g}" if published else "-"
        rows.append(
            [
                entry.model,
                spread(entry.chosen.values),
                number(entry.validation),
                *counts,
                figure,
                p_value(entry.p_value),
            ]
        )
    return rows


def remarks(column: Column) -> list[str]:
    return [column.verdict, *(remark for entry in column.entries for remark in _about_choice(entry))]


def _about_choice(entry: Entry) -> Iterator[str]:
    if len(entry.variants) > 1 and not entry.chosen_by:
        yield f"With no validation score to choose by, the newest config stands for {entry.model}."
    if (versions := len({repr(variant.runs[0].fields["code"]) for variant in entry.variants})) > 1:
        yield f"{entry.model} ran with {versions} versions of the code, which count as different configs."
    recipes = [(variant, figure) for variant in entry.variants if (figure := variant.published)]
    if recipes and not entry.chosen.published:
        recipe, figure = recipes[-1]
        yield (
            f"The recipe for {entry.model} was not its best config; it scored {spread(recipe.values)}, and "
            f"{figure['value']:g} is published."
        )


def footnotes(comparison: Comparison) -> list[str]:
    return ([LEGEND] if comparison.columns else []) + [counts(comparison), *unscored(comparison)]


def unscored(comparison: Comparison) -> list[str]:
    lines = list(comparison.notes)
    for run in comparison.unfinished[-_LISTED:]:
        cause = f": {error.splitlines()[0]}" if (error := str(run.fields.get("error") or "").strip()) else ""
        lines.append(f"{run.status.capitalize()}: {run.model} on {run.dataset} ({run.folder}){cause}")
    if (more := len(comparison.unfinished) - _LISTED) > 0:
        lines.append(f"And {more:,} older unfinished runs, which --format json lists.")
    return lines + [f"Skipped: {reason}" for reason in comparison.skipped]


def counts(comparison: Comparison) -> str:
    if not comparison.finished and not comparison.unfinished:
        return f"There are no runs here. Make a first one with: {FIRST_RUN}"
    statuses = {"finished": comparison.finished, **Counter(run.status for run in comparison.unfinished)}
    return f"Runs: {', '.join(f'{count:,} {status}' for status, count in statuses.items())}."


def facts(column: Column, entry: Entry) -> dict[str, Any]:
    """One row for a program to read, with its numbers unrounded."""
    chosen, run = entry.chosen, entry.chosen.runs[-1]
    return {
        "column": column.name,
        "dataset": run.dataset,
        "task": run.task,
        "model": entry.model,
        "metric": column.metric,
        "mean": chosen.mean,
        "std": chosen.std,
        "interval": chosen.interval,
        "validation": entry.validation,
        "seeds": chosen.seeds,
        "folds": chosen.folds,
        "configs": len(entry.variants),
        "seconds": chosen.seconds,
        "published": chosen.published and chosen.published["value"],
        "leader": entry is column.entries[0],
        "p_value": entry.p_value,
        "test": None if entry.p_value is None else column.test,
    }


def spread(values: Sequence[float] | None) -> str:
    if not values:
        return "-"
    return number(mean(values)) + (f" ± {number(math.sqrt(variance(values)))}" if len(values) > 1 else "")


def number(value: float | None) -> str:
    return "-" if value is None else f"{value:.2e}" if 1e-12 < abs(value) < 1e-4 else f"{value:.4f}"


def p_value(value: float | None) -> str:
    return "-" if value is None else "<0.001" if value < 0.001 else f"{value:.3f}"


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds < 10 else f"{seconds:.0f} s" if seconds < 600 else f"{seconds / 60:.0f} min"
