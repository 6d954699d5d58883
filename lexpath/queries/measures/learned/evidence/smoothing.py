"""The table spread over a network, so that added words and another wordnet have vectors too."""

from collections.abc import Mapping, Sequence
from hashlib import shake_128

import numpy as np
from scipy.sparse import csr_array, eye_array

from lexpath.graph.relations import HYPERNYMS
from lexpath.graph.snapshot import Snapshot
from lexpath.graph.strings import Strings
from lexpath.graph.tables import ORIGINS, TAXONOMY
from lexpath.queries.measures.learned.evidence import groups, table
from lexpath.queries.measures.learned.evidence.matrices import EdgeMatrices, spread
from lexpath.queries.measures.learned.evidence.table import as_bytes, unit
from lexpath.runtime.parallel import in_slices
from lexpath.runtime.progress import progress
from lexpath.runtime.types import Array, Floats
from lexpath.text.tokens import split_words

_NEIGHBOURS = groups.BROADER + groups.NARROWER + groups.ALIKE + groups.SAME_ROOT + groups.WHOLES
# Each beside 1 for a node's own row of the table. Chosen on men-dev and simverb-dev.
_OF_SENSES, _OF_DEFINED = 0.5, 0.2  # for a word: its senses, and the synsets that it defines
_OF_LEMMAS, _OF_NEIGHBOURS, _OF_FACTS = 0.5, 0.15, 0.4  # for a synset
_COMPOSED_NEIGHBOURS = 0.6  # for a synset that the table lacks
_OF_ITS_OWN = 0.5
_GENERATIONS = 6  # of a concept's ancestors; any higher one would count for next to nothing
_BLOCK = 2_048


def smoothed_vectors(snapshot: Snapshot) -> dict[str, Array]:
    """The arrays of `Vectors`."""
    with progress("Spreading the vectors over the network"):
        words, size = table.word_frequencies(), len(snapshot)
        frequencies = np.fromiter(words.values(), np.int32)
        nodes = np.array([snapshot.numbers.get(word, -1) for word in words])
        others = np.flatnonzero(nodes < 0)
        nodes[others] = size + np.arange(len(others))
        rows, matrices = table.table_vectors(), EdgeMatrices(snapshot)
        if len(concepts := _concepts(snapshot)):
            rows = np.vstack([rows, _concept_vectors(snapshot, matrices, concepts, rows)])
        mixture = _mixture(snapshot, matrices, nodes, len(rows))
        vectors = np.empty((mixture.shape[0], rows.shape[1]), np.int8)

        def fill(part: slice) -> None:
            vectors[part] = as_bytes(unit(mixture[part] @ rows))

        in_slices(fill, len(vectors), _BLOCK)
        listed = list(words)
        return {
            "vectors": vectors,
            "frequencies": np.bincount(nodes, frequencies, len(vectors)).astype(np.int32),
            **Strings.pack("others", [listed[other] for other in others]),
        }


def _concepts(snapshot: Snapshot) -> Array:
    return np.flatnonzero(~snapshot.is_word & (snapshot.origins == ORIGINS.index(TAXONOMY)))


def _concept_vectors(
    snapshot: Snapshot, matrices: EdgeMatrices, concepts: Array, rows: Floats
) -> Floats:
    """From a concept's labels and definition, its children's, and what it inherits from above.

    These are dense, since a mixture would hold each pair of a large family's members.
    """
    numbers = concepts.tolist()
    texts = [", ".join(snapshot.lemmas(n)) for n in numbers], [snapshot.glosses[n] for n in numbers]
    own = unit(_worded(*texts, np.arange(len(numbers)), (len(numbers), len(rows))) @ rows)
    unread = np.flatnonzero(~own.any(axis=1))
    parents = matrices.of(*HYPERNYMS)[concepts][:, concepts]
    vectors = own = unit(own + _COMPOSED_NEIGHBOURS * spread(parents.T) @ own)
    inherited = _COMPOSED_NEIGHBOURS * spread(parents)
    for _ in range(_GENERATIONS):
        vectors = unit(own + inherited @ vectors)
    # One whose words the table lacks gets a direction of its own, to tell it from its siblings.
    marks = b"".join(shake_128(texts[0][at].encode()).digest(rows.shape[1]) for at in unread)
    apart = unit(np.frombuffer(marks, np.int8).reshape(-1, rows.shape[1]).astype(np.float32))
    vectors[unread] = unit(vectors[unread] + _OF_ITS_OWN * apart)
    return vectors


