"""The part that each word plays in a definition, told from its place and the words before it.

In "a baked dish (such as a pie) without meat", dish is the genus, baked a differentia, pie an
example, and meat is denied.
"""

import re
from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array

from lexpath.graph.snapshot import Snapshot
from lexpath.queries.stores.embedded.store import SnapshotStore
from lexpath.runtime.types import Array
from lexpath.storage.cache import derived
from lexpath.text.lexicon import Lexicon
from lexpath.text.stopwords import GLOSS_FILLERS, STOP_WORDS
from lexpath.text.words import plain, pos_of_synset

ROLES = ("differentia", "genus", "example", "denied")
DIFFERENTIA, GENUS, EXAMPLE, DENIED = range(len(ROLES))

_FORM = re.compile(r'[^\s();,:/".!?-]+|[();,:]')
_OPENS = dict.fromkeys(["as", "like", "including", "especially", "g", "("], EXAMPLE)
_OPENS |= dict.fromkeys(["not", "no", "without", "lacking", "never", "non"], DENIED)
_VAGUE_HEADS = frozenset(["act", "form", "kind", "quality", "state", "type", "variety"])


def gloss_roles(snapshot: Snapshot) -> csr_array:
    """The role of each word, by column, in the definition of each synset, by row."""
    found = derived(snapshot.manifest.id, "roles", lambda: {"cells": _cells(snapshot)})
    synsets, words, roles = found["cells"]
    return csr_array((roles, (synsets, words)), shape=(len(snapshot),) * 2)


def _cells(snapshot: Snapshot) -> Array:
    glosses = enumerate(zip(snapshot.ids.tolist(), snapshot.glosses.tolist(), strict=True))
    found = [
        (synset, form, role)
        for synset, (id, gloss) in glosses
        if gloss
        for form, role in roles_in(gloss, pos_of_synset(id))
    ]
    lexicon = Lexicon(SnapshotStore(snapshot), snapshot.manifest.irregular)
    bases = lexicon.base_forms({form for _, form, _ in found})
    words = {form: snapshot.numbers[entries[0].id] for form, entries in bases.items() if entries}
    # Of a word's roles in one definition, the first stands.
    roles = {(synset, words[form]): role for synset, form, role in found[::-1] if form in words}
    return np.array([(*cell, role) for cell, role in roles.items()], np.int32).reshape(-1, 3).T


def roles_in(gloss: str, pos: str) -> Iterator[tuple[str, int]]:
    """Each form that is no differentia, with its role.

    A clause's genus is its first word or, for a noun, the last of its first run of content words.
    """
    role, seeking, head = DIFFERENTIA, True, None
    for form in [*_FORM.findall(plain(gloss)), ";"]:
        if not (head or seeking or role != DIFFERENTIA or form in _OPENS or form == ";"):
            continue  # most of a definition is differentia
        is_content = form.isalpha() and form not in STOP_WORDS and form not in _OPENS
        if head and not (is_content and pos == "n" and not form.endswith(("ing", "ed"))):
            seeking = head in _VAGUE_HEADS
            if not seeking and (form, pos) != ("of", "n"):  # "a bowl of soup" is no bowl
                yield head, GENUS
            head = None
        if form in (";", ")"):
            role, seeking = DIFFERENTIA, seeking or (form == ";" and pos != "n")
        elif form in _OPENS:
            role = _OPENS[form]
        elif is_content and form not in GLOSS_FILLERS:
            if role != DIFFERENTIA:
                yield form, role
                role = DIFFERENTIA if role == DENIED else role
            elif seeking:
                head = form
