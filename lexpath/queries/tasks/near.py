"""The words most related to a word, or to several: common ones first, and none that offends."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import TYPE_CHECKING

import numpy as np

from lexpath import limits
from lexpath.errors import InputError
from lexpath.graph.relations import RELATIONS, allowed_relations
from lexpath.graph.store import Allowed
from lexpath.graph.tables import WORDNET
from lexpath.queries.measures import PUBLISHED
from lexpath.queries.measures.base import Measure
from lexpath.queries.measures.learned.evidence.table import zipf
from lexpath.queries.measures.paths import CheapestPath
from lexpath.results import Neighbour, Neighbours, Node, Route, Sense
from lexpath.text.lexicon import pos_named
from lexpath.text.terms import Term
from lexpath.text.words import word_label

if TYPE_CHECKING:
    from lexpath.queries.measures.learned.measure import LearnedMeasure

_COMMON = 2.8  # on Zipf's scale, where 3 is once in a million words
_RARER = 0.8  # by so much, the neighbours of a rare word may be rarer than it
_MINOR_SENSE = 0.05  # of a word's tagged uses
_SENSE_PRIOR = 0.04  # what a sense's cosine gains for being tagged e times as often
_POOLS = (4, 20, 100)  # candidates for each neighbour; a larger pool is tried if too few are left
_BY_PATHS = 1_000  # the least pool of a measure that has neither paths nor vectors of its own
_WITH_INVERSE = {name for name, relation in RELATIONS.items() if relation.inverse}


def near(
    measure: Measure,
    words: Sequence[str],
    n: int,
    *,
    pos: str | None = None,
    use: Iterable[str] = (),
    avoid: Iterable[str] = (),
    rare: bool = False,
    offensive: bool = False,
) -> Neighbours:
    limits.NEIGHBOURS.check_count(n)
    limits.NEAR_WORDS.check(len(words))
    if not words or not all(map(str.strip, words)):
        raise InputError("A word is empty.")
    for word in measure.unknown(words):
        raise measure.lexicon.unknown(word)
    letter, allowed = pos_named(pos) if pos else None, _allowed(use, avoid)
    search = _Search(measure, words, letter, allowed, rare, offensive)
    for pool in _POOLS:
        found, is_final = search.best(n, pool * (n + 5))
        if is_final:
            break
    notes = tuple(map(str, measure.remarks(words).values()))
    network = measure.store.manifest.provenance
    return Neighbours(", ".join(words), measure.name, tuple(found), network, notes)


def _allowed(use: Iterable[str], avoid: Iterable[str]) -> Allowed | None:
    """Relations are read from the word's side: a hypernym edge into "dog" comes from a hyponym."""
    use, avoid = ([names] if isinstance(names, str) else [*names] for names in (use, avoid))
    if not any(use + avoid):
        return None
    outward = allowed_relations(use, avoid)
    inward = {name for name in outward if RELATIONS[name].inverse in outward}
    return Allowed(outward, inward if any(use) else inward | (outward - _WITH_INVERSE))


