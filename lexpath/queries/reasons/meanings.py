"""What the network says of a word: its senses, the kinds above them, and their edges."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from lexpath.graph.relations import HYPERNYMS, RELATIONS
from lexpath.graph.store import Store
from lexpath.graph.tables import ORIGINS, WORDNET
from lexpath.queries.measures.places import hops_up
from lexpath.queries.measures.usage import Usage
from lexpath.results import Node, Sense
from lexpath.runtime.memo import Memo
from lexpath.text.terms import Term
from lexpath.text.words import word_id

# There are many of these, and each has an inverse that says the same.
_UNREAD = ("sense", "hyponym", "instance_hyponym", "topic_member", "region_member", "usage_member")
_ALL_BUT_HYPONYMS = tuple(name for name in RELATIONS if name != "hyponym")
_UNTAGGED = {"n": 2.0, "a": 1.5, "v": 0.7, "r": 0.7}  # the uses that a first sense is granted
_NAME = 0.1  # "red" is seldom the Red River
_COMMON, _MOST_SENSES = 0.1, 4
_REMEMBERED = 20_000


class Statement(NamedTuple):
    """An edge, or a run of hypernyms."""

    subject: str
    relation: str
    object: str  # a synset, or for "gloss" a word
    text: str  # an everyday fact's own sentence
    source: str  # "" for a run, until `Meanings.source_of` has looked


class Concept(NamedTuple):
    node: Node
    parents: list[Statement]
    words: set[str]
    defining: set[str]  # the words of its definition
    edges: dict[str, list[tuple[str, str, str, str]]]  # the others, by their targets


class Reading(NamedTuple):
    """One sense of a word."""

    word: str
    node: Node
    weight: float  # 1 for the likeliest


@dataclass(frozen=True, slots=True)
class Meaning:
    term: Term
    readings: dict[str, Reading]  # by synset, the likeliest first
    common: dict[str, Concept]  # the first few of those
    kinds: dict[str, tuple[int, str]]  # the synsets above: how far, and above which sense
    neighbours: dict[str, list[str]]  # for each target of an edge, the common senses that have one
    defining: dict[str, str]  # for each word of their definitions, the likeliest that has it

    @property
    def word(self) -> str:
        return self.term.words[0]

    def is_a(self, kind: str) -> tuple[int, float, Statement]:
        """The steps up to a kind, the weight of the sense below it, and the statement."""
        steps, sense = self.kinds[kind]
        parents = self.common[sense].parents
        run = Statement(sense, parents[0].relation, kind, "", "")
        statement = next((parent for parent in parents if parent.object == kind), run)
        return steps, self.readings[sense].weight, statement


class Meanings:
    def __init__(self, store: Store, usage: Usage) -> None:
        self._store, self._usage = store, usage
        self.concepts = Memo(self._concepts, _REMEMBERED)
        self.nodes = Memo(store.nodes, _REMEMBERED)
        self._parents = Memo(self._hypernyms, _REMEMBERED)
        self.readings = lru_cache(_REMEMBERED)(self._readings)
        self.names_above = lru_cache(_REMEMBERED)(self._names_above)
        self.in_full = lru_cache(_REMEMBERED)(self._in_full)
        self.defined_by = Memo(self._defined_by, _REMEMBERED)
        self.kinds_below = Memo(self._hyponyms, _REMEMBERED)
        self._known: dict[Term, Meaning] = {}

    def of(self, terms: Iterable[Term]) -> dict[Term, Meaning]:
        """However many they are, the store is asked four questions."""
        if len(self._known) > _REMEMBERED:
            self._known = {}
        known, distinct = self._known, dict.fromkeys(terms)
        if new := [term for term in distinct if term not in known]:
            self._usage.senses(word for term in new for word in term.words)
            readings = list(map(self.readings, new))
            common = list(chain.from_iterable(map(_common, readings)))
            self._parents(common)
            self.nodes(self.kinds_above(common))
            self.concepts(common)
            meanings = map(self._meaning, new, readings, map(_common, readings))
            known.update(zip(new, meanings, strict=True))
        return {term: known[term] for term in distinct}

    def _in_full(self, term: Term) -> Meaning:
        """Its meaning if even its rarest senses count as common.

        As in a path, a base form has all its parts of speech here.
        """
        readings = self.readings(Term(term.words, term.pins))
        senses = [reading.node.id for reading in readings]
        self._parents(senses)
        return self._meaning(term, readings, senses)

    def _readings(self, term: Term) -> list[Reading]:
        """The senses that it can have, the likeliest first."""
        uses = [
            (_uses(word, sense, is_tagged), word, sense.synset)
            for word, senses in self._usage.senses(term.words).items()
            for is_tagged in [any(sense.count for sense in senses)]
            for sense in senses
            if term.takes(word, sense.synset.id, sense.pos)
        ]
        uses.sort(key=lambda use: -use[0])
        # A part of speech is easier for a reader to change than a sense.
        most = {node.pos: (count * uses[0][0]) ** 0.5 for count, _, node in reversed(uses)}
        readings = [Reading(word, node, count / most[node.pos]) for count, word, node in uses]
        return sorted(readings, key=lambda reading: -reading.weight)

    def _meaning(self, term: Term, ranked: list[Reading], senses: list[str]) -> Meaning:
        readings: dict[str, Reading] = {}
        for reading in ranked:
            readings.setdefault(reading.node.id, reading)
        common = self.concepts(senses)
        neighbours = defaultdict(list)
        for id, concept in common.items():
            for target in concept.edges:
                neighbours[target].append(id)
        kinds: dict[str, tuple[int, str]] = {}
        for id in reversed(common):  # so that the likeliest sense has the last word
            above = self.kinds_above([parent.object for parent in common[id].parents])
            kinds |= {kind: (1 + steps, id) for kind, steps in above.items()}
        defining = {word: id for id in reversed(common) for word in common[id].defining}
        return Meaning(term, readings, common, kinds, dict(neighbours), defining)

    def kinds_above(self, synsets: Sequence[str]) -> dict[str, int]:
        """These synsets and all above them, each by its fewest steps."""
        return hops_up(synsets, self._parents.one)

    def _names_above(self, synset: str) -> frozenset[str]:
        """Its own name, and those of the kinds above it."""
        return frozenset(node.name for node in self.nodes(self.kinds_above([synset])).values())

    def source_of(self, statement: Statement) -> str:
        """A run of hypernyms is WordNet's only if each of them is."""
        if statement.source:
            return statement.source
        above = self.kinds_above([statement.subject])
        below = [id for id in above if statement.object in self.kinds_above([id])]
        edges = chain.from_iterable(c.parents for c in self.concepts(below).values())
        return max((edge.source for edge in edges if edge.object in below), key=ORIGINS.index)

    def _hypernyms(self, ids: Sequence[str]) -> dict[str, Sequence[str]]:
        return dict.fromkeys(ids, ()) | dict(self._store.hypernyms(ids))

    def _hyponyms(self, ids: Sequence[str]) -> dict[str, list[Statement]]:
        edges = self._store.edges_from(ids, _ALL_BUT_HYPONYMS)
        return {
            id: [
                Statement(below, "hypernym", id, "", source)
                for relation, below, _, source in edges.get(id, ())
                if relation == "hyponym"
            ]
            for id in ids
        }

    def _defined_by(self, words: Sequence[str]) -> dict[str, frozenset[str]]:
        found = self._store.glosses(words)
        return {word: frozenset(found.get(word, ())) for word in words}

    def _concepts(self, ids: Sequence[str]) -> dict[str, Concept]:
        edges = self._store.edges_from(ids, _UNREAD)
        concepts = {
            id: Concept(node, [], set(map(word_id, node.lemmas)), set(), {})
            for id, node in self.nodes(ids).items()
        }
        for id, concept in concepts.items():
            for edge in edges.get(id, ()):
                relation, target, _, source = edge
                if relation == "gloss":
                    concept.defining.add(target)
                elif relation in HYPERNYMS:
                    concept.parents.append(Statement(id, relation, target, "", source))
                else:
                    concept.edges.setdefault(target, []).append(edge)
            concept.parents.sort()
        return concepts


def _common(ranked: list[Reading]) -> list[str]:
    return [reading.node.id for reading in ranked[:_MOST_SENSES] if reading.weight >= _COMMON]


def _uses(word: str, sense: Sense, is_tagged: bool) -> float:
    """A sense that was added has no tags, but is there because it is in use.

    The order of senses says little for a word that was never tagged.
    """
    rank = sense.rank if sense.synset.source == WORDNET else 1
    uses = float(sense.count + _UNTAGGED.get(sense.pos, 1) / rank ** (1.3 if is_tagged else 0.7))
    is_name = word.title() in sense.synset.lemmas and word not in sense.synset.lemmas
    return uses * _NAME if is_name and rank > 1 else uses
