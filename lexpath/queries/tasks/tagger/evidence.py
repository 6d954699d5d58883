"""What a text says for each candidate sense. A sense's score is a weighted sum of these columns."""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np

from lexpath.graph.relations import POINTERS
from lexpath.graph.snapshot import Snapshot
from lexpath.queries.measures.encoder import Encoder
from lexpath.queries.measures.learned.evidence.table import FILE, encoder_map, weights_in_text
from lexpath.queries.measures.learned.evidence.vectors import Vectors, as_bytes, unit
from lexpath.queries.tasks.tagger.candidates import NO_SENSE, Candidates, Inventory
from lexpath.queries.tasks.tagger.mentions import Mention
from lexpath.queries.tasks.tagger.surroundings import Surroundings, surroundings
from lexpath.queries.tasks.tagger.weights import profiles, shipped_weights
from lexpath.runtime.types import Array, Floats
from lexpath.storage.cache import derived
from lexpath.text.stopwords import STOP_WORDS
from lexpath.text.words import plain

_REACHES = np.array([2, 12])  # content words on either side: the close company, and the wide
_STEPS = np.arange(-_REACHES[-1], _REACHES[-1] + 1)
_IS_WITHIN = (abs(_STEPS)[:, None] <= _REACHES).astype(np.float32)
_FAINTEST = 0.01  # a sum much shorter than this is only rounding
_DEFINITION, _ITSELF = 0.7, 0.1  # among a synset's kin, beside 1 for its pointers
_BLOCK = 256  # candidates, whose rows then stay in the processor's cache
_REMEMBERED = 2**17


class SenseEvidence:
    def __init__(self, snapshot: Snapshot, inventory: Inventory, encoder: Encoder) -> None:
        self._snapshot, self._inventory, self._encoder = snapshot, inventory, encoder
        self._vectors, self._weights = Vectors(snapshot), shipped_weights()
        self._rows, self._profiles = profiles(snapshot)
        prepared = derived(
            snapshot.manifest.id, "kin", lambda: _kin_vectors(snapshot, self._vectors), FILE
        )
        self._kin = prepared["kin"]
        self._number = lru_cache(_REMEMBERED)(self._content_word)

    def of(self, text: str, mentions: Sequence[Mention], candidates: Candidates) -> Floats:
        _, owners, senses, traits = candidates
        seen = surroundings(self._encoder, text, np.array([mention[:2] for mention in mentions]))
        output, width = self._weights.apply(seen.states), self._profiles.shape[1]
        profile, pos = output[:, :width], self._inventory.pos[senses]
        asked = profile @ self._weights.into_table
        views = np.hstack([in_table(seen.topics), self._company(text, seen)])
        fit, usual = np.zeros((2, len(senses)), np.float32)
        cosines = np.zeros((len(senses), 2, views.shape[1]), np.float32)
        real = np.flatnonzero(senses != NO_SENSE)
        for at in (real[start : start + _BLOCK] for start in range(0, len(real), _BLOCK)):
            synsets, own = self._snapshot.sense_synsets[senses[at]], owners[at]
            rows, kin = self._vectors.rows(synsets), unit(self._kin[synsets].astype(np.float32))
            cosines[at] = np.vecdot(np.stack([rows, kin], 1)[:, :, None], views[own, None])
            fit[at] = np.vecdot(self._profiles[self._rows[synsets]], profile[own])
            fit[at] += np.vecdot(rows, asked[own])
            usual[at] = np.vecdot(rows, self._vectors.rows(self._inventory.words[senses[at]]))

        # A short text has little nearby but its one passage, and a noun follows the topic most.
        in_place, passage, nearby, close, wide = cosines.T
        brevity, is_noun = seen.passages**-0.5, pos == 0
        columns = np.vstack(
            [fit, usual, in_place, passage, brevity * passage, (1 - brevity) * nearby, close, wide,
             close.clip(0) ** 2, wide.clip(0) ** 2]
        )  # fmt: skip
        for_nouns = is_noun * np.vstack([columns, is_noun])
        return np.vstack([traits.T, output[owners, width + pos], columns, for_nouns]).T

    def _company(self, text: str, seen: Surroundings) -> Floats:
        """The table's vectors of the other words around each place, summed over each reach."""
        numbers = np.array([self._number(text[start:end]) for start, end in seen.words.tolist()])
        places = np.flatnonzero(numbers >= 0)
        words = np.append(numbers[places], -1)  # the last stands for none, and weighs nothing
        weights = weights_in_text(self._vectors.frequencies[words]).astype(np.float32) * (
            words >= 0
        )
        rows = self._vectors.rows(words) * weights[:, None]
        totals, at = rows.cumsum(axis=0) - rows, places.searchsorted(seen.firsts)[:, None]
        first, last = np.maximum(at - _REACHES, 0), np.minimum(at + _REACHES + 1, len(places))
        around = at + _STEPS
        is_itself = (
            words[np.maximum(np.minimum(around, len(places)), -1)] == numbers[seen.firsts, None]
        )
        repeats = is_itself.astype(np.float32) @ _IS_WITHIN * (numbers[seen.firsts, None] >= 0)
        sums = totals[last] - totals[first] - repeats[..., None] * rows[at]
        return np.asarray(sums / (np.sqrt(np.vecdot(sums, sums))[..., None] + _FAINTEST))

    def _content_word(self, typed: str) -> int:
        word = plain(typed)
        number = self._vectors.number(word) if word.isalpha() and word not in STOP_WORDS else None
        return -1 if number is None else number


def _kin_vectors(snapshot: Snapshot, vectors: Vectors) -> dict[str, Array]:
    """For each synset, the mean of those that it points at and of its definition's words."""
    from lexpath.queries.measures.learned.evidence.matrices import EdgeMatrices, spread

    edges = EdgeMatrices(snapshot)
    pointers = edges.of(*POINTERS)
    mixture = spread(pointers, 0.75) + _DEFINITION * spread(edges.glosses, 0.75)
    rows = vectors.rows(np.arange(len(snapshot)))
    kin = np.zeros(rows.shape, np.int8)
    synsets = np.flatnonzero(~snapshot.is_word)
    for some in np.array_split(synsets, len(synsets) // 4_096 + 1):
        kin[some] = as_bytes(unit(mixture[some] @ rows + _ITSELF * rows[some]))
    return {"kin": kin}


def in_table(vectors: Floats) -> Floats:
    """The encoder's vectors, along the last axis, in the table's space."""
    layer = _text_map()
    rows = vectors.reshape(-1, len(layer) - 1) @ layer[:-1] + layer[-1]
    return np.asarray(rows.reshape(*vectors.shape[:-1], -1))


@cache
def _text_map() -> Floats:
    return encoder_map("text").astype(np.float32)
