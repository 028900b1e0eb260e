"""Pajek's networks: numbered vertices, and sections of arcs or edges."""

import math
import re

from graphbench.data.formats.listing import Listing
from graphbench.data.formats.matrices import check_declared
from graphbench.errors import DataError

_WORD = re.compile(r'"([^"]*)"|(\S+)')
_LINKS = ("*arcs", "*edges", "*arcslist", "*edgeslist", "*matrix")
_DRAWING = {"ic", "bc", "lc", "c", "w", "p", "l", "bw", "x_fact", "y_fact", "s_size", "fos", "font", "phi", "lr", "la"}


def read_pajek(text: str, source: str) -> Listing:
    listing, section, size, row, bipartite = Listing(source), "", 0, 0, False
    vertices: dict[int, tuple[str, dict[str, str], int]] = {}
    links: list[tuple[int, int, bool, dict[str, str], int]] = []

    def vertex(word: str) -> int:
        if not (word.isdecimal() and 1 <= int(word) <= size):
            raise ValueError(f"there is no vertex {word[:30]!r}, as they are 1 to {size}. Mend the line, or *Vertices")
        return int(word)

    for line, content in enumerate(text.split("\n"), 1):
        words = [quoted or plain for quoted, plain in _WORD.findall(content)]
        if not words or words[0].startswith("%") or words[0].lower() == "*network":
            continue
        try:
            if words[0].startswith("*"):
                section, row = words[0].lower(), 0
                if section == "*vertices" and not size and words[1:] and words[1].isdecimal():
                    size, bipartite = int(words[1]), len(words) > 2
                    check_declared(size, len(text), f"{source}, line {line}")
                elif section not in _LINKS or not size or (bipartite and section == "*matrix"):
                    raise ValueError(f"{content.strip()[:30]} cannot be read. Give *Vertices N, then *Arcs or *Edges")
            elif section == "*vertices":
                if vertex(words[0]) in vertices:
                    raise ValueError(f"vertex {words[0]} is listed twice. Remove one")
                vertices[int(words[0])] = (words[:2][-1], _vertex_values(words[2:], listing), line)
            elif section == "*matrix":
                row += 1
                if len(words) != size or row > size:
                    raise ValueError(f"the matrix must have {size} rows of {size} numbers. Mend it")
                links += [(row, at, True, {"weight": w}, line) for at, w in enumerate(words, 1) if float(w)]
            elif section.endswith("list"):
                links += [(vertex(words[0]), vertex(word), "arc" in section, {}, line) for word in words[1:]]
            elif section and len(words) > 1:
                weighted = len(words) > 2 and _is_number(words[2])
                values = _pairs(words[2 + weighted :], listing) | ({"weight": words[2]} if weighted else {})
                links.append((vertex(words[0]), vertex(words[1]), "arc" in section, values, line))
            else:
                raise ValueError("this is no vertex, arc or edge. Start with *Vertices N, and give each edge two ends")
        except ValueError as error:
            raise DataError(f"{source}, line {line}: {error}.") from None

    rows = [vertices.get(number, (str(number), {}, 1)) for number in range(1, size + 1)]
    names = [name for name, _, _ in rows]
    if len(set(names)) < size:  # names need not be distinct; then they are an attribute
        rows = [(str(number), values | {"label": name}, line) for number, (name, values, line) in enumerate(rows, 1)]
    for node in rows:
        listing.add_node(*node)
    for first, second, *rest in links:
        listing.add_edge(rows[first - 1][0], rows[second - 1][0], *rest)  # type: ignore[arg-type]
    return listing


def _is_number(word: str) -> bool:
    try:
        return not math.isnan(float(word))
    except ValueError:
        return False


def _vertex_values(words: list[str], listing: Listing) -> dict[str, str]:
    """What follows the coordinates and the shape."""
    start = next((at for at, word in enumerate(words) if not _is_number(word)), len(words))
    start += (len(words) - start) % 2
    if start:
        listing.skipped.add("drawing")
    return _pairs(words[start:], listing)


def _pairs(words: list[str], listing: Listing) -> dict[str, str]:
    if len(words) % 2:
        raise ValueError(f"{words[0][:30]!r} is no number, and starts no pairs of name and value. Mend the line")
    values = dict(zip(words[::2], words[1::2], strict=True))
    if _DRAWING & set(values):
        listing.skipped.add("drawing")
    return {name: value for name, value in values.items() if name not in _DRAWING}
