"""The views of finished runs: the leaderboard, and scores against time."""

import streamlit as st

from graphbench.dashboard import figures, ranking, widgets
from graphbench.dashboard.store import Selection
from graphbench.results import report

_MOST = 50  # columns drawn in full
_OVERVIEW = 4  # from this many, a table of them all comes first


def show(selection: Selection) -> None:
    columns = selection.columns
    if not columns:
        widgets.say("No finished run passes the filters.")
        return
    if len(columns) >= _OVERVIEW:
        with st.container(border=True):
            ranking.overview(columns, selection.models)
    for column in columns[:_MOST]:
        with st.container(border=True):
            widgets.heading(column.name, report.scoring(column))
            ranking.with_intervals(column, selection.models, selection.colours)
            widgets.aside(" ".join(report.remarks(column)))
    if len(columns) > _MOST:
        widgets.say(f"{len(columns) - _MOST} more columns are in the first table only. Filter to see them in full.")
    widgets.aside(f"{report.LEGEND} A diamond is the published score.")


def show_time(selection: Selection) -> None:
    if column := widgets.choose_column(selection.columns):
        entries = widgets.shown(column, selection.models)
        widgets.chart(figures.against_time(entries, column.metric, selection.colours), "time")
        widgets.aside(
            "Large points are the configs chosen on validation data, with 95% intervals; faint ones are the others. "
            "The dotted line joins the models that none beats on both score and time."
        )
        machines = {run.machine for entry in entries for run in entry.chosen.runs}
        if len(machines) > 1:
            widgets.say(f"These times come from different hardware: {', '.join(sorted(machines))}.")
