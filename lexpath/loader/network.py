"""Siblini and Kosseim's network (section 3.1) as node and edge tables."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from lexpath.graph.relations import RELATIONS
from lexpath.graph.snapshot import EDGE_COLUMNS, EDGE_KEY, NODE_COLUMNS, Tables
from lexpath.graph.weights import Weights
from lexpath.loader.vocabulary import Vocabulary
from lexpath.text.lexicon import Entries, base_forms
from lexpath.text.stopwords import GLOSS_FILLERS, STOP_WORDS
from lexpath.text.words import Irregular, tokens, word_label

if TYPE_CHECKING:
    from lexpath.loader.sources.wordnet import Wordnet

_NO_CONTENT = STOP_WORDS | GLOSS_FILLERS


def network_of(wordnet: "Wordnet") -> Tables:
    """Every node and edge. The weights are NaN until `weighed` fills them."""
    senses = wordnet.senses.drop_duplicates(["source", "target"]).assign(relation="sense")
    ids = senses["source"].drop_duplicates()
    words = pd.DataFrame({"id": ids, "kind": "word", "label": ids.map(word_label), "gloss": ""})
    nodes = pd.concat([words, wordnet.synsets.assign(kind="synset")], ignore_index=True)
    glosses = gloss_edges(wordnet.synsets, Vocabulary(nodes, senses).entries, wordnet.irregular)
    edges = [senses, reversed_edges(senses), wordnet.pointers, glosses, reversed_edges(glosses)]
    return Tables(nodes.assign(added=False)[NODE_COLUMNS], edge_table(edges, added=False))


def edge_table(parts: Sequence[pd.DataFrame], *, added: bool) -> pd.DataFrame:
    """Frames of edges as one table, with the columns that they lack filled in."""
    edges = pd.concat(parts, ignore_index=True).reindex(columns=EDGE_COLUMNS).assign(added=added)
    types = dict.fromkeys(EDGE_KEY, "str") | {
        "weight": "float64",
        "rank": "int32",
        "count": "int32",
    }
    return edges.fillna({"rank": 0, "count": 0}).astype(types)


def merged(tables: Tables, nodes: pd.DataFrame, edges: Sequence[pd.DataFrame]) -> Tables:
    """The tables with a user's own rows. Of rows with the same key, the last wins."""
    nodes = pd.concat([tables.nodes, nodes.astype(tables.nodes.dtypes)])
    both = pd.concat([tables.edges, edge_table(edges, added=True)])
    return Tables(
        nodes.drop_duplicates("id", keep="last", ignore_index=True),
        both.drop_duplicates(EDGE_KEY, keep="last", ignore_index=True),
    )


def reversed_edges(edges: pd.DataFrame) -> pd.DataFrame:
    """The way back along each edge whose relation has an inverse."""
    inverses = edges["relation"].map({name: row.inverse for name, row in RELATIONS.items()})
    back = {"source": edges["target"], "target": edges["source"], "relation": inverses}
    return pd.DataFrame(back).dropna()


def gloss_edges(synsets: pd.DataFrame, entries: Entries, irregular: Irregular) -> pd.DataFrame:
    """An edge from each synset to each content word of its definition."""
    glosses = [tokens(gloss) for gloss in synsets["gloss"].tolist()]
    words = _content_words({form for forms in glosses for form in forms}, entries, irregular)
    edges = [
        (synset, word, "gloss")
        for synset, forms in zip(synsets["id"].tolist(), glosses, strict=True)
        for word in dict.fromkeys(word for form in forms for word in words[form])
    ]
    return pd.DataFrame(edges, columns=EDGE_KEY, dtype="str")


def weighed(edges: pd.DataFrame, weights: Weights) -> pd.DataFrame:
    """The edges, with Table 1's weight for each that has none."""
    standard = edges["relation"].map({name: weights.of(name) for name in RELATIONS}).astype(float)
    senses = edges[edges["relation"] == "sense"]
    ranked = senses[senses["rank"] > 0]
    back = ranked.rename(columns={"source": "target", "target": "source"})
    both_ways = pd.concat([ranked, back]).drop_duplicates(["source", "target"])
    ranks = senses[["source", "target"]].merge(both_ways, how="left")["rank"].fillna(1)
    most_senses = max(ranked["source"][~ranked["added"]].value_counts(), default=1)
    standard[senses.index] = weights.of_sense(np.asarray(ranks), most_senses)
    return edges.assign(weight=edges["weight"].fillna(standard))


def _content_words(forms: set[str], entries: Entries, irregular: Irregular) -> dict[str, list[str]]:
    """The words that each form of a definition stands for."""
    parts = {part for form in forms for part in form.split("-")}
    bases = base_forms(forms | parts, entries, irregular)

    def words_of(form: str) -> list[str]:
        if form in _NO_CONTENT or form.isdecimal() or len(form) < 2:
            return []
        if not bases[form] and "-" in form:
            return [word for part in form.split("-") for word in words_of(part)]
        return [entry.id for entry in bases[form][:1] if entry.id not in _NO_CONTENT]

    return {form: words_of(form) for form in forms}
