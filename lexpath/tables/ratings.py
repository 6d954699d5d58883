"""People's judgements in a table: rated pairs, or synonym questions."""

from typing import NamedTuple

from lexpath.errors import InputError
from lexpath.limits import RATED_ROWS
from lexpath.tables.cells import Row, number, text
from lexpath.tables.columns import (
    item_reader,
    named_pair,
    pair_columns,
    rating_column,
    text_columns,
)
from lexpath.tables.header import name_key
from lexpath.tables.table import Table


class RatedPair(NamedTuple):
    a: str
    b: str
    rating: float


class Question(NamedTuple):
    stem: str
    answer: str
    options: list[str]  # The answer is among them.


def holds_questions(table: Table) -> bool:
    if table.layout.columns:
        return len(table.layout.columns) > 3
    if len(text_columns(table)) < 3:
        return False
    has_key = table.find("answer") is not None and len(text_columns(table)) > 3
    return has_key or (rating_column(table) is None and named_pair(table) is None)


def rated_pairs(table: Table) -> list[RatedPair]:
    """Every row as two words or texts and a rating. A row without them is refused."""
    first, second = pair_columns(table)
    rated = rating_column(table)
    if rated is None:
        raise InputError(
            f"{table.name} has no column of ratings. Give the two items and the rating with "
            "--columns, such as --columns 1,2,3."
        )
    item, pairs = item_reader(table, [first, second]), []
    for row in table.checked([first, second], RATED_ROWS):
        rating = number(row.cells[rated])
        if rating is None:
            raise table.error(
                row.line,
                f"the rating {text(row.cells[rated])[:40]!r} in {table.names[rated]!r} is not a "
                "number. Correct the row, or pick another column with --columns.",
            )
        a, b = (item(_needed(table, row, at)) for at in (first, second))
        pairs.append(RatedPair(a, b, rating))
    return pairs


def questions(table: Table) -> list[Question]:
    """Every row as a stem, its answer, and options that may or may not repeat the answer."""
    stem, answer, *others = table.chosen_columns() or _question_columns(table)
    rows = list(table.checked([stem, answer, *others], RATED_ROWS))
    keys = [_keyed_option(table, row, answer, others) for row in rows]
    repeats_answer = sum(key is not None for key in keys) > len(rows) / 2
    found = []
    for row, key in zip(rows, keys, strict=True):
        if repeats_answer and key is None:
            raise table.error(row.line, "the answer is not among the options.")
        right = _needed(table, row, answer if key is None else key)
        options = dict.fromkeys([right, *filter(None, (text(row.cells[at]) for at in others))])
        if len(options) < 2:
            raise table.error(row.line, "a question needs at least two options.")
        found.append(Question(_needed(table, row, stem), right, list(options)))
    return found


def _question_columns(table: Table) -> list[int]:
    named = [table.find("stem", "question", "word"), table.find("answer", "key", "correct")]
    rest = [at for at in text_columns(table) if at not in named]
    if len(rest) <= named.count(None):
        raise InputError(f"{table.name} needs columns for a stem, its answer and other options.")
    return [rest.pop(0) if at is None else at for at in named] + rest


def _keyed_option(table: Table, row: Row, answer: int, options: list[int]) -> int | None:
    """The option that the answer repeats, or whose column it names ("b" for option_b)."""
    key = text(row.cells[answer]).casefold()
    repeated = [at for at in options if text(row.cells[at]).casefold() == key]
    is_label = len(key) == 1 and table.has_header
    named = [at for at in options if is_label and name_key(table.names[at]).endswith(key)]
    return next(iter(repeated + named), None)


def _needed(table: Table, row: Row, column: int) -> str:
    if found := text(row.cells[column]):
        return found
    raise table.error(row.line, f"the cell in {table.names[column]!r} is empty.")
