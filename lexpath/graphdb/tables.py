"""A database's graph, edits and all, as the tables of a network."""

import pandas as pd

from lexpath.graph.tables import EDGE_KEY, YOURS, Tables, complete
from lexpath.graph.weights import Weights
from lexpath.graphdb.connection import Connection
from lexpath.graphdb.contents import read_contents
from lexpath.graphdb.schema import RVS, Load, filled_ranks, usable_weights
from lexpath.text.words import POS, word_label


def read_tables(connection: Connection, load: Load) -> Tables:
    """Other programs may write meanwhile, so callers check that the graph held still."""
    return tables_of(read_contents(connection, load), load.manifest.weights)


def tables_of(contents: Tables, weights: Weights) -> Tables:
    """What is not `ours` has the origin YOURS."""
    nodes, edges = (
        rows.assign(origin=rows["origin"].where(rows["ours"], YOURS)) for rows in contents
    )
    is_word = nodes["kind"] == "word"
    nodes["label"] = nodes["label"].mask(nodes["label"] == "", nodes["id"].map(word_label))
    nodes["pos"] = nodes["pos"].where(nodes["pos"].isin(list(POS)), "")
    nodes.loc[is_word, ["gloss", "lemmas", "pos"]] = ""
    return complete(nodes.reset_index(drop=True), _edges(edges, nodes["id"][is_word], weights))


def _edges(edges: pd.DataFrame, words: pd.Series, weights: Weights) -> pd.DataFrame:
    edges = edges[edges["relation"] != RVS]
    standard = edges["relation"].map({r: weights.of(r) for r in edges["relation"].unique()})
    stated = edges["stated"] | (edges["weight"].notna() & (edges["weight"] != edges["loaded"]))
    edges = edges.assign(weight=usable_weights(edges["weight"], standard), stated=stated)
    edges = edges.sort_values("weight").drop_duplicates(EDGE_KEY).reset_index(drop=True)
    senses = edges[edges["relation"] == "sense"]
    is_word = pd.Index(words).get_indexer
    senses = senses[(is_word(senses["source"]) >= 0) & (is_word(senses["target"]) < 0)]
    edges.loc[edges.index.difference(senses.index), ["rank", "count"]] = 0
    unranked = senses["source"].isin(senses["source"][senses["rank"] < 1].unique())
    for _, own in senses[unranked].groupby("source"):
        ranks = filled_ranks(dict(zip(own["target"], own["rank"], strict=True)))
        edges.loc[own.index, "rank"] = own["target"].map(ranks)
    return edges
