"""Two texts widened until they overlap, like BenOmran and Ab Aziz's Figures 3 and 5."""

from collections.abc import Collection, Sequence
from statistics import fmean

from lexpath.drawing.canvas import Canvas
from lexpath.drawing.nodes import CHIP_HEIGHT, Shape, draw_chip, draw_chips, draw_word_chip
from lexpath.drawing.text import clipped
from lexpath.results import Expansion, Relatedness, Weighted
from lexpath.text.words import word_id, word_label

_MOST_WORDS, _MOST_SHARED = 12, 16
_ROW = 30
_OTHERS = "other ties"
_RVS = (
    "A word's RVS (relatedness vector set) is the ten words that keep closest company with it in"
    " the corpus. Each has its Extended-PMI, a strength from 0 to 1 that must pass the word's"
    " threshold. Words that both texts reach are green."
)
_GLOSSES = (
    "Under it are the glosses (definitions) chosen for the word. GSSI and LSSI are the global and"
    " local semantic structural information of a gloss's words: GSSI is high if they are specific,"
    " lying deep in WordNet, and LSSI if they lie near the RVS word. ICGR, which ranks the glosses,"
    " is the mean of GSSI times LSSI."
)


def draw_expansions(canvas: Canvas, result: Relatedness) -> None:
    shared = {item.label for item in result.shared}
    sides = [[word for word in result.expansions if word.text == side] for side in "ab"]
    shown = [_most_sharing(words, result.shared[:_MOST_SHARED]) for words in sides]
    _draw_overlap(canvas, result, shown)

    hints = [_RVS, _GLOSSES * any(word.glosses for word in result.expansions)]
    if left_out := len(result.expansions) - sum(map(len, shown)):
        hints.append(f"{left_out:,} words that share less are not drawn.")
    canvas.section("What each word brings", *hints)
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


def _most_sharing(words: Sequence[Expansion], shared: Sequence[Weighted]) -> list[Expansion]:
    """Those that between them bring the most of the shared words, in the text's order."""
    missing = {item.label for item in shared}
    rest = {place: _brought(word).keys() & missing for place, word in enumerate(words)}
    for _ in range(min(len(words), _MOST_WORDS)):
        best = max(rest, key=lambda place: (len(rest[place] & missing), len(rest[place])))
        missing -= rest.pop(best)
    return [word for place, word in enumerate(words) if place not in rest]


def _brought(word: Expansion) -> dict[str, str]:
    """The words that it brings, each with the style of its line."""
    glosses = (word_label(other) for gloss in word.glosses for other in gloss.words)
    direct = (word.word, *(other.label for other in word.rvs))
    return dict.fromkeys(glosses, "second dashed") | dict.fromkeys(direct, "accent")


def _draw_overlap(canvas: Canvas, result: Relatedness, sides: Sequence[list[Expansion]]) -> None:
    if not result.shared:
        canvas.section("Overlap", "The two sides share no word.")
        return
    shared = list(result.shared[:_MOST_SHARED])
    brought = [[(word.word, _brought(word)) for word in words] for words in sides]
    for side in brought:
        if rest := [i.label for i in shared if not any(i.label in styles for _, styles in side)]:
            side.append((_OTHERS, dict.fromkeys(rest, "dotted")))
    canvas.section(
        "Overlap",
        "The words that both texts reach, with their shares of the score. A solid line leads to the"
        " word itself or to one of its ten closest associates in the corpus (its RVS), and a dashed"
        " line to a word of a definition chosen for it. A dotted line stands for weaker"
        " associates, other definitions, and words that are not drawn.",
    )

    def height(label: str) -> float:
        """Amid the words that bring it, so that few lines cross."""
        return fmean((n + 0.5) / len(s) for s in brought for n, w in enumerate(s) if label in w[1])

    shared.sort(key=lambda item: height(item.label))
    tall = max(len(shared), *map(len, brought)) * _ROW
    span = min(canvas.room, 900)
    chip, core = min(span * 0.24, 150), min(span * 0.34, 170)
    middle = canvas.width / 2

    def level(place: int, count: int) -> float:
        return canvas.y + tall * (place + 0.5) / count

    canvas.box(middle - core / 2 - 6, canvas.y - 4, core + 12, tall + 8, "wash", 16)
    for sign, words in zip((-1, 1), brought, strict=True):
        inner = middle + sign * (span / 2 - chip)
        for place, (word, styles) in enumerate(words):
            y = level(place, len(words))
            for row, item in enumerate(shared):
                if style := styles.get(item.label):
                    ends = (inner, y), (middle + sign * core / 2, level(row, len(shared)))
                    canvas.curve(ends, style, across=True)
            x = min(inner, inner + sign * chip)
            if word == _OTHERS:
                draw_chip(canvas, x, y - CHIP_HEIGHT / 2, chip, word, "card")
            else:
                draw_word_chip(canvas, x, y, chip, word)
    for row, item in enumerate(shared):
        x, y = middle - core / 2, level(row, len(shared))
        with canvas.group(item.label, node=word_id(item.label)):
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
