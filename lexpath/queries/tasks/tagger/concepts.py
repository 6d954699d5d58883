"""A concept of the user's taxonomy takes the place of the WordNet sense that means the same."""

from functools import cached_property

import numpy as np

from lexpath.graph.snapshot import Snapshot
from lexpath.graph.tables import ORIGINS, TAXONOMY
from lexpath.queries.measures.learned.evidence.vectors import Vectors
from lexpath.queries.tasks.tagger.candidates import NO_SENSE, Candidates
from lexpath.runtime.types import Floats

_SAME_MEANING = 0.5  # the least cosine


class Concepts:
    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot

    def preferred(self, candidates: Candidates, chances: Floats) -> Floats:
        """Each concept gains the chance of the closest other noun among its mention's senses.

        It has no counts or uses of its own, so it would always lose to its twin.
        """
        snapshot, (_, owners, senses, _) = self._snapshot, candidates
        if not snapshot.manifest.taxonomies or snapshot.manifest.no_wordnet:
            return chances
        synsets, chances = snapshot.sense_synsets[senses], chances.copy()
        is_noun = (senses != NO_SENSE) & (snapshot.pos_bits[synsets] == 1)
        is_concept = is_noun & (snapshot.origins[synsets] == ORIGINS.index(TAXONOMY))
        for owner in np.unique(owners[is_concept]):
            own = np.arange(*owners.searchsorted([owner, owner + 1]))
            concepts, others = own[is_concept[own]], own[is_noun[own] & ~is_concept[own]]
            cosines = self._vectors.rows(synsets[concepts]) @ self._vectors.rows(synsets[others]).T
            is_twin = cosines >= np.maximum(cosines.max(1, initial=0), _SAME_MEANING)[:, None]
            twins = is_twin.any(axis=0)
            heirs = concepts[(cosines * is_twin).argmax(axis=0)]
            np.add.at(chances, heirs[twins], chances[others[twins]])
            chances[others[twins]] = 0
        return chances

    @cached_property
    def _vectors(self) -> Vectors:
        return Vectors(self._snapshot)
