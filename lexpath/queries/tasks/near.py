"""The words most related to a word."""

from collections.abc import Iterable, Sequence

from lexpath import limits
from lexpath.graph.relations import allowed_relations
from lexpath.queries.measures.base import Measure
from lexpath.results import Neighbours
from lexpath.text.lexicon import pos_named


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
    found = measure.near(word, n, pos_named(pos) if pos else None, allowed_relations(use, avoid))
    notes = filter(None, [measure.lexicon.fallback_note(word)])
    network = measure.store.manifest.provenance
    return Neighbours(word, measure.name, tuple(found), network, tuple(notes))
