"""People's judgements in a table: rated pairs, or synonym questions."""

import logging
from typing import NamedTuple

from lexpath import limits
from lexpath.errors import InputError
from lexpath.tables.cells import Row, is_wording, rating, text
from lexpath.tables.columns import (
    could_be_ratings,
    item_reader,
    named_pairs,
    pair_columns,
    rating_column,
    text_columns,
    varied,
)
from lexpath.tables.names import name_key
from lexpath.tables.table import Table

log = logging.getLogger(__name__)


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
    texts = text_columns(table, 2)
    if table.find("answer") is not None and len(texts) > 3:
        return True
    if len(varied(texts, 2)) < 3 or named_pairs(table):
        return False
    return not any(could_be_ratings(column, texts[0].at) for column in table.columns)


def rated_pairs(table: Table) -> list[RatedPair]:
    """The rows that have a rating, as two words or texts and that rating."""
    limits.RATED_ROWS.check(table.count)
    pair = pair_columns(table)
    rated = rating_column(table, pair)
    if rated is None:
        raise InputError(
            f"{table.name} has no column of ratings. Give the two items and the rating with "
            "--columns, such as --columns 1,2,3."
        )
    table.check_texts(pair)
    item, pairs = item_reader(table, pair), []
    for row in table:
        if (value := rating(row.cells[rated])) is not None:
            a, b = (item(_needed(table, row, at)) for at in pair)
            pairs.append(RatedPair(a, b, value))
        elif is_wording(row.cells[rated]):
            raise table.error(
                row.line,
                f"the rating {text(row.cells[rated])[:40]!r} in {table.names[rated]!r} is not a "
                "number. Correct the row, or pick another column with --columns.",
            )
    if not pairs:
        raise InputError(f"{table.name} has no rating in {table.names[rated]!r}.")
    if unrated := table.count - len(pairs):
        counts = f"{unrated:,} of {table.count:,}"
        log.warning("%s: rows with no rating, which are left out: %s.", table.name, counts)
    return pairs


def questions(table: Table) -> list[Question]:
    """Every row as a stem, its answer, and options that may or may not repeat the answer."""
    limits.RATED_ROWS.check(table.count)
    stem, answer, *others = table.chosen_columns() or _question_columns(table)
    table.check_texts([stem, answer, *others])
    rows = list(table)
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
    rest = [column.at for column in text_columns(table, 2) if column.at not in named]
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
