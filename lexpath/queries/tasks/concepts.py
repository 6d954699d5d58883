"""The concept that most of some words are kinds of."""

from collections import Counter
from collections.abc import Sequence

from lexpath.queries.measures.context import Context
from lexpath.queries.measures.places import hops_up
from lexpath.queries.tasks.shortlist import best_of, word_vectors
from lexpath.runtime.types import Floats

_SHARE = 0.7  # of the words, which the concept must cover
_LEAST_FIT = 0.25
_SENSES = 3  # the commonest of each word
_LEAST_DEPTH = 4  # above it are "entity", "object" and "whole", which tell nothing


def common_concept(context: Context, words: Sequence[str], centre: Floats) -> tuple[str, list[str]]:
    """Its name, or "", and the words that it covers.

    Of several, it is the one whose name lies nearest to the words' `centre`: "animal", and not
    "placental".
    """
    senses = {
        word: [s.synset.id for s in context.lexicon.senses_of([term]) if s.rank <= _SENSES]
        for word, term in context.lexicon.entries(words).items()
        if term
    }
    parents = context.store.hypernyms({synset for some in senses.values() for synset in some})
    reached = {word: hops_up(synsets, parents.get).keys() for word, synsets in senses.items()}
    covered = Counter(synset for synsets in reached.values() for synset in synsets)
    shared = sorted(
        synset
        for synset, count in covered.items()
        if count >= max(2, _SHARE * len(words))
        if len(hops_up([synset], parents.get)) > _LEAST_DEPTH
    )
    nodes = context.store.nodes(shared)
    names = [nodes[synset].name for synset in shared]
    fits = (
        word_vectors(best_of(context), names) @ centre * [covered[s] for s in shared] / len(words)
    )
    if fits.max(initial=0) < _LEAST_FIT:
        return "", []
    at = fits.argmax()
    return names[at], [word for word, synsets in reached.items() if shared[at] in synsets]
