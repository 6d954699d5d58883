"""Taxonomies as nodes and edges: a synset for each concept, tied to the words of the network."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any

import pandas as pd

from lexpath.errors import InputError
from lexpath.graph.relations import RELATIONS, is_fact, wording
from lexpath.graph.tables import BETWEEN_LEMMAS, EDGE_KEY, TAXONOMY, Tables, among, complete
from lexpath.loader.network import gloss_edges, reversed_edges
from lexpath.loader.sources.taxonomy.concepts import TaxonomyFile
from lexpath.loader.word_index import WordIndex
from lexpath.text.words import Irregular, word_id, word_label

_MAY_BE_PLURAL = re.compile(r"[a-z]{2,}(?<![siu])(?<!ic)s|.*(men|children|feet|teeth|mice|geese)")
_MAY_BE_IRREGULAR = re.compile(r"[a-z]*(fe?|ouse|oot|ooth|oose|child|person|is|u[ms]|[ei]x|[ao])")
_LISTS = re.compile(r",|&|_and_|_or_")  # "Pots and pans" has no singular


def with_taxonomies(
    tables: Tables, taxonomies: Sequence[TaxonomyFile], irregular: Irregular
) -> Tables:
    """No link of the hierarchy joins a concept to WordNet, so each keeps its own depths.

    An edge that the user has edited is there twice, until the user's rows are applied again.
    """
    concepts = pd.concat([each.concepts for each in taxonomies]).drop_duplicates("id")
    links = pd.concat([each.links for each in taxonomies], ignore_index=True)
    concepts["label"] = concepts["lemmas"].str.replace(f"{BETWEEN_LEMMAS}.*", "", regex=True)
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


def irregular_plurals(taxonomies: Sequence[TaxonomyFile]) -> dict[str, list[list[str]]]:
    """For a network with no wordnet to list them: mice for a label that ends in mouse."""
    labels = (
        label
        for taxonomy in taxonomies
        for lemmas in taxonomy.concepts["lemmas"].tolist()
        for label in lemmas.split(BETWEEN_LEMMAS)
    )
    lasts = {_split(word_id(label))[1] for label in labels}
    lasts |= set(_singulars(lasts, set()).values())
    nouns = sorted(last for last in lasts if _MAY_BE_IRREGULAR.fullmatch(last))
    plurals = {_english().plural_noun(noun): noun for noun in nouns}
    return {
        plural: [["n", noun]]
        for plural, noun in plurals.items()
        if plural not in (noun, noun + "s")
    }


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
    singulars = _singulars({word for word, _, _ in rows}, set(ranks.index.tolist()))
    rows += [(singulars[word], id, True) for word, id, _ in rows if word in singulars]
    senses = pd.DataFrame(rows, columns=[*EDGE_KEY[:2], "is_synonym"])
    senses = senses.sort_values("is_synonym", kind="stable").drop_duplicates(EDGE_KEY[:2])
    rank = senses.groupby("source").cumcount() + 1 + senses["source"].map(ranks).fillna(0)
    return senses[EDGE_KEY[:2]].assign(relation="sense", rank=rank)


def _singulars(words: set[str], nouns: set[str]) -> dict[str, str]:
    """Pan finds the concept Pans. Morphology leads only from a plural to its singular."""

    @cache
    def singular(last: str) -> str | None:
        found = _MAY_BE_PLURAL.fullmatch(last) and _english().singular_noun(last)
        return found if found and (found in nouns or last not in nouns) else None

    parts = (_split(word) for word in words if not _LISTS.search(word))
    found = {start + last: start + one for start, last in parts if (one := singular(last))}
    return {plural: one for plural, one in found.items() if one not in words}


def _split(word: str) -> tuple[str, str]:
    """What comes before its last run of letters, and that run."""
    start = word.rstrip("abcdefghijklmnopqrstuvwxyz")
    return start, word[len(start) :]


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


@cache
def _english() -> Any:
    import inflect

    return inflect.engine()
