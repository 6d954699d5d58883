"""Printing. Users' text stays text: it is never read as markup or as a terminal's codes."""

import sys
from collections.abc import Iterable, Sequence
from typing import Any

from lexpath.runtime.terminal import CONTROLS, printable

__all__ = ["print_json", "print_rows", "printable", "say"]


def say(text: str = "") -> None:
    print(printable(text))


def print_json(value: Any) -> None:
    from lexpath.api.json import to_json

    encoded = to_json(value, indent=sys.stdout.isatty())
    if sys.stdout.isatty():  # JSON itself escapes only the first 32 characters.
        encoded = CONTROLS.sub(lambda code: f"\\u{ord(code[0]):04x}", encoded.decode()).encode()
    sys.stdout.flush()
    sys.stdout.buffer.write(encoded + b"\n")


def print_rows(header: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Aligned columns, with floats to two places. An empty header is left out."""
    lines = [[_shown(cell) for cell in row] for row in ([header, *rows] if header else rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        say("  ".join(map(str.ljust, line, widths)).rstrip())


def _shown(cell: Any) -> str:
    if cell is None:
        return ""
    return f"{cell:z.2f}" if isinstance(cell, float) else str(cell).replace("\n", " ")
