"""Groups as cards, each with a bar for its size and its most typical members."""

from collections.abc import Sequence

from lexpath.drawing.canvas import Canvas
from lexpath.drawing.text import clipped

_WIDTH, _COLUMNS, _GAP, _PAD, _LINE = 1100, 3, 12, 12, 18
_MOST_GROUPS, _MOST_MEMBERS = 300, 6


def groups_svg(groups: Sequence[tuple[str, Sequence[str]]]) -> str:
    """`groups` are names and members, the largest first."""
    canvas = Canvas(_WIDTH)
    title = f"{sum(len(members) for _, members in groups):,} items in {len(groups):,} groups"
    canvas.paragraph(title, 20, "bold")
    if len(groups) > _MOST_GROUPS:
        canvas.paragraph(f"The {_MOST_GROUPS} largest are shown.", 12.5, "muted")
    width = (canvas.room + _GAP) / _COLUMNS - _GAP
    room, ends = width - 2 * _PAD, [canvas.y + _GAP] * _COLUMNS
    for name, members in groups[:_MOST_GROUPS]:
        lines = [clipped(member, room, 13) for member in members[:_MOST_MEMBERS]]
        more = [f"and {len(members) - len(lines):,} more"] * (len(members) > len(lines))
        column = ends.index(min(ends))
        x, y = canvas.left + column * (width + _GAP) + _PAD, ends[column]
        height = 54 + _LINE * len(lines + more)
        with canvas.group(name[:200]):
            canvas.box(x - _PAD, y, width, height, "card")
            canvas.text(x, y + 19, clipped(name, room - 52, 14, bold=True), 14, "bold")
            canvas.text(x + room, y + 19, f"{len(members):,}", 13, "muted end")
            canvas.box(x, y + 33, room, 4, "wash")
            canvas.box(x, y + 33, room * len(members) / len(groups[0][1]), 4, "accent")
            canvas.lines(x, canvas.lines(x, y + 45, lines, 13), more, 13, "muted")
        ends[column] += height + _GAP
    canvas.y = max(ends) - _GAP
    return canvas.svg(title)
