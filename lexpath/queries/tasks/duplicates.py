"""Groups of texts that say the same in nearly the same words."""

from collections.abc import Sequence

import numpy as np

from lexpath.queries.measures.align.grammar import NEGATORS
from lexpath.queries.measures.align.wording import split
from lexpath.queries.measures.context import Context
from lexpath.queries.reasons import explained
from lexpath.queries.tasks.features import meanings
from lexpath.queries.tasks.shortlist import Nearest, best_of
from lexpath.results import Relatedness
from lexpath.runtime.parallel import stop_if_abandoned
from lexpath.runtime.progress import progress

_LEAST_COSINE, _LEAST_SCORE = 0.8, 0.85
_NEIGHBOURS = 20
_CHECKED = 10  # members of a group, beside its first, that a text is held against: the nearest


def duplicate_groups(context: Context, texts: Sequence[str]) -> list[dict[str, str]]:
    """Each group's members and their reasons. The first in order leads, and all are close to it.

    Closeness does not chain, and a text stays out of a group if it contradicts a member.
    """
    best = best_of(context)
    vectors, measure = meanings(best, texts, as_words=False), best.texts
    nearest = Nearest(vectors, np.arange(len(texts)))(vectors, _NEIGHBOURS)
    denials = [sum(form in NEGATORS for form in split(text)) for text in texts]
    leaders = np.arange(len(texts))
    groups: dict[int, dict[int, str]] = {}

    def reason_to_join(at: int, leader: int) -> str | None:
        if denials[at] != denials[leader] or vectors[at] @ vectors[leader] < _LEAST_COSINE:
            return None
        result = explained(measure, texts[at], texts[leader])
        if result.score < _LEAST_SCORE or _differ(result):
            return None
        others = [other for other in nearest[at] if other < at and leaders[other] == leader]
        rivals = (measure.explain(texts[at], texts[o]) for o in others[:_CHECKED] if o != leader)
        return None if any(map(_differ, rivals)) else result.reason

    with progress("Comparing", len(texts), announce=False) as advance:
        for at, places in enumerate(nearest):
            stop_if_abandoned()
            for leader in dict.fromkeys(leaders[places[places < at]].tolist()):
                if reason := reason_to_join(at, leader):
                    leaders[at], groups[leader][at] = leader, reason
                    break
            else:
                groups[at] = {at: "No earlier text says the same."}
            advance(1)
    return [{texts[at]: reason for at, reason in group.items()} for group in groups.values()]


def _differ(result: Relatedness) -> bool:
    """Whether they show a denial, opposites, other numbers or symbols, or swapped roles."""
    return any(link.note for link in result.alignment)
