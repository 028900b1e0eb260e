"""GraphML and GEXF.

networkx's readers know no lines, merge a repeated node and invent the node that an edge lacks, so these use expat.
"""

from typing import Any
from xml.parsers import expat

from graphbench.data.formats.listing import Listing
from graphbench.errors import DataError

_DIRECTED = {"true": True, "1": True, "directed": True}


class _Reader:
    root: str

    def __init__(self, source: str) -> None:
        self.listing = Listing(source)
        self.parser = expat.ParserCreate(namespace_separator=" ")
        self.open: list[tuple[str, dict[str, str], int, dict[str, Any]]] = []  # tag, attributes, line and values
        self.names: dict[tuple[str, str], str] = {}  # of each level's declared attributes
        self.defaults: dict[str, dict[str, Any]] = {"node": {}, "edge": {}}
        self.text: list[str] = []
        self.graphs = 0

    def read(self, content: bytes) -> Listing:
        parser = self.parser
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self.text.append
        parser.EntityDeclHandler = parser.AttlistDeclHandler = self._refuse_definition
        try:
            parser.Parse(content, True)
        except (expat.ExpatError, ValueError, LookupError) as error:
            cause = expat.ErrorString(error.code) if isinstance(error, expat.ExpatError) else error
            self.refuse(f"the XML is malformed or cut short ({cause}). Export the file again.")
        for level, records in (("node", self.listing.nodes), ("edge", self.listing.edges)):
            records.defaults |= self.defaults[level]
        return self.listing

    def refuse(self, cause: str) -> None:
        raise DataError(f"{self.listing.source}, line {self.parser.CurrentLineNumber}: {cause}")

    def _refuse_definition(self, *parts: object) -> None:
        self.refuse("the DOCTYPE defines an entity or a default, which can fill memory. Remove the DOCTYPE.")

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        tag = name.rpartition(" ")[2]
        if not self.open and tag != self.root:
            self.refuse(f"it starts with <{tag}>, not <{self.root}>. Check the file's extension.")
        if len(self.open) > 100:
            self.refuse("the elements are nested more than 100 deep. Export a flat graph.")
        if tag == "hyperedge":
            self.refuse("hyperedges cannot be read. Replace each with a node that is joined to its members.")
        if tag == "graph" and len(self.open) == 1:
            self.graphs += 1
            if self.graphs > 1:
                self.refuse("a second graph starts. Give one graph a file, or many in tables with dataset.graph_id.")
            self.directed = _DIRECTED.get(attributes.get("edgedefault") or attributes.get("defaultedgetype", ""), False)
        self.open.append((tag, attributes, self.parser.CurrentLineNumber, {}))
        self.text.clear()

    def _end(self, name: str) -> None:
        tag, attributes, line, values = self.open.pop()
        try:
            if tag == "node" and self.graphs:
                self.listing.add_node(attributes["id"], self.own(attributes) | values, line)
            elif tag == "edge" and self.graphs:
                kind = attributes.get("directed") or attributes.get("type")
                directed = self.directed if kind is None else _DIRECTED.get(kind, False)
                ends = attributes["source"], attributes["target"]
                self.listing.add_edge(*ends, directed, self.own(attributes) | values, line)
            elif self.open:
                self.element(tag, attributes, values)
        except KeyError as error:
            self.refuse(f"<{tag}> needs {error}, which is missing or not declared. Add it.")
        self.text.clear()

    def own(self, attributes: dict[str, str]) -> dict[str, Any]:
        """The values that a node or an edge holds in its own tag."""
        return {}

    def element(self, tag: str, attributes: dict[str, str], values: dict[str, Any]) -> None:
        raise NotImplementedError

    def declare(self, level: str, key: str, name: str, values: dict[str, Any]) -> None:
        self.names[level, key] = name
        if "default" in values and level in self.defaults:
            self.defaults[level][name] = values["default"]


class _GraphML(_Reader):
    root = "graphml"

    def element(self, tag: str, attributes: dict[str, str], values: dict[str, Any]) -> None:
        parent, _, _, held = self.open[-1]
        if tag == "default":
            held["default"] = "".join(self.text)
        elif tag == "key":
            scope = attributes.get("for", "all")
            for level in ("node", "edge") if scope == "all" else (scope,):
                self.declare(level, attributes["id"], attributes.get("attr.name", attributes["id"]), values)
        elif tag == "data" and parent in ("node", "edge"):
            if values:  # yEd keeps its drawing here
                self.listing.skipped.add("drawing")
            else:
                held[self.names.get((parent, attributes["key"]), attributes["key"])] = "".join(self.text)
        elif parent == "data":
            held[tag] = None


class _GEXF(_Reader):
    root = "gexf"

    def own(self, attributes: dict[str, str]) -> dict[str, Any]:
        names = ("label", "weight", "kind", "start", "end", "timestamp")
        values = {name: attributes[name] for name in names if name in attributes}
        if values.get("label") == attributes.get("id"):  # writers repeat the id as the text to draw
            values.pop("label", None)
        return values

    def element(self, tag: str, attributes: dict[str, str], values: dict[str, Any]) -> None:
        parent, around, _, held = self.open[-1]
        if tag == "default":
            held["default"] = "".join(self.text)
        elif tag == "attribute":
            self.declare(
                around.get("class", "node"), attributes["id"], attributes.get("title", attributes["id"]), values
            )
        elif tag == "attvalue" and parent == "attvalues":
            key, level = attributes.get("for") or attributes["id"], self.open[-2][0]
            name = self.names.get((level, key), key)
            if name in held:
                self.refuse(f"{name!r} has several values over time. Export the graph at one moment.")
            held[name] = attributes["value"]
        elif tag == "attvalues":
            held |= {name: value for name, value in values.items() if name != "networkx_key"}
        elif parent in ("node", "edge") and tag not in ("nodes", "edges"):
            self.listing.skipped.add(tag)


def read_graphml(content: bytes, source: str) -> Listing:
    return _GraphML(source).read(content)


def read_gexf(content: bytes, source: str) -> Listing:
    return _GEXF(source).read(content)
