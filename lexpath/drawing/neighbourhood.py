"""A node amid its edges, like Siblini and Kosseim's Figure 1. Each relation is one branch."""

from collections.abc import Sequence
from typing import NamedTuple

from lexpath.drawing.canvas import Canvas, Point
from lexpath.drawing.nodes import Shape
from lexpath.drawing.text import wrapped
from lexpath.graph.relations import RELATION_CODES
from lexpath.results import Neighbourhood, Step

_HEADING, _BETWEEN, _STEM = 34, 6, 58
_TWO_SIDES = 860


class Leaf(NamedTuple):
    step: Step
    heading: str  # on the first leaf of each relation


def draw_neighbourhood(canvas: Canvas, around: Neighbourhood) -> None:
    leaves = _leaves(around)
    if canvas.width < _TWO_SIDES:
        centre = Shape(around.node, min(canvas.room, 420), chief=True)
        centre.draw(canvas, canvas.left + centre.width / 2, canvas.y)
        canvas.y += centre.height
        root = canvas.left + 16, canvas.y
        canvas.y = _draw_side(canvas, leaves, root, root[0], canvas.right, canvas.y)
        return
    centre = Shape(around.node, 220, chief=True, lines=12)
    half = (len(leaves) + 1) // 2
    starts = [n for n, leaf in enumerate(leaves) if leaf.heading and abs(n - half) <= 2]
    cut = min(starts, key=lambda n: abs(n - half), default=half) or half
    middle, top = canvas.width / 2, canvas.y
    level = top + max(centre.height / 2, min(half * 27 + 10, 230))
    bottoms = [level + centre.height / 2]
    for side, some in ((-1, leaves[:cut]), (1, leaves[cut:])):
        root = middle + side * centre.width / 2, level
        outer = middle + side * canvas.room / 2
        bottoms.append(_draw_side(canvas, some, root, root[0] + side * 60, outer, top - 12))
    centre.draw(canvas, middle, level - centre.height / 2)
    canvas.y = max(bottoms)


def _leaves(around: Neighbourhood) -> list[Leaf]:
    leaves = []
    for relation in sorted(around.totals, key=_order):
        steps = [step for step in around.steps if step.relation == relation]
        total = around.totals[relation]
        count = f"{len(steps)} of {total:,}" if len(steps) < total else f"{total:,}"
        heading = f"{relation.replace('_', ' ')} · {count}"
        leaves += [Leaf(step, "" if n else heading) for n, step in enumerate(steps)]
    return leaves


def _order(relation: str) -> tuple[bool, int]:
    """Relations made from glosses come last, since a hub has thousands of their edges."""
    return "gloss" in relation, RELATION_CODES.get(relation, len(RELATION_CODES))


def _draw_side(
    canvas: Canvas, leaves: Sequence[Leaf], root: Point, inner: float, outer: float, y: float
) -> float:
    """A column of leaves between `inner` and `outer`, from `y` down. Returns where it ends."""
    side = 1 if outer > inner else -1
    edge = inner + side * _STEM
    for number, (step, heading) in enumerate(leaves):
        if heading or not number:
            heading = heading or f"{step.relation.replace('_', ' ')}, continued"
            canvas.text(edge, y + _HEADING - 13, heading, 13, "bold" + " end" * (side < 0))
            y += _HEADING
        shape = Shape(step.target, abs(outer - edge), lines=2)
        level, tip = y + shape.height / 2, edge - side * 2
        if root[0] == inner:  # a trunk straight down
            canvas.curve([root, (inner, level)])
        else:
            canvas.curve([root, (inner, level)], across=True)
        canvas.curve([(inner, level), (tip, level)], across=True)
        canvas.arrowhead((tip, level), (side, 0))
        label = "fact" if step.text else f"{step.cost:.2f}"  # no path that scores takes a fact
        canvas.text(inner + side * (_STEM / 2 - 3), level - 9, label, 11.5, "muted middle")
        shape.draw(canvas, edge + side * shape.width / 2, y)
        y += shape.height
        if step.text:
            lines = wrapped(step.text, abs(outer - edge), 12.5, 2)
            y = canvas.lines(edge, y + 3, lines, 12.5, "second" + " end" * (side < 0)) + 3
        y += _BETWEEN
    return y
