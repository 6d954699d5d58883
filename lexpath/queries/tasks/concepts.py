"""The concept that most of some words are kinds of."""

from collections import Counter
from collections.abc import Sequence

from lexpath.queries.measures.context import Context

_SHARE = 0.7  # of the words, which the concept must cover
_SENSES = 3  # the commonest of each word
_LEAST_DEPTH = 4  # above it are "entity", "object" and "whole", which tell nothing


def common_concept(context: Context, words: Sequence[str]) -> tuple[str, list[str]]:
    """The name of the most specific such concept, or "", and the words that it covers."""
    senses = {
        word: [s.synset.id for s in context.lexicon.senses_of([term]) if s.rank <= _SENSES]
        for word, term in context.lexicon.entries(words).items()
        if term
    }
    parents = context.store.hypernyms({synset for some in senses.values() for synset in some})

    def above(synsets: Sequence[str]) -> set[str]:
        found, level = set[str](), set(synsets)
        while level := level - found:
            found |= level
            level = {parent for synset in level for parent in parents.get(synset, ())}
        return found

    reached = {word: above(synsets) for word, synsets in senses.items()}
    covered = Counter(synset for synsets in reached.values() for synset in synsets)
    depths = {
        synset: len(above([synset]))
        for synset, count in covered.items()
        if count >= max(2, _SHARE * len(words))
    }
    deep = sorted(synset for synset, depth in depths.items() if depth > _LEAST_DEPTH)
    if not deep:
        return "", []
    # A concept that covers all wins over a slightly narrower one that leaves some out.
    concept = max(deep, key=lambda synset: depths[synset] * (covered[synset] / len(words)) ** 2)
    name = context.store.nodes([concept])[concept].name
    return name, [word for word, synsets in reached.items() if concept in synsets]
