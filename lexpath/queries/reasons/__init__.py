"""The reason that a person would give for a result, and the facts behind it.

It is evidence for the tie, and not an account of the score: two words have the same reason under
every measure.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, compress
from operator import not_

from lexpath.queries.measures.base import Measure
from lexpath.queries.measures.context import Context
from lexpath.queries.reasons.english import listed, quoted
from lexpath.queries.reasons.texts import telling_links, text_sentence
from lexpath.queries.reasons.wording import Reason
from lexpath.queries.reasons.words import WordReasons
from lexpath.results import Relatedness

_SHOWN = 3

Pairs = Sequence[tuple[str, str]]


def explained(measure: Measure, a: str, b: str, paths: int = 0) -> Relatedness:
    """The measure's result, with its reason."""
    return next(explained_each(measure, [(a, b)], paths))


def explained_each(measure: Measure, pairs: Pairs, paths: int = 0) -> Iterator[Relatedness]:
    results = list(measure.explain_each(pairs, paths))
    for result, found in zip(results, entry_reasons(measure.context, pairs), strict=True):
        reason, facts = found or _text_reason(measure, result, with_facts=True)
        yield replace(result, reason=reason, facts=facts)


def reasons_for(measure: Measure, pairs: Pairs, *, with_facts: bool = True) -> list[Reason]:
    """Each pair must have a score. Only those of texts are scored again."""
    found = entry_reasons(measure.context, pairs)
    results = measure.explain_each(list(compress(pairs, map(not_, found))))
    return [reason or _text_reason(measure, next(results), with_facts) for reason in found]


def entry_reasons(context: Context, pairs: Pairs) -> list[Reason | None]:
    """None for a pair that is not two words or entries of the network."""
    entries = context.lexicon.entries(chain.from_iterable(pairs))
    ends = [(entries[a], entries[b]) for a, b in pairs]
    reasons = context.once(WordReasons, lambda: WordReasons(context))
    found = reasons.of([(a, b) for a, b in ends if a and b])
    return [next(found) if a and b else None for a, b in ends]


def _text_reason(measure: Measure, result: Relatedness, with_facts: bool) -> Reason:
    # Where the score came from a copy of a server's graph, so do the facts.
    context = measure.context.embedded() if measure.works_on_snapshot else measure.context
    if not (result.a.strip() and result.b.strip()):
        return Reason("An empty text shares nothing.")
    if result.alignment:
        links = telling_links(result) if with_facts else []
        reasons = entry_reasons(context, [(link.a, link.b) for link in links if link.a and link.b])
        facts = (fact for reason in reasons if reason for fact in reason.facts)
        return Reason(text_sentence(result), tuple(dict.fromkeys(facts)))
    if result.score == 1:
        return Reason("Both are read as the same words.")
    if shared := context.usage.inoffensive(item.label for item in result.shared[: 2 * _SHOWN]):
        return Reason(f"Both lead to {listed(list(map(quoted, shared[:_SHOWN])))}.")
    texts = dict.fromkeys((result.a, result.b))
    lacking = [text for text in texts if len(text.split()) == 1]
    lacking = [text for text, term in context.lexicon.entries(lacking).items() if not term]
    if lacking:
        words = listed([quoted(f"{text.strip():.40}") for text in lacking])
        return Reason(f"No direct tie was found, since the network lacks {words}.")
    return Reason("No direct tie between the two was found.")
