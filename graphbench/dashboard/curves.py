"""The view of learning curves, which follows the runs that are training."""

from collections.abc import Sequence

import streamlit as st

from graphbench.dashboard import figures, widgets
from graphbench.dashboard.store import Selection
from graphbench.results.curves import bands, read_curves
from graphbench.results.scan import Run

_LIVE_SECONDS, _MOST_LIVE = 2, 8


def show(selection: Selection) -> None:
    if running := [run for run in selection.runs if run.status == "running"]:
        with st.container(border=True):
            which = f"the newest {_MOST_LIVE} of {len(running)}, " if len(running) > _MOST_LIVE else ""
            widgets.heading("Training now", f"{which}redrawn as they go; a killed run stays here until it is resumed")
            live({label: [run] for label, run in widgets.run_labels(running[:_MOST_LIVE]).items()}, "live")
    if selection.columns or not running:
        _finished(selection)


def _finished(selection: Selection) -> None:
    if column := widgets.choose_column(selection.columns):
        entries = widgets.shown(column, selection.models)
        draw({entry.model: entry.chosen.runs for entry in entries}, "curves", selection.colours)
        widgets.aside(
            "Each model's chosen config. A line is the mean of the seeds and folds that reached the epoch, and its "
            "band is one standard deviation."
        )


def draw(groups: dict[str, Sequence[Run]], key: str, palette: dict[str, str] | None = None) -> None:
    """A chart for each score, with a line for each group of runs and stage of training."""
    palette, curves = figures.colours(groups) | (palette or {}), {}
    for name, runs in groups.items():
        curves[name], unreadable = read_curves(runs)
        for path in unreadable:
            widgets.aside(f"Skipped {path}, which is corrupt.")
    scores = sorted({score for frame in curves.values() for score in frame}, key=lambda s: (s.endswith("loss"), s))
    if not scores:
        widgets.say("There are no curves: training has only just begun, or the model is not trained in epochs.")
    for at, score in enumerate(scores):
        if at % 3 == 0:
            row = st.columns(min(len(scores), 3))
        series, shades = {}, {}
        for name, frame in curves.items():
            for stage, band in bands(frame, score).items():
                label = name if stage == "train" else f"{name}, {stage}"
                series[label], shades[label] = band, palette[name]
        with row[at % 3]:
            widgets.chart(figures.curves(series, score, shades), f"{key}{at}")


live = st.fragment(draw, run_every=_LIVE_SECONDS)
