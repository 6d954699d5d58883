"""Groups of words or texts, each with a name."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from lexpath import limits
from lexpath.errors import InputError
from lexpath.queries.measures.context import Context
from lexpath.queries.measures.learned.evidence.vectors import unit
from lexpath.queries.reasons.english import quoted
from lexpath.queries.tasks.concepts import common_concept
from lexpath.queries.tasks.duplicates import duplicate_groups
from lexpath.queries.tasks.features import Features, are_words, meanings
from lexpath.queries.tasks.shortlist import best_of
from lexpath.queries.tasks.spectral import spectral_groups
from lexpath.results import Provenance
from lexpath.runtime.progress import progress

if TYPE_CHECKING:
    import pandas as pd

_SAMPLE = 6_000  # of more than these, the rest join the group of their nearest
_BLOCK = 2_000


@dataclass(frozen=True, slots=True)
class Member:
    text: str
    index: int  # among the texts, from 0
    reason: str


@dataclass(frozen=True, slots=True)
class Group:
    name: str
    members: tuple[Member, ...]  # the most typical first


@dataclass(frozen=True, slots=True)
class Grouping:
    """What `cluster` gives over HTTP and with --json. A group's number is its place, from 0."""

    network: Provenance
    texts: int  # how many were given. An empty one is in no group
    groups: tuple[Group, ...]  # the largest first

    def rows(self) -> list[tuple[str, int | None, str | None, str]]:
        """For each text in order: itself, its group's number and name, and the reason."""
        rows: list[tuple[str, int | None, str | None, str]]
        rows = [("", None, None, "The text is empty.")] * self.texts
        for number, group in enumerate(self.groups):
            for member in group.members:
                rows[member.index] = member.text, number, group.name, member.reason
        return rows

    def frame(self) -> pd.DataFrame:
        import pandas as pd

        types = {"text": "str", "cluster": "Int64", "name": "str", "reason": "str"}
        frame = pd.DataFrame(self.rows(), columns=list(types)).astype(types)
        frame.attrs = {"network": self.network.id}
        return frame


def cluster(context: Context, texts: Sequence[str], n: int | None, duplicates: bool) -> Grouping:
    limits.CLUSTERED.check(len(texts))
    copies: dict[str, list[int]] = {}
    for at, text in enumerate(texts):
        if text.strip():
            copies.setdefault(text, []).append(at)
    if n is not None:
        limits.CLUSTERS.check_count(n)
        if duplicates:
            raise InputError("Duplicates make as many groups as they do, so give no number.")
        if n > len(copies):
            raise InputError(f"{len(copies):,} different texts cannot make {n:,} groups.")
    named: list[tuple[str, dict[str, str]]] = []
    if copies and duplicates:
        named = [(next(iter(group)), group) for group in duplicate_groups(context, list(copies))]
    elif copies:
        named = _by_meaning(context, sorted(copies), n)
    groups = [
        Group(name, tuple(Member(t, at, why) for t, why in reasons.items() for at in copies[t]))
        for name, reasons in named
    ]
    groups.sort(key=lambda group: (-len(group.members), min(m.index for m in group.members)))
    return Grouping(context.store.manifest.provenance, len(texts), tuple(groups))


def _by_meaning(
    context: Context, items: list[str], n: int | None
) -> list[tuple[str, dict[str, str]]]:
    """Each group's name, and the reason for each of its members, the most typical first."""
    best = best_of(context)
    as_words = are_words(best, items)
    vectors = meanings(best, items, as_words)
    sample = np.sort(np.random.default_rng(0).permutation(len(items))[:_SAMPLE])
    sampled = [items[at] for at in sample]
    features = Features(sampled, vectors[sample], as_words)
    with progress("Grouping", announce=False):
        rows = features(sampled, vectors[sample])
        numbers, found = np.empty(len(items), int), spectral_groups(rows, n)
        for start in range(0, len(items) if len(items) > _SAMPLE else 0, _BLOCK):
            part = slice(start, start + _BLOCK)
            numbers[part] = found[(features(items[part], vectors[part]) @ rows.T).argmax(axis=1)]
        numbers[sample] = found
    groups = []
    for places in (np.flatnonzero(numbers == number) for number in np.unique(numbers)):
        centre = unit(vectors[places].sum(axis=0, keepdims=True))[0]
        places = places[np.argsort(-(vectors[places] @ centre), kind="stable")]
        members, cosines = [items[at] for at in places], vectors[places] @ vectors[places[0]]
        typical = quoted(f"{members[0]:.80}")
        reasons = {
            member: f"Its cosine with the most typical member, {typical}, is {cosine:z.2f}."
            for member, cosine in zip(members, cosines, strict=True)
        } | {members[0]: "It is the most typical member." if members[1:] else "It stands alone."}
        concept, kinds = common_concept(context, members, centre) if as_words else ("", [])
        reasons |= {kind: f"It is a kind of {concept}." for kind in kinds if kind != concept}
        groups.append((concept or members[0], reasons))
    taken = Counter(name for name, _ in groups)
    return [(f"{n} ({next(iter(why))})" if taken[n] > 1 else n, why) for n, why in groups]
