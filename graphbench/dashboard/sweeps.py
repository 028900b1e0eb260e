"""The view of a search: parallel coordinates, and how much each setting matters."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path

import streamlit as st

from graphbench.dashboard import figures, widgets
from graphbench.dashboard.store import Selection
from graphbench.errors import RunError
from graphbench.results import searches
from graphbench.results.searches import Search
from graphbench.results.variants import Variant

_MOST_AXES, _BEST = 10, 10


def show(selection: Selection) -> None:
    sources = _sources(selection)
    if not sources:
        widgets.say("There is no search here yet. Start one with either of:")
        st.code("graphbench tune dataset=cora model=gcn\ngraphbench -m dataset=cora train.lr=0.001,0.01,0.1", "bash")
        return
    try:
        search = sources[st.selectbox("Search", list(sources), key="search", persist_state="session")]()
    except RunError as error:
        widgets.say(f"Skipped: {error}")
        return
    if search and search.scores:
        _draw(search)
    else:
        widgets.say("No trial has finished yet.")


def _sources(selection: Selection) -> dict[str, Callable[[], Search | None]]:
    """Studies, and within each column each model's configs, each sweep's, and all of them. Mixed models come last."""
    sources: dict[str, Callable[[], Search | None]] = {}
    for folder in selection.studies:
        label = f"study {folder.name}"
        sources[f"study {folder}" if label in sources else label] = partial(_study, folder)
    plain: dict[str, list[Variant]] = {}
    for column in selection.columns:
        groups: dict[str, list[Variant]] = defaultdict(list)
        for entry in widgets.shown(column, selection.models):
            groups[entry.model] += entry.variants
        variants = [variant for group in groups.values() for variant in group]
        if len(groups) > 1:
            groups["all models"] = variants
        for variant in variants:
            for sweep in {str(run.fields["sweep"]) for run in variant.runs if "sweep" in run.fields}:
                groups[f"sweep {sweep}"].append(variant)
        plain |= {f"{column.name}: {name}": group for name, group in groups.items() if len(group) > 1}
    order = sorted(plain, key=lambda label: len({variant.model for variant in plain[label]}) > 1)
    return sources | {label: partial(searches.of_variants, plain[label]) for label in order}


def _study(folder: Path) -> Search | None:
    folds = searches.of_study(folder)
    return folds[st.selectbox("Fold", list(folds))] if len(folds) > 1 else next(iter(folds.values()), None)


def _draw(search: Search) -> None:
    axes = search.axes()
    shares = searches.importance(axes, search.scores)
    drawn = sorted(axes, key=lambda axis: shares.get(axis.name, 0))[-_MOST_AXES:]
    with st.container(border=True):
        left_out = "".join(f", {count} {state} left out" for state, count in search.unscored.items())
        fewer = f"; {_MOST_AXES} of {len(axes)} settings" if len(axes) > _MOST_AXES else ""
        widgets.heading("Parallel coordinates", f"{len(search.scores)} configs{left_out}{fewer}; blue is better")
        widgets.chart(figures.parallel(search, drawn), "parallel")
    left, right = st.columns([2, 3])
    with left.container(border=True):
        widgets.heading("Importance")
        if shares:
            widgets.chart(figures.importance(dict(list(shares.items())[:_MOST_AXES])), "importance")
            widgets.aside("From a random forest of the validation scores. With few configs it is a rough guide.")
        else:
            widgets.say(f"This needs at least {searches.FEWEST} configs with different settings and scores.")
    with right.container(border=True):
        widgets.heading("Best on validation data")
        order = sorted(range(len(search.scores)), key=search.scores.__getitem__, reverse=not search.lower_is_better)
        keys = [axis.name for axis in reversed(drawn)]
        rows = [
            [f"{search.scores[at]:.4f}", *(_short(search.settings[at].get(k)) for k in keys)] for at in order[:_BEST]
        ]
        widgets.table([[f"validation {search.metric}", *keys], *rows])


def _short(value: object) -> str:
    return "-" if value is None else f"{value:.4g}" if isinstance(value, float) else str(value)
