"""A softmax over each mention's senses, from their counts, definitions and uses in SemCor."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from operator import index
from typing import Any

import numpy as np

from lexpath import limits
from lexpath.errors import InputError
from lexpath.graph.snapshot import Snapshot
from lexpath.queries.measures.context import Context
from lexpath.queries.measures.encoder import open_encoder
from lexpath.queries.tasks.tagger.candidates import NO_SENSE, Candidates, Inventory
from lexpath.queries.tasks.tagger.concepts import Concepts
from lexpath.queries.tasks.tagger.evidence import SenseEvidence
from lexpath.queries.tasks.tagger.mentions import Finder, Mention
from lexpath.queries.tasks.tagger.weights import shipped_factors, shipped_uses
from lexpath.results import RunnerUp, Sense, Tag
from lexpath.runtime.parallel import in_slices
from lexpath.runtime.types import Floats
from lexpath.text.lexicon import Lexicon
from lexpath.text.stopwords import STOP_WORDS
from lexpath.text.terms import Term
from lexpath.text.words import plain

_RUNNERS_UP = 3
_TEXTS_AT_ONCE = 16
_REMEMBERED = 2**17

Ranking = list[tuple[float, int]]
"""A mention's senses with their chances, the likeliest first."""


class Tagger:
    def __init__(self, snapshot: Snapshot, lexicon: Lexicon) -> None:
        encoder = open_encoder()  # first, so that a failed download is reported at once
        self._snapshot, self._lexicon = snapshot, lexicon
        self.finder, self.inventory = Finder(snapshot, lexicon), Inventory(snapshot, shipped_uses())
        self.evidence = SenseEvidence(snapshot, self.inventory, encoder)
        self._concepts = Concepts(snapshot)
        self._sense = lru_cache(_REMEMBERED)(self._sense_at)
        self._senses = lru_cache(_REMEMBERED)(snapshot.senses)

    def tag(self, texts: Sequence[str]) -> list[list[Tag]]:
        limits.TAGGED_TEXTS.check(len(texts))
        limits.TEXT_LENGTH.check(max(map(len, texts), default=0))
        distinct, tags = list(dict.fromkeys(texts)), {}

        def fill(part: slice) -> None:
            some = distinct[part]
            for text, mentions in zip(some, self.finder.mentions(some), strict=True):
                chosen = _chosen(text, mentions, self._rankings(text, mentions))
                tags[text] = [self._tag(text, *each) for each in chosen]

        in_slices(fill, len(distinct), min(_TEXTS_AT_ONCE, len(distinct) // _TEXTS_AT_ONCE + 1))
        return [tags[text].copy() for text in texts]

    def tag_targets(self, text: str, targets: Iterable[Any]) -> list[Tag]:
        limits.TEXT_LENGTH.check(len(text))
        places = [_target(text, number, target) for number, target in enumerate(targets)]
        terms = self._lexicon.entries(word for _, _, word in places)
        mentions = {
            at: Mention(start, end, _as_given(term), is_given=True)
            for at, (start, end, word) in enumerate(places)
            if (term := terms[word])
        }
        rankings = self._rankings(text, list(mentions.values()))
        found = {
            at: self._tag(text, mentions[at], ranking)
            for at, ranking in zip(mentions, rankings, strict=True)
            if ranking[0][1] != NO_SENSE
        }
        return [
            found.get(at) or Tag(start, end, text[start:end], None, 0.0)
            for at, (start, end, _) in enumerate(places)
        ]

    def scores(self, text: str, mentions: Sequence[Mention]) -> tuple[Candidates, Floats]:
        """The log-odds of each candidate."""
        candidates = self.inventory.candidates(text, mentions)
        return candidates, self.evidence.of(text, mentions, candidates) @ shipped_factors()

    def _rankings(self, text: str, mentions: Sequence[Mention]) -> list[Ranking]:
        if not mentions:
            return []
        candidates, scores = self.scores(text, mentions)
        starts, owners, senses, _ = candidates
        odds = np.exp(scores - np.maximum.reduceat(scores, starts)[owners])
        chances = self._concepts.preferred(candidates, odds / np.add.reduceat(odds, starts)[owners])
        order = np.lexsort((-chances, owners))
        rows = list(zip(chances[order].round(4).tolist(), senses[order].tolist(), strict=True))
        return [rows[start:end] for start, end in pairwise([*starts.tolist(), len(rows)])]

    def _tag(self, text: str, mention: Mention, ranking: Ranking) -> Tag:
        best = [row for row in ranking[: _RUNNERS_UP + 2] if row[1] != NO_SENSE][: _RUNNERS_UP + 1]
        first, *others = (RunnerUp(self._sense(sense), chance) for chance, sense in best)
        start, end = mention[:2]
        return Tag(start, end, text[start:end], first.sense, first.confidence, tuple(others))

    def _sense_at(self, place: int) -> Sense:
        snapshot, word = self._snapshot, self._snapshot.sense_words.item(place)
        sense: Sense = self._senses(word)[place - snapshot.sense_span(word).start]
        return replace(sense, word=snapshot.ids[word])


def tagger_of(context: Context) -> Tagger:
    return context.once(Tagger, lambda: Tagger(context.store.snapshot(), context.lexicon))


def _chosen(
    text: str, mentions: Sequence[Mention], rankings: Sequence[Ranking]
) -> Iterator[tuple[Mention, Ranking]]:
    """From the left, the longest that is likely enough to have a sense."""
    end = 0
    for mention, ranking in zip(mentions, rankings, strict=True):
        if mention.start >= end:
            chance = sum(chance for chance, sense in ranking if sense != NO_SENSE)
            if any(sense != NO_SENSE for _, sense in ranking) and chance >= _least(text, mention):
                end = mention.end
                yield mention, ranking


def _least(text: str, mention: Mention) -> float:
    """A content word always has a sense."""
    is_grammar = plain(text[mention.start : mention.end]) in STOP_WORDS and not mention.is_given
    return 0.5 if mention.is_phrase or is_grammar else 0


def _as_given(term: Term) -> Term:
    """A pinned word is a lemma already: found#v is not from find."""
    pins = tuple(pin for pin in term.pins if pin.word == term.words[0])
    return Term(term.words[:1], pins) if pins else term


def _target(text: str, number: int, target: Any) -> tuple[int, int, str]:
    limits.TARGETS.check(number + 1)
    try:
        start, end, word = target
        if 0 <= index(start) < index(end) <= len(text) and text[start:end].strip() and word.strip():
            return index(start), index(end), str(word)
    except (TypeError, ValueError, AttributeError):
        pass
    raise InputError(
        f"A target is the start and end of some words among the text's {len(text):,} characters, "
        f"and a word, such as (4, 8, 'bank#n'). Target {number + 1} is {target!r:.80}."
    )
