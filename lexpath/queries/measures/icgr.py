"""BenOmran and Ab Aziz's ICGR: Extended-PMI, with each word also widened by glosses."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain
from typing import Literal

import numpy as np

from lexpath.progress import progress
from lexpath.queries.derived import derived
from lexpath.queries.embedded.store import SnapshotStore
from lexpath.queries.measures.epmi import Epmi
from lexpath.queries.measures.glossary import Glossary
from lexpath.queries.measures.spaces import Space, Vocabulary, joined
from lexpath.results import Expansion
from lexpath.strings import Strings
from lexpath.types import Array

# Weights in a word's space, where its partners have 1. Chosen with those of `epmi`.
TOP_GLOSSES = 0.3
OWN_GLOSSES = 0.8

_PREPARED_WORDS = 30_000
_AT_ONCE = 1_000


class Icgr(Epmi):
    def widen(self, words: Collection[str], vocabulary: Vocabulary) -> Mapping[str, Space]:
        return gloss_spaces(Glossary(self.store), words, vocabulary)

    def widen_many(self, words: Collection[str], vocabulary: Vocabulary) -> Mapping[str, Space]:
        """A snapshot never changes, so the glosses of its common words are chosen only once."""
        if not isinstance(self.store, SnapshotStore):
            return self.widen(words, vocabulary)
        arrays, others = self._prepared
        starts, count = arrays["starts"], len(self.corpus.words)
        spaces = {}
        for word in words:
            number = self.corpus.numbers.get(word, count)
            if number < len(starts) - 1:
                row = slice(starts[number], starts[number + 1])
                held = [
                    n if n < count else vocabulary.number(others[n - count])
                    for n in arrays["words"][row].tolist()
                ]
                spaces[word] = Space(np.array(held, np.intp), arrays["weights"][row])
        return {**spaces, **self.widen([word for word in words if word not in spaces], vocabulary)}

    def expansions(self, words: Sequence[tuple[Literal["a", "b"], str]]) -> list[Expansion]:
        glossary = Glossary(self.store)
        glosses = glossary.explained(glossary.top_glosses({word for _, word in words}))
        found = zip(super().expansions(words), words, strict=True)
        return [replace(expansion, glosses=glosses[word]) for expansion, (_, word) in found]

    @cached_property
    def _prepared(self) -> tuple[Mapping[str, Array], list[str]]:
        arrays = derived(self.store.manifest.id, "icgr-1", self._prepare)
        return arrays, Strings(arrays, "others").tolist()

    def _prepare(self) -> dict[str, Array]:
        words = self.corpus.words[:_PREPARED_WORDS]
        glossary, vocabulary = Glossary(self.store), Vocabulary(self.corpus)
        spaces: list[Space] = []
        with progress("Choosing glosses for common words (once)", len(words)) as advance:
            for start in range(0, len(words), _AT_ONCE):
                some = words[start : start + _AT_ONCE]
                spaces += gloss_spaces(glossary, some, vocabulary).values()
                advance(len(some))
        return {
            **joined(spaces)._asdict(),
            **Strings.pack("others", vocabulary.words[len(self.corpus.words) :]),
            "starts": np.cumsum([0, *(len(space.words) for space in spaces)]),
        }


def gloss_spaces(
    glossary: Glossary, words: Collection[str], vocabulary: Vocabulary
) -> dict[str, Space]:
    """The words of each word's top glosses, weighted by ICGR, and of its own, by 1 / rank."""
    top, own = glossary.top_glosses(words), glossary.own_glosses(words)
    synsets = {gloss.synset for gloss in chain(*top.values())}
    brought = glossary.words_of(synsets | {sense.synset.id for sense in chain(*own.values())})

    def space(word: str, glosses: Iterable[tuple[str, float]]) -> Space:
        weights: dict[str, float] = defaultdict(float)
        for synset, weight in glosses:
            for other in brought[synset]:
                weights[other] += weight
        weights.pop(word, None)
        return vocabulary.by_rarity(*vocabulary.space(weights))

    def both(word: str) -> Space:
        chosen = space(word, ((gloss.synset, gloss.icgr) for gloss in top[word]))
        senses = space(word, ((sense.synset.id, 1 / sense.rank) for sense in own[word]))
        return joined([chosen.scaled(TOP_GLOSSES), senses.scaled(OWN_GLOSSES)])

    return {word: both(word) for word in words}
