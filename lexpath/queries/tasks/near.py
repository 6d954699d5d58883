"""The words most related to a word."""

from collections.abc import Iterable, Sequence

from lexpath import limits
from lexpath.graph.relations import RELATIONS, allowed_relations
from lexpath.graph.store import Allowed
from lexpath.queries.measures.base import Measure
from lexpath.results import Neighbours
from lexpath.text.lexicon import pos_named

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
    word = " ".join(words)
    found = measure.near(word, n, pos_named(pos) if pos else None, _allowed(use, avoid))
    notes = filter(None, [measure.lexicon.fallback_note(word)])
    network = measure.store.manifest.provenance
    return Neighbours(word, measure.name, tuple(found), network, tuple(notes))


def _allowed(use: Iterable[str], avoid: Iterable[str]) -> Allowed:
    """Relations are read from the word's side: a hypernym edge into "dog" comes from a hyponym."""
    outward = allowed_relations(use := use if isinstance(use, str) else [*use], avoid)
    inward = {name for name in outward if RELATIONS[name].inverse in outward}
    return Allowed(outward, inward if use else inward | {*outward} - _WITH_INVERSE)
