"""Lesk's overlap of definitions, extended to neighbouring synsets as by Banerjee and Pedersen."""

from dataclasses import replace

import numpy as np

from lexpath.graph.relations import POINTERS
from lexpath.graph.snapshot import Snapshot
from lexpath.queries.kernels.senses import BestSenses, Senses, best_overlap
from lexpath.queries.measures.classic.sense_measure import SenseMeasure
from lexpath.queries.measures.classic.taxonomy import links
from lexpath.queries.measures.context import Context
from lexpath.results import Relatedness, Weighted
from lexpath.runtime.types import Array
from lexpath.storage.cache import derived


class Lesk(SenseMeasure):
    """The value is the number of words that two senses share; the score is their cosine."""

    nothing_shared = "No definitions of these words, or of their neighbours, share a word."

    def __init__(self, name: str, context: Context) -> None:
        super().__init__(name, context)
        bags = derived(self.snapshot.manifest.id, "lesk", lambda: _extended_glosses(self.snapshot))
        self._starts, self._words = bags["starts"], bags["words"]

    def search(
        self, senses: Senses, left: Array, right: Array, marks: Array, best: BestSenses
    ) -> None:
        search = best_overlap.for_job(small=len(left) == 1)
        search(self._starts, self._words, senses, left, right, marks, best)

    def with_reasons(self, result: Relatedness, first: int, second: int, top: int) -> Relatedness:
        shared = np.intersect1d(self._bag(first), self._bag(second)).tolist()
        # Nodes are numbered from the busiest, so the rarest and most telling words come first.
        labels = [self.snapshot.node(word).label for word in reversed(shared)]
        senses = map(self.snapshot.node, dict.fromkeys((first, second)))
        return replace(
            result,
            value=float(len(shared)),
            shared=tuple(Weighted(label, result.score / len(shared)) for label in labels),
            notes=tuple(f"Sense used: {sense.label} ({sense.gloss})." for sense in senses),
        )

    def _bag(self, synset: int) -> Array:
        return self._words[self._starts[synset] : self._starts[synset + 1]]


def _extended_glosses(snapshot: Snapshot) -> dict[str, Array]:
    """For each synset: its words and its definition's, and those of each synset it points at."""
    own = links(snapshot, ["sense", "gloss"], to_words=True)
    neighbours = links(snapshot, POINTERS)
    bags = own + neighbours @ own
    bags.sort_indices()
    return {"starts": bags.indptr.astype(np.uint32), "words": bags.indices.astype(np.uint32)}
