"""The reason for two words: the strongest tie that can be told, or else that there is none."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import chain, islice, product, starmap

from lexpath.queries.measures.context import Context
from lexpath.queries.reasons.english import listed, quoted, sentence
from lexpath.queries.reasons.meanings import Meaning, Meanings
from lexpath.queries.reasons.meetings import Meeting, Meetings, meetings_in
from lexpath.queries.reasons.plain_ties import plain_ties
from lexpath.queries.reasons.ties import COMPOUND, CORPUS, LEAST, Pair
from lexpath.queries.reasons.wording import Reason, Unfit, Writer, definition_of
from lexpath.results import Fact
from lexpath.runtime.parallel import stop_if_abandoned
from lexpath.text.terms import Term, same_word
from lexpath.text.words import word_label

_FEWEST_SENTENCES, _LEAST_LIFT = 4, 5
_LEAST_COMPANY = 8  # partners in common, for two words that seldom meet
_TOPICS, _TOPICS_TRIED = 3, 6
_LIKELY = 0.03  # the weight of a sense
_AT_ONCE, _REMEMBERED = 500, 50_000


class WordReasons:
    def __init__(self, context: Context) -> None:
        self._store, self._usage = context.store, context.usage
        self._meanings = Meanings(self._store, self._usage)
        self._corpora = meetings_in(self._store.manifest.corpus)
        self._between = lru_cache(maxsize=_REMEMBERED)(self._choose)

    def of(self, pairs: Sequence[tuple[Term, Term]]) -> Iterator[Reason]:
        for start in range(0, len(pairs), _AT_ONCE):
            stop_if_abandoned()
            some = pairs[start : start + _AT_ONCE]
            self._meanings.of(chain.from_iterable(some))  # in one visit, if it is to a server
            yield from starmap(self._between, some)

    def _choose(self, first: Term, second: Term) -> Reason:
        if word := same_word(first, second):
            return self._same_word(word, first.words[0], second.words[0])
        a, b = self._meanings.of((first, second)).values()
        # The corpus and compounds know words, and not the senses that a pin asks about.
        is_pinned = bool(first.pins or second.pins)
        meeting, corpus, words = self._meeting(first, second)
        ties = Pair(self._meanings, a, b, Meeting(0, 0.0) if is_pinned else meeting).ties()
        writer = Writer(self._meanings, self._usage, self._store.manifest.irregular, a, b)

        def reasons() -> Iterator[Reason]:
            """In falling strength, each made only if those before it were unfit."""
            for floor in (COMPOUND, CORPUS, LEAST):
                while ties and ties[0].strength >= floor:
                    with suppress(Unfit):
                        yield writer.reason(ties.pop(0).statements)
                if floor == COMPOUND and meeting.sentences and not is_pinned:
                    yield from self._compounds(a, b)
                if floor == CORPUS and not is_pinned:
                    yield from self._in_corpus(meeting, corpus, *words)

            if not is_pinned:
                yield from self._in_company(corpus, *words)
            yield from self._plain(first, second)

        names = [word_label(meaning.word) for meaning in (a, b)]
        senses = " in the senses asked about" if is_pinned else ""
        nothing = f"No direct tie between {listed(list(map(quoted, names)))} was found{senses}."
        return next(reasons(), Reason(nothing))

    def _plain(self, first: Term, second: Term) -> Iterator[Reason]:
        a, b = map(self._meanings.in_full, (first, second))
        irregular = self._store.manifest.irregular
        writer = Writer(self._meanings, self._usage, irregular, a, b, is_choosy=False)
        for statements in plain_ties(self._meanings, a, b):
            with suppress(Unfit):
                yield writer.reason(statements)

    def _same_word(self, word: str, a: str, b: str) -> Reason:
        base, forms = quoted(word_label(word)), {a, b} - {word}
        said = f"both stand for the word {base}"
        if len(forms) == 1:
            said = f"{quoted(word_label(forms.pop()))} can be a form of {base}"
        return _stated(said, self._store.nodes([word])[word].source)

    def _meeting(self, a: Term, b: Term) -> tuple[Meeting, Meetings, tuple[str, str]]:
        """Of the words as typed, or else of other forms, in the first corpus where they meet."""
        for corpus in self._corpora:
            found = [(corpus.of(*pair), pair) for pair in product(a.words, b.words)]
            meeting, words = found[0] if _is_telling(found[0][0]) else max(found)
            if meeting.sentences:
                break
        return meeting, corpus, words

    def _compounds(self, a: Meaning, b: Meaning) -> Iterator[Reason]:
        ids = sorted((f"{a.word}_{b.word}", f"{b.word}_{a.word}"))
        for id, senses in self._usage.senses(ids).items():
            if senses and not self._usage.labels.one(id):
                node = senses[0].synset
                said = f"Together they make {quoted(word_label(id))}"
                fact = f"{word_label(id)} is defined as {quoted(definition_of(node))}"
                yield Reason(sentence(said), (Fact(sentence(fact), node.source),))

    def _in_corpus(self, meeting: Meeting, corpus: Meetings, a: str, b: str) -> Iterator[Reason]:
        if not _is_telling(meeting):
            return
        if (about := self._topics(corpus.company(a, b), a, b)) is None:
            return
        said = (
            f"{a} and {b} share {meeting.sentences:,} sentences of {corpus.name}, "
            f"{meeting.lift:,.0f} times as many as chance would give"
        )
        if about:
            said += f", and both often appear with {about}"
        yield _stated(said, corpus.source)

    def _in_company(self, corpus: Meetings, a: str, b: str) -> Iterator[Reason]:
        company = corpus.company(a, b)
        if len(company) >= _LEAST_COMPANY and (about := self._topics(company, a, b)):
            yield _stated(f"in {corpus.name}, both often appear with {about}", corpus.source)

    def _topics(self, company: list[str], a: str, b: str) -> str | None:
        """None if one word names a group of people and the other would slander it."""
        company = company[:_TOPICS_TRIED]
        senses = self._usage.senses((a, b, *company))
        barred = self._usage.slanders([*senses[a], *senses[b]])
        if not barred.isdisjoint((a, b)):
            return None
        fit = (word for word in company if word not in barred and self._is_topic(word, a, b))
        return listed(list(map(quoted, islice(fit, _TOPICS))))

    def _is_topic(self, word: str, a: str, b: str) -> bool:
        """Whether it is a harmless common noun, and no form of the two words."""
        if len(word) < 3 or word.startswith((a, b)) or word.endswith("ing"):
            return False
        readings = self._meanings.readings(Term((word,)))
        is_noun = bool(readings) and readings[0].node.pos == "n"
        is_name = any(word not in r.node.lemmas for r in readings if r.weight > _LIKELY)
        return is_noun and not is_name and not self._usage.labels.one(word)


def _is_telling(meeting: Meeting) -> bool:
    return meeting.sentences >= _FEWEST_SENTENCES and meeting.lift >= _LEAST_LIFT


def _stated(clause: str, source: str) -> Reason:
    return Reason(sentence(clause), (Fact(sentence(clause), source),))
