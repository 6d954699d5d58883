"""The words of a network that an inflected or respelt form stands for."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Protocol

from lexpath.text.stopwords import STOP_WORDS
from lexpath.text.terms import Entry, WordSource
from lexpath.text.words import Irregular, fold, may_be_inflected, possible_bases, unlisted_bases

# A sign, a grade, a decimal point or a range is no mere spelling: 1.5 is not 15, nor A- A.
_MEANINGFUL_MARK = re.compile(r"^-|-$|(?<=\d)[-._'](?=\d)|^\.(?=\d)")


class Entries(Protocol):
    def __call__(self, keys: set[str], /) -> Mapping[str, Sequence[Entry]]: ...


def base_forms(
    forms: Iterable[str], entries: Entries, irregular: Irregular
) -> dict[str, tuple[Entry, ...]]:
    """The words that each form stands for, itself first, with the parts of speech that fit.

    Another spelling (icecream for ice_cream) counts only where this one gives nothing.
    """
    forms = set(forms)
    guesses = {f: list(_bases(f, irregular)) for f in forms if may_be_inflected(f, irregular)}
    found = entries({*map(fold, forms), *(fold(base) for b in guesses.values() for _, base in b)})
    return {form: _fitting(form, guesses.get(form, ()), found) for form in forms}


def typed_base_forms(
    forms: Iterable[str], store: WordSource, irregular: Irregular
) -> dict[str, tuple[Entry, ...]]:
    """As `base_forms`, with what people type and WordNet's lists lack."""
    listed = base_forms(forms, store.entries, irregular)
    guesses = {
        form: guessed
        for form, entries in listed.items()
        if (guessed := unlisted_bases(form, irregular, is_known=bool(entries)))
    }
    keys = {fold(base) for bases in guesses.values() for _, base in bases}
    found = store.entries(keys) if keys else {}
    for form, bases in guesses.items():
        ids = {entry.id for entry in listed[form]}
        more = [entry for entry in _fitting("", bases, found) if entry.id not in ids]
        listed[form] = _without_rare_singulars(store, form, (*listed[form], *more))
    for form, entries in listed.items():
        if not form.isalnum():
            listed[form] = tuple(entry for entry in entries if _may_spell(form, entry.id))
    return listed


def _without_rare_singulars(
    store: WordSource, form: str, entries: Sequence[Entry]
) -> tuple[Entry, ...]:
    """Taxes are never taxis: a singular that nobody tagged gives way to one that was."""
    singulars = [entry.id for entry in entries if entry.id != form and "n" in entry.pos]
    if len(singulars) < 2:
        return tuple(entries)
    senses = store.senses(singulars)
    rare = [id for id in singulars if not any(sense.count for sense in senses.get(id, ()))]
    return tuple(entry for entry in entries if rare == singulars or entry.id not in rare)


def _fitting(
    form: str, bases: Sequence[tuple[str, str]], found: Mapping[str, Sequence[Entry]]
) -> tuple[Entry, ...]:
    if not bases and len(spellings := found.get(fold(form), ())) < 2:
        return tuple(spellings)
    fits = [
        (spelt_alike(entry.id, base), entry.id, pos or entry.pos)
        for pos, base in (("", form), *bases)
        for entry in found.get(fold(base), ())
        if pos in entry.pos
    ]
    closest = max(fits)[0] if fits else 0
    words: dict[str, str] = {}
    for alike, id, pos in fits:
        if alike == closest and pos not in words.setdefault(id, ""):
            words[id] += pos
    return tuple(map(Entry._make, words.items()))


def _bases(form: str, irregular: Irregular) -> Iterator[tuple[str, str]]:
    if form in STOP_WORDS:  # "as" and "its" are no plurals
        yield from ((pos, base) for pos, base in irregular.get(form, ()) if pos == "v")
        return
    yield from possible_bases(form, irregular)
    if form.isalnum():
        return
    for ending in ("'s", "'"):
        if form.endswith(ending):
            yield "n", form.removesuffix(ending)
            yield from possible_bases(form.removesuffix(ending), irregular)
    pieces = re.split("([_-])", form)
    for place in (0, len(pieces) - 1) if len(pieces) > 1 else ():  # gave up, field mice
        for pos, base in possible_bases(pieces[place], irregular):
            yield pos, "".join([*pieces[:place], base, *pieces[place + 1 :]])


def spelt_alike(id: str, base: str) -> int:
    """2 for the same spelling, 1 if only hyphens and spaces differ, and otherwise 0."""
    return (id == base) + (id.replace("-", "_") == base.replace("-", "_"))


def _may_spell(form: str, id: str) -> bool:
    """Whether the marks that `form` has and `id` lacks are only spelling."""
    if spelt_alike(id, form):
        return True
    if form in STOP_WORDS or (form.partition("_")[0] in STOP_WORDS and id.isalpha()):
        return False  # we'll is not well, nor "not able" notable
    return _MEANINGFUL_MARK.findall(form) == _MEANINGFUL_MARK.findall(id)
