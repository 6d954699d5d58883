"""A concept of the user's taxonomy is as related to a text as the closest of its wordings.

Those are its labels and its definition, whether it was typed as a label or as its id.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, chain, pairwise, product

import numpy as np

from lexpath.graph.tables import ORIGINS, TAXONOMY
from lexpath.queries.measures.context import Context
from lexpath.runtime.memo import Memo
from lexpath.runtime.types import Floats, Ints
from lexpath.text.terms import Term

_MOST, _REMEMBERED = 20, 300_000

Pairs = Sequence[tuple[str, str]]


def wordings_of(context: Context) -> "Wordings":
    return context.once(Wordings, lambda: Wordings(context))


class Wordings:
    def __init__(self, context: Context) -> None:
        self._lexicon, self._snapshot = context.lexicon, context.store.snapshot()
        self._known = Memo(self._read, _REMEMBERED)

    def of(self, texts: Iterable[str]) -> dict[str, tuple[str, ...]]:
        """For each text that stands for a concept, its wordings, with a label first."""
        found = self._known(texts) if self._snapshot.manifest.taxonomies else {}
        return {text: own for text, own in found.items() if own}

    def labels(self, texts: Sequence[str]) -> list[str]:
        """The same texts, but with a label in place of a concept's id."""
        found = self.of(texts)
        return [found[text][0] if text in found else text for text in texts]

    def closest(self, pairs: Pairs, score: Callable[[Pairs], Floats]) -> tuple[Pairs, Floats]:
        """The two wordings of each pair that score highest, and that score."""
        if not (found := self.of(chain.from_iterable(pairs))):
            return pairs, score(pairs)
        options = [list(product(found.get(a, (a,)), found.get(b, (b,)))) for a, b in pairs]
        scores = score(worded := list(chain.from_iterable(options)))
        known, spans = np.nan_to_num(scores, nan=-1), pairwise(_starts(options))
        best = [start + known[start:end].argmax() for start, end in spans]
        return [worded[at] for at in best], scores[best]

    def matrix(
        self,
        rows: Sequence[str],
        columns: Sequence[str],
        score: Callable[[Sequence[str], Sequence[str]], Floats],
    ) -> Floats:
        if not (rows and columns and (found := self.of(chain(rows, columns)))):
            return score(rows, columns)
        down, across = ([found.get(text, (text,)) for text in side] for side in (rows, columns))
        scores = score(list(chain.from_iterable(down)), list(chain.from_iterable(across)))
        scores = np.fmax.reduceat(scores, _starts(down)[:-1], axis=0)
        return np.asarray(np.fmax.reduceat(scores, _starts(across)[:-1], axis=1))

    def _read(self, texts: list[str]) -> dict[str, tuple[str, ...]]:
        terms = self._lexicon.entries(texts)
        return {text: self._wordings(text, term) if term else () for text, term in terms.items()}

    def _wordings(self, text: str, term: Term) -> tuple[str, ...]:
        snapshot = self._snapshot
        synsets = snapshot.sense_synsets[snapshot.sense_places(term)]
        concepts = synsets[snapshot.origins[synsets] == ORIGINS.index(TAXONOMY)].tolist()
        if not concepts:
            return ()
        own = [snapshot.lemmas(concepts[0])[0] if term.pins else text]
        own += [snapshot.glosses[concept] for concept in concepts]
        own += chain.from_iterable(map(snapshot.lemmas, concepts))
        return tuple(dict.fromkeys(filter(None, own)))[:_MOST]


def _starts(groups: Iterable[Sequence[object]]) -> Ints:
    return np.array(list(accumulate(map(len, groups), initial=0)))
