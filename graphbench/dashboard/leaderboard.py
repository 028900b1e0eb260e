"""The views of finished runs: the leaderboard, and scores against time."""

import streamlit as st

from graphbench.dashboard import figures, widgets
from graphbench.dashboard.store import Selection
from graphbench.results import report

_MOST = 12  # columns drawn in full


def show(selection: Selection) -> None:
    columns = selection.columns
    if not columns:
        widgets.say("No finished run passes the filters.")
        return
    if len(columns) > 3:
        widgets.table(_rows(report.overview(columns), selection))
    for at, column in enumerate(columns[:_MOST]):
        with st.container(border=True):
            widgets.heading(column.name, report.scoring(column))
            left, right = st.columns([5, 3])
            with left:
                widgets.table(_rows(report.ranking(column), selection))
            with right:
                widgets.chart(figures.intervals(widgets.shown(column, selection.models), selection.colours), f"top{at}")
            widgets.aside(" ".join(report.remarks(column)))
    if len(columns) > _MOST:
        widgets.say(
            f"{len(columns) - _MOST} more data sets are in the first table only. Filter by data set to see them."
        )
    widgets.aside(f"{report.LEGEND} Bars are 95% intervals of the mean, and a diamond is the published score.")


def _rows(rows: report.Rows, selection: Selection) -> report.Rows:
    return [rows[0], *(row for row in rows[1:] if row[0] in selection.models)]


def show_time(selection: Selection) -> None:
    if column := widgets.choose_column(selection.columns):
        entries = widgets.shown(column, selection.models)
        widgets.chart(figures.against_time(entries, column.metric, selection.colours), "time")
        widgets.aside(
            "Large points are the configs chosen on validation data, with 95% intervals; faint ones are the others. "
            "The dotted line joins the models that none beats on both score and time."
        )
        machines = {str(run.fields.get("machine", {}).get("name")) for e in entries for run in e.chosen.runs}
        if len(machines) > 1:
            widgets.say(f"These times come from different hardware: {', '.join(sorted(machines))}.")
