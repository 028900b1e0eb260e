"""The page: its filters, and the choice of a view."""

from collections.abc import Callable, Sequence
from pathlib import Path

import streamlit as st

from graphbench.dashboard import curves, figures, leaderboard, ranking, runs, sweeps, widgets
from graphbench.dashboard.store import Selection, Store, store_of
from graphbench.results import report
from graphbench.results.compare import Comparison
from graphbench.results.escaping import printable
from graphbench.results.scan import FIRST_RUN, Scan

VIEWS: dict[str, Callable[[Selection], None]] = {
    "Leaderboard": leaderboard.show,
    "Curves": curves.show,
    "Time": leaderboard.show_time,
    "Sweeps": sweeps.show,
    "Differences": runs.show_differences,
    "Run": runs.show,
}

_WATCH_SECONDS = 3
_STYLE = """
[data-testid=stMainBlockContainer] {padding: 1.6rem 2.2rem 3rem}
[data-testid=stHeader] {background: none; pointer-events: none}
[data-testid=stHeader] * {pointer-events: none} [data-testid=stHeader] button {pointer-events: auto}
"""


def prepare(folders: Sequence[Path]) -> None:
    """The slow part of a first visit."""
    store = store_of(tuple(folders))
    store.refresh()
    store.comparison(None)


def show(folders: Sequence[Path]) -> None:
    st.set_page_config("graphbench", layout="wide", initial_sidebar_state=250)
    st.html(f"<style>{_STYLE}{ranking.STYLE}</style>")
    store = store_of(tuple(folders))
    found = store.refresh()
    with st.sidebar:
        st.title("graphbench")
        selection, comparison = _filters(store, found)
        widgets.aside(report.counts(comparison))
        if found.skipped:
            widgets.aside(f"Unreadable folders skipped: {len(found.skipped)}.")
        _watch(store, found)
    if found.runs or found.studies:
        first = "Leaderboard" if comparison.columns else "Curves" if found.runs else "Sweeps"
        view = st.segmented_control(
            "View", list(VIEWS), default=first, required=True, key="view", label_visibility="collapsed"
        )
        VIEWS[view](selection)
    else:
        widgets.heading("No runs yet", ", ".join(map(str, folders)))
        widgets.say("Make a first run, and it will appear here as it trains:")
        st.code(FIRST_RUN, "bash")
    if lines := report.unscored(comparison):
        with st.expander("Runs that are not scored", expanded=not comparison.columns):
            st.text("\n".join(map(printable, lines)))


def _filters(store: Store, found: Scan) -> tuple[Selection, Comparison]:
    def among(label: str, names: set[str]) -> list[str]:
        return st.multiselect(label, sorted(names), key=label, placeholder="All") or sorted(names)

    every_model = {run.model for run in found.runs}
    datasets = among("Data sets", {run.dataset for run in found.runs})
    tasks, models = among("Tasks", {run.task for run in found.runs}), among("Models", every_model)
    metrics = sorted({name for run in found.runs if run.status == "finished" for name in run.test})
    comparison = store.comparison(st.selectbox("Metric", metrics, None, key="Metric", placeholder="Each task's own"))
    kept = [run for run in found.runs if run.dataset in datasets and run.task in tasks and run.model in models]
    protocols = {run.protocol for run in kept if run.status == "finished"}
    columns = [
        column
        for column in comparison.columns
        if column.entries[0].chosen.runs[0].protocol in protocols and widgets.shown(column, models)
    ]
    return Selection(columns, models, kept[::-1], found.studies, figures.colours(sorted(every_model))), comparison


@st.fragment(run_every=_WATCH_SECONDS)
def _watch(store: Store, shown: Scan) -> None:
    """Redraw the page when a run starts or ends."""
    if store.refresh(_WATCH_SECONDS / 2) is not shown:
        st.rerun()
