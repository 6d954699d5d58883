"""The ways in which two words may be tied, each with how much it tells a person.

A direct, typed fact comes first, then a short chain, and then a shared word of two definitions.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from lexpath.graph.relations import FACTS
from lexpath.graph.tables import CONCEPTNET, WORDNET
from lexpath.queries.reasons.meanings import Concept, Meaning, Meanings, Statement
from lexpath.queries.reasons.meetings import Meeting, wikipedia
from lexpath.text.words import word_id

SAME, KIND, DEFINED, ROOT, IN_BOTH = 1.0, 0.9, 0.76, 0.7, 0.44
COMPOUND, CORPUS, LEAST = 0.6, 0.45, 0.33
_SIBLINGS, _INHERITED, _BY_SYNONYM, _CHAIN = 0.72, 0.6, 0.44, 0.36
_DIRECT = {
    "antonym": 0.98,
    **dict.fromkeys(("part_holonym", "part_meronym"), 0.88),
    **dict.fromkeys(("attribute", "pertainym", "cause"), 0.85),
    **dict.fromkeys(("substance_holonym", "substance_meronym"), 0.74),
    **dict.fromkeys(("similar_to", "verb_group", "entailment"), 0.8),
    **dict.fromkeys(("derivation", "participle"), ROOT),
    "also_see": 0.62,
    "topic_domain": 0.44,
    **dict.fromkeys(("region_domain", "usage_domain"), 0.0),
}
_VIOLENT = re.compile(
    r"\b(?:stab(?:b|\b)|fight|hurt|injur|shoot|attack|electrocut|strangl|poison|death|die\b|wound)"
)
# An everyday fact goes by how it is worded. The first pattern that it holds counts.
_SAYINGS = {
    _VIOLENT: 0.3,
    re.compile(r"can involve|may require|One reason"): 0.72,
    re.compile(r"can lead to"): 0.44,
    re.compile(r"can be \w+$"): 0.62,
    re.compile(r"used for an? |(?:is|are) (?!used)"): 0.7,
    re.compile(r"used to|made from"): 0.86,
    re.compile(r"can be found|can be part"): 0.77,
}
_OTHER, _OWN = 0.8, 0.95  # any other edge, and one that a user has stated
_PARTS = {"part_holonym", "part_meronym", "substance_holonym", "substance_meronym"}
_PASSED_DOWN = {*_PARTS, *FACTS} - {"example_of", "has_example"}
# What two words may have in common. That both are found in a house, or can be red, says less.
_SHARED = {"part_holonym": 0.68, "example_of": 0.6, "used_for": 0.44, "found_at": 0.44}
_IN_CHAINS = {*_PASSED_DOWN, *_SHARED}
_RARE_IN_DEFINITIONS = 4_000  # sentences of Wikipedia

# The kinds that people sort things into, however far above a word they stand.
EVERYDAY = frozenset(
    """bird mammal fish insect reptile amphibian rodent dog cat tree flower fruit vegetable meat
    beverage clothing garment footwear jewelry furniture vehicle motor_vehicle aircraft
    boat building room tool weapon musical_instrument color sport game metal fabric body_part
    plant_part body_of_water relative emotion meal music disease language weather""".split()  # noqa: SIM905
)
_BROAD = frozenset(("animal", "plant", "food", "vertebrate"))
# Kinds so wide that sharing one says nothing.
VAGUE = frozenset(
    """entity physical_entity abstraction object whole thing matter substance material artifact
    instrumentality device structure unit part location region area point line living_thing
    organism person adult causal_agent group social_group act action activity event happening state
    condition attribute property quality relation measure communication cognition content process
    phenomenon change move make be travel creation covering commodity implement equipment
    natural_object body collection arrangement system organization shape form time_period
    representation message surface solid plant_organ place""".split()  # noqa: SIM905
)


class Tie(NamedTuple):
    strength: float
    statements: tuple[Statement, ...]


class Pair:
    """The corpus tells how far to trust a rarer sense or a longer way."""

    def __init__(self, meanings: Meanings, a: Meaning, b: Meaning, meeting: Meeting) -> None:
        self._node, self._a, self._b = meanings.nodes.one, a, b
        is_attested = meeting.sentences > 0
        self._doubt = 0.2 if is_attested else 0.4 if meeting.expected > 0.5 else 0.3
        # Two common words that do not meet are seldom tied, whatever a definition mentions.
        self._trust = 1.0 if is_attested else max(0.5, 0.9 - 0.2 * meeting.expected)

    def ties(self) -> list[Tie]:
        """The strongest first. The order of the two words makes no difference."""
        a, b = self._a, self._b
        found = [*self._same(), *self._siblings(), *self._chains(), *self._in_both()]
        for one, other in ((a, b), (b, a)):
            found += (*self._direct(one, other), *self._inherited(one, other))
        found = [tie for tie in found if tie.strength >= LEAST]
        return sorted(found, key=lambda tie: (-round(tie.strength, 9), tie.statements))

    def _tie(self, strength: float, weight: float, *statements: Statement) -> Tie:
        return Tie(strength * weight**self._doubt, statements)

    def _same(self) -> Iterator[Tie]:
        a, b = self._a.readings, self._b.readings
        for id in a.keys() & b.keys():
            same = Statement(id, "sense", id, "", a[id].node.source)
            yield self._tie(SAME, (a[id].weight * b[id].weight) ** 2.5, same)

    def _direct(self, one: Meaning, other: Meaning) -> Iterator[Tie]:
        readings = other.readings
        for id in one.kinds.keys() & readings.keys():
            steps, weight, statement = one.is_a(id)
            yield self._tie(KIND - 0.01 * steps, weight * readings[id].weight, statement)
        for id in one.neighbours.keys() & readings.keys():
            for weight, edge in _edges(one, id):
                strength = _strength(edge)
                if not _names(edge, one.readings[edge.subject].word, readings[id].word):
                    strength *= 0.85
                yield self._tie(strength, weight * readings[id].weight, edge)
        asked = {*one.term.words, *other.term.words}
        for id, concept in one.common.items():
            for word in concept.defining.intersection(other.term.words):
                strength = DEFINED * self._trust
                yield self._tie(strength, one.readings[id].weight, _defined(concept, word))
            for sense, its in other.common.items():
                for word in (concept.defining & its.words) - asked:
                    weight = one.readings[id].weight * readings[sense].weight ** 3
                    synonym = Statement(sense, "sense", word, "", its.node.source)
                    yield self._tie(
                        _BY_SYNONYM * self._trust, weight, _defined(concept, word), synonym
                    )

    def _siblings(self) -> Iterator[Tie]:
        a, b = self._a.kinds, self._b.kinds
        for id in a.keys() & b.keys():
            if (nearness := self._nearness(id, a[id][0] + b[id][0] - 2)) > 0:
                (_, first, one), (_, second, other) = self._a.is_a(id), self._b.is_a(id)
                strength = _SIBLINGS * nearness * self._trust**0.5
                yield self._tie(strength, first * second, *sorted((one, other)))

    def _inherited(self, one: Meaning, other: Meaning) -> Iterator[Tie]:
        """A hawk is a bird, and a bird has feathers."""
        for id in one.kinds:
            name = plain_kind(self._node(id).name)
            if id in other.neighbours or name in other.defining:
                steps, weight, statement = one.is_a(id)
                strength = _INHERITED * self._nearness(id, steps - 1) * self._trust
                for own, edge in _edges(other, id):
                    is_named = _names(edge, name, other.readings[edge.subject].word)
                    if edge.relation in _PASSED_DOWN and is_named:
                        passed = strength * _strength(edge) / _OTHER
                        yield self._tie(passed, weight * own, statement, edge)
                if sense := other.defining.get(name):
                    mention = _defined(other.common[sense], name)
                    own = other.readings[sense].weight
                    yield self._tie(0.95 * strength, weight * own, statement, mention)

    def _chains(self) -> Iterator[Tie]:
        a, b = self._a, self._b
        between = a.neighbours.keys() & b.neighbours.keys()
        for id in between:
            for first, one in _edges(a, id):
                for second, other in _edges(b, id):
                    if _is_link(a, one) and _is_link(b, other):
                        shared = _SHARED.get(one.relation) if one.relation == other.relation else 0
                        strength = shared or _CHAIN + 0.02 * min(len(between), 5)
                        yield self._tie(
                            strength * self._trust, first * second, *sorted((one, other))
                        )

    def _in_both(self) -> Iterator[Tie]:
        for first, one in self._a.common.items():
            for second, other in self._b.common.items():
                weight = self._a.readings[first].weight * self._b.readings[second].weight
                for word in one.defining & other.defining if first != second else ():
                    if 0 < wikipedia().frequency(word) < _RARE_IN_DEFINITIONS:
                        both = sorted((_defined(one, word), _defined(other, word)))
                        yield self._tie(IN_BOTH * self._trust, weight, *both)

    def _nearness(self, kind: str, extra_steps: int) -> float:
        """How much it says that a word is of this kind."""
        name = plain_kind(self._node(kind).name)
        if name in VAGUE:
            return 0.0
        if name in EVERYDAY:
            return max(1 - 0.02 * extra_steps, 0.8)
        return 0.6 if name in _BROAD else 1 - 0.13 * extra_steps


@lru_cache(maxsize=20_000)
def plain_kind(name: str) -> str:
    """The id of the word for a kind. To most people a chromatic color is a color."""
    first, _, last = (id := word_id(name)).partition("_")
    is_learned = first.endswith(("ic", "al", "ar", "ble", "ous", "woody"))
    return last if is_learned and (last in EVERYDAY or last in _BROAD) else id


def _names(edge: Statement, *words: str) -> bool:
    """A fact's own sentence may be about synonyms of the words."""
    return not edge.text or all(word[:3] in edge.text.lower() for word in words)


def _is_link(meaning: Meaning, edge: Statement) -> bool:
    """Whether it may be half of a chain."""
    word, node, _ = meaning.readings[edge.subject]
    return edge.relation in _IN_CHAINS and node.pos == "n" and _names(edge, word)


def _strength(edge: Statement) -> float:
    if edge.source not in (WORDNET, CONCEPTNET):
        return _OWN
    if edge.text:
        return next((worth for said, worth in _SAYINGS.items() if said.search(edge.text)), _OTHER)
    return _DIRECT.get(edge.relation, _OTHER)


def _edges(meaning: Meaning, target: str) -> Iterator[tuple[float, Statement]]:
    """From the word's common senses, each with the weight of its sense."""
    for id in meaning.neighbours.get(target, ()):
        for edge in meaning.common[id].edges[target]:
            yield meaning.readings[id].weight, Statement(id, *edge)


def _defined(concept: Concept, word: str) -> Statement:
    return Statement(concept.node.id, "gloss", word, "", concept.node.source)
