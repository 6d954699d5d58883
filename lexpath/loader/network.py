"""The edges and weights that Siblini and Kosseim add to a wordnet (sections 3.1 and 3.2)."""

from typing import Any

import numpy as np
import pandas as pd

from lexpath.graph.manifest import Manifest
from lexpath.graph.relations import RELATIONS
from lexpath.graph.tables import EDGE_KEY, WORDNET, Tables, complete
from lexpath.loader.word_index import WordIndex
from lexpath.text.morphology import Entries, base_forms
from lexpath.text.stopwords import GLOSS_FILLERS, STOP_WORDS
from lexpath.text.words import Irregular, plain_words

LAST_RANK = 75  # WordNet's most senses of a word. Thousands of concepts may share a label.
_NO_CONTENT = STOP_WORDS | GLOSS_FILLERS


def network_of(wordnet: Tables, irregular: Irregular) -> Tables:
    """The wordnet with its gloss edges, and with the way back along those and along each sense."""
    nodes, edges = wordnet
    glosses = gloss_edges(nodes[nodes["gloss"] != ""], WordIndex(wordnet).entries, irregular)
    senses = edges[edges["relation"] == "sense"]
    more = pd.concat([reversed_edges(senses), glosses, reversed_edges(glosses)])
    return Tables(nodes, pd.concat([edges, complete(edges=more).edges], ignore_index=True))


def reversed_edges(edges: pd.DataFrame) -> pd.DataFrame:
    """The way back along each edge whose relation has an inverse."""
    codes, names = edges["relation"].factorize()
    inverses = pd.array([RELATIONS[name].inverse for name in names], "str").take(codes)
    back = {"source": edges["target"], "target": edges["source"], "relation": inverses}
    return pd.DataFrame(back).dropna()


def gloss_edges(synsets: pd.DataFrame, entries: Entries, irregular: Irregular) -> pd.DataFrame:
    """An edge from each synset to each content word of its definition."""
    glosses = [plain_words(gloss) for gloss in synsets["gloss"].tolist()]
    words = _content_words({form for forms in glosses for form in forms}, entries, irregular)
    edges = [
        (synset, word, "gloss")
        for synset, forms in zip(synsets["id"].tolist(), glosses, strict=True)
        for word in dict.fromkeys(word for form in forms for word in words[form])
    ]
    return pd.DataFrame(edges, columns=EDGE_KEY, dtype="str")


def most_senses(edges: pd.DataFrame) -> int:
    """How many the wordnet gives one word at most. Beta is a share of it."""
    words = edges["source"][(edges["rank"] > 0) & (edges["origin"] == WORDNET)]
    return max(words.value_counts().tolist(), default=1)


def standard_weights(edges: pd.DataFrame, manifest: Manifest) -> Any:
    """Table 1's weight for each edge."""
    codes, names = edges["relation"].factorize()
    standard = np.array([manifest.weights.of(name) for name in names], float)[codes]
    is_sense = (edges["relation"] == "sense").to_numpy()
    senses = edges.loc[is_sense, ["source", "target", "rank"]]
    ranked = senses[senses["rank"] > 0]
    back = ranked.rename(columns={"source": "target", "target": "source"})
    both_ways = pd.concat([ranked, back]).drop_duplicates(["source", "target"])
    ranks = senses[["source", "target"]].merge(both_ways, how="left")["rank"].fillna(1)
    most = manifest.most_senses or most_senses(edges)
    standard[is_sense] = manifest.weights.of_sense(np.minimum(np.asarray(ranks), LAST_RANK), most)
    return standard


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
