"""A database's graph, edits and all, as the tables of a network."""

import pandas as pd

from lexpath.errors import Unavailable
from lexpath.graph.relations import RELATIONS
from lexpath.graph.snapshot import EDGE_COLUMNS, EDGE_KEY, NODE_COLUMNS, Tables
from lexpath.graph.weights import Weights
from lexpath.graphdb.connection import Connection
from lexpath.graphdb.contents import Contents, read_contents
from lexpath.graphdb.schema import RVS, filled_ranks, state_of, usable_weights
from lexpath.text.words import word_label


def read_tables(connection: Connection, state: str, weights: Weights) -> Tables:
    """The graph as it was in `state`. What users have made or changed is marked as added."""
    contents = read_contents(connection)
    if state_of(connection) != state:
        raise Unavailable(f"Neo4j at {connection.uri} was changed while it was read. Try again.")
    nodes = contents.nodes.assign(added=_added(contents.nodes))
    nodes["label"] = nodes["label"].mask(nodes["label"] == "", nodes["id"].map(word_label))
    nodes["gloss"] = nodes["gloss"].mask(nodes["kind"] == "word", "")
    return Tables(nodes[NODE_COLUMNS], _edges(contents, weights))


def _added(rows: pd.DataFrame) -> pd.Series:
    return rows["added"] | ~rows["ours"]


def _edges(contents: Contents, weights: Weights) -> pd.DataFrame:
    nodes = contents.nodes.set_index("number")
    edges = contents.edges[contents.edges["relation"] != RVS]
    edges = edges[edges["target"].isin(nodes.index)]
    standard = edges["relation"].map({name: weights.of(name) for name in RELATIONS})
    edges = edges.assign(weight=usable_weights(edges["weight"], standard), added=_added(edges))
    edges = edges.sort_values("weight").drop_duplicates(EDGE_KEY).reset_index(drop=True)
    is_word = nodes["kind"] == "word"
    is_sense = edges["source"].map(is_word) & ~edges["target"].map(is_word)
    is_sense &= edges["relation"] == "sense"
    edges.loc[~is_sense, ["rank", "count"]] = 0
    edges = edges.assign(**{end: edges[end].map(nodes["id"]) for end in ("source", "target")})
    senses = edges[is_sense]
    unranked = senses["source"].isin(senses["source"][senses["rank"] < 1].unique())
    for _, own in senses[unranked].groupby("source"):
        ranks = filled_ranks(dict(zip(own["target"], own["rank"], strict=True)))
        edges.loc[own.index, "rank"] = own["target"].map(ranks)
    return edges[EDGE_COLUMNS]
