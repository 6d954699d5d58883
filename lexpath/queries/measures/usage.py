"""Usage labels: the senses and words that are offensive or archaic."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, cached_property, lru_cache
from typing import Literal

from lexpath.graph.store import Store
from lexpath.results import Node, Sense
from lexpath.runtime.memo import Memo
from lexpath.storage.home import SHIPPED
from lexpath.text.words import word_id

Label = Literal["offensive", "archaic"] | None

# The words of WordNet's usage domains, and how definitions give the same labels.
_DOMAINS: dict[str, Label] = {
    "archaism": "archaic",
    **dict.fromkeys(("ethnic_slur", "obscenity", "disparagement"), "offensive"),
}
_DEFINED_AS = (
    r"\([^)]*\b(?:{0})\b[^)]*\)|\b(?:{0})(?: and \w+)? (?:terms?|names?|words?|slang|reference)\b"
)
_IN_DEFINITION: dict[Label, re.Pattern[str]] = {
    "offensive": re.compile(
        _DEFINED_AS.format(
            "offensive|derogatory|disparaging|pejorative|vulgar|obscene|insulting|slur"
        )
    ),
    "archaic": re.compile(_DEFINED_AS.format("archaic|obsolete|dated|old-fashioned")),
}
# Each of these names a group of people, as do the words below its first sense.
_GROUPS = """
    woman man female_person male_person inhabitant national migrant person_of_color white_person
    black_person african asiatic american_indian semite jew slav gypsy religious_person religion
    homosexual bisexual transsexual old_person handicapped_person people ethnic_group
    disabled disability autistic autism deaf blind elderly black white trans transgender queer
""".split()  # noqa: SIM905
_REMEMBERED = 100_000


class Usage:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.senses = Memo(self._senses, _REMEMBERED)
        self.labels = Memo(self._labels, _REMEMBERED)
        """Of words: a word has the label of its first sense in a part of speech."""

    def of_synset(self, node: Node) -> Label:
        return self._labelled.get(node.id) or _label_in(node.gloss or "")

    def of_sense(self, word: str, synset: Node) -> Label:
        """A word may offend in a sense in which the synset's other words do not."""
        return "offensive" if (word, synset.id) in _listed() else self.of_synset(synset)

    def inoffensive(self, words: Iterable[str]) -> list[str]:
        return [word for word, label in self.labels(words).items() if label != "offensive"]

    def slanders(self, senses: Sequence[Sense]) -> frozenset[str]:
        """The words that may not be offered for one with these senses, if it names a group."""
        above = self._store.hypernyms([sense.synset.id for sense in senses])
        words = {sense.word for sense in senses}
        names_a_group = self._groups.intersection(above) or words.intersection(_GROUPS)
        return _loaded() if names_a_group and words.isdisjoint(_loaded()) else frozenset()

    def _senses(self, words: list[str]) -> dict[str, Sequence[Sense]]:
        return dict.fromkeys(words, ()) | dict(self._store.senses(words))

    def _labels(self, words: list[str]) -> dict[str, Label]:
        return {word: self._of_word(word, senses) for word, senses in self.senses(words).items()}

    def _of_word(self, word: str, senses: Sequence[Sense]) -> Label:
        if (word, "") in _listed():
            return "offensive"
        # A word that was tagged in a harmless sense, such as "pig", is harmless by itself.
        tagged = [sense for sense in senses if sense.count]
        labels = [self.of_sense(word, s.synset) for s in tagged or senses if tagged or s.rank == 1]
        if "offensive" in labels and not (tagged and None in labels):
            return "offensive"
        return "archaic" if labels and None not in labels else None

    @cached_property
    def _groups(self) -> set[str]:
        return {senses[0].synset.id for senses in self._store.senses(_GROUPS).values()}

    @cached_property
    def _labelled(self) -> dict[str, Label]:
        senses = self._store.senses(list(_DOMAINS))
        domains = {sense.synset.id: _DOMAINS[word] for word in senses for sense in senses[word]}
        return {
            target: domains[id]
            for id, edges in self._store.edges_from(domains, ("sense", "gloss", "hyponym")).items()
            for relation, target, _, _ in edges
            if relation == "usage_member"
        }


@lru_cache(_REMEMBERED)
def _label_in(definition: str) -> Label:
    return next((name for name, said in _IN_DEFINITION.items() if said.search(definition)), None)


@cache
def _listed() -> set[tuple[str, str]]:
    """What WordNet leaves unlabelled: a word, with the synset in which it offends if not in all."""
    rows = (SHIPPED / "offensive.tsv").read_text(encoding="utf-8").splitlines()[1:]
    return {(word_id(word), synset) for word, _, synset in (row.partition("\t") for row in rows)}


@cache
def _loaded() -> frozenset[str]:
    lines = (SHIPPED / "loaded-words.txt").read_text(encoding="utf-8").splitlines()
    return frozenset(word for line in lines if not line.startswith("#") for word in line.split())
