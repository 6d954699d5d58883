"""A word is a pill, and a synset a card with its gloss."""

from collections.abc import Sequence

from lexpath.drawing.canvas import LEADING, Canvas
from lexpath.drawing.text import clipped, width_of, wrapped
from lexpath.results import Node
from lexpath.text.stopwords import STOP_WORDS
from lexpath.text.words import fold, word_id

CHIP_HEIGHT = 24
_PAD, _LABEL, _GLOSS, _MARK, _CHIP = 11, 13.5, 12.5, 11, 12.5
_MARKS = {"supplement": "model-written", "yours": "added by you"}


class Shape:
    """A node, measured for at most `room` pixels across and `lines` lines of gloss."""

    def __init__(self, node: Node, room: float, *, chief: bool = False, lines: int = 7) -> None:
        self.node, self.chief = node, chief
        if node.kind == "word":
            self._size = 17 if chief else 14
            self._label = [clipped(node.label, room - 32, self._size, True)]
            self.width = max(width_of(self._label[0], self._size, True) + 32, 64)
            self.height = self._size * 2.1
        else:
            self._label = wrapped(node.label, room - 2 * _PAD, _LABEL, 1 + (lines > 2), True)
            self._gloss = wrapped(node.gloss or "", room - 2 * _PAD, _GLOSS, lines)
            self._mark = [_MARKS[node.source]] if node.source in _MARKS else []
            self.width = room
            tall = len(self._label) * _LABEL + len(self._gloss) * _GLOSS + len(self._mark) * _MARK
            self.height = tall * LEADING + 16

    def draw(self, canvas: Canvas, middle: float, top: float, **data: str) -> None:
        node, left = self.node, middle - self.width / 2
        style = node.kind + " chief" * self.chief
        tip = node.label if node.kind == "word" else f"{node.label} ({node.id}): {node.gloss or ''}"
        with canvas.group(tip, node=node.id, **data):
            if node.kind == "word":
                canvas.box(left, top, self.width, self.height, style, self.height)
                ink = "bold middle" + " inverse" * self.chief
                canvas.text(middle, top + self.height / 2, self._label[0], self._size, ink)
            else:
                canvas.box(left, top, self.width, self.height, style, 5)
                y = canvas.lines(left + _PAD, top + 8, self._label, _LABEL, "bold")
                y = canvas.lines(left + _PAD, y, self._gloss, _GLOSS, "muted")
                canvas.lines(left + self.width - _PAD, y, self._mark, _MARK, "second end")


def chip_width(text: str, room: float) -> float:
    return min(width_of(text, _CHIP) + 20, room)


def draw_chip(canvas: Canvas, x: float, y: float, width: float, text: str, style: str) -> None:
    """A small pill from its top left corner."""
    canvas.box(x, y, width, CHIP_HEIGHT, style, CHIP_HEIGHT)
    canvas.text(
        x + width / 2, y + CHIP_HEIGHT / 2, clipped(text, width - 12, _CHIP), _CHIP, "middle"
    )


def draw_word_chip(canvas: Canvas, x: float, middle: float, width: float, word: str) -> None:
    """A word of a text. The page opens its neighbourhood, unless it is a number or a stop word."""
    id = word_id(word)
    may_be_entry = fold(id).isalpha() and id not in STOP_WORDS
    with canvas.group(word, **({"node": id} if may_be_entry else {})):
        draw_chip(
            canvas, x, middle - CHIP_HEIGHT / 2, width, word, "word" if may_be_entry else "card"
        )


def draw_chips(canvas: Canvas, chips: Sequence[tuple[str, str]]) -> None:
    """Rows of small pills, each a text and a style."""
    widths = [chip_width(text, canvas.room) for text, _ in chips]
    for corner, width, chip in zip(canvas.flow(widths, CHIP_HEIGHT), widths, chips, strict=True):
        draw_chip(canvas, *corner, width, *chip)
