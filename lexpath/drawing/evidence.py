"""The parts of a score, and what both sides reach."""

from collections.abc import Sequence

from lexpath.drawing.canvas import Canvas
from lexpath.drawing.nodes import draw_chips
from lexpath.drawing.text import clipped
from lexpath.results import Part, Relatedness

_MOST_SHARED = 30


def draw_parts(canvas: Canvas, parts: Sequence[Part]) -> None:
    if not parts:
        return
    canvas.section("Parts of the score", "Each part's own value, and what it adds or takes away.")
    names = min(canvas.room * 0.4, 190)
    start = canvas.left + names + 52
    low = min(0, *(part.share for part in parts))
    high = max(0, *(part.share for part in parts))
    scale = min(canvas.right - 48 - start, 520) / (high - low or 1)
    zero = start - low * scale
    for part in sorted(parts, key=lambda part: -part.share):
        middle, length = canvas.y + 12, part.share * scale
        canvas.text(canvas.left, middle, clipped(part.name.replace("_", " "), names, 13.5), 13.5)
        canvas.text(start - 14, middle, f"{part.value:z.2f}", 12.5, "muted end")
        style = "against" if length < 0 else "accent"
        canvas.box(zero + min(length, 0), middle - 7, max(abs(length), 1), 14, style, 3)
        canvas.text(zero + max(length, 0) + 8, middle, f"{part.share:+z.2f}", 12.5, "bold")
        canvas.y += 24


def draw_shared(canvas: Canvas, result: Relatedness) -> None:
    if result.shared:
        canvas.section("What both reach", "The weightiest first.")
        shown = result.shared[:_MOST_SHARED]
        draw_chips(canvas, [(f"{item.label} · {item.weight:.2g}", "shared") for item in shown])
