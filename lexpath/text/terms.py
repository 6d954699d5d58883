"""What typed words stand for, and what a network must tell to find that out."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple, Protocol

from lexpath.results import Node, Sense


class Entry(NamedTuple):
    """A word of the network."""

    id: str
    pos: str  # a letter of "nvar" for each part of speech in which it has a sense


class Pin(NamedTuple):
    word: str
    synset: str


class Term(NamedTuple):
    """What a typed word stands for.

    A path starts or ends at any of `words`. If there are `pins`, its first or last step is the
    sense edge of one of them, and it does not pass through `words` again.
    """

    words: tuple[str, ...]  # base forms, the likeliest first
    pins: tuple[Pin, ...] = ()
    pos: tuple[str, ...] = ()  # beside `words`, if unpinned: the parts of speech that fit each

    def takes(self, word: str, synset: str, pos: str) -> bool:
        """Whether it can mean this sense of one of its words. "Saw" is no noun "see"."""
        if self.pins:
            return (word, synset) in self.pins
        return not self.pos or pos in self.pos[self.words.index(word)]


def same_word(a: Term, b: Term) -> str | None:
    """The word that both terms can stand for, unless they pin it to different senses."""
    if a.pins and b.pins:
        return next((pin.word for pin in a.pins if pin in b.pins), None)
    for word in a.words:
        if word in b.words:
            return word
    return None


class WordSource(Protocol):
    """What word look-up needs."""

    def entries(self, keys: Collection[str]) -> Mapping[str, Sequence[Entry]]:
        """The words whose `words.fold(id)` is each key, in order of id."""

    def words(self) -> Sequence[str]:
        """The id of every word, sorted."""

    def nodes(self, ids: Collection[str]) -> Mapping[str, Node]: ...

    def senses(self, words: Collection[str]) -> Mapping[str, Sequence[Sense]]:
        """Each word's senses, in the order n, v, a, r and then by rank."""
