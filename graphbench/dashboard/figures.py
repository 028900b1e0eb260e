"""The charts of results. Plotly reads tags in any text, so every name passes through `text`."""

import html
import itertools
from collections.abc import Iterable, Sequence
from typing import Any

import pandas as pd
import plotly.graph_objects as go
from plotly.colors import hex_to_rgb, sample_colorscale

from graphbench.results.compare import Entry
from graphbench.results.escaping import printable
from graphbench.results.searches import Axis, Search, axis
from graphbench.results.statistics import lower_is_better

PALETTE = ("#2563eb", "#ea580c", "#059669", "#c026d3", "#ca8a04", "#0891b2", "#dc2626", "#7c3aed", "#65a30d", "#78716c")
GREY = "rgba(128,128,128,.55)"
_SHADES = 8
_MOST_EPOCHS = 1000  # points on a curve: more than its pixels, and quick to redraw beside a training run


def text(value: object) -> str:
    return html.escape(printable(str(value)), quote=False)


def colours(names: Iterable[str]) -> dict[str, str]:
    return dict(zip(names, itertools.cycle(PALETTE)))


def blank(x: str = "", y: str = "", height: int = 380, **layout: Any) -> go.Figure:
    legend = {"orientation": "h", "y": 1, "yanchor": "bottom", "x": 0}
    figure = go.Figure(layout={"height": height, "margin": {"l": 8, "r": 8, "t": 8, "b": 8}, "legend": legend})
    return figure.update_layout(xaxis_title=text(x), yaxis_title=text(y), **layout)


def ticks(names: Sequence[object]) -> dict[str, Any]:
    """An axis of names at 0, 1, 2..., none of which is then taken for a number or a date."""
    return {"tickvals": list(range(len(names))), "ticktext": list(map(text, names)), "zeroline": False}


def curves(series: dict[str, pd.DataFrame], score: str, palette: dict[str, str]) -> go.Figure:
    figure = blank("epoch", score, showlegend=True, hovermode="x unified", uirevision=score)
    for name, whole in series.items():
        band = whole.iloc[:: -(1 + len(whole) // _MOST_EPOCHS)].iloc[::-1]  # the last epoch is always kept
        colour, epochs, mean, std = palette[name], list(band.index), band["mean"], band["std"]
        shared = {"legendgroup": text(name), "name": text(name), "mode": "lines"}
        outline = {"x": epochs + epochs[::-1], "y": [*(mean + std), *(mean - std).iloc[::-1]], "line_width": 0}
        fill = {"fill": "toself", "fillcolor": "rgba({},{},{},.16)".format(*hex_to_rgb(colour))}
        figure.add_scatter(showlegend=False, hoverinfo="skip", **outline, **fill, **shared)
        hover = "%{y:.4f} (mean of %{customdata})"
        figure.add_scatter(
            x=epochs, y=list(mean), customdata=list(band["count"]), hovertemplate=hover, line_color=colour, **shared
        )
    return figure


def against_time(entries: Sequence[Entry], metric: str, palette: dict[str, str]) -> go.Figure:
    """The line joins the models that none beats on both score and time."""
    figure = blank("seconds for one seed on one fold", f"test {metric}", 480, xaxis_type="log", showlegend=False)
    sign = -1 if lower_is_better(metric) else 1
    front: list[Entry] = []
    for entry in sorted(entries, key=lambda entry: entry.chosen.seconds):
        if not front or sign * entry.chosen.mean > sign * front[-1].chosen.mean:
            front.append(entry)
    line = {"color": GREY, "dash": "dot", "shape": "hv"}
    x, y = [entry.chosen.seconds for entry in front], [entry.chosen.mean for entry in front]
    figure.add_scatter(x=x, y=y, mode="lines", line=line, hoverinfo="skip")
    for entry in entries:
        colour, chosen = palette[entry.model], entry.chosen
        others = [variant for variant in entry.variants if variant is not chosen]
        shared = {"name": text(entry.model), "marker_color": colour}
        x, y = [variant.seconds for variant in others], [variant.mean for variant in others]
        figure.add_scatter(x=x, y=y, mode="markers", opacity=0.3, **shared)
        error = {"array": [chosen.interval], "color": colour, "thickness": 1}
        label = {"mode": "markers+text", "text": [text(entry.model)], "textposition": "top right", "cliponaxis": False}
        figure.add_scatter(x=[chosen.seconds], y=[chosen.mean], marker_size=13, error_y=error, **label, **shared)
    return figure.update_xaxes(showgrid=True, minorloglabels="complete")


def parallel(search: Search, axes: Sequence[Axis]) -> go.Figure:
    """Drawn with plain lines, as Plotly's own parallel coordinates need WebGL. The best lie on top."""
    score = axis(f"validation {search.metric}", search.scores)
    axes = [*axes, score]
    names = ticks([axis.name for axis in axes]) | {
        "side": "top",
        "tickfont_size": 13,
        "range": [-0.35, len(axes) - 0.65],
    }
    figure = blank(height=440, xaxis=names, yaxis={"visible": False, "range": [-0.05, 1.05]}, showlegend=False)
    order = sorted(range(len(search.scores)), key=search.scores.__getitem__, reverse=search.lower_is_better)
    shades = min(_SHADES, len(order))
    for shade, colour in enumerate(
        sample_colorscale([[0, "rgb(253,186,116)"], [1, "rgb(29,78,216)"]], max(shades, 2))[:shades]
    ):
        rows = order[shade * len(order) // shades : (shade + 1) * len(order) // shades]
        y = [place for row in rows for place in (*(axis.places[row] for axis in axes), None)]
        line = {"color": colour, "width": 1.5 + 1.5 * (shade == shades - 1)}
        figure.add_scatter(x=[*range(len(axes)), None] * len(rows), y=y, mode="lines", line=line, hoverinfo="skip")
    for at, one in enumerate(axes):
        figure.add_shape(type="line", x0=at, x1=at, y0=0, y1=1, line={"color": GREY, "width": 1})
        for place, word in one.ticks.items():
            look = {"showarrow": False, "bgcolor": "rgba(255,255,255,.85)", "font_color": "#333"}
            figure.add_annotation(x=at, y=place, text=text(word), **look)
    return figure


def importance(shares: dict[str, float]) -> go.Figure:
    rows = ticks(list(shares)) | {"autorange": "reversed"}
    figure = blank(height=60 + 32 * len(shares), yaxis=rows, xaxis_tickformat=".0%")
    bars = {"orientation": "h", "marker_color": PALETTE[0], "texttemplate": "%{x:.0%}", "hoverinfo": "skip"}
    return figure.add_bar(x=list(shares.values()), y=list(range(len(shares))), **bars)
