"""The sense that each word has in each definition.

scripts/tag_definitions.py tagged the shipped ones. The words of any other get a guess.
"""

from functools import cached_property

import numpy as np

from lexpath.graph.relations import RELATION_CODES
from lexpath.graph.snapshot import Snapshot
from lexpath.queries.measures.learned.evidence import table
from lexpath.queries.measures.learned.evidence.sense_guesses import likeliest_senses
from lexpath.queries.measures.learned.evidence.synset_keys import (
    pair_keys,
    places_among,
    read_keys,
    synset_keys,
)
from lexpath.queries.measures.learned.evidence.vectors import Vectors
from lexpath.runtime.types import Array, Ints
from lexpath.storage.cache import derived
from lexpath.storage.home import SHIPPED

FILE = SHIPPED / "definition-senses.npz"


class DefinitionSenses:
    """Nodes go by number. Beside each gloss edge, from `synsets` to `words`, is what is `meant`."""

    def __init__(self, snapshot: Snapshot) -> None:
        arrays = derived(
            snapshot.manifest.id, "definitions", lambda: _prepared(snapshot), FILE, table.FILE
        )
        self._starts, self.words, self.meant = arrays["starts"], arrays["words"], arrays["meant"]

    @cached_property
    def synsets(self) -> Ints:
        return np.repeat(np.arange(len(self._starts) - 1), np.diff(self._starts))

    def sense(self, synset: int, word: int) -> int | None:
        """The synset that a word means in a synset's definition, if it is there."""
        span = slice(self._starts.item(synset), self._starts.item(synset + 1))
        meant = dict(zip(self.words[span].tolist(), self.meant[span].tolist(), strict=True))
        return meant[word] if meant.get(word, -1) >= 0 else None


def _prepared(snapshot: Snapshot) -> dict[str, Array]:
    edges, keys = snapshot.graph.edges(), synset_keys(snapshot)
    synsets, words = (ends[edges.relations == RELATION_CODES["gloss"]] for ends in edges[:2])
    with np.load(FILE) as arrays:
        tagged = read_keys(arrays["pairs"])

    def is_meant(defined: Ints, senses: Ints) -> Array:
        return places_among(tagged, pair_keys(keys[defined], keys[senses])) >= 0

    return {
        "starts": synsets.searchsorted(np.arange(len(snapshot) + 1)),
        "words": words,
        "meant": likeliest_senses(snapshot, Vectors(snapshot), words, synsets, is_meant),
    }
