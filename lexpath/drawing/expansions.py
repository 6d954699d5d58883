"""Two texts widened until they overlap, like BenOmran and Ab Aziz's Figures 3 and 5."""

from collections.abc import Collection, Sequence

from lexpath.drawing.canvas import Canvas
from lexpath.drawing.nodes import CHIP_HEIGHT, Shape, draw_chip, draw_chips
from lexpath.drawing.text import clipped
from lexpath.results import Expansion, Relatedness
from lexpath.text.words import word_label

_MOST_WORDS, _MOST_SHARED = 12, 16
_ROW = 30


def draw_expansions(canvas: Canvas, result: Relatedness) -> None:
    shared = {item.label for item in result.shared}
    sides = [[word for word in result.expansions if word.text == side] for side in "ab"]
    shown = [_most_sharing(words, shared) for words in sides]
    _draw_overlap(canvas, result, shown)

    hint = "Its RVS with each Extended-PMI, then any glosses chosen. Shared words are green."
    if left_out := len(result.expansions) - sum(map(len, shown)):
        hint += f" {left_out:,} words that share less are not drawn."
    canvas.section("What each word brings", hint)
    left, room, top = canvas.left, canvas.room, canvas.y
    bottom = top
    for number, words in enumerate(shown):
        if not canvas.is_narrow:
            canvas.y = top
            canvas.column(left + number * (room / 2 + 16), room / 2 - 16)
        for word in words:
            _draw_word(canvas, word, shared)
        bottom = max(bottom, canvas.y)
    canvas.column(left, room)
    canvas.y = bottom - 22


def _most_sharing(words: Sequence[Expansion], shared: Collection[str]) -> list[Expansion]:
    best = sorted(words, key=lambda word: -len(_brought(word).keys() & shared))[:_MOST_WORDS]
    return [word for word in words if word in best]


def _brought(word: Expansion) -> dict[str, str]:
    """The words that it brings, each with the style of its line."""
    glosses = (word_label(other) for gloss in word.glosses for other in gloss.words)
    direct = (word.word, *(other.label for other in word.rvs))
    return dict.fromkeys(glosses, "second dashed") | dict.fromkeys(direct, "accent")


def _draw_overlap(canvas: Canvas, result: Relatedness, sides: Sequence[list[Expansion]]) -> None:
    if not result.shared:
        canvas.section("Overlap", "The two sides share no word.")
        return
    hint = "The words that both sides reach, with their shares of the score. A solid line is a word"
    hint += " itself or its RVS"
    if any(word.glosses for word in result.expansions):
        hint += ", and a dashed one a chosen gloss"
    canvas.section("Overlap", f"{hint}. The rest come by weaker ties.")

    brought = [[_brought(word) for word in words] for words in sides]

    def height(label: str) -> float:
        """Amid the words that bring it, so that few lines cross."""
        ties = [(n + 0.5) / len(s) for s in brought for n, word in enumerate(s) if label in word]
        return sum(ties) / len(ties) if ties else 2

    shared = sorted(result.shared[:_MOST_SHARED], key=lambda item: height(item.label))
    tall = max(len(shared), *map(len, sides)) * _ROW
    span = min(canvas.room, 900)
    chip, core = min(span * 0.24, 150), min(span * 0.34, 170)
    middle = canvas.width / 2

    def level(place: int, count: int) -> float:
        return canvas.y + tall * (place + 0.5) / count

    canvas.box(middle - core / 2 - 6, canvas.y - 4, core + 12, tall + 8, "wash", 16)
    for sign, words, theirs in zip((-1, 1), sides, brought, strict=True):
        inner = middle + sign * (span / 2 - chip)
        for place, (word, styles) in enumerate(zip(words, theirs, strict=True)):
            y = level(place, len(words))
            for row, item in enumerate(shared):
                if style := styles.get(item.label):
                    ends = (inner, y), (middle + sign * core / 2, level(row, len(shared)))
                    canvas.curve(ends, style, across=True)
            x = min(inner, inner + sign * chip)
            draw_chip(canvas, x, y - CHIP_HEIGHT / 2, chip, word.word, "word")
    for row, item in enumerate(shared):
        x, y = middle - core / 2, level(row, len(shared))
        with canvas.group(item.label):
            canvas.box(x, y - CHIP_HEIGHT / 2, core, CHIP_HEIGHT, "shared", CHIP_HEIGHT)
            canvas.text(x + 10, y, clipped(item.label, core - 48, 12.5), 12.5)
            canvas.text(x + core - 9, y, f"{item.weight:.3f}".lstrip("0"), 11, "muted end")
    canvas.y += tall


def _draw_word(canvas: Canvas, word: Expansion, shared: Collection[str]) -> None:
    canvas.text(
        canvas.left,
        canvas.y + 9,
        clipped(word.word, canvas.room - 150, 15, True),
        15,
        "bold accent",
    )
    facts = f"text {word.text} · threshold {word.threshold:.3g}"
    canvas.text(canvas.right, canvas.y + 9, facts, 12, "muted end")
    canvas.y += 24
    if not word.rvs:
        canvas.paragraph("The corpus gives it no RVS.", 12.5, "muted")
    styles = ("shared" if other.label in shared else "wash" for other in word.rvs)
    draw_chips(
        canvas, list(zip((f"{o.label} {o.weight:.2g}" for o in word.rvs), styles, strict=True))
    )
    for gloss in word.glosses:
        canvas.y += 8
        figures = f"GSSI {gloss.gssi:.2f} · LSSI {gloss.lssi:.2f} · ICGR {gloss.icgr:.2f}"
        canvas.paragraph(f"with {word_label(gloss.associate)}: {figures}", 12, "muted")
        shape = Shape(gloss.synset, canvas.room, lines=2)
        shape.draw(canvas, canvas.left + canvas.room / 2, canvas.y + 2)
        canvas.y += shape.height + 2
    canvas.y += 22
