"""BenOmran and Ab Aziz's ICGR: Extended-PMI, with each word also widened by glosses."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from itertools import chain

import numpy as np

from lexpath.graph.strings import Strings
from lexpath.queries.measures.context import Context
from lexpath.queries.measures.icgr.epmi import Epmi
from lexpath.queries.measures.icgr.glossary import Glossary
from lexpath.queries.measures.icgr.spaces import Numbering, Space, joined
from lexpath.queries.stores.embedded.store import SnapshotStore
from lexpath.results import Expansion, Sense
from lexpath.runtime.progress import progress
from lexpath.runtime.types import Array
from lexpath.storage.cache import derived

# Weights in a word's space, where its partners have 1. Chosen with those of `epmi`.
TOP_WEIGHT = 0.35
OWN_WEIGHT = 1.0

_PREPARED_WORDS = 30_000
_WORTH_PREPARING = 100  # new words in one call
_AT_ONCE = 1_000


class Icgr(Epmi):
    def __init__(self, name: str, context: Context) -> None:
        super().__init__(name, context)
        self._glossary = Glossary(self.store)
        self._prepared: Mapping[str, Array] | None = None

    def widen(self, words: Collection[str], numbering: Numbering) -> Mapping[str, Space]:
        """A snapshot never changes, so the glosses of its common words are chosen only once."""
        is_bulk = len(words) >= _WORTH_PREPARING and isinstance(self.store, SnapshotStore)
        if is_bulk and not self._prepared:
            self._prepared = derived(self.store.manifest.id, "icgr", self._prepare)
        spaces = self._looked_up(self._prepared, words, numbering) if self._prepared else {}
        rest = [word for word in words if word not in spaces]
        return spaces | gloss_spaces(self._glossary, rest, numbering)

    def expansions(self, words: Collection[str]) -> dict[str, Expansion]:
        glosses = self._glossary.explained(self._glossary.top_glosses(words))
        found = super().expansions(words).items()
        return {word: replace(expansion, glosses=glosses[word]) for word, expansion in found}

    def _looked_up(
        self, arrays: Mapping[str, Array], words: Collection[str], numbering: Numbering
    ) -> dict[str, Space]:
        """Words that the corpus lacks had other numbers when the arrays were made."""
        starts, others, count = arrays["starts"], Strings(arrays, "others"), len(self.corpus.words)
        spaces = {}
        for word in words:
            number = self.corpus.numbers.get(word, count)
            if number < len(starts) - 1:
                row = slice(starts[number], starts[number + 1])
                held = arrays["words"][row].copy()
                lacking = held >= count
                held[lacking] = [numbering.number(others[n - count]) for n in held[lacking].data]
                spaces[word] = Space(held, arrays["weights"][row])
        return spaces

    def _prepare(self) -> dict[str, Array]:
        words = self.corpus.words[:_PREPARED_WORDS]
        glossary, numbering = Glossary(self.store), Numbering(self.corpus)
        spaces: list[Space] = []
        with progress("Choosing glosses for common words (once)", len(words)) as advance:
            for start in range(0, len(words), _AT_ONCE):
                some = words[start : start + _AT_ONCE]
                spaces += gloss_spaces(glossary, some, numbering).values()
                advance(len(some))
        return {
            **joined(spaces)._asdict(),
            **Strings.pack("others", numbering.words[len(self.corpus.words) :]),
            "starts": np.cumsum([0, *(len(space.words) for space in spaces)]),
        }


def gloss_spaces(
    glossary: Glossary, words: Collection[str], numbering: Numbering
) -> dict[str, Space]:
    """The words of each word's top glosses, weighted by ICGR, and of its own, by likelihood."""
    top, own = glossary.top_glosses(words), glossary.own_glosses(words)
    synsets = {gloss.synset for gloss in chain(*top.values())}
    brought = glossary.words_of(synsets | {sense.synset.id for sense in chain(*own.values())})

    def space(word: str, glosses: Iterable[tuple[str, float]]) -> Space:
        weights: dict[str, float] = defaultdict(float)
        for synset, weight in glosses:
            for other in brought[synset]:
                weights[other] += weight
        weights.pop(word, None)
        return numbering.by_rarity(*numbering.space(weights))

    def both(word: str) -> Space:
        chosen = space(word, ((gloss.synset, gloss.icgr) for gloss in top[word]))
        senses = space(word, ((sense.synset.id, _likelihood(sense)) for sense in own[word]))
        return joined([chosen.scaled(TOP_WEIGHT), senses.scaled(OWN_WEIGHT)])

    return {word: both(word) for word in words}


def _likelihood(sense: Sense) -> float:
    return float(((sense.count + 1) / sense.rank) ** 0.5)
