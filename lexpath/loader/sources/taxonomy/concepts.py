"""A taxonomy as any reader gives it, and the checks that it must pass."""

import logging
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import pandas as pd

from lexpath import limits
from lexpath.errors import InputError
from lexpath.graph.hierarchy import cycles, longest_chains
from lexpath.graph.relations import FACTS, HYPERNYMS, RELATIONS, relation_named
from lexpath.graph.tables import BETWEEN_LEMMAS, EDGE_KEY, among
from lexpath.text.words import concept_id, plain, word_id

log = logging.getLogger(__name__)

CONCEPT_COLUMNS = ["id", "lemmas", "gloss"]
_DOWNWARD = {"hyponym": "hypernym", "instance_hyponym": "instance_hypernym"}
_SHOWN = 6  # concepts of a cycle


class TaxonomyFile(NamedTuple):
    name: str  # that of its file
    concepts: pd.DataFrame  # with CONCEPT_COLUMNS; the first lemma is the preferred label
    links: pd.DataFrame  # with EDGE_KEY, in one direction; those of the hierarchy lead up


@dataclass
class Draft:
    """What a reader has found so far, under the file's own ids."""

    file: str
    labels: dict[str, list[str]] = field(default_factory=dict)  # the preferred one first
    definitions: dict[str, str] = field(default_factory=dict)
    obsolete: set[str] = field(default_factory=set)
    links: list[tuple[str, str, str]] = field(default_factory=list)  # EDGE_KEY

    def finished(self, name: str, place: Callable[[str, str], str]) -> TaxonomyFile:
        """`place` tells where the file gives a child its parent."""
        limits.CONCEPTS.check(len(self.labels))
        ids = [id for id in self.labels if id not in self.obsolete]
        if not ids:
            raise InputError(f"{self.file} holds no concepts.")
        links = pd.DataFrame(self._upward(), columns=EDGE_KEY, dtype="str").drop_duplicates()
        self._check_hierarchy(links[among(links["relation"], HYPERNYMS)], place)
        known = among(links["source"], ids) & among(links["target"], ids)
        outward = ~among(links["target"], list(self.labels))
        if outward.any():
            log.warning("%s: %d links lead out of it, and are left out.", self.file, outward.sum())
        links = links[known & (links["source"] != links["target"])]
        kept = {id: concept_id(id) for id in ids}
        rows = [(kept[id], self._lemmas(id), one_line(self.definitions.get(id, ""))) for id in ids]
        concepts = pd.DataFrame(rows, columns=CONCEPT_COLUMNS, dtype="str")
        for id in concepts["id"][concepts["id"].duplicated()]:
            raise InputError(f"{self.file} has two ids that differ only in spelling: {id}.")
        ends = {end: links[end].map(kept.get).astype("str") for end in ("source", "target")}
        return TaxonomyFile(name, concepts, links.assign(**ends).reset_index(drop=True))

    def _upward(self) -> Iterator[tuple[str, str, str]]:
        """The children of an obsolete term pass to its parents."""
        links = [
            (target, source, _DOWNWARD[relation]) if relation in _DOWNWARD else link
            for link in self.links
            for source, target, relation in [link]
        ]
        above: dict[str, list[str]] = {id: [] for id in self.obsolete}
        for source, target, relation in links:
            if source in above and relation in HYPERNYMS:
                above[source].append(target)
        for source, target, relation in links:
            if source not in above:
                ends = _living(target, above) if relation in HYPERNYMS else [target]
                yield from ((source, end, relation) for end in ends)

    def _lemmas(self, id: str) -> str:
        labels = [label for label in map(one_line, self.labels[id]) if _is_label(label)]
        spellings: dict[str, str] = {}
        for label in labels or [re.sub(r".*[/#](?=.)|:", " ", id).strip() or id]:
            spellings.setdefault(word_id(label), label)
        return BETWEEN_LEMMAS.join(spellings.values())

    def _check_hierarchy(self, links: pd.DataFrame, place: Callable[[str, str], str]) -> None:
        from scipy.sparse import csr_array

        ids = pd.Index(list(self.labels), dtype="str")
        below, above = (ids.get_indexer(pd.Index(links[end])) for end in ("source", "target"))

        def refusal(at: int, cause: str) -> InputError:
            child, parent = links["source"].iloc[at], links["target"].iloc[at]
            return InputError(f"{place(child, parent)}: {cause} Nothing was changed.")

        for at in np.flatnonzero((below < 0) | (above < 0)).tolist():
            child, parent = (self._named(links[end].iloc[at]) for end in ("source", "target"))
            lost = f"parent {parent} of {child}" if above[at] < 0 else f"child {child} of {parent}"
            raise refusal(at, f"the {lost} is missing from the file.")
        parents = csr_array((np.ones(len(links)), (below, above)), (len(ids),) * 2)
        cycle = cycles(parents)
        if len(within := np.flatnonzero(cycle[below] == cycle[above])):
            steps = dict(zip(below[within].tolist(), within.tolist(), strict=True))
            names, at = self._around(steps, above, within[-1], ids)
            raise refusal(at, f"a cycle, in which each is under the next: {names}.")
        levels = limits.HYPERNYM_LEVELS
        for at in np.flatnonzero(longest_chains(parents)[below] >= levels.most).tolist():
            child = self._named(ids[below[at]])
            raise refusal(at, f"{child} is past the limit of {levels.most} {levels.what}.")

    def _around(
        self, steps: Mapping[int, int], above: np.ndarray, at: int, ids: pd.Index
    ) -> tuple[str, int]:
        """The concepts of the cycle that link `at` leads into, and its last link in the file."""
        taken: dict[int, int] = {}
        while at not in taken:
            taken[at], at = len(taken), steps[above[at]]
        cycle = list(taken)[taken[at] :]
        last = cycle.index(max(cycle))
        names = [self._named(ids[above[cycle[(last + n - 1) % len(cycle)]]]) for n in range(_SHOWN)]
        more = ["..."] * (len(cycle) > _SHOWN)
        return ", ".join([*names[: len(cycle)], *more, names[0]]), max(cycle)

    def _named(self, id: str) -> str:
        label = next(iter(self.labels.get(id, ())), id).strip()
        return repr(label) if word_id(label) == word_id(id) else f"{label!r} ({id})"


def preferred_labels(concepts: pd.DataFrame) -> pd.Series:
    return concepts["lemmas"].str.replace(f"{BETWEEN_LEMMAS}.*", "", regex=True)


def relation_called(name: str) -> str:
    """One of WordNet's relations or a fact's if the name is theirs, and else a new one."""
    words = re.findall("[a-z0-9]+", plain(re.sub("(?<=[a-z])(?=[A-Z])", " ", name)))
    with suppress(InputError):
        known = relation_named(" ".join(words))
        return known if RELATIONS[known].pointer or known in FACTS else "also_see"
    return "_".join(words) if words and words[0][0].isalpha() else "also_see"


def _living(id: str, above: Mapping[str, Iterable[str]]) -> list[str]:
    """The concept, or the nearest above it that are not obsolete."""
    found = [id]
    for each in found:
        found += [parent for parent in above.get(each, ()) if parent not in found]
    return [each for each in found if each not in above]


def one_line(text: str) -> str:
    return " ".join(text.replace("\0", " ").split())


def _is_label(text: str) -> bool:
    return len(text) <= limits.WORD_LENGTH.most and any(map(str.isalnum, text))
