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
_LEAST_SIZE = 20  # a list of fewer neighbours is cut from one of this size
_SHORTLIST, _PER_NEIGHBOUR = 60, 5  # the nearest by vector that are scored: walks reorder them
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
    found = _Search(measure, words, letter, allowed, rare, offensive).best(n)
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
    if any(use):
        return Allowed(outward, inward, through_words=False)
    return Allowed(outward, inward | (outward - _WITH_INVERSE))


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

    def best(self, n: int) -> list[Neighbour]:
        """All short lists rank the same candidates, so that one is the start of another."""
        size = max(n, _LEAST_SIZE)
        shortlist = _SHORTLIST + _PER_NEIGHBOUR * size if self.learned else None
        for factor in _POOLS[bool(self.learned) :]:
            pool = max(factor * (size + 5), 0 if self.learned or self.is_exact else _BY_PATHS)
            self.reached = self._candidates(pool)
            is_last = factor == _POOLS[-1] or len(self.reached) < pool
            ids = [id for id in self.reached if id not in self.left_out]
            if self.is_exact and not is_last:  # the pool may end among words that tie
                costs = {id: reached.cost for id, reached in self.reached.items() if reached}
                farthest = max(costs.values())
                ids = [id for id in ids if costs[id] < farthest]
            self.frequencies: dict[str, float] = dict(zip(ids, zipf(ids).tolist(), strict=True))
            takes_any = bool(self.rare or self.allowed)  # named relations lead to what is wanted
            first = self._first(ids if takes_any else filterfalse(self._is_rare, ids), shortlist)
            if shortlist and len(first) < shortlist and not is_last:
                continue
            found = list(islice(self._ranked(first, only_common=not takes_any), n))
            if len(found) == n or is_last:
                break
        if len(found) < n:
            taken = {id for id, _ in found}
            others = self._first(filterfalse(taken.__contains__, ids), 2 * size, checked=True)
            found += islice(self._ranked(others, only_common=False), n - len(found))
        senses = self._senses([id for id, _ in found])
        return [replace(other, sense=senses.get(id, other.sense)) for id, other in found]

    def _first(self, ids: Iterable[str], n: int | None, *, checked: bool = False) -> list[str]:
        """Few words are unwanted but for their part of speech, so the check can mostly wait."""
        return list(islice(self._wanted(ids) if checked or self.pos else ids, n))

    def _candidates(self, pool: int) -> Mapping[str, Reached | None]:
        if self.learned:
            vectors = self.learned.reader.read(self.words).vectors
            return dict.fromkeys(self.learned.words_near(vectors, pool))
        for word in self.words:
            self.measure.lexicon.phrase(word)  # paths start only from words of the network
        term = self.terms[0] if len(self.terms) == 1 else Term(tuple(sorted(self.own)))
        everything = Allowed(RELATIONS, RELATIONS)
        return self.paths.router.nearest(term, pool, self.pos, self.allowed or everything)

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

    def _ranked(self, ids: list[str], *, only_common: bool) -> Iterator[tuple[str, Neighbour]]:
        """Scores are quick, so all get one. The filters look only as far as they are needed."""
        scores = {id: score for score, id in self._scored(ids) if score > 0}
        for id in self._wanted(scores):
            if only_common and not self._is_common(id):
                continue
            route = self._route(id)
            if not (route and self._is_hidden(route)):
                cost, path = (route.cost, route.path) if route else (None, ())
                yield id, Neighbour(word_label(id), scores[id], cost, path, self._sense_on(route))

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
