"""The leaderboard's tables as plain HTML, so that they show without waiting for a grid or chart library to load."""

from collections.abc import Sequence

import streamlit as st

from graphbench.dashboard.widgets import escaped
from graphbench.results import report
from graphbench.results.compare import Column, Entry

STYLE = """
.scores {overflow-x: auto}
.scores table {width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; font-size: .95rem}
.scores :is(th, td) {padding: .36rem .8rem; text-align: right; border-bottom: 1px solid #8883}
.scores th {font-weight: 400; color: color-mix(in srgb, currentColor 65%, transparent)}
.scores td {white-space: nowrap}
.scores :is(th, td):first-child {text-align: left; padding-left: 0}
.scores .leader {font-weight: 600}
.scores .scale {width: 36%; min-width: 12rem; padding: 0 1rem 0 2.2rem}
.scores th.scale div {display: flex; justify-content: space-between; gap: 1rem}
.scores td.scale div {position: relative; height: 2.1rem; border: solid #8883; border-width: 0 1px}
.scores .scale :is(i, b, u) {position: absolute; top: 50%; background: currentColor}
.scores .scale i {height: 4px; margin-top: -2px; border-radius: 2px; opacity: .45}
.scores .scale b {width: 10px; height: 10px; margin: -5px; border-radius: 50%}
.scores .scale u {width: 14px; height: 14px; margin: -7px; rotate: 45deg; background: none; border: 1.5px solid #888}
"""


def overview(columns: Sequence[Column], models: Sequence[str]) -> None:
    header, *rows = report.overview(columns)
    _table(_cells(header, "th"), [f"<tr>{_cells(row)}</tr>" for row in rows if row[0] in models])


def with_intervals(column: Column, models: Sequence[str], palette: dict[str, str]) -> None:
    header, *rows = report.ranking(column)
    shown = [(entry, row) for entry, row in zip(column.entries, rows, strict=True) if entry.model in models]
    marks = [mark for entry, _ in shown for mark in _marks(entry)]
    low, high = min(marks), max(marks)
    scale = f"<span>{report.number(low)}</span><span>95% interval</span><span>{report.number(high)}</span>"
    body = []
    for entry, row in shown:
        start, mean, end, *published = (100 * (x - low) / (high - low) if high > low else 50 for x in _marks(entry))
        bar = f'<i style="left:{start:.1f}%;width:{end - start:.1f}%"></i><b style="left:{mean:.1f}%"></b>'
        bar += "".join(f'<u style="left:{place:.1f}%" title="published"></u>' for place in published)
        bar = f'<td class="scale"><div style="color:{palette[entry.model]}">{bar}</div></td>'
        body.append(f'<tr class="{"leader" * (entry is column.entries[0])}">{_cells(row)}{bar}</tr>')
    _table(f'{_cells(header, "th")}<th class="scale"><div>{scale}</div></th>', body)


def _marks(entry: Entry) -> list[float]:
    """The interval's start, the mean, the interval's end and any published score."""
    mean, half, published = entry.chosen.mean, entry.chosen.interval or 0, entry.chosen.published
    return [mean - half, mean, mean + half, *([published["value"]] if published else [])]


def _cells(row: Sequence[str], tag: str = "td") -> str:
    return "".join(f"<{tag}>{escaped(cell)}</{tag}>" for cell in row)


def _table(header: str, body: Sequence[str]) -> None:
    st.html(f'<div class="scores"><table><thead><tr>{header}</tr></thead><tbody>{"".join(body)}</tbody></table></div>')
