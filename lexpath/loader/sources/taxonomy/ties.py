"""Taxonomies as nodes and edges: a synset for each concept, tied to the words of the network."""

from collections.abc import Sequence

import pandas as pd

from lexpath.errors import InputError
from lexpath.graph.relations import RELATIONS, is_fact, wording
from lexpath.graph.tables import BETWEEN_LEMMAS, EDGE_KEY, TAXONOMY, Tables, among, complete
from lexpath.loader.network import gloss_edges, reversed_edges
from lexpath.loader.sources.taxonomy.concepts import TaxonomyFile, preferred_labels
from lexpath.loader.sources.taxonomy.plurals import singulars
from lexpath.loader.word_index import WordIndex
from lexpath.text.words import Irregular, word_id, word_label


def with_taxonomies(
    tables: Tables, taxonomies: Sequence[TaxonomyFile], irregular: Irregular
) -> Tables:
    """No link of the hierarchy joins a concept to WordNet, so each keeps its own depths.

    An edge that the user has edited is there twice, until the user's rows are applied again.
    """
    concepts = pd.concat([each.concepts for each in taxonomies]).drop_duplicates("id")
    links = pd.concat([each.links for each in taxonomies], ignore_index=True)
    concepts["label"] = preferred_labels(concepts)
    senses = _senses(concepts, tables)
    words = senses["source"].drop_duplicates()
    for id in words[among(words, concepts["id"])]:
        raise InputError(f"{id!r} is both the id of a concept and a label. Change one of them.")
    words = words[~among(words, tables.nodes["id"])]
    new_words = pd.DataFrame({"id": words, "kind": "word", "label": words.map(word_label)})
    unedited = concepts[~among(concepts["id"], tables.nodes["id"])]
    nodes = pd.concat([unedited.assign(kind="synset", pos="n"), new_words])
    tables = _joined(tables, nodes, senses)

    texts = concepts["lemmas"].str.replace(BETWEEN_LEMMAS, " ; ") + " ; " + concepts["gloss"]
    glosses = gloss_edges(concepts.assign(gloss=texts), WordIndex(tables).entries, irregular)
    own = senses[among(senses["source"], glosses["target"].unique())]
    named = among(glosses["source"], own["target"])
    named[named] = among(_pairs(glosses[named]), _pairs(reversed_edges(own)))
    glosses = glosses[~named]
    for edges in reversed_edges(senses), glosses, reversed_edges(glosses), _links(links, concepts):
        tables = _joined(tables, None, edges)
    return tables


def _joined(tables: Tables, nodes: pd.DataFrame | None, edges: pd.DataFrame) -> Tables:
    more = complete(nodes, edges, TAXONOMY)
    return Tables(*(pd.concat(both, ignore_index=True) for both in zip(tables, more, strict=True)))


def _pairs(edges: pd.DataFrame) -> pd.Series:
    return edges["source"] + BETWEEN_LEMMAS + edges["target"]


def _senses(concepts: pd.DataFrame, tables: Tables) -> pd.DataFrame:
    """A concept comes after a word's other senses, and before those that it is a synonym for."""
    rows = [
        (word_id(label), id, place > 0)
        for id, lemmas in zip(concepts["id"].tolist(), concepts["lemmas"].tolist(), strict=True)
        for place, label in enumerate(lemmas.split(BETWEEN_LEMMAS))
    ]
    nodes, edges = tables
    others = nodes["id"][~among(nodes["pos"], ["n", ""])]
    nouns = edges[(edges["rank"] > 0) & ~among(edges["target"], others)]
    ranks = nouns.groupby("source")["rank"].max()
    found = singulars({word for word, _, _ in rows}, set(ranks.index.tolist()))
    rows += [(singular, id, True) for word, id, _ in rows for singular in found.get(word, ())]
    senses = pd.DataFrame(rows, columns=[*EDGE_KEY[:2], "is_synonym"])
    senses = senses.sort_values("is_synonym", kind="stable").drop_duplicates(EDGE_KEY[:2])
    rank = senses.groupby("source").cumcount() + 1 + senses["source"].map(ranks).fillna(0)
    return senses[EDGE_KEY[:2]].assign(relation="sense", rank=rank)


def _links(links: pd.DataFrame, concepts: pd.DataFrame) -> pd.DataFrame:
    """Both ways where the relation has an inverse. One that no path takes gets a sentence."""
    facts = links[among(links["relation"], list(filter(is_fact, links["relation"].unique())))]
    labels = concepts.set_index("id")["label"]
    parts = facts["source"].map(labels), facts["relation"].map(wording), facts["target"].map(labels)
    texts = pd.Series(map(" ".join, zip(*parts, strict=True)), facts.index, "str")
    links = links.assign(text=texts)
    known = links[among(links["relation"], list(RELATIONS))]
    mutual = known[known["relation"] == "also_see"]
    back = mutual.rename(columns={"source": "target", "target": "source"})
    inverses = reversed_edges(known).join(known["text"])
    return pd.concat([links, inverses, back]).drop_duplicates(EDGE_KEY)
