"""An SVG that grows downwards. All text goes through here, and so stays text."""

import html
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from lexpath.drawing.style import STYLE
from lexpath.drawing.text import wrapped

Point = tuple[float, float]

LEADING = 1.35
_NOT_SHOWN = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def escaped(text: str) -> str:
    return html.escape(_NOT_SHOWN.sub(" ", text))


def spread(wanted: Sequence[float], sizes: Sequence[float], low: float, high: float) -> list[float]:
    """Centres as near the wanted ones as can be with no overlap, between `low` and `high`."""
    runs: list[tuple[list[int], float, float]] = []  # items that touch, their start and size
    for item in sorted(range(len(wanted)), key=wanted.__getitem__):
        members = [item]
        while True:
            size = pull = 0.0
            for member in members:
                pull += wanted[member] - size - sizes[member] / 2
                size += sizes[member]
            start = max(low, min(pull / len(members), high - size))
            if not runs or runs[-1][1] + runs[-1][2] <= start:
                break
            members = runs.pop()[0] + members
        runs.append((members, start, size))
    centres = list(wanted)
    for members, start, _ in runs:
        for member in members:
            centres[member] = start + sizes[member] / 2
            start += sizes[member]
    return centres


class Canvas:
    def __init__(self, width: int) -> None:
        self.width = width
        self.is_narrow = width < 600
        self._margin = 14.0 if self.is_narrow else 28.0
        self._parts: list[str] = []
        self.y = self._margin
        self.column(self._margin, width - 2 * self._margin)

    def column(self, left: float, room: float) -> None:
        """Set where paragraphs and rows go."""
        self.left, self.room, self.right = left, room, left + room

    def svg(self, title: str) -> str:
        width, height = self.width, round(self.y + self._margin)
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" class="lexpath" width="{width}" '
            f'height="{height}" viewBox="0 0 {width} {height}" role="group" '
            f'aria-label="{escaped(title)}"><style>{STYLE}</style>'
            f'<rect class="paper" width="{width}" height="{height}"/>{"".join(self._parts)}</svg>'
        )

    @contextmanager
    def group(self, tip: str = "", **data: str) -> Iterator[None]:
        """The page finds what it can operate by `data`."""
        attributes = "".join(f' data-{name}="{escaped(value)}"' for name, value in data.items())
        self._parts.append(f"<g{attributes}>" + (f"<title>{escaped(tip)}</title>" if tip else ""))
        yield
        self._parts.append("</g>")

    def text(self, x: float, y: float, text: str, size: float, style: str = "") -> None:
        """One line, whose middle is at `y`."""
        self._parts.append(
            f'<text x="{x:.1f}" y="{y + size * 0.35:.1f}" font-size="{size:g}" class="{style}">'
            f"{escaped(text)}</text>"
        )

    def lines(
        self, x: float, y: float, lines: Sequence[str], size: float, style: str = ""
    ) -> float:
        """Lines from `y` down. Returns where they end."""
        for number, line in enumerate(lines):
            self.text(x, y + (number + 0.5) * size * LEADING, line, size, style)
        return y + len(lines) * size * LEADING

    def box(
        self, x: float, y: float, width: float, height: float, style: str, radius: float = 8
    ) -> None:
        self._parts.append(
            f'<rect x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}" '
            f'rx="{min(radius, height / 2, width / 2):.1f}" class="{style}"/>'
        )

    def curve(
        self, points: Sequence[Point], style: str = "", weight: float = 1.3, *, across: bool = False
    ) -> None:
        """Through the points, upright at each of them, or level if `across`."""
        (x, y), moves = points[0], ""
        for to_x, to_y in points[1:]:
            half_x, half_y = (x + to_x) / 2, (y + to_y) / 2
            bends = (half_x, y, half_x, to_y) if across else (x, half_y, to_x, half_y)
            moves += "C" + " ".join(f"{number:.1f}" for number in (*bends, to_x, to_y))
            x, y = to_x, to_y
        self._stroke(points[0], moves, style, weight)

    def arrowhead(self, tip: Point, heading: Point, style: str = "", weight: float = 1.3) -> None:
        """`heading` is a unit vector."""
        x, y = 4.5 * heading[0], 4.5 * heading[1]
        start = tip[0] - x - y, tip[1] - y - x
        self._stroke(start, f"l{x + y:g} {y + x:g}l{y - x:g} {x - y:g}", style, weight)

    def paragraph(self, text: str, size: float, style: str = "", most: int = 8) -> None:
        lines = wrapped(text, self.room, size, most, "bold" in style)
        self.y = self.lines(self.left, self.y, lines, size, style)

    def section(self, heading: str, *hints: str) -> None:
        self.box(self.left, self.y + 18, self.room, 1, "rule", 0)
        self.y += 34
        self.paragraph(heading, 15, "bold")
        for hint in hints:
            self.paragraph(hint, 12.5, "muted", most=16)
        self.y += 12

    def flow(self, widths: Sequence[float], height: float) -> Iterator[Point]:
        """The top left corner of each item, set in rows."""
        x = self.left
        for width in widths:
            if x > self.left and x + width > self.right:
                x, self.y = self.left, self.y + height + 6
            yield x, self.y
            x += width + 6
        self.y += height if widths else 0

    def _stroke(self, start: Point, moves: str, style: str, weight: float) -> None:
        self._parts.append(
            f'<path d="M{start[0]:.1f} {start[1]:.1f}{moves}" class="edge {style}" '
            f'stroke-width="{weight:.1f}"/>'
        )
