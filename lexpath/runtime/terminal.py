"""Users' text stays text on a terminal: it is never read as the terminal's codes."""

import re

CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """The text with a space for each character that a terminal would obey."""
    return CONTROLS.sub(" ", text)
