"""The few candidates that are worth scoring in full by `best`, found by their vectors."""

from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np

from lexpath.queries.kernels.products import DIMENSIONS
from lexpath.queries.measures import BEST
from lexpath.queries.measures.align.wording import in_words
from lexpath.queries.measures.best import TEXT, Best
from lexpath.queries.measures.context import Context
from lexpath.queries.measures.encoder import open_encoder
from lexpath.queries.measures.wordings import wordings_of
from lexpath.queries.tasks.ranking import Ranking, best_listed
from lexpath.runtime.parallel import in_slices
from lexpath.runtime.types import Floats, Ints

_EXTRAS = 14, 40  # on a short list, beside twice the matches: by the encoder, and by the network
_EXTRA_CONCEPTS = 60
_BY_CODES = 8  # how many rows the codes propose for each that is wanted
_TRAINING_ROWS = 5_000
_MANY = 1_000
_AT_ONCE = 64


def best_of(context: Context) -> Best:
    best = context.measure(BEST)
    assert isinstance(best, Best)
    return best


def text_vectors(texts: Sequence[str]) -> Floats:
    """The encoder's rows, exactly as `best` uses them."""
    return open_encoder().encode(list(map(in_words, texts))).astype(np.float32)


def word_vectors(best: Best, texts: Sequence[str]) -> Floats:
    """The shipped vector of each word or phrase, and zeros for anything else."""
    unknown = set(best.unknown(texts))
    short = np.flatnonzero(best.kinds(texts) < TEXT).tolist()
    places = [at for at in short if texts[at] not in unknown]
    vectors = np.zeros((len(texts), DIMENSIONS), np.float32)
    vectors[places] = best.embed([texts[at] for at in places])
    return vectors


class Nearest:
    """Rows by cosine. Faiss scans codes of one bit a dimension, and the rows rank what it finds.

    The codes are made in a moment, so they are never stored.
    """

    def __init__(self, vectors: Floats, places: Ints) -> None:
        """Only the rows at `places` are searched."""
        import faiss

        self._vectors, self._places, self._faiss = vectors, places, faiss
        self._codes = faiss.index_factory(vectors.shape[1], "RaBitQfs", faiss.METRIC_INNER_PRODUCT)
        if len(places):
            faiss.omp_set_num_threads(1)  # its threads would not survive a fork
            self._codes.train(vectors[places[:: 1 + len(places) // _TRAINING_ROWS]])
            self._codes.add(vectors if len(places) == len(vectors) else vectors[places])

    def __len__(self) -> int:
        return len(self._places)

    def __call__(self, queries: Floats, count: int) -> Ints:
        """For each query, the places of its `count` nearest rows, the nearest first."""
        proposed = min(_BY_CODES * count, len(self._places))
        nearest = np.empty((len(queries), min(count, proposed)), int)

        def fill(part: slice) -> None:
            self._faiss.omp_set_num_threads(1)
            found = self._places[self._codes.search(queries[part], proposed)[1]]
            for query, places, row in zip(queries[part], found, nearest[part], strict=True):
                row[:] = places[np.argsort(-(self._vectors[places] @ query))[:count]]

        in_slices(fill, len(queries) if proposed else 0, _AT_ONCE)
        return nearest


class Shortlist:
    """`encoded` and `embedded` are the candidates' `text_vectors` and `word_vectors`.

    A text finds concepts by the latter, which hold all their labels and their definitions.
    """

    def __init__(
        self, best: Best, candidates: Sequence[str], encoded: Floats, embedded: Floats
    ) -> None:
        self.best, self.candidates = best, candidates
        self._encoded, self._embedded = encoded, embedded
        self._encoder = open_encoder()
        self._copies: dict[str, list[int]] = {}
        for at, candidate in enumerate(candidates):
            self._copies.setdefault(candidate, []).append(at)
        firsts = np.array([at[0] for text, at in self._copies.items() if text.strip()], int)
        self._is_short = np.asarray(embedded.any(axis=1))
        concepts = wordings_of(best.context).of(self._copies)
        self._is_concept = np.array([text in concepts for text in candidates], bool)
        self._texts = Nearest(encoded, firsts[~self._is_concept[firsts]])
        self._concepts = Nearest(embedded, firsts[self._is_concept[firsts]])
        self._words = Nearest(embedded, firsts[self._is_short[firsts]])

    def __call__(
        self, queries: Sequence[str], n: int, extras: tuple[int, int] = _EXTRAS
    ) -> list[list[int]]:
        """For each query, the places that may hold its n best matches, in order."""
        texts, copies = self.candidates, self._copies
        self.recall(copies[query][0] for query in queries if query in copies)
        nearest = self._texts(text_vectors(queries), 2 * n + extras[0]).tolist()
        kinds = self.best.kinds(queries)
        if self._concepts and (long := np.flatnonzero(kinds == TEXT).tolist()):
            # A concept's vector is made of its words', so the text's words count too.
            some = [queries[at] for at in long]
            vectors = self.best.embed(some) + self.best.words.reader.read(some).vectors.astype("f4")
            for at, more in zip(
                long, self._concepts(vectors, 2 * n + _EXTRA_CONCEPTS), strict=True
            ):
                nearest[at] += more.tolist()
        if short := np.flatnonzero(kinds < TEXT).tolist():
            vectors = word_vectors(self.best, [queries[at] for at in short])
            for at, more in zip(short, self._words(vectors, 2 * n + extras[1]), strict=True):
                nearest[at] += more.tolist()
        return [
            sorted({at for text in (query, *map(texts.__getitem__, places))
                    for at in copies.get(text, [])[:n]})
            for query, places in zip(queries, nearest, strict=True)
        ]  # fmt: skip

    def recall(self, places: Iterable[int]) -> None:
        """Give `best` the vectors of these candidates, so that it need not encode them."""
        distinct, texts = set(places), self.candidates
        plain = [at for at in distinct if not self._is_concept[at]]
        self._encoder.remember({in_words(texts[at]): self._encoded[at] for at in plain})
        if short := {texts[at]: self._embedded[at] for at in distinct if self._is_short[at]}:
            self.best.words.reader.remember(short)

    def ranked(self, queries: Sequence[str], n: int, lists: Sequence[list[int]]) -> list[Ranking]:
        """Each query's n best among the candidates on its list."""
        self.recall(chain.from_iterable(lists))
        return best_listed(self.best, queries, self.candidates, n, lists)


def shortlist_for(context: Context, candidates: Sequence[str]) -> Shortlist | None:
    """Words are scored faster than they are encoded, so only many texts or concepts repay one."""
    if len(candidates) <= _MANY:
        return None
    best, concepts = best_of(context), wordings_of(context).of(candidates)
    if len(concepts) + (best.kinds(candidates) == TEXT).sum() <= _MANY:
        return None
    encoded = text_vectors(["" if text in concepts else text for text in candidates])
    return Shortlist(best, candidates, encoded, word_vectors(best, candidates))
