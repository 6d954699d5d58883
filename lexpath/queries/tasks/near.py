"""The words most related to a word, or to several: common ones first, and none that offends."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, filterfalse, islice, starmap
from typing import TYPE_CHECKING

import numpy as np

from lexpath import limits
from lexpath.errors import InputError
from lexpath.graph.relations import RELATIONS, allowed_relations
from lexpath.graph.store import Allowed, Reached
from lexpath.graph.tables import WORDNET
from lexpath.queries.measures.base import Measure
from lexpath.queries.measures.learned.evidence.cosines import Cosines
from lexpath.queries.measures.learned.evidence.table import zipf
from lexpath.queries.measures.paths import CheapestPath, published_paths
from lexpath.queries.reasons import reasons_for
from lexpath.queries.stores.embedded.store import SnapshotStore
from lexpath.results import Neighbour, Neighbours, Node, Route
from lexpath.text.pins import pos_named
from lexpath.text.terms import Pin, Term
from lexpath.text.words import word_label

if TYPE_CHECKING:
    from lexpath.queries.measures.learned.measure import LearnedMeasure

_COMMON = 2.8  # on Zipf's scale, where 3 is once in a million words
_RARER = 0.8  # by so much, the neighbours of a rare word may be rarer than it
_MINOR_SENSE = 0.05  # of a word's tagged uses
_SENSE_PRIOR = 0.04  # what a sense's cosine gains for being tagged e times as often
_POOLS = (4, 20, 100)  # candidates for each neighbour; a larger pool is tried if too few are left
_AT_ONCE = 8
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
    reasons: bool = True,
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
    if reasons:
        found = _with_reasons(measure, words, found)
    notes = tuple(map(str, measure.remarks(words).values()))
    network = measure.store.manifest.provenance
    return Neighbours(", ".join(words), measure.name, tuple(found), network, notes)


def _with_reasons(
    measure: Measure, words: Sequence[str], found: Sequence[Neighbour]
) -> list[Neighbour]:
    """Of several words, the first that has a tie to a neighbour gives its reason."""
    reasons = iter(reasons_for(measure, [(word, other.word) for other in found for word in words]))
    chosen = (max(islice(reasons, len(words)), key=lambda r: bool(r.facts)) for _ in found)
    return [
        replace(other, reason=sentence, facts=facts)
        for other, (sentence, facts) in zip(found, chosen, strict=True)
    ]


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
        self.terms = list(chain.from_iterable(measure.lexicon.phrases(self.words).values()))
        self.own = {word for term in self.terms for word in term.words}
        self.learned: LearnedMeasure | None = None if self.allowed else measure.with_vectors()
        paths = self.learned.paths if self.learned else measure
        self.paths = paths if isinstance(paths, CheapestPath) else published_paths(measure.context)
        self.usage = self.paths.context.usage
        self.hidden = {"archaic": not self.rare, "offensive": not self.offensive, None: False}
        self.is_exact = self.paths is measure and len(self.terms) == 1
        senses = self.paths.lexicon.senses_of(self.terms)
        self.senses = senses if len(self.terms) == 1 else []
        self.routes: dict[str, Route | None] = {}
        self.left_out = set(self.own)
        if not self.offensive:
            self.left_out |= self.usage.slanders(senses)
        firsts = [term.words[0] for term in self.terms]
        self.common: float = min([_COMMON, *(z - _RARER for z in zipf(firsts) if z)])

    def best(self, n: int, pool: int) -> tuple[list[Neighbour], bool]:
        """The n best of a pool of candidates, and whether a larger pool would not be better."""
        self.reached = self._candidates(pool)
        ids = [id for id in self.reached if id not in self.left_out]
        self.frequencies: dict[str, float] = dict(zip(ids, zipf(ids).tolist(), strict=True))
        in_order = [id for _, id in self._scored(ids)] if self.is_exact else ids
        if self.rare or self.allowed:  # named relations lead to what is wanted
            common = self._wanted(in_order)
        else:
            common = filter(self._is_common, self._wanted(filterfalse(self._is_rare, in_order)))
        # Candidates that are all but ranked are looked at only as far as they are needed.
        first = list(islice(common, n + n // 4 + 3 if self.learned or self.is_exact else None))
        found = list(islice(self._ranked(first), n))
        if len(found) < n and (more := list(common)):
            first += more
            found = list(islice(self._ranked(first), n))
        is_final = len(found) == n or len(self.reached) < pool
        if len(found) < n:
            others = list(islice(self._wanted(filterfalse(set(first).__contains__, ids)), 2 * n))
            found += islice(self._ranked(others), n - len(found))
        return found, is_final

    def _candidates(self, pool: int) -> Mapping[str, Reached | None]:
        if self.learned:
            vectors = self.learned.reader.read(self.words).vectors
            return dict.fromkeys(self.learned.words_near(vectors, pool))
        for word in self.words:
            self.measure.lexicon.phrase(word)  # paths start only from words of the network
        term = self.terms[0] if len(self.terms) == 1 else Term(tuple(sorted(self.own)))
        size = pool if self.is_exact else max(pool, _BY_PATHS)
        everything = Allowed(RELATIONS, RELATIONS)
        return self.paths.router.nearest(term, size, self.pos, self.allowed or everything)

    def _inflections(self, ids: Iterable[str]) -> set[str]:
        starts = tuple(word[: max(len(word) - 2, 2)] for word in self.own)
        alike = [id for id in ids if id.startswith(starts) and id.isalpha()]
        forms = self.paths.lexicon.base_forms(alike) if alike else {}
        return {id for id, bases in forms.items() if any(base.id in self.own for base in bases)}

    def _is_rare(self, id: str) -> bool:
        """As far as that is quick to tell. `_is_common` has the last word."""
        if (frequency := self.frequencies[id]) or not self.learned:
            return 0 < frequency < self.common
        snapshot = self.learned.snapshot
        span = snapshot.sense_span(snapshot.known_number(id))
        origins = map(snapshot.origins.data.__getitem__, snapshot.sense_synsets.data[span])
        return span.start < span.stop and not any(chain(snapshot.sense_counts.data[span], origins))

    def _wanted(self, ids: Iterable[str]) -> Iterator[str]:
        size = _AT_ONCE if isinstance(self.paths.store, SnapshotStore) else None  # a server: all
        rest = iter(ids)
        while some := list(islice(rest, size)):
            inflections = self._inflections(some)
            for id, label in self.usage.labels(id for id in some if id not in inflections).items():
                parts = (sense.pos for sense in self.usage.senses.one(id))
                if not self.hidden[label] and (not self.pos or self.pos in parts):
                    yield id

    def _is_common(self, id: str) -> bool:
        """Whether it is in use, and any path leaves both words by a common sense.

        Entries of several words have no frequency, so their tags tell.
        """
        senses = self.usage.senses.one(id)
        is_tagged = (sense.count or sense.synset.source != WORDNET for sense in senses)
        if senses and not (self.frequencies[id] or any(is_tagged)):
            return False
        route = self._route(id) if self.reached[id] else None
        return not (route and any(starmap(self._is_minor, _ends(route))))

    def _is_minor(self, word: str, synset: Node) -> bool:
        if word in self.own and any(term.pins for term in self.terms):
            return False
        senses = self.usage.senses.one(word)
        sense = next((sense for sense in senses if sense.synset.id == synset.id), None)
        if sense is None or synset.source != WORDNET:
            return False
        tagged = sum(sense.count for sense in senses)
        return sense.count < _MINOR_SENSE * tagged if tagged else sense.rank > 1

    def _scored(self, ids: list[str]) -> list[tuple[float, str]]:
        """By score, and among equals the commoner first."""
        if self.is_exact:
            costs = [reached.cost for id in ids if (reached := self.reached[id])]
            scores = self.paths.scale.scores(np.array(costs)).tolist()
        else:
            labels = list(map(word_label, ids))
            scores = self.measure.matrix(self.words, labels).mean(axis=0).tolist() if ids else []
        ranking = zip(scores, ids, strict=True)
        return sorted(ranking, key=lambda row: (-row[0], -self.frequencies[row[1]]))

    def _ranked(self, ids: list[str]) -> Iterator[Neighbour]:
        senses = self._senses(ids)
        for score, id in self._scored(ids):
            route = self._route(id)
            if score > 0 and not (route and self._is_hidden(route)):
                cost, path = (route.cost, route.path) if route else (None, ())
                sense = senses.get(id) or self._sense_on(route)
                yield Neighbour(word_label(id), score, cost, path, sense)

    def _route(self, id: str) -> Route | None:
        if id not in self.routes:
            reached = self.reached[id]
            self.routes[id] = reached.route() if reached else self._cheapest(id)
        return self.routes[id]

    def _cheapest(self, id: str) -> Route | None:
        routes = filter(None, (self.paths.router.cheapest(t, Term((id,))) for t in self.terms))
        return min(routes, key=lambda route: route.cost, default=None)

    def _is_hidden(self, route: Route) -> bool:
        """A harmless word may be tied by a hidden sense, as "frog" is to "Frenchman"."""
        ends = [(word, node) for word, node in _ends(route) if word not in self.own]
        if any(self.hidden[self.usage.of_sense(word, node)] for word, node in ends):
            return True
        inner = (step.target for step in route.path[1:-1] if step.target.kind == "synset")
        return not self.offensive and any(
            self.usage.of_synset(node) == "offensive" for node in inner
        )

    def _senses(self, ids: list[str]) -> dict[str, Node]:
        """Of the senses of the word asked about, the one whose vector suits each candidate."""
        if not (self.learned and len(self.senses) > 1 and ids):
            return {}
        pins = [Term((sense.word,), (Pin(sense.word, sense.synset.id),)) for sense in self.senses]
        senses = self.learned.source(Cosines).of_terms(pins)
        rows = self.learned.reader.read(list(map(word_label, ids))).vectors
        priors = _SENSE_PRIOR * np.log1p([sense.count for sense in self.senses])
        places = (rows @ senses.T + priors).argmax(axis=1)
        return {id: self.senses[place].synset for id, place in zip(ids, places, strict=True)}

    def _sense_on(self, route: Route | None) -> Node | None:
        """The sense by which a path leaves the word asked about, if that has several."""
        own = {sense.synset.id for sense in self.senses if len(self.senses) > 1}
        ends = _ends(route) if route else ()
        return next((node for word, node in ends if word in self.own and node.id in own), None)


def _ends(route: Route) -> tuple[tuple[str, Node], ...]:
    """Each word at an end of a path, with the node that is next to it."""
    first, last = route.path[0], route.path[-1]
    return (first.source.id, first.target), (last.target.id, last.source)
