"""Node and edge tables: what every source gives, and what both stores are made from."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from lexpath.text.words import pos_of_synset

if TYPE_CHECKING:
    import pandas as pd

# A snapshot stores an origin as its place here, so new ones go at the end.
ORIGINS = "WordNet", "supplement", "ConceptNet", "yours", "taxonomy"
WORDNET, SUPPLEMENT, CONCEPTNET, YOURS, TAXONOMY = ORIGINS
SOURCES = {origin: origin for origin in ORIGINS} | {TAXONOMY: YOURS}  # what results call each
YIELDING = SUPPLEMENT, TAXONOMY  # their words and ranks give way to a user's additions
BETWEEN_LEMMAS = "\t"

# Each column, with the value that it has where a source does not give it.
_NODES = {
    "id": "",
    "kind": "synset",  # or "word"
    "label": "",
    "gloss": "",  # this and the next two are empty for a word
    "lemmas": "",  # a synset's words, with BETWEEN_LEMMAS between them
    "pos": "",
    "origin": WORDNET,
}
_EDGES = {
    "source": "",
    "target": "",
    "relation": "",  # one that `relations.RELATIONS` lacks is kept as a kind of fact
    "weight": float("nan"),  # none yet: it will cost what its relation does
    "rank": 0,  # this and the next are 0 but on a sense edge from a word to its synset
    "count": 0,
    "text": "",  # a fact's own sentence
    "stated": False,  # whether a user chose the weight
    "origin": WORDNET,
}
NODE_COLUMNS, EDGE_COLUMNS = list(_NODES), list(_EDGES)
EDGE_KEY = EDGE_COLUMNS[:3]


class Tables(NamedTuple):
    """No two nodes have the same id, and no two edges the same EDGE_KEY."""

    nodes: pd.DataFrame
    edges: pd.DataFrame


def complete(nodes: Any = None, edges: Any = None, origin: str = WORDNET) -> Tables:
    """Tables with every column, from frames or dicts that have some.

    Version 1 of the formats had no lemmas or part of speech, nor has a synset made in Cypher.
    They follow from its label and its id.
    """
    nodes = _filled(nodes, _NODES | {"origin": origin})
    is_synset = nodes["kind"] == "synset"
    if (unnamed := is_synset & (nodes["lemmas"] == "")).any():
        nodes.loc[unnamed, "lemmas"] = nodes["label"][unnamed].str.replace(", ", BETWEEN_LEMMAS)
    if (unplaced := is_synset & (nodes["pos"] == "")).any():
        nodes.loc[unplaced, "pos"] = nodes["id"][unplaced].map(pos_of_synset)
    return Tables(nodes, _filled(edges, _EDGES | {"origin": origin}))


def merged(*parts: Tables) -> Tables:
    """The rows of all. Of rows with the same key, the last wins."""
    import pandas as pd

    nodes, edges = parts[0]
    for more_nodes, more_edges in parts[1:]:
        kept_nodes, kept_edges = ~among(nodes["id"], more_nodes["id"]), ~listed(edges, more_edges)
        nodes = pd.concat([nodes[kept_nodes], more_nodes], ignore_index=True)
        edges = pd.concat([edges[kept_edges], more_edges], ignore_index=True)
    return Tables(nodes, edges)


def without(tables: Tables, gone: Tables) -> Tables:
    """The tables less the rows that have the keys of `gone`, and less the edges of those nodes."""
    (nodes, edges), ids = tables, gone.nodes["id"]
    cut = listed(edges, gone.edges) | among(edges["source"], ids) | among(edges["target"], ids)
    return Tables(nodes[~among(nodes["id"], ids)], edges[~cut])


def listed(edges: pd.DataFrame, keys: pd.DataFrame) -> Any:
    """Whether each edge has the key of one of `keys`."""
    import pandas as pd

    found = among(edges["source"], keys["source"])
    found &= among(edges["target"], keys["target"]) & among(edges["relation"], keys["relation"])
    if found.any():
        near, wanted = (pd.MultiIndex.from_frame(rows[EDGE_KEY]) for rows in (edges[found], keys))
        found[found] = near.isin(wanted)
    return found


def among(column: pd.Series, values: Iterable[str]) -> Any:
    """As `column.isin(values)`, for which pandas converts each value by itself."""
    import pyarrow as pa
    import pyarrow.compute as pc

    column, values = (pa.array(strings, pa.large_string()) for strings in (column, values))
    return pc.is_in(column, values).to_numpy(zero_copy_only=False).copy()


def _filled(rows: Any, defaults: Mapping[str, Any]) -> pd.DataFrame:
    import pandas as pd

    frame = pd.DataFrame(rows).reset_index(drop=True)
    if "added" in frame and "origin" not in frame:  # version 1 told only whose a row is
        frame["origin"] = frame["added"].map({True: YOURS, False: WORDNET})
    columns = {}
    for name, default in defaults.items():
        kind: Any = type(default).__name__
        column = frame[name] if name in frame else pd.Series(default, frame.index, kind)
        columns[name] = (column.fillna(default) if column.hasnans else column).astype(kind)
    return pd.DataFrame(columns, copy=False)
