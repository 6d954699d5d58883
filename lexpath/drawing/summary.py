"""The head of a drawing: the score and its reason."""

from collections.abc import Sequence

from lexpath.drawing.canvas import Canvas
from lexpath.drawing.text import clipped, width_of, wrapped
from lexpath.graph.relations import wording
from lexpath.results import Neighbourhood, Node, Relatedness, Step

_SCORE_WIDTH = 104
_SOURCES = {"supplement": "the supplement", "yours": "your own data"}


def title_of(result: Relatedness | Neighbourhood) -> str:
    if isinstance(result, Neighbourhood):
        return f"Around {result.node.label}"
    a, b = (clipped(text, 400, 12) for text in (result.a, result.b))
    return f"{a} and {b}: {result.score:.2f}"


def sentence(path: Sequence[Step]) -> str:
    """A path in words. A synset goes by a name that tells it from the words beside it."""
    beside = {node.label for step in path for node in (step.source, step.target)}

    def name(node: Node) -> str:
        if node.kind == "word":
            return f"“{node.label}”"
        words = sorted(node.lemmas, key=lambda word: word not in beside)
        return "{" + ", ".join(words[:2]) + "}"

    def clause(step: Step) -> str:
        names_it = step.relation == "sense" and step.target.kind == "word"
        verb = "is a meaning of" if names_it else wording(step.relation)
        return f"{verb} {name(step.target)}"

    return f"{name(path[0].source)} {', which '.join(map(clause, path))}."


def draw_summary(canvas: Canvas, result: Relatedness) -> None:
    left, top = canvas.left, canvas.y
    canvas.text(left, top + 20, f"{result.score:.2f}", 44, "bold accent")
    canvas.box(left, top + 46, 86, 6, "rule")
    canvas.box(left, top + 46, 86 * result.score, 6, "accent")

    x, y, room = left + _SCORE_WIDTH, top + 2, canvas.room - _SCORE_WIDTH
    pair = f"{result.a} ~ {result.b}"
    if width_of(pair[:200], 22, True) <= room:
        y = canvas.lines(x, y, [pair], 22, "bold")
    else:
        for text in (result.a, result.b):
            y = canvas.lines(x, y, wrapped(text, room, 15, 4, True), 15, "bold") + 3
    captions = " · ".join([*result.captions, result.network.wordnet])
    y = canvas.lines(x, y + 2, wrapped(captions, room, 13, 3), 13, "muted")
    canvas.y = max(y, top + 54)

    if result.reason:
        canvas.y += 16
        canvas.paragraph("Reason", 12.5, "muted")
        canvas.paragraph(result.reason, 16 if canvas.is_narrow else 18, most=24)
        canvas.y += 4
    for fact in result.facts:
        said = "From" if fact.text == result.reason else f"{fact.text} From"
        canvas.paragraph(f"{said} {_SOURCES.get(fact.source, fact.source)}.", 13, "muted")
    readings = [f"“{typed}” is read as “{used}”." for typed, used in result.readings]
    for note in (*readings, *result.notes):
        canvas.y += 8
        canvas.paragraph(note, 13, "muted")
    if result.is_accounted_for:
        canvas.y += 28
        canvas.paragraph("How the score was made", 18, "bold")
        if result.path and result.path_counts:
            canvas.y += 4
            canvas.paragraph(sentence(result.path), 13, "muted", most=24)
        canvas.y -= 8
