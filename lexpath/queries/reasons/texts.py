"""The reason for two texts: what agrees, what differs, and how much came from the encoder."""

from collections.abc import Iterator, Sequence

from lexpath.queries.reasons.english import listed, quoted, sentence
from lexpath.results import Link, Relatedness

_CLOSE = 0.5  # the least score of a link that counts as agreement
_SHOWN, _LONGEST = 3, 40
_DIFFERENCES = {
    "opposites": "{} and {} are opposites",
    "negated": "only one negates {}",
    "numbers differ": "the numbers {} and {} differ",
    "symbols differ": "the symbols {} and {} differ",
    "roles swapped": "{} has another role",
}


def telling_links(result: Relatedness) -> list[Link]:
    """The links between two different words that the sentence names, opposites first."""
    opposed = [link for link in result.alignment if link.note == "opposites"]
    return [*opposed[:_SHOWN], *_close(result.alignment)]


def text_sentence(result: Relatedness) -> str:
    links = sorted(result.alignment, key=lambda link: -link.weight)
    agreements = ", and ".join(_agreements(links)) or "no words agree"
    differences = ", and ".join(list(_differences(links))[:_SHOWN])
    said = f"{agreements}, but {differences}" if differences else agreements
    for part in result.parts:
        if part.name == "encoder":
            effect = (
                f"adds {part.share:.2f} to" if part.share >= 0 else f"takes {-part.share:.2f} from"
            )
            said += f"; the encoder {effect} the score"
    return sentence(said)


def _agreements(links: Sequence[Link]) -> Iterator[str]:
    if same := [_word(link.a) for link in links if link.a == link.b and not link.note]:
        yield f"both mention {listed(same[:_SHOWN])}"
    if close := _close(links):
        yield listed([f"{_word(link.a)} matches {_word(link.b)}" for link in close])


def _differences(links: Sequence[Link]) -> Iterator[str]:
    noted = [link for link in links if link.note in _DIFFERENCES]
    for note, frame in _DIFFERENCES.items():
        if link := next((link for link in noted if link.note == note), None):
            yield frame.format(_word(link.a or link.b), _word(link.b or link.a))
    matched = [link for link in links if link.note or link.score >= _CLOSE]
    alone = [
        [_word(word) for word in dict.fromkeys(every) if word and word not in taken][:2]
        for every, taken in (
            ([link.a for link in links], {link.a for link in matched}),
            ([link.b for link in links], {link.b for link in matched}),
        )
    ]
    if matched and not noted:
        sides = zip(("first", "second"), alone, strict=True)
        yield from (f"only the {side} has {listed(words)}" for side, words in sides if words)


def _close(links: Sequence[Link]) -> list[Link]:
    agreeing = (link for link in links if link.note not in _DIFFERENCES)
    close = [link for link in agreeing if link.a != link.b and link.score >= _CLOSE]
    return sorted(close, key=lambda link: -link.weight * link.score)[:2]


def _word(word: str | None) -> str:
    return quoted(f"{word:.{_LONGEST}}")
