"""A label's singular and plural, so that either finds its concept."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from lexpath.graph.tables import BETWEEN_LEMMAS
from lexpath.loader.sources.taxonomy.concepts import TaxonomyFile
from lexpath.storage.counts import shipped_words
from lexpath.text.words import possible_bases, word_id

_PLURAL = re.compile(r"[a-z]{2,}(?<![siu])(?<!ic)s|.*(men|children|feet|teeth|mice|geese)")
_NAMES_IN_PLURAL = re.compile(r"[a-z]+\d+s")  # MP3s
_MAY_BE_CLASSICAL = re.compile(r"[a-z]{3,}(a|ae|i|ices)")
_MAY_BE_IRREGULAR = re.compile(r"[a-z]*(fe?|ouse|oot|ooth|oose|child|on|is|u[ms]|[ei]x|[aoz])")
_LISTS = re.compile(r",|&|_and_|_or_")  # "Pots and pans" has no singular
_AFTER_HEAD = re.compile(r"_of_|_\(")  # "Bills of lading", "Boxes (cardboard)"


def singulars(words: set[str], nouns: set[str]) -> dict[str, list[str]]:
    """Pan finds the concept Pans. Morphology leads only from a plural to its singular.

    The wordnet's `nouns` tell Clinics from Physics. With none, the shipped counts' words do.
    """
    known = nouns or shipped_words()

    @cache
    def of_noun(noun: str) -> list[str]:
        if _NAMES_IN_PLURAL.fullmatch(noun):
            return [noun[:-1]]
        usual = _PLURAL.fullmatch(noun) and _english().singular_noun(noun)
        guesses = [usual, _MAY_BE_CLASSICAL.fullmatch(noun) and _english(True).singular_noun(noun)]
        if noun not in known and (usual not in known or noun.endswith("ies")):  # skis, hoodies
            guesses += [base for pos, base in possible_bases(noun, {}) if pos == "n"]
        found = [guess for guess in dict.fromkeys(guesses) if guess in known]
        if found or not usual or noun in nouns:
            return found
        return [usual, noun[:-1]] if noun.endswith("ies") else [usual]

    return {
        word: found
        for word in words
        if not _LISTS.search(word)
        if (found := [
            singular
            for start, noun, end in _nouns_in(word)
            for one in of_noun(noun)
            if (singular := start + one + end) not in words
        ])
    }  # fmt: skip


def irregular_plurals(taxonomies: Sequence[TaxonomyFile]) -> dict[str, list[list[str]]]:
    """For a network with no wordnet to list them: mice for a label that ends in mouse."""
    nouns = {
        noun
        for taxonomy in taxonomies
        for lemmas in taxonomy.concepts["lemmas"].tolist()
        for label in lemmas.split(BETWEEN_LEMMAS)
        for _, noun, _ in _nouns_in(word_id(label))
    }
    nouns = nouns.union(*singulars(nouns, set()).values())
    return {
        plural: [["n", noun]]
        for noun in sorted(filter(_MAY_BE_IRREGULAR.fullmatch, nouns))
        for plural in (_english().plural_noun(noun), _english(True).plural_noun(noun))
        if plural not in (noun, noun + "s")
    }


def _nouns_in(word: str) -> Iterator[tuple[str, str, str]]:
    """Each part that may be in the plural, between what comes before and after it."""
    head = _AFTER_HEAD.search(word)
    for end in (len(word), head.start()) if head else (len(word),):
        start = word[:end].rstrip("abcdefghijklmnopqrstuvwxyz0123456789")
        if noun := word[len(start) : end]:
            yield start, noun, word[end:]


@cache
def _english(classical: bool = False) -> Any:
    """The classical plurals are such as cacti and indices."""
    import inflect

    engine = inflect.engine()
    engine.classical(ancient=classical)
    return engine
