"""Make lexpath/data/definition-senses.npz: the sense of each word in each definition.

    python scripts/tag_definitions.py

It needs the default network and the encoder, and takes about ten minutes of one core.
"""

from functools import cache

import numpy as np
from scipy.sparse import eye_array

import lexpath
from lexpath.graph.relations import RELATIONS
from lexpath.queries.measures.learned.evidence.definition_senses import FILE
from lexpath.queries.measures.learned.evidence.matrices import EdgeMatrices
from lexpath.queries.measures.learned.evidence.synset_keys import (
    packed_keys,
    pair_keys,
    synset_keys,
)
from lexpath.queries.measures.learned.evidence.vectors import Vectors
from lexpath.queries.tasks.tagger.candidates import NO_SENSE
from lexpath.queries.tasks.tagger.tagger import tagger_of
from lexpath.text.stopwords import STOP_WORDS
from lexpath.text.terms import Term

# What a sense gains in log-odds, beside the tagger's own score.
POINTED_AT = 3.0  # if the defined synset points at it, as at its hypernym
NEARNESS = 4.0  # for each unit of its cosine to the defined synset
ITSELF = -3.0  # a definition seldom uses the very sense that it defines


def framed(synset):
    """The words before the definition, which tell the encoder its topic and part of speech."""
    return f"to {synset.name}: to " if synset.pos == "v" else f"{synset.name}: "


def scored_senses(tagger, snapshot, synsets):
    """A row for each sense of each word: the defined synset, the sense's place, and its score."""

    @cache
    def has_several(words):
        return len(tagger.inventory.senses(Term(words))) > 1

    nodes = [snapshot.node(synset) for synset in synsets]
    texts = [framed(node) + node.gloss for node in nodes]
    for synset, node, text, found in zip(
        synsets, nodes, texts, tagger.finder.mentions(texts), strict=True
    ):
        start = len(framed(node))
        words = [m._replace(is_given=True) for m in found if m.start >= start and not m.is_phrase]
        words = [m for m in words if text[m.start : m.end] not in STOP_WORDS]
        if words := [m for m in words if has_several(m.term.words)]:
            candidates, scores = tagger.scores(text, words)
            rows = np.column_stack([np.full(len(scores), synset), candidates.senses, scores])
            yield rows[candidates.senses != NO_SENSE]


def write_senses(tagger, snapshot, rows):
    synsets, senses = rows[:, :2].astype(int).T
    words, meant = tagger.inventory.words[senses], snapshot.sense_synsets[senses]
    edges = EdgeMatrices(snapshot)
    pointers = edges.of(*(name for name, relation in RELATIONS.items() if relation.pointer))
    bonuses = POINTED_AT * pointers.sign() + ITSELF * eye_array(len(snapshot), format="csr")
    scores = (
        rows[:, 2] + bonuses[synsets, meant] + NEARNESS * Vectors(snapshot).cosines(synsets, meant)
    )
    order = np.argsort(-scores, kind="stable")
    best = order[np.unique((synsets << 32 | words)[order], return_index=True)[1]]
    is_needed = (edges.of("gloss")[synsets[best], words[best]] > 0) & (
        np.diff(snapshot.sense_starts)[words[best]] > 1
    )
    keys, best = synset_keys(snapshot), best[is_needed]
    np.savez_compressed(
        FILE, pairs=packed_keys(np.unique(pair_keys(keys[synsets[best]], keys[meant[best]])))
    )
    print(f"{FILE}: {len(best):,} words, {FILE.stat().st_size / 1e6:.1f} MB")


def main():
    context = lexpath.open().context
    snapshot = context.store.snapshot()
    rows = scored_senses(tagger_of(context), snapshot, np.flatnonzero(~snapshot.is_word))
    write_senses(tagger_of(context), snapshot, np.concatenate(list(rows)))


if __name__ == "__main__":
    main()
