"""Corpus vectors spread over the network, so that rare words and single senses have one too."""

import numpy as np
from scipy.sparse import csr_array, eye_array

from lexpath.graph.snapshot import Snapshot
from lexpath.graph.strings import Strings
from lexpath.queries.kernels.products import DIMENSIONS
from lexpath.queries.measures.learned.evidence import groups
from lexpath.queries.measures.learned.evidence.factoring import corpus_vectors
from lexpath.queries.measures.learned.evidence.links import Links, raised, scaled_columns, spread
from lexpath.queries.measures.learned.evidence.vectors import as_bytes, unit
from lexpath.runtime.progress import progress
from lexpath.runtime.types import Array

_HALF_TRUSTED = 10  # sentences
_SENSE_POWER = 0.3
_DEFINITION = 0.6  # beside 1 for a synset's own words
_NEIGHBOURS = {
    groups.BROADER: 0.8,
    groups.NARROWER: 0.8,
    groups.ALIKE + groups.SAME_ROOT + groups.IMPLIED: 0.6,
    groups.WHOLES + groups.PARTS: 0.8,
}
_OWN, _DEFINED = 0.3, 0.3  # a word's corpus vector and the synsets it defines, beside its senses
_BLOCK = 4_096


def smoothed_vectors(snapshot: Snapshot) -> dict[str, Array]:
    """The arrays of `Vectors`."""
    corpus = corpus_vectors(snapshot.manifest.corpus)
    with progress("Spreading the vectors over the network"):
        words = Strings(corpus, "words").tolist()
        nodes = np.array([snapshot.numbers.get(word, -1) for word in words])
        known, others = np.flatnonzero(nodes >= 0), np.flatnonzero(nodes < 0)
        frequencies = np.zeros(len(snapshot), np.int64)
        frequencies[nodes[known]] = corpus["frequencies"][known]
        trust = (frequencies / (frequencies + _HALF_TRUSTED)).astype(np.float32)
        raw = unit(corpus["vectors"][known].astype(np.float32))
        vectors = _spread(snapshot, trust, nodes[known], raw)
        return {
            "vectors": np.concatenate([vectors, corpus["vectors"][others]]),
            "frequencies": np.append(frequencies, corpus["frequencies"][others]),
            **Strings.pack("others", [words[other] for other in others]),
        }


def _spread(snapshot: Snapshot, trust: Array, known: Array, raw: Array) -> Array:
    """`raw` has a row for each of the `known` nodes."""
    links, synsets = Links(snapshot), np.flatnonzero(~snapshot.is_word)
    itself = eye_array(len(snapshot), dtype=np.float32, format="csr")
    lemmas = scaled_columns(raised(csr_array(links.senses.T), _SENSE_POWER), trust)
    text = spread(lemmas, 0.5) + _DEFINITION * spread(scaled_columns(links.glosses, trust), 0.5)
    described = text[synsets][:, known] @ raw
    around = csr_array((itself + links.senses) @ (itself + links.mixed(_NEIGHBOURS, 0.5)))
    around = around[:, synsets]
    defined = _DEFINED * spread(csr_array(links.glosses.T))[:, synsets]
    own = _OWN * scaled_columns(itself, trust)[:, known]

    def vectors_of(nodes: Array | slice) -> Array:
        return unit(unit(around[nodes] @ described) + defined[nodes] @ described + own[nodes] @ raw)

    # What common words all share says nothing about any two of them.
    common = known[: _BLOCK * 2]
    centre = vectors_of(common).sum(axis=0) / max(len(common), _BLOCK)
    vectors = np.empty((len(snapshot), DIMENSIONS), np.int8)
    for start in range(0, len(snapshot), _BLOCK):
        block = vectors_of(slice(start, start + _BLOCK))
        np.subtract(block, centre, out=block, where=block.any(axis=1, keepdims=True))
        vectors[start : start + _BLOCK] = as_bytes(unit(block))
    return vectors
