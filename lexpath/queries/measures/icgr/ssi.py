"""Semantic Structural Information: Equations 9 to 11 of BenOmran and Ab Aziz."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from lexpath.errors import InputError
from lexpath.graph.store import Store
from lexpath.queries.measures.context import Context
from lexpath.results import Depth, Depths, Sense, Structure
from lexpath.text.terms import Pin


class Place(NamedTuple):
    """A synset's place in the hierarchy."""

    hops: dict[str, int]  # up to each ancestor and to itself, the nearest first
    depth: int  # the synsets on the shortest way up


def place_of(synset: str, hypernyms: Mapping[str, Sequence[str]]) -> Place:
    hops, queue = {synset: 0}, [synset]
    for below in queue:
        for above in hypernyms.get(below, ()):
            if above not in hops:
                hops[above] = hops[below] + 1
                queue.append(above)
    to_roots = (count for above, count in hops.items() if not hypernyms.get(above))
    return Place(hops, 1 + next(to_roots, hops[queue[-1]]))  # a cycle may have no root


def main_sense(senses: Sequence[Sense]) -> Sense:
    """The most tagged sense, among nouns and verbs if it can be: only they have hypernyms."""
    return max(senses, key=lambda sense: (sense.pos in "nv", sense.count))


def local_depth(a: Place, b: Place) -> int:
    """1 on the same level, and one more for each level between them."""
    return 1 + abs(a.depth - b.depth)


def hypernym_count(a: Place, b: Place) -> int:
    """1 on the same branch, and one more for each hop from the nearer of them to the other's."""
    shared = [min(a.hops[above], b.hops[above]) for above in a.hops.keys() & b.hops.keys()]
    return 1 + min(shared, default=min(a.depth, b.depth))  # separate trees join above their roots


def gssi(gloss_word: Place, associate: Place, deepest: int) -> float:
    """Equation 9, where `deepest` is the greatest depth in the gloss's tree."""
    return (gloss_word.depth + 1 / (2 * local_depth(gloss_word, associate))) / (deepest + 1 / 2)


def lssi(gloss_word: Place, associate: Place) -> float:
    """Equation 10."""
    return 1 / (local_depth(gloss_word, associate) * hypernym_count(gloss_word, associate))


def ssi(gloss_word: Place, associate: Place, deepest: int) -> float:
    """Equation 11."""
    return gssi(gloss_word, associate, deepest) * lssi(gloss_word, associate)


def depths(context: Context, word: str) -> Depths:
    """The depth and the chain of hypernyms of each sense of a word as typed."""
    store, senses = context.store, _senses(context, word)
    hypernyms = store.hypernyms([sense.synset.id for sense in senses])
    found = (_depth(store, id, sense, hypernyms) for sense, id in senses.items())
    return Depths(word, tuple(found), store.manifest.provenance)


def structure(context: Context, a: str, b: str) -> Structure:
    """The SSI of a gloss whose only word is `a`, about the associate `b`."""
    store, senses = context.store, [_senses(context, word) for word in (a, b)]
    chosen = [(words[main := main_sense(list(words))], main) for words in senses]
    hypernyms = store.hypernyms([sense.synset.id for _, sense in chosen])
    first, second = (place_of(sense.synset.id, hypernyms) for _, sense in chosen)
    shared = [above for above in first.hops if above in second.hops]
    shared.sort(key=lambda above: (min(first.hops[above], second.hops[above]), above))
    deepest = max(first.depth, second.depth)
    return Structure(
        a=_depth(store, *chosen[0], hypernyms),
        b=_depth(store, *chosen[1], hypernyms),
        ancestor=store.nodes(shared[:1])[shared[0]] if shared else None,
        local_depth=local_depth(first, second),
        hypernyms=hypernym_count(first, second),
        gssi=gssi(first, second, deepest),
        lssi=lssi(first, second),
        ssi=ssi(first, second, deepest),
        network=store.manifest.provenance,
    )


def _senses(context: Context, text: str) -> dict[Sense, str]:
    """The senses that a typed word can have, each with its base form."""
    term, *others = context.lexicon.phrase(text)
    if others:
        raise InputError(f"{text.strip()!r} is no entry, so it has no place in the hierarchy.")
    senses = context.store.senses(term.words)
    found = {
        sense: word
        for word in term.words
        for sense in senses.get(word, ())
        if not term.pins or Pin(word, sense.synset.id) in term.pins
    }
    if not found:
        raise InputError(f"{text.strip()!r} has no sense, so it has no place in the hierarchy.")
    return found


def _depth(store: Store, word: str, sense: Sense, hypernyms: Mapping[str, Sequence[str]]) -> Depth:
    chain = [sense.synset.id]
    for _ in range(place_of(chain[0], hypernyms).depth - 1):
        above = hypernyms[chain[-1]]
        chain.append(min(above, key=lambda id: (place_of(id, hypernyms).depth, id)))
    nodes = store.nodes(chain)
    return Depth(word, len(chain), tuple(nodes[id] for id in chain))
