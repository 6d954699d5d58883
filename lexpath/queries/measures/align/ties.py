"""What the network says of its words, as tables: their ties to each other, and their traits."""

import numpy as np
from scipy.sparse import csr_array

from lexpath.graph.snapshot import Snapshot
from lexpath.graph.strings import Strings
from lexpath.queries.kernels import word_matches as kernel
from lexpath.queries.measures.align.grammar import FUNCTION_WORDS, PARTICLES
from lexpath.queries.measures.learned.evidence import groups
from lexpath.queries.measures.learned.evidence.matrices import EdgeMatrices, spread
from lexpath.runtime.progress import progress
from lexpath.runtime.types import Array
from lexpath.text.tokens import parts
from lexpath.text.words import POS

_TAG_POWER = 0.7
_RANK_POWER = 0.5
_SECOND_STEP = 0.25  # beside 1 for a single pointer
_WEAKEST = 0.1


def word_tables(snapshot: Snapshot) -> dict[str, Array]:
    with progress("Finding the ties between words (once)"):
        edges, size = EdgeMatrices(snapshot), len(snapshot)
        words, synsets = snapshot.sense_words.astype(np.int32), snapshot.sense_synsets
        use = (snapshot.sense_counts + 1.0) ** _TAG_POWER / snapshot.sense_ranks**_RANK_POWER
        senses = spread(csr_array((use.astype(np.float32), (words, synsets)), shape=(size, size)))
        ids, labels = snapshot.ids.tolist(), snapshot.labels.tolist()
        is_name = np.array(
            [_is_name(ids[w], labels[s]) for w, s in zip(words.data, synsets.data, strict=True)]
        )
        cells = words * len(POS) + np.log2(snapshot.pos_bits[synsets]).astype(int)

        def by_pos(values: Array) -> Array:
            return np.bincount(cells, values, size * len(POS)).reshape(size, -1).astype(np.float32)

        return {
            **_phrases(snapshot, ids),
            **_ties(edges, senses.sqrt()),
            "use": by_pos(use),
            "use_as_name": by_pos(use * is_name),
            "tags": by_pos(snapshot.sense_counts),
            "definitions": edges.gloss_counts,
        }


def _phrases(snapshot: Snapshot, ids: list[str]) -> dict[str, Array]:
    """The entries of several words, spelt with spaces, and their beginnings, which have node -1."""
    entries = {
        spaced: node
        for node in np.flatnonzero(snapshot.is_word).tolist()
        if " " in (spaced := " ".join(parts(ids[node])).replace("_", " ").replace("'s ", " 's "))
        and _can_be_phrase(spaced.split(" "))
    }
    beginnings = {p[:end] for p in entries for end, letter in enumerate(p) if letter == " "}
    phrases = dict.fromkeys(sorted(beginnings), -1) | entries
    nodes = np.fromiter(phrases.values(), np.int32, len(phrases))
    return {**Strings.pack("phrases", phrases), "phrase_nodes": nodes}


def _can_be_phrase(words: list[str]) -> bool:
    """Whether an entry's words mostly mean it when they meet, unlike "at home" or "go to"."""
    return words[0] not in FUNCTION_WORDS and words[-1] not in FUNCTION_WORDS - PARTICLES


def _is_name(word: str, label: str) -> bool:
    return word[:3].capitalize() in label or word.upper() in label


def _ties(edges: EdgeMatrices, senses: csr_array) -> dict[str, Array]:
    """A tie is as strong as the senses that it joins are likely, and the same from both ends."""
    broader, opposite = edges.of(*groups.BROADER), edges.of("antonym")
    lemmas = csr_array(senses.T)
    targets = {
        kernel.SYNONYM: lemmas,
        kernel.HIERARCHY: (broader + _SECOND_STEP * broader @ broader) @ lemmas,
        kernel.SAME_ROOT: edges.of("derivation", "pertainym", "participle") @ lemmas,
        kernel.ALIKE: edges.of(*groups.ALIKE) @ lemmas,
        kernel.DEFINITION: edges.glosses.power(2),
        kernel.OPPOSITE: (opposite + _SECOND_STEP * edges.of("similar_to") @ opposite) @ lemmas,
    }
    shape = edges.size, edges.size * kernel.TIE_KINDS
    kinds = []
    for kind, words in targets.items():
        one_way = (senses @ words).sqrt()
        one_way.data[one_way.data < _WEAKEST] = 0
        one_way.eliminate_zeros()
        both = csr_array(one_way.maximum(one_way.T))
        both.sort_indices()
        strengths = np.rint(255 * both.data.clip(max=1)).astype(np.uint8)
        keys = both.indices * kernel.TIE_KINDS + kind
        kinds.append(csr_array((strengths, keys, both.indptr), shape=shape))
    ties = sum(kinds[1:], start=kinds[0])
    return {
        "tie_starts": ties.indptr.astype(np.int64),
        "tie_keys": ties.indices.astype(np.int32),
        "tie_strengths": ties.data,
    }
