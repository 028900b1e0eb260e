"""Pieces of the page that take users' text. Streamlit reads most text as Markdown, so names never go there."""

import html
from collections.abc import Sequence
from typing import Any

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from graphbench.results.compare import Column, Entry
from graphbench.results.escaping import printable
from graphbench.results.scan import Run

_WHOLE = 30  # rows shown without a scroll bar


def say(text: str) -> None:
    _element("p", text, "margin:0")


def aside(text: str) -> None:
    _element("p", text, "margin:0;opacity:.65;font-size:.9rem;overflow-wrap:anywhere")


def heading(text: str, detail: str = "") -> None:
    small = f'<span style="font-weight:400;font-size:.95rem;opacity:.65;margin-left:.7rem">{escaped(detail)}</span>'
    st.html(f'<h3 style="margin:0;padding:0;font-size:1.2rem">{escaped(text)}{small}</h3>')


def _element(tag: str, text: str, style: str) -> None:
    st.html(f'<{tag} style="{style}">{escaped(text)}</{tag}>')


def escaped(text: str) -> str:
    return html.escape(printable(text))


def table(rows: Sequence[Sequence[Any]]) -> None:
    """The first row is the header. Cells are drawn as plain text."""
    frame = pd.DataFrame(rows[1:], columns=rows[0])
    st.dataframe(frame, hide_index=True, placeholder="-", height="content" if len(rows) <= _WHOLE else 600)


def chart(figure: go.Figure, key: str) -> None:
    st.plotly_chart(figure, key=key, config={"displaylogo": False, "displayModeBar": False})


def choose_column(columns: Sequence[Column]) -> Column | None:
    if not columns:
        say("No finished run passes the filters.")
        return None
    named = {column.name: column for column in columns}
    return named[st.selectbox("Data set", list(named), key="column", persist_state="session")]


def shown(column: Column, models: Sequence[str]) -> list[Entry]:
    return [entry for entry in column.entries if entry.model in models]


def run_labels(runs: Sequence[Run]) -> dict[str, Run]:
    """A different label for each run, which stays the same when its status changes."""
    labels: dict[str, Run] = {}
    for run in runs:
        label = f"{run.model} on {run.dataset}, {run.started[:19].replace('T', ' ')}, {run.folder.name[-6:]}"
        labels[f"{label} ({run.folder})" if label in labels else label] = run
    return labels
