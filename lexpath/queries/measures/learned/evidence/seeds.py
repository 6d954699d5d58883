"""The nodes that stand for a term, and how much each counts."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np

from lexpath.graph.snapshot import Snapshot
from lexpath.runtime.types import Array, Floats, Ints
from lexpath.text.terms import Term

_TAG_POWER = 0.4  # people who rate a pair think of rare senses more often than a text uses them
_LATER_BASE = 0.3  # glass for "glasses", beside 1 for glasses
_REMEMBERED = 2**17


class Rows(NamedTuple):
    """Sparse rows. Row i has the `nodes` and `values` from ends[i] up to ends[i + 1]."""

    ends: Array
    nodes: Array
    values: Array


def sense_weights(tags: Ints) -> Floats:
    """From how often each sense was tagged in SemCor."""
    return np.asarray((tags + 1.0) ** _TAG_POWER)


class Seeds:
    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._of = lru_cache(_REMEMBERED)(self._find)

    def rows(self, terms: Iterable[Term]) -> Rows:
        """Each term's words or, if it is pinned, its synsets. A row adds up to 1."""
        found = list(map(self._of, terms))
        return Rows(
            np.fromiter(accumulate(map(len, found), initial=0), np.int64),
            np.fromiter(chain.from_iterable(found), np.int64),
            np.fromiter(chain.from_iterable(map(dict.values, found)), float),
        )

    def _find(self, term: Term) -> dict[int, float]:
        snapshot = self._snapshot
        first, *later = map(snapshot.known_number, term.words)
        weights = {first: 1.0} | dict.fromkeys(later, _LATER_BASE)
        if term.pins:
            pinned = {snapshot.number(pin.synset) for pin in term.pins}
            words, weights = weights, defaultdict(float)
            for word, weight in words.items():
                span = snapshot.sense_span(word)
                tags = sense_weights(snapshot.sense_counts[span])
                for synset, tag in zip(snapshot.sense_synsets[span].tolist(), tags, strict=True):
                    if synset in pinned:
                        weights[synset] += weight * float(tag / tags.sum())
        total = sum(weights.values())
        return {node: weight / total for node, weight in weights.items()}