def _mixture(
    snapshot: Snapshot, matrices: EdgeMatrices, word_nodes: Array, width: int
) -> csr_array:
    """How much of each row of the table goes into each row of `Vectors`."""
    size = len(snapshot)
    neighbours = spread(matrices.of(*_NEIGHBOURS), 0.75)
    itself = eye_array(size, dtype=np.float32, format="csr")
    around = itself + _OF_NEIGHBOURS * neighbours + _OF_FACTS * spread(matrices.facts, 0.6)
    senses = matrices.senses.multiply(_restoring(matrices.senses)[:, None])
    weights = (itself + _OF_SENSES * senses) @ around
    weights += _OF_DEFINED * spread(matrices.glosses.T, 0.85)
    shape = max(size, word_nodes.max() + 1), width
    own = _placed(word_nodes, np.arange(len(word_nodes)), 1.0, shape)
    lemmas = _OF_LEMMAS * spread(matrices.senses.T, 0.5) @ own[:size]
    mixture: csr_array = csr_array(weights @ _synsets(snapshot, neighbours, width) + lemmas)
    mixture.resize(shape)  # type: ignore[arg-type]  # the stubs take no shape
    return csr_array(mixture + own, dtype=np.float32)


def _synsets(snapshot: Snapshot, neighbours: csr_array, width: int) -> csr_array:
    """A synset is its own row, or else its words, its definition's and its neighbours."""
    synsets, size = np.flatnonzero(~snapshot.is_word), len(snapshot)
    texts = snapshot.labels.tolist(), snapshot.glosses.tolist()
    rows = table.synset_rows(*([column[n] for n in synsets.tolist()] for column in texts))
    concepts = _concepts(snapshot)  # their rows follow the table's
    rows[synsets.searchsorted(concepts)] = np.arange(width - len(concepts), width)
    new, found = synsets[rows < 0], _placed(synsets[rows >= 0], rows[rows >= 0], 1.0, (size, width))
    labels, glosses = ([column[n] for n in new.tolist()] for column in texts)
    found = found + _worded(labels, glosses, new, (size, width))
    near = _placed(new, new, _COMPOSED_NEIGHBOURS, (size, size)) @ neighbours
    return csr_array(found + near @ (found + near @ found))


def _worded(
    labels: Sequence[str], glosses: Sequence[str], rows: Array, shape: tuple[int, int]
) -> csr_array:
    """In each of `rows`, the table's words that are in a label and in its definition."""
    numbers = {word: row for row, word in enumerate(table.word_frequencies())}
    found: csr_array = _placed(rows[:0], rows[:0], 0.0, shape)
    for texts, share in ((labels, 0.5), (glosses, 0.7)):
        places, words, weights = _words_of(texts, numbers)
        found = csr_array(found + share * spread(_placed(rows[places], words, weights, shape), 0.7))
    return found


def _placed(
    rows: Array, columns: Array, values: Floats | float, shape: tuple[int, int]
) -> csr_array:
    cells = np.broadcast_to(values, rows.shape).astype(np.float32)
    return csr_array((cells, (rows, columns)), shape=shape)


def _restoring(shares: csr_array) -> Floats:
    """A mean of vectors that point apart is short. This brings it back to about length 1."""
    return np.asarray((0.3 + 0.7 * shares.power(2).sum(axis=1)) ** -0.5, np.float32)


def _words_of(texts: Sequence[str], numbers: Mapping[str, int]) -> tuple[Array, Array, Floats]:
    """For each word of the table in these texts: the text's place, its row, and its weight."""
    found = [
        (place, numbers[word], table.word_frequencies()[word])
        for place, text in enumerate(texts)
        for word in split_words(text)
        if word in numbers
    ]
    places, rows, frequencies = np.array(found, np.int64).reshape(-1, 3).T
    return places, rows, table.weights_in_text(frequencies)
