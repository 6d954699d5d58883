"""A softmax over each mention's senses, from their counts, definitions and uses in SemCor."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from operator import index
from typing import Any

import numpy as np

from lexpath import limits
from lexpath.errors import InputError
from lexpath.graph.snapshot import Snapshot
from lexpath.queries.measures.encoder import Encoder, open_encoder
from lexpath.queries.measures.tagger.candidates import NO_SENSE, Candidates, Inventory, form_of
from lexpath.queries.measures.tagger.evidence import Evidence
from lexpath.queries.measures.tagger.mentions import Finder, Mention
from lexpath.queries.measures.tagger.weights import shipped_factors, shipped_uses
from lexpath.queries.stores.embedded.store import SnapshotStore
from lexpath.results import RunnerUp, Sense, Tag
from lexpath.runtime.memo import Memo
from lexpath.runtime.parallel import in_slices
from lexpath.runtime.types import Floats
from lexpath.text.lexicon import Lexicon
from lexpath.text.stopwords import STOP_WORDS
from lexpath.text.terms import Term

_RUNNERS_UP = 3
_TEXTS_AT_ONCE = 16
_REMEMBERED = 50_000

Ranking = list[tuple[float, int]]
"""A mention's senses with their chances, the likeliest first."""


class Tagger:
    def __init__(
        self, snapshot: Snapshot, lexicon: Lexicon, encoder: Encoder | None = None
    ) -> None:
        encoder = encoder or open_encoder()  # first, so that a failed download is reported at once
        self._snapshot, self._lexicon = snapshot, lexicon
        self.finder, self.inventory = Finder(snapshot, lexicon), Inventory(snapshot, shipped_uses())
        self.evidence = Evidence(snapshot, self.inventory, encoder)
        self._senses = Memo(self._read_senses, _REMEMBERED)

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
        (starts, owners, senses, _), scores = self.scores(text, mentions)
        odds = np.exp(scores - np.maximum.reduceat(scores, starts)[owners])
        chances = odds / np.add.reduceat(odds, starts)[owners]
        order = np.lexsort((-chances, owners))
        rows = list(zip(chances[order].round(4).tolist(), senses[order].tolist(), strict=True))
        return [rows[start:end] for start, end in pairwise([*starts.tolist(), len(rows)])]

    def _tag(self, text: str, mention: Mention, ranking: Ranking) -> Tag:
        best = [row for row in ranking[: _RUNNERS_UP + 2] if row[1] != NO_SENSE][: _RUNNERS_UP + 1]
        first, *others = (RunnerUp(self._sense(sense), chance) for chance, sense in best)
        start, end = mention[:2]
        return Tag(start, end, text[start:end], first.sense, first.confidence, tuple(others))

    def _sense(self, place: int) -> Sense:
        word = self.inventory.words.item(place)
        senses = self._senses.one(self._snapshot.ids[word])
        return senses[place - self._snapshot.sense_starts.item(word)]

    def _read_senses(self, words: list[str]) -> dict[str, list[Sense]]:
        found = SnapshotStore(self._snapshot).senses(words)
        return {word: [replace(sense, word=word) for sense in found[word]] for word in words}


def _chosen(
    text: str, mentions: Sequence[Mention], rankings: Sequence[Ranking]
) -> Iterator[tuple[Mention, Ranking]]:
    """From the left, the longest that has a sense. A content word always has one."""
    end = 0
    for mention, ranking in zip(mentions, rankings, strict=True):
        if mention.start >= end:
            chance = sum(chance for chance, sense in ranking if sense != NO_SENSE)
            is_doubtful = mention.is_phrase or form_of(text, mention) in STOP_WORDS
            if chance > 0.5 if is_doubtful else any(sense != NO_SENSE for _, sense in ranking):
                end = mention.end
                yield mention, ranking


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
