"""The words that someone may have meant, or may go on to type."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from itertools import islice, takewhile

from lexpath import limits
from lexpath.text.terms import WordSource
from lexpath.text.words import word_id, word_label


class Speller:
    def __init__(self, store: WordSource, offered: Callable[[Iterable[str]], list[str]]) -> None:
        self._store, self._offered = store, offered

    def suggestions(self, text: str, n: int = 5, slips: int | None = None) -> list[str]:
        """Words within a few `slips` of `text`; among equals, those with more senses first."""
        from rapidfuzz.distance import OSA
        from rapidfuzz.process import extract

        id = word_id(text[: limits.WORD_LENGTH.most])
        slips = slips or (2 if len(id) < 8 else 3)
        close = extract(id, self._store.words(), scorer=OSA.distance, score_cutoff=slips, limit=200)
        senses = self._store.senses([word for word, _, _ in close])

        def order(match: tuple[str, float, int]) -> tuple[float, int]:
            word, distance, _ = match
            return distance, -sum(1 + sense.count for sense in senses.get(word, ()))

        return self._first_offered([word for word, _, _ in sorted(close, key=order)], n)

    def completions(self, prefix: str, n: int) -> list[str]:
        """The shortest words that begin with `prefix`."""
        start = word_id(prefix) + "_" * prefix.endswith(" ")
        words = self._store.words()
        following = (words[place] for place in range(bisect_left(words, start), len(words)))
        found = islice(takewhile(lambda word: word.startswith(start), following), 20_000)
        return self._first_offered(sorted(found, key=len), n)

    def _first_offered(self, words: Sequence[str], n: int) -> list[str]:
        return list(map(word_label, self._offered(words[: 2 * n + 20])[:n]))
