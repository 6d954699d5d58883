"""The words of two texts, each joined to its match."""

from collections.abc import Iterable

from lexpath.drawing.canvas import Canvas, spread
from lexpath.drawing.nodes import draw_word_chip
from lexpath.drawing.text import clipped, width_of
from lexpath.results import Link, Relatedness

_MOST_LINKS = 40
_ROW = 34


def draw_alignment(canvas: Canvas, result: Relatedness) -> None:
    if not result.alignment:
        return
    heaviest = sorted(result.alignment, key=lambda link: (not _clashes(link), -link.weight))[
        :_MOST_LINKS
    ]
    links = [link for link in dict.fromkeys(result.alignment) if link in heaviest]
    hint = "Each line shows how well two words match. The thicker it is, the more it counts."
    if len(result.alignment) > _MOST_LINKS:
        hint += f" Of {len(result.alignment):,} links, these {_MOST_LINKS} matter most."
    canvas.section("Alignment", hint)

    links = _in_rows(links)
    span = min(canvas.room, 680)
    chip = min(span * 0.3, 170)
    start, end = (canvas.width - span) / 2 + chip, (canvas.width + span) / 2 - chip
    rows = [canvas.y + (row + 0.5) * _ROW for row in range(len(links))]
    bounds = canvas.y, canvas.y + len(links) * _ROW
    lefts = _levels((link.a for link in links), rows, bounds)
    rights = _levels((link.b for link in links), rows, bounds)

    middle, most = canvas.width / 2, max(link.weight for link in links) or 1
    for link, y in zip(links, rows, strict=True):
        points = [(start, lefts[link.a])] if link.a is not None else []
        points += [(middle, y)] + ([(end, rights[link.b])] if link.b is not None else [])
        style = "dashed" if len(points) < 3 else "against" if _clashes(link) else "accent"
        canvas.curve(
            points, style, 1 + 4 * max(link.weight, 0) / most * (len(points) == 3), across=True
        )
    for link, y in zip(links, rows, strict=True):
        text = clipped(_verdict(link), end - start - 20, 12)
        width = width_of(text, 12) + 14
        with canvas.group(f"{_verdict(link)}; weight {link.weight:.2g}"):
            canvas.box(middle - width / 2, y - 10, width, 20, "card", 5)
            canvas.text(middle, y, text, 12, "middle" + " against" * _clashes(link))
    for x, levels in ((start - chip, lefts), (end, rights)):
        for word, y in levels.items():
            draw_word_chip(canvas, x, y, chip, word)
    canvas.y = bounds[1]


def _clashes(link: Link) -> bool:
    """A word agrees with the denial of its opposite."""
    return link.note not in (None, "negated opposite")


def _verdict(link: Link) -> str:
    if link.a is None or link.b is None:
        return link.note or "no match"
    return f"{link.score:.2f} {link.note or ''}".strip()


def _in_rows(links: list[Link]) -> list[Link]:
    """In their own order, but each next to one with the same word, so that few lines cross."""
    rows: list[Link] = []
    for link in links:
        alike = [
            n for n, o in enumerate(rows, 1) if (o.a and o.a == link.a) or (o.b and o.b == link.b)
        ]
        rows.insert(max(alike, default=len(rows)), link)
    return rows


def _levels(
    words: Iterable[str | None], rows: list[float], bounds: tuple[float, float]
) -> dict[str, float]:
    """Each word amid the rows of its links."""
    own: dict[str, list[float]] = {}
    for word, y in zip(words, rows, strict=True):
        if word is not None:
            own.setdefault(word, []).append(y)
    wanted = [sum(levels) / len(levels) for levels in own.values()]
    return dict(zip(own, spread(wanted, [_ROW] * len(own), *bounds), strict=True))
