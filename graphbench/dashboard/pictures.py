"""Drawing a run's pictures.json, whichever task wrote it. docs/comparing.md gives the format."""

import base64
import io
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from PIL import Image

from graphbench.dashboard import figures, widgets
from graphbench.dashboard.figures import blank, text, ticks

Picture = dict[str, Any]

_MOST_GROUPS, _MOST_WRITTEN, _MOST_TILES, _MOST_NODES = 20, 15, 24, 500
_BARE: dict[str, Any] = {"xaxis_visible": False, "yaxis_visible": False}


def show(folder: Path) -> None:
    path = folder / "pictures.json"
    if not path.exists():
        return
    try:
        pictures = [dict(picture) for picture in json.loads(path.read_text(encoding="utf-8"))]
    except (OSError, ValueError, TypeError) as error:
        widgets.aside(f"Skipped {path}, which is corrupt ({error}).")
        return
    for at, picture in enumerate(pictures):
        if at % 2 == 0:
            pair = st.columns(2)
        with pair[at % 2].container(border=True):
            title, kind = str(picture.get("title", f"Picture {at + 1}")), str(picture.get("kind"))
            widgets.heading(title)
            if kind not in _KINDS:
                widgets.aside(f"Skipped {title}: this version cannot draw the kind {kind!r}.")
                continue
            try:
                _KINDS[kind](picture, f"picture{at}")
            except (ArithmeticError, AttributeError, LookupError, OSError, TypeError, ValueError) as error:
                widgets.aside(f"Skipped {title}, which is not a valid {kind} picture ({error!r}).")


def _matrix(picture: Picture, key: str) -> None:
    rows, columns, values = picture["rows"], picture["columns"], np.array(picture["values"], float)
    if values.shape != (len(rows), len(columns)):
        raise ValueError("its values do not match its names")
    figure = blank(picture.get("column_label", ""), picture.get("row_label", ""), 430)
    figure.update_layout(xaxis=ticks(columns), yaxis=ticks(rows) | {"autorange": "reversed", "showgrid": False})
    written = "%{z:.4~g}" if max(values.shape) <= _MOST_WRITTEN else ""
    look = {"colorscale": [[0, "#f1f5fd"], [1, "#1d4ed8"]], "showscale": not written, "xgap": 1, "ygap": 1}
    widgets.chart(figure.add_heatmap(z=values, texttemplate=written, hoverinfo="x+y+z", **look), key)


def _points(picture: Picture, key: str) -> None:
    """Names and a few whole numbers are groups. Other numbers are shades."""
    x, y = np.array([picture["x"], picture["y"]], float)
    groups, names = picture.get("groups") or [None] * len(x), picture.get("names") or range(len(x))
    hover = np.array([text(n if g is None else f"{n}: {g}") for n, g, _ in zip(names, groups, x, strict=True)], object)
    distinct = sorted(set(groups), key=lambda group: (group is None, isinstance(group, str), group))
    figure = blank(height=430, showlegend=1 < len(distinct) <= _MOST_GROUPS, legend_itemsizing="constant", **_BARE)
    look = {"mode": "markers", "hoverinfo": "text", "marker_size": 5 if len(x) > 500 else 8, "opacity": 0.8}
    numbers = all(isinstance(group, int | float | None) for group in distinct)
    if numbers and (len(distinct) > _MOST_GROUPS or any(group % 1 for group in distinct if group)):
        shades = {"marker_color": np.array(groups, float), "marker_colorscale": "Viridis", "marker_showscale": True}
        figure.add_scatter(x=x, y=y, text=hover, showlegend=False, **shades, **look)
    else:
        places = {group: at for at, group in enumerate(distinct)}
        codes = np.array([places[group] % _MOST_GROUPS for group in groups])
        for at, group in enumerate(distinct[:_MOST_GROUPS]):
            colour = figures.GREY if group is None and at else figures.PALETTE[at % len(figures.PALETTE)]
            symbol, own = "circle" if at < len(figures.PALETTE) else "diamond", codes == at
            name = text("unknown" if group is None else group)
            figure.add_scatter(
                x=x[own], y=y[own], text=hover[own], name=name, marker_color=colour, marker_symbol=symbol, **look
            )
    widgets.chart(figure, key)


def _lines(picture: Picture, key: str) -> None:
    figure = blank(picture.get("x_label", ""), picture.get("y_label", ""), showlegend=True)
    for name, colour in figures.colours(picture["series"]).items():
        x, y = np.array([picture["series"][name][axis] for axis in "xy"], float)
        figure.add_scatter(x=x, y=y, name=text(name), line_color=colour)
    widgets.chart(figure, key)


def _table(picture: Picture, key: str) -> None:
    widgets.table([list(picture["columns"]), *zip(*picture["columns"].values(), strict=True)])


def _graphs(picture: Picture, key: str) -> None:
    _tiles(picture["graphs"], lambda graph, at: widgets.chart(_graph(graph), f"{key}-{at}"))


def _graph(graph: Picture) -> go.Figure:
    import networkx as nx

    count, edges = graph["nodes"], [tuple(edge) for edge in graph["edges"]]
    if not 0 < count < _MOST_NODES or not all(0 <= node < count for edge in edges for node in edge):
        raise ValueError(f"a graph needs 1 to {_MOST_NODES - 1} nodes, and edges between them")
    network = nx.empty_graph(count)
    network.add_edges_from(edges)
    x, y = np.array(list(nx.spring_layout(network, seed=0).values())).T
    labels = list(map(text, graph.get("labels") or []))
    palette = figures.colours(sorted(set(labels)))
    lines = {name: [v for i, j in edges for v in (at[i], at[j], None)] for name, at in (("x", x), ("y", y))}
    figure = blank(height=200, showlegend=False, **_BARE)
    figure.add_scatter(mode="lines", line_color=figures.GREY, hoverinfo="skip", **lines)
    marker = {"size": 9, "color": [palette[label] for label in labels] or figures.PALETTE[0]}
    look = {"mode": "markers+text" if count <= 40 else "markers", "textposition": "top center", "cliponaxis": False}
    return figure.add_scatter(x=x, y=y, text=labels, marker=marker, hoverinfo="text", **look)


def _images(picture: Picture, key: str) -> None:
    _tiles(picture["images"], lambda image, _: st.image(_png(image["png"])))


def _png(encoded: str) -> Image.Image:
    """Decoded here, so that Streamlit is never handed an address or a drawing with scripts."""
    return Image.open(io.BytesIO(base64.b64decode(encoded)), formats=["PNG"])


def _tiles(items: list[Picture], draw: Callable[[Picture, int], object]) -> None:
    for at, item in enumerate(items[:_MOST_TILES]):
        if at % 3 == 0:
            row = st.columns(3)
        with row[at % 3]:
            draw(item, at)
            widgets.aside(str(item.get("title", "")))
    if len(items) > _MOST_TILES:
        widgets.aside(f"These are the first {_MOST_TILES} of {len(items):,}.")


_KINDS: dict[str, Callable[[Picture, str], None]] = {
    "matrix": _matrix,
    "points": _points,
    "lines": _lines,
    "table": _table,
    "graphs": _graphs,
    "images": _images,
}
