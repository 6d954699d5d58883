"""Semantic Structural Information: Equations 9 to 11 of BenOmran and Ab Aziz."""

from collections.abc import Mapping, Sequence

from lexpath.errors import InputError
from lexpath.graph.store import Store
from lexpath.queries.measures.context import Context
from lexpath.queries.measures.places import Place, place_of
from lexpath.results import Depth, Depths, Sense, Structure


def main_sense(senses: Sequence[Sense]) -> Sense:
    """The most tagged sense, among nouns and verbs if it can be: only they have hypernyms."""
    return max(senses, key=lambda sense: (sense.pos in "nv", sense.count))


def local_depth(a: Place[str], b: Place[str]) -> int:
    """1 on the same level, and one more for each level between them."""
    return 1 + abs(a.depth - b.depth)


def hypernym_count(a: Place[str], b: Place[str]) -> int:
    """1 on the same branch, and one more for each hop from the nearer of them to the other's."""
    shared = [min(a.hops[above], b.hops[above]) for above in a.hops.keys() & b.hops.keys()]
    return 1 + min(shared, default=min(a.depth, b.depth))  # separate trees join above their roots


def gssi(gloss_word: Place[str], associate: Place[str], deepest: int) -> float:
    """Equation 9, where `deepest` is the greatest depth in the gloss's tree."""
    return (gloss_word.depth + 1 / (2 * local_depth(gloss_word, associate))) / (deepest + 1 / 2)


def lssi(gloss_word: Place[str], associate: Place[str]) -> float:
    """Equation 10."""
    return 1 / (local_depth(gloss_word, associate) * hypernym_count(gloss_word, associate))


def ssi(gloss_word: Place[str], associate: Place[str], deepest: int) -> float:
    """Equation 11."""
    return gssi(gloss_word, associate, deepest) * lssi(gloss_word, associate)


def depths(context: Context, word: str) -> Depths:
    """The depth and the chain of hypernyms of each sense of a word as typed."""
    store, senses = context.store, _senses(context, word)
    hypernyms = store.hypernyms([sense.synset.id for sense in senses])
    found = (_depth(store, sense, hypernyms) for sense in senses)
    return Depths(word, tuple(found), store.manifest.provenance)


def structure(context: Context, a: str, b: str) -> Structure:
    """The SSI of a gloss whose only word is `a`, about the associate `b`."""
    store, chosen = context.store, [main_sense(_senses(context, word)) for word in (a, b)]
    hypernyms = store.hypernyms([sense.synset.id for sense in chosen])
    first, second = (place_of(sense.synset.id, hypernyms) for sense in chosen)
    shared = [above for above in first.hops if above in second.hops]
    shared.sort(key=lambda above: (min(first.hops[above], second.hops[above]), above))
    deepest = max(first.depth, second.depth)
    return Structure(
        a=_depth(store, chosen[0], hypernyms),
        b=_depth(store, chosen[1], hypernyms),
        ancestor=store.nodes(shared[:1])[shared[0]] if shared else None,
        local_depth=local_depth(first, second),
        hypernyms=hypernym_count(first, second),
        gssi=gssi(first, second, deepest),
        lssi=lssi(first, second),
        ssi=ssi(first, second, deepest),
        network=store.manifest.provenance,
    )


def _senses(context: Context, text: str) -> list[Sense]:
    senses = context.lexicon.senses(text)
    if len(context.lexicon.phrase(text)) > 1 or not senses:
        raise InputError(f"{text.strip()!r} is no entry with a sense, so it has no depth.")
    return senses


def _depth(store: Store, sense: Sense, hypernyms: Mapping[str, Sequence[str]]) -> Depth:
    chain = [sense.synset.id]
    for _ in range(place_of(chain[0], hypernyms).depth - 1):
        above = hypernyms[chain[-1]]
        chain.append(min(above, key=lambda id: (place_of(id, hypernyms).depth, id)))
    nodes = store.nodes(chain)
    return Depth(sense.word, len(chain), tuple(nodes[id] for id in chain))
