"""Results as SVG: for the page, for files and for Jupyter."""

from os import PathLike
from pathlib import Path

from lexpath.drawing.alignment import draw_alignment
from lexpath.drawing.canvas import Canvas, escaped
from lexpath.drawing.evidence import draw_parts, draw_shared
from lexpath.drawing.expansions import draw_expansions
from lexpath.drawing.neighbourhood import draw_neighbourhood
from lexpath.drawing.paths import draw_paths, room_for_paths
from lexpath.drawing.style import PAGE_STYLE
from lexpath.drawing.summary import draw_summary, title_of
from lexpath.errors import InputError
from lexpath.results import Neighbourhood, Relatedness
from lexpath.storage.atomic import replacing

NARROWEST, USUAL, WIDEST = 280, 760, 2400


def to_svg(result: Relatedness | Neighbourhood, width: int | None = None) -> str:
    """A drawing that needs no other file, laid out for `width` pixels, light or dark as its viewer.

    It shows whichever reasons the result holds.
    """
    if width is not None and not NARROWEST <= width <= WIDEST:
        raise InputError(f"A drawing is {NARROWEST} to {WIDEST:,} pixels wide, not {width}.")
    if isinstance(result, Neighbourhood):
        canvas = Canvas(width or 1000)
        draw_neighbourhood(canvas, result)
    else:
        canvas = Canvas(width or max(USUAL, room_for_paths(result)))
        draw_summary(canvas, result)
        draw_alignment(canvas, result)
        draw_parts(canvas, result.parts)
        (draw_expansions if result.expansions else draw_shared)(canvas, result)
        draw_paths(canvas, result)
    return canvas.svg(title_of(result))


def write_drawing(result: Relatedness | Neighbourhood | str, path: str | PathLike[str]) -> None:
    """Write a .svg file, or a .html file that holds all it needs. A string is a finished SVG."""
    path = Path(path)
    if path.suffix.lower() not in (".svg", ".html", ".htm"):
        raise InputError(f"A drawing is written as .svg or .html, and {path.name!r} is neither.")
    if not path.parent.is_dir():
        raise InputError(f"Cannot write {path}: there is no folder {path.parent}.")
    text, title = (
        (result, "lexpath") if isinstance(result, str) else (to_svg(result), title_of(result))
    )
    if path.suffix.lower() != ".svg":
        text = (
            '<!doctype html><html lang="en"><meta charset="utf-8">'
            '<meta name="viewport" content="width=device-width">'
            f"<title>{escaped(title)}</title><style>{PAGE_STYLE}</style>{text}</html>"
        )
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8")
