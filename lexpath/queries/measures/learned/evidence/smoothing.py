"""The table spread over a network, so that added words and another wordnet have vectors too."""

from collections.abc import Mapping, Sequence

import numpy as np
from scipy.sparse import csr_array, eye_array

from lexpath.graph.snapshot import Snapshot
from lexpath.graph.strings import Strings
from lexpath.queries.measures.learned.evidence import groups, table
from lexpath.queries.measures.learned.evidence.matrices import EdgeMatrices, spread
from lexpath.queries.measures.learned.evidence.vectors import as_bytes, unit
from lexpath.runtime.parallel import in_slices
from lexpath.runtime.progress import progress
from lexpath.runtime.types import Array, Floats
from lexpath.text.tokens import parts, tokens

_NEIGHBOURS = groups.BROADER + groups.NARROWER + groups.ALIKE + groups.SAME_ROOT + groups.WHOLES
# Each beside 1 for a node's own row of the table. Chosen on men-dev and simverb-dev.
SHARES = {"neighbours": 0.15, "facts": 0.4, "senses": 0.7, "defined": 0.3, "lemmas": 0.5}
_COMPOSED_NEIGHBOURS = 0.6  # for a synset that the table lacks
_BLOCK = 2_048


def smoothed_vectors(snapshot: Snapshot) -> dict[str, Array]:
    """The arrays of `Vectors`."""
    with progress("Spreading the vectors over the network"):
        words, size = table.word_frequencies(), len(snapshot)
        frequencies = np.fromiter(words.values(), np.int32)
        nodes = np.array([snapshot.numbers.get(word, -1) for word in words])
        others = np.flatnonzero(nodes < 0)
        nodes[others] = size + np.arange(len(others))
        rows = table.table_vectors()
        mixture = _mixture(snapshot, nodes, len(rows))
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


def _mixture(snapshot: Snapshot, word_nodes: Array, width: int) -> csr_array:
    """How much of each row of the table goes into each row of `Vectors`."""
    matrices, size = EdgeMatrices(snapshot), len(snapshot)
    synsets = np.flatnonzero(~snapshot.is_word)
    all_labels, all_glosses = snapshot.labels.tolist(), snapshot.glosses.tolist()
    labels, glosses = ([texts[n] for n in synsets.tolist()] for texts in (all_labels, all_glosses))
    rows = table.synset_rows(labels, glosses)
    new = synsets[rows < 0]

    def placed(nodes: Array, rows: Array, values: Floats | float = 1.0) -> csr_array:
        cells = np.broadcast_to(values, nodes.shape).astype(np.float32), (nodes, rows)
        return csr_array(cells, shape=(max(size, word_nodes.max() + 1), width))

    own = placed(word_nodes, np.arange(len(word_nodes)))
    senses = placed(synsets[rows >= 0], rows[rows >= 0])
    numbers = {word: row for row, word in enumerate(table.word_frequencies())}
    for texts, share in ((all_labels, 0.5), (all_glosses, 0.7)):
        places, words, weights = _words_of([texts[n] for n in new.tolist()], numbers)
        senses += share * spread(placed(new[places], words, weights), 0.7)
    senses, itself = senses[:size], eye_array(size, dtype=np.float32, format="csr")
    neighbours = spread(matrices.of(*_NEIGHBOURS), 0.75)
    composed = matrices.matrix(new, new, np.full(len(new), _COMPOSED_NEIGHBOURS)) @ neighbours
    senses = senses + composed @ (senses + composed @ senses)
    around = (
        itself + SHARES["neighbours"] * neighbours + SHARES["facts"] * spread(matrices.facts, 0.6)
    )
    meant = matrices.senses.multiply(_restoring(matrices.senses)[:, None])
    mixture = (itself + SHARES["senses"] * meant) @ around
    mixture += SHARES["defined"] * spread(matrices.glosses.T, 0.85)
    mixture = csr_array(
        mixture @ senses + SHARES["lemmas"] * spread(matrices.senses.T, 0.5) @ own[:size]
    )
    mixture.resize(own.shape)
    return csr_array(mixture + own, dtype=np.float32)


def _restoring(shares: csr_array) -> Floats:
    """A mean of vectors that point apart is short. This brings it back to about length 1."""
    return np.asarray((0.3 + 0.7 * shares.power(2).sum(axis=1)) ** -0.5, np.float32)


def _words_of(texts: Sequence[str], numbers: Mapping[str, int]) -> tuple[Array, Array, Floats]:
    """For each word of the table in these texts: the text's place, its row, and its weight."""
    found = [
        (place, numbers[word], table.word_frequencies()[word])
        for place, text in enumerate(texts)
        for token in tokens(text)
        for word in parts(token.form)
        if word in numbers
    ]
    places, rows, frequencies = np.array(found, np.int64).reshape(-1, 3).T
    return places, rows, table.weights_in_text(frequencies)
