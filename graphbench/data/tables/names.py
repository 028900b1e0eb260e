"""The names that tools and people give to columns."""

import re
import unicodedata
from functools import lru_cache

_NEO4J = re.compile(
    r"(.*):(id|start_id|end_id|label|type|ignore|int|long|short|byte|float|double|boolean|char|string|date|"
    r"(?:local)?(?:date)?time|duration|point)(\[\]|\(.*\)|\{.*\})*",
    re.IGNORECASE,
)
_ENDS = "source target, src dst, src tgt, src dest, src trg, from to, start end, source destination, origin destination"
_NUMBERED = "node1 node2, id1 id2, nodea nodeb, nodeid1 nodeid2, u v, head tail, citing cited, sender receiver"

# As `key` spells them, the likeliest first.
ENDS = [
    (":start_id", ":end_id"),
    *(
        (pair.split()[0] + tail, pair.split()[1] + tail)
        for pair in _ENDS.split(",")
        for tail in ("", "id", "node", "nodeid")
    ),
    *((pair.split()[0], pair.split()[1]) for pair in _NUMBERED.split(",")),
]
ID = (":id", "id", "nodeid", "node", "vertexid", "vertex")
WEIGHT = ("weight", "weights", "edgeweight")
TIME = ("timestamp", "time", "datetime", "date", "unixts")
SPLIT = ("split", "set", "subset", "partition", "stage", "mask")
GRAPH_ID = ("graphid", "graph")
LABEL = ("label", "labels", ":label", "class", "y", "target")
USERS, ITEMS = ("user", "customer"), ("item", "product", "movie", "book", "song")  # how such names start
USUAL = {*(name for pair in ENDS for name in pair), *ID, *WEIGHT, *TIME, *GRAPH_ID, *LABEL, "split", "name", "smiles"}
USUAL -= {"u", "v", "y"}  # as likely to be cells


def neo4j_type(name: str) -> str:
    match = _NEO4J.fullmatch(name)
    return match[2].lower() if match else ""


@lru_cache(maxsize=1 << 16)
def key(name: str) -> str:
    """A name without its case, padding, punctuation and Neo4j type."""
    match = _NEO4J.fullmatch(name)
    if match and not match[1]:
        return f":{match[2].lower()}"
    plain = unicodedata.normalize("NFKC", match[1] if match else name).casefold()
    return re.sub(r"[\W_]", "", plain) or plain


def keys(name: str) -> set[str]:
    """`personId:ID` answers both to personId and to :ID, and `:LABEL` to label too."""
    kind, own = neo4j_type(name), {key(name), key(name).removeprefix(":")}
    return own | {f":{kind}"} if kind in ("id", "start_id", "end_id", "label") else own
