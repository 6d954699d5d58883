"""Ties that a short path shows, however rare their senses. A reason may not deny one of these."""

from collections.abc import Iterator
from functools import partial

from lexpath.graph.relations import is_fact
from lexpath.queries.reasons.meanings import Meaning, Meanings, Statement
from lexpath.queries.reasons.ties import Tie


def plain_ties(meanings: Meanings, a: Meaning, b: Meaning) -> Iterator[tuple[Statement, ...]]:
    """The shortest first, and then by the likeliest senses. Each is sought only when needed."""
    for search in (_one_link, partial(_through_a_kind, meanings)):
        ties = {*search(a, b), *search(b, a)}
        for tie in sorted(ties, key=lambda tie: (-round(tie.strength, 9), tie.statements)):
            yield tie.statements


def _one_link(one: Meaning, other: Meaning) -> Iterator[Tie]:
    """A shared sense comes first, then a kind, then any other pointer, and then a definition."""
    for id, (_, node, weight) in other.readings.items():
        if id in one.readings:
            same = Statement(id, "sense", id, "", node.source)
            yield Tie(3 + weight * one.readings[id].weight, (same,))
        if id in one.kinds:
            _, own, statement = one.is_a(id)
            yield Tie(2 + weight * own, (statement,))
        for sense in one.neighbours.get(id, ()):
            for edge in one.common[sense].edges[id]:
                if not is_fact(edge[0]):
                    yield Tie(1 + weight * one.readings[sense].weight, (Statement(sense, *edge),))
    for id, concept in one.common.items():
        for word in concept.defining.intersection(_mentionable(other)):
            mention = Statement(id, "gloss", word, "", concept.node.source)
            yield Tie(one.readings[id].weight, (mention,))


def _through_a_kind(meanings: Meanings, one: Meaning, other: Meaning) -> Iterator[Tie]:
    """A riverbank is a kind of bank, and its definition has "river".

    This is for a pinned sense, of which the corpus and compounds can say nothing.
    """
    for id, kinds in meanings.kinds_below(one.readings if one.term.pins else ()).items():
        for word, defined in meanings.defined_by(_mentionable(other) if kinds else ()).items():
            for kind in kinds:
                if kind.subject in defined:
                    source = meanings.nodes.one(kind.subject).source
                    mention = Statement(kind.subject, "gloss", word, "", source)
                    yield Tie(one.readings[id].weight, (kind, mention))


def _mentionable(meaning: Meaning) -> tuple[str, ...]:
    """A definition may use a pinned word in another sense."""
    return () if meaning.term.pins else meaning.term.words
