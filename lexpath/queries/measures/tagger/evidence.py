"""What a text says for each candidate sense. A sense's score is a weighted sum of these columns."""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
from scipy.sparse import csr_array

from lexpath.graph.snapshot import Snapshot
from lexpath.queries.measures.encoder import Encoder
from lexpath.queries.measures.learned.evidence.table import encoder_map, weights_in_text
from lexpath.queries.measures.learned.evidence.vectors import Vectors, unit
from lexpath.queries.measures.tagger.candidates import NO_SENSE, Candidates, Inventory
from lexpath.queries.measures.tagger.mentions import Mention
from lexpath.queries.measures.tagger.surroundings import Surroundings, surroundings
from lexpath.queries.measures.tagger.weights import profiles, shipped_weights
from lexpath.runtime.types import Array, Floats
from lexpath.text.stopwords import STOP_WORDS
from lexpath.text.words import plain

_REACHES = (2, 12)  # content words on either side: the close company, and the wide
_COMPANY_IN_FIT = 3.0
_BLOCK = 256  # candidates, whose rows then stay in the processor's cache
_REMEMBERED = 2**17


class Evidence:
    def __init__(self, snapshot: Snapshot, inventory: Inventory, encoder: Encoder) -> None:
        self._snapshot, self._inventory, self._encoder = snapshot, inventory, encoder
        self._vectors, self._weights = Vectors(snapshot), shipped_weights()
        self._rows, self._profiles = profiles(snapshot)
        self._number = lru_cache(_REMEMBERED)(self._content_word)

    def of(self, text: str, mentions: Sequence[Mention], candidates: Candidates) -> Floats:
        _, owners, senses, traits = candidates
        seen = surroundings(self._encoder, text, np.array([mention[:2] for mention in mentions]))
        output, width = self._weights.apply(seen.states), self._profiles.shape[1]
        profile, pos = output[:, :width], self._inventory.pos[senses]
        asked = profile @ self._weights.into_table
        views = np.hstack([asked[:, None], in_table(seen.topics), self._company(text, seen)])
        products = np.zeros((len(senses), views.shape[1] + 1), np.float32)
        real = np.flatnonzero(senses != NO_SENSE)
        for at in np.array_split(real, len(real) // _BLOCK + 1):
            synsets, own = self._snapshot.sense_synsets[senses[at]], owners[at]
            rows = self._vectors.rows(synsets)
            products[at, :-1] = np.vecdot(views[own], rows[:, None])
            products[at, 0] += np.vecdot(self._profiles[self._rows[synsets]], profile[own])
            products[at, -1] = np.vecdot(
                self._vectors.rows(self._inventory.words[senses[at]]), rows
            )
        return np.column_stack(
            [
                traits,
                output[owners, width + pos],
                *_combined(candidates, products, pos == 0, seen.passages),
            ]
        )

    def _company(self, text: str, seen: Surroundings) -> Floats:
        """The table's vectors of the other words around each place, summed over each reach."""
        numbers = np.array([self._number(text[start:end]) for start, end in seen.words.tolist()])
        content = np.append(np.flatnonzero(numbers >= 0), len(numbers))
        distinct, which = np.unique(numbers[content[:-1]], return_inverse=True)
        rows, weights = (
            self._vectors.rows(distinct),
            weights_in_text(self._vectors.frequencies[distinct]),
        )
        sums = []
        for reach in _REACHES:
            around = content.searchsorted(seen.firsts)[:, None] + np.arange(-reach, reach + 1)
            places, steps = np.nonzero((around >= 0) & (around < len(which)))
            words = which[around[places, steps]]
            shares = weights[words] * (distinct[words] != numbers[seen.firsts[places]])
            starts = places.searchsorted(np.arange(len(around) + 1))
            shape = len(around), len(distinct)
            sums.append(unit(csr_array((shares.astype(np.float32), words, starts), shape) @ rows))
        return np.stack(sums, 1)

    def _content_word(self, typed: str) -> int:
        word = plain(typed)
        number = self._vectors.number(word) if word.isalpha() and word not in STOP_WORDS else None
        return -1 if number is None else number


def _combined(
    candidates: Candidates, products: Floats, is_noun: Array, passages: int
) -> list[Floats]:
    """A noun's sense depends more on the topic, and a short text's more on its one passage."""
    fit, in_place, passage, nearby, close, wide, usual = products.T
    brevity, which = passages**-0.5, np.unique(candidates.senses, return_inverse=True)[1]
    # A text tends to keep to one sense of a word, so its other uses have a say.
    others = (
        np.bincount(which, fit + _COMPANY_IN_FIT * close)[which] - fit - _COMPANY_IN_FIT * close
    )
    elsewhere = others / np.bincount(which)[which] * (candidates.senses != NO_SENSE)
    columns = np.column_stack(
        [fit, elsewhere, in_place, passage, brevity * passage, (1 - brevity) * nearby,
         close, wide, close.clip(0) ** 2, wide.clip(0) ** 2, usual]
    )  # fmt: skip
    for_nouns = np.column_stack([columns, candidates.traits[:, :2], is_noun])
    return [columns, is_noun[:, None] * for_nouns]


def in_table(vectors: Floats) -> Floats:
    """The encoder's vectors, along the last axis, in the table's space."""
    layer = _text_map()
    rows = vectors.reshape(-1, len(layer) - 1) @ layer[:-1] + layer[-1]
    return np.asarray(rows.reshape(*vectors.shape[:-1], -1))


@cache
def _text_map() -> Floats:
    return encoder_map("text").astype(np.float32)
