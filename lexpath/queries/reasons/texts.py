"""The reason for two texts: what agrees, what differs, and how much came from the encoder."""

from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter

from lexpath.queries.reasons.english import listed, quoted, sentence
from lexpath.results import Link, Relatedness
from lexpath.text.stopwords import STOP_WORDS

_CLOSE = 0.45  # the least score of a link that counts as agreement
_SHOWN, _LONGEST = 3, 40
_UNSEEN = {"encoder": "the encoder", "as words": "reading each as one term"}  # by no link
_DIFFERENCES = {
    "opposites": "{} and {} are opposites",
    "negated": "only one negates {}",
    "different senses": "they mean {} in different senses",
    "numbers differ": "the numbers {} and {} differ",
    "symbols differ": "the symbols {} and {} differ",
}


def telling_links(result: Relatedness) -> list[Link]:
    """The links between two different words that the sentence names, opposites first."""
    opposed = [link for link in result.alignment if link.note == "opposites"]
    return [*opposed[:_SHOWN], *_close(result.alignment)]


def text_sentence(result: Relatedness) -> str:
    links = sorted(result.alignment, key=lambda link: -link.weight)
    agreements = ", and ".join(_agreements(links)) or "no content words agree"
    differences = ", and ".join(list(_differences(links))[:_SHOWN])
    said = f"{agreements}, but {differences}" if differences else agreements
    for part in result.parts:
        if part.name in _UNSEEN:
            effect = (
                f"adds {part.share:.2f} to" if part.share >= 0 else f"takes {-part.share:.2f} from"
            )
            said += f"; {_UNSEEN[part.name]} {effect} the score"
    readings = zip((result.a, result.b), result.read_as or (), strict=False)
    if read := [f"{_word(text)} is read as {_word(own)}" for text, own in readings if own != text]:
        said = f"{listed(read)}: {said}"
    return sentence(said)


def _agreements(links: Sequence[Link]) -> Iterator[str]:
    if same := _content(link.a for link in links if link.a == link.b and link.score >= _CLOSE):
        yield f"both mention {listed(same[:_SHOWN])}"
    if close := _close(links):
        yield listed(list(map(_agreement, close)))


def _agreement(link: Link) -> str:
    said = f"{_word(link.a)} is matched with {_word(link.b)}"
    return f"{said}, its negated opposite" if link.note else said


def _differences(links: Sequence[Link]) -> Iterator[str]:
    for note, frame in _DIFFERENCES.items():
        if link := next((link for link in links if link.note == note), None):
            yield frame.format(_word(link.a or link.b), _word(link.b or link.a))
    if swapped := _content(link.a for link in links if link.note == "roles swapped"):
        yield f"{listed(swapped[:2])} {'swap roles' if swapped[1:] else 'has another role'}"
    matched = [link for link in links if link.note or link.score >= _CLOSE]
    for side, word_of in (("first", attrgetter("a")), ("second", attrgetter("b"))):
        taken = set(map(word_of, matched))
        if matched and (alone := _content(w for w in map(word_of, links) if w not in taken)):
            yield f"only the {side} has {listed(alone[:2])}"


def _close(links: Sequence[Link]) -> list[Link]:
    """The two weightiest matches between different content words, each word once."""
    close: list[Link] = []
    for link in sorted(links, key=lambda link: -link.weight * link.score):
        is_new = all(link.a != other.a and link.b != other.b for other in close)
        agrees = link.score >= _CLOSE and link.note in (None, "negated opposite")
        if agrees and is_new and len(_content((link.a, link.b))) == 2:
            close.append(link)
    return close[:2]


def _content(words: Iterable[str | None]) -> list[str]:
    return [_word(word) for word in dict.fromkeys(words) if word and word not in STOP_WORDS]


def _word(word: str | None) -> str:
    return quoted(f"{word:.{_LONGEST}}" + "…" * (len(word or "") > _LONGEST))
