"""Fitting text to a width. SVG wraps nothing by itself, so widths are reckoned from Helvetica's."""

from collections.abc import Iterator
from unicodedata import east_asian_width

_EMS = {
    **dict.fromkeys("ABCDEFGHKLNOPQRSTUVXYZ&", 0.71),
    **dict.fromkeys("ijl'|", 0.23),
    **dict.fromkeys(" .,:;!/Ift[]", 0.28),
    **dict.fromkeys('r()-"', 0.34),
    **dict.fromkeys("cksvxyzJ", 0.5),
    **dict.fromkeys("mwM%", 0.83),
    **dict.fromkeys("W@…→", 1.0),
}
_BOLD = 1.09
_LONGEST_READ = 2_000


def width_of(text: str, size: float, bold: bool = False) -> float:
    ems = sum(_EMS.get(c) or (1.0 if east_asian_width(c) in "WF" else 0.56) for c in text)
    return ems * size * (_BOLD if bold else 1)


def clipped(text: str, room: float, size: float, bold: bool = False) -> str:
    """One line, with an ellipsis if some is left out."""
    text = " ".join(text[:_LONGEST_READ].split())
    if width_of(text, size, bold) <= room + 0.5:
        return text
    return text[: _fitting(text, room - width_of("…", size, bold), size, bold)].rstrip(" ,") + "…"


def wrapped(text: str, room: float, size: float, most: int, bold: bool = False) -> list[str]:
    """At most `most` lines."""
    return list(_lines(" ".join(text[:_LONGEST_READ].split()), room, size, most, bold))


def _lines(text: str, room: float, size: float, most: int, bold: bool) -> Iterator[str]:
    for _ in range(most - 1):
        end = _fitting(text, room, size, bold)
        if end == len(text):
            break
        space = text.rfind(" ", 0, end + 1)
        end = space if space > 0 else end
        yield text[:end]
        text = text[end:].lstrip()
    if text:
        yield clipped(text, room, size, bold)


def _fitting(text: str, room: float, size: float, bold: bool) -> int:
    """How many characters fit, and at least one."""
    for count, character in enumerate(text):
        room -= width_of(character, size, bold)
        if room < 0:
            return max(count, 1)
    return len(text)