@dataclass
class _Search:
    measure: Measure
    words: Sequence[str]
    pos: str | None
    allowed: Allowed | None
    rare: bool
    offensive: bool

    def __post_init__(self) -> None:
        measure = self.measure
        self.usage = measure.context.usage
        self.terms = list(chain.from_iterable(measure.lexicon.phrases(self.words).values()))
        self.own = {word for term in self.terms for word in term.words}
        self.learned: LearnedMeasure | None = None if self.allowed else measure.with_vectors()
        paths = self.learned.paths if self.learned else measure
        self.paths = paths if isinstance(paths, CheapestPath) else _published(measure)
        self.is_exact = self.paths is measure and len(self.terms) == 1
        self.senses = measure.lexicon.senses(self.words[0]) if len(self.terms) == 1 else []
        firsts = [term.words[0] for term in self.terms]
        self.common = min([_COMMON, *(z - _RARER for z in zipf(firsts) if z)])

    def best(self, n: int, pool: int) -> tuple[list[Neighbour], bool]:
        """The n best of a pool of candidates, and whether a larger pool would not be better."""
        routes = self._candidates(pool)
        ids = self._wanted([id for id in routes if id not in self.own])
        frequencies = dict(zip(ids, zipf(ids), strict=True))
        common = [id for id in ids if self.rare or self._is_common(id, frequencies[id], routes[id])]
        if self.learned:  # its vectors have all but ranked them, and scores take longer
            common = common[: n + n // 2 + 5]
        found = list(islice(self._ranked(common, routes, frequencies), n))
        is_final = len(found) == n
        if not is_final:
            others = sorted(set(ids) - set(common), key=ids.index)[: 2 * n]
            found += islice(self._ranked(others, routes, frequencies), n - len(found))
        return found, is_final or len(routes) < pool

    def _candidates(self, pool: int) -> dict[str, Route | None]:
        if self.learned:
            vectors = self.learned.reader.read(self.words).vectors
            return dict.fromkeys(self.learned.words_near(vectors, pool))
        for word in self.words:
            self.measure.lexicon.phrase(word)  # paths start only from words of the network
        term = self.terms[0] if len(self.terms) == 1 else Term(tuple(sorted(self.own)))
        size = pool if self.is_exact else max(pool, _BY_PATHS)
        everything = Allowed(RELATIONS, RELATIONS)
        return dict(self.paths.router.nearest(term, size, self.pos, self.allowed or everything))

    def _wanted(self, ids: list[str]) -> list[str]:
        hidden = {"archaic": not self.rare, "offensive": not self.offensive, None: False}
        ids = [id for id, label in self.usage.labels(ids).items() if not hidden[label]]
        senses = self.usage.senses(ids)
        return [id for id in ids if not self.pos or any(s.pos == self.pos for s in senses[id])]

    def _is_common(self, id: str, frequency: float, route: Route | None) -> bool:
        """Whether it is a common word, and any path leaves both words by a common sense."""
        senses = self.usage.senses.one(id)
        if self.allowed:  # those who name relations want what they lead to, such as all ancestors
            return True
        is_in_use = any(s.count or s.synset.source != WORDNET for s in senses) or not senses
        if frequency < self.common and not (is_in_use and not frequency):
            return False
        ends = _ends(route) if route else ()
        return not any(self._is_minor(word, node) for word, node in ends)

    def _is_minor(self, word: str, synset: Node) -> bool:
        if word in self.own and any(term.pins for term in self.terms):
            return False
        senses = self.usage.senses.one(word)
        sense = next((sense for sense in senses if sense.synset.id == synset.id), None)
        if sense is None or synset.source != WORDNET:
            return False
        tagged = sum(sense.count for sense in senses)
        return sense.count < _MINOR_SENSE * tagged if tagged else sense.rank > 1

    def _ranked(
        self, ids: list[str], routes: dict[str, Route | None], frequencies: dict[str, float]
    ) -> Iterator[Neighbour]:
        """By score, and among equals the commoner first."""
        labels = list(map(word_label, ids))
        if self.is_exact:
            scores = [self.paths.scale.score(route.cost) for id in ids if (route := routes[id])]
        else:
            scores = self.measure.matrix(self.words, labels).mean(axis=0).tolist() if ids else []
        ranking = sorted(zip(scores, map(frequencies.get, ids), ids, strict=True), key=_falling)
        for score, _, id in ranking:
            route = routes[id] or self._route(id)
            if score > 0 and (self.offensive or not self._offends(route)):
                cost, path = (route.cost, route.path) if route else (None, ())
                yield Neighbour(word_label(id), score, cost, path, self._sense(id, route))

    def _route(self, id: str) -> Route | None:
        routes = filter(None, (self.paths.router.cheapest(t, Term((id,))) for t in self.terms))
        return min(routes, key=lambda route: route.cost, default=None)

    def _offends(self, route: Route | None) -> bool:
        """A harmless word may be tied by an offensive sense, as "frog" is to "Frenchman"."""
        if route is None:
            return False
        inner = [step.target for step in route.path[:-1]]
        return any(self.usage.label(node) == "offensive" for node in inner) or any(
            self.usage.is_listed(word, node.id)
            for word, node in _ends(route)
            if word not in self.own
        )

    def _sense(self, id: str, route: Route | None) -> Node | None:
        """The sense of the word asked about that a neighbour belongs to, if it has several."""
        if len(self.senses) < 2:
            return None
        if self.learned:
            rows = self.learned.reader.read([word_label(id), *map(_pin, self.senses)]).vectors
            priors = _SENSE_PRIOR * np.log1p([sense.count for sense in self.senses])
            return self.senses[int(np.argmax(rows[1:] @ rows[0] + priors))].synset
        own = {sense.synset.id for sense in self.senses}
        ends = _ends(route) if route else ()
        return next((node for word, node in ends if word in self.own and node.id in own), None)


def _published(measure: Measure) -> CheapestPath:
    paths = measure.context.measure(PUBLISHED)
    assert isinstance(paths, CheapestPath)
    return paths


def _ends(route: Route) -> tuple[tuple[str, Node], ...]:
    """Each word at an end of a path, with the node that is next to it."""
    first, last = route.path[0], route.path[-1]
    return (first.source.id, first.target), (last.target.id, last.source)


def _falling(row: tuple[float, float | None, str]) -> tuple[float, float]:
    return -row[0], -(row[1] or 0)


def _pin(sense: Sense) -> str:
    return f"{sense.word}#{sense.synset.id}"
