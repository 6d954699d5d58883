"""What scores a pair when no measure is named. The choice never depends on other pairs."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain, compress

import numpy as np

from lexpath.queries.measures import BEST, PUBLISHED
from lexpath.queries.measures.base import Measure
from lexpath.results import Relatedness
from lexpath.runtime.types import Array, Floats

AS_TEXTS = "as texts"  # the status of a pair that goes to `best`


class Default(Measure):
    """The paper's measure for two words or entries, and `best` for any other pair."""

    def remarks(self, texts: Iterable[str]) -> dict[str, str]:
        return dict.fromkeys(self.lexicon.texts_among(texts), f"{AS_TEXTS}: {BEST}")

    def name_for(self, pairs: Sequence[tuple[str, str]]) -> str:
        as_texts = self._as_texts(pairs)
        if not as_texts.any():
            return PUBLISHED
        return BEST if as_texts.all() else f"{PUBLISHED}+{BEST}"

    def unknown(self, texts: Iterable[str]) -> list[str]:
        distinct = list(dict.fromkeys(texts))
        longer = self.lexicon.texts_among(distinct)
        return self._of(False).unknown(text for text in distinct if text not in longer)

    def scores(self, pairs: Sequence[tuple[str, str]]) -> Floats:
        as_texts = self._as_texts(pairs)
        if not as_texts.any():
            return self._of(False).scores(pairs)
        scores = np.empty(len(pairs))
        for kind in (False, True):
            if (chosen := as_texts == kind).any():
                scores[chosen] = self._of(kind).scores(list(compress(pairs, chosen)))
        return scores

    def matrix(self, rows: Sequence[str], columns: Sequence[str]) -> Floats:
        texts = self.lexicon.texts_among(chain(rows, columns))
        if not texts:
            return self._of(False).matrix(rows, columns)
        down, across = (np.array([i in texts for i in side], bool) for side in (rows, columns))
        scores = np.empty((len(rows), len(columns)))
        blocks = (False, ~down, ~across), (True, ~down, across), (True, down, across | True)
        for kind, some, others in blocks:
            if some.any() and others.any():
                block = list(compress(rows, some)), list(compress(columns, others))
                scores[np.ix_(some, others)] = self._of(kind).matrix(*block)
        return scores

    def explain(self, a: str, b: str, paths: int = 0) -> Relatedness:
        if not (texts := self.lexicon.texts_among((a, b))):
            return self._of(False).explain(a, b, paths)
        result = self._of(True).explain(a, b, paths)
        notes = [f"These are not two words or entries, so {BEST} scores them."]
        for text in dict.fromkeys((a, b)):
            if text in texts and (entry := self.lexicon.misspelt_entry(text)):
                notes.append(f"Did you mean {entry!r}?")
        return replace(result, notes=(*notes, *result.notes))

    def _as_texts(self, pairs: Sequence[tuple[str, str]]) -> Array:
        if not (texts := self.lexicon.texts_among(chain.from_iterable(pairs))):
            return np.zeros(len(pairs), bool)
        return np.array([a in texts or b in texts for a, b in pairs], bool)

    def _of(self, texts: bool) -> Measure:
        return self.context.measure(BEST if texts else PUBLISHED)
