"""Which columns hold the words, the texts and the ratings, by their names and what they hold.

Each choice starts from all columns that could serve, and narrows them by one sign after another.
If more than one reading is left, the table is refused.
"""

import logging
import re
from collections.abc import Callable, Sequence
from itertools import combinations, pairwise, permutations
from typing import Any

from lexpath.errors import InputError
from lexpath.tables.cells import text
from lexpath.tables.names import NAMED_PAIRS, Role, are_counterparts, name_key
from lexpath.tables.table import Column, Table

log = logging.getLogger(__name__)

_TAG_SUFFIX = re.compile(r"(?<=.)-[nvarj]$")
_POS_TAG = r"(?i)[nvarsj](-[nvarsj])?|noun|verb|adj|adv|NNS?|VB[DGNPZ]?|JJ|RB"
_MARK = r"[-\u2013\u2014\u2192\u2194=<>~|:/&]+|vs\.?"
_ASIDES = (Role.GROUP, Role.CIRCUMSTANCE, Role.RESPONSE, Role.RATING)
_MOST_COLUMNS_PAIRED = 50


def pair_columns(table: Table) -> tuple[int, int]:
    """The two columns to compare."""
    if chosen := table.chosen_columns():
        if len(chosen) < 2:
            raise InputError("--columns needs the two columns to compare, such as --columns 1,2.")
        return chosen[0], chosen[1]
    if named := named_pairs(table):
        first, second = only(table, named, "the two columns to compare")
        return first.at, second.at
    found = text_columns(table, 2)
    if len(found) < 2:
        raise InputError(
            f"{table.name} needs two columns of words or texts, and has {len(found)}. "
            "Pass --separator if its columns were not told apart, or --columns to pick them."
        )
    several = len(found) > 2
    for sign in (lambda c: c.role is Role.ITEM, lambda c: c.held.are_prose):
        found = narrowed(found, sign, 2)
    if len({column.held.are_prose for column in varied(found, 2)}) == 1:
        found = varied(found, 2)
    rated = [c.at for c in table.columns if c.held.are_numbers and c.at > found[1].at]
    found = narrowed(found, lambda column: column.at < min(rated, default=0), 2)
    readings = list(combinations(found[:_MOST_COLUMNS_PAIRED], 2))
    first, second = only(table, readings, "the two columns to compare")
    if several:
        log.warning("Comparing %s and %s of %s; --columns picks others.", first, second, table.name)
    return first.at, second.at


def list_column(table: Table) -> int:
    """The column that holds a list of words or texts."""
    if chosen := table.chosen_columns():
        return chosen[0]
    found = text_columns(table, 1) or [c for c in table.columns if c.held.cells] or table.columns
    for role in (Role.ITEM, Role.DESCRIPTION):
        found = [column for column in found if column.role is role] or found
    found = narrowed(varied(found, 1), lambda column: column.held.mostly(r".*\?"))
    if found[0].held.are_prose:  # Single words after a text are its labels.
        found = narrowed(found, lambda column: not column.held.mostly(r"\S+"))
    (best,) = only(table, [(column,) for column in found], "the list")
    if sum(not column.held.are_numbers for column in table.columns if column.held.cells) > 1:
        log.warning("Reading %s of %s; --columns picks another.", best, table.name)
    return best.at


def rating_column(table: Table, pair: Sequence[int]) -> int | None:
    """The column of people's ratings of `pair`, if there is one."""
    chosen = table.chosen_columns()
    if len(chosen) > 2:
        return chosen[2]
    others = [column for column in table.columns if column.at not in pair]
    found = [c for c in others if could_be_ratings(c, before=min(pair))]
    found = found or [c for c in others if c.role in (Role.RATING, Role.RESPONSE)]
    if not found:
        return None
    several = len(found) > 1
    for roles in ((Role.RATING, Role.MEAN), (Role.RESPONSE,)):
        found = [column for column in found if column.role in roles] or found
    found = narrowed(found, lambda c: bool(re.search("mean|avg|average", name_key(c.name))))
    found = narrowed(found, lambda column: column.held.distinct > 1)
    found = narrowed(found, lambda column: column.at > min(pair) or not _could_be_keys(column))
    (best,) = only(table, [(column,) for column in found], "the ratings", before=pair)
    if several:
        log.warning("Taking ratings from %s of %s; --columns picks others.", best, table.name)
    return best.at


def could_be_ratings(column: Column, before: int) -> bool:
    """Numbers or yes and no, unless they identify something. The texts begin at `before`."""
    held = column.held
    if column.role in (Role.IDENTIFIER, Role.CIRCUMSTANCE, Role.GROUP) or column.name == "":
        return bool(re.fullmatch(r"(rater|annotator|subj)\d+", name_key(column.name)))
    if not held.are_numbers:
        return held.are_yes_or_no
    if column.role in (Role.RATING, Role.MEAN, Role.RESPONSE) or not held.are_whole:
        return True
    steps = {b - a for a, b in pairwise(held.numbers[:20])}
    counts_rows = steps == {1} and (column.at < before or len(held.numbers) > 10)
    counts_people = steps == {0, 1} and column.at < before and max(held.numbers) > 1
    is_serial = min(held.numbers) > 100 or any(re.match(r"0\d", cell) for cell in held.cells)
    return not (counts_rows or counts_people or is_serial or name_key(column.name) == "subject")


def named_pairs(table: Table) -> list[tuple[Column, Column]]:
    """Columns of words or texts that are named as a pair, such as word1 and word2."""
    columns = [
        column
        for column in table.columns
        if column.name
        and column.role not in (Role.IDENTIFIER, *_ASIDES)
        and not re.match("option|choice", name_key(column.name))
    ]
    pairs = [
        (one, other)
        for one, other in permutations(columns[:_MOST_COLUMNS_PAIRED], 2)
        if are_counterparts(one.name or "", other.name or "")
        or (name_key(one.name), name_key(other.name)) in NAMED_PAIRS
    ]
    pairs = [pair for pair in pairs if not all(column.held.are_numbers for column in pair)]
    texts = text_columns(table, 2)
    for signs in ([Role.ITEM], [*Role, None]):
        named = [pair for pair in pairs if all(column.role in signs for column in pair)]
        worded = [pair for pair in named if all(column in texts for column in pair)]
        if found := worded or (named if signs == [Role.ITEM] and len(texts) < 2 else []):
            return found
    return []


def text_columns(table: Table, needed: int) -> list[Column]:
    """The columns of words or texts. Those that seem to be asides go if `needed` others stay."""
    found = [
        column
        for column in table.columns
        if column.role is not Role.IDENTIFIER
        and not column.held.are_numbers
        and not column.held.are_serials
    ]
    fullest = max((len(column.held.cells) for column in found), default=0)
    signs: list[Callable[[Column], bool]] = [
        lambda column: bool(column.held.cells) or column.role is Role.ITEM,
        lambda column: column.name != "",  # Beside a table with a header, it holds notes.
        lambda column: (
            len(column.held.cells) >= fullest / 2 or column.role in (Role.ITEM, Role.OTHER)
        ),
        lambda column: not column.held.are_codes,
        lambda column: not (column.held.mostly(_MARK) or column.held.mostly(_POS_TAG)),
        lambda column: not column.held.are_yes_or_no,
        lambda column: column.role is not Role.CIRCUMSTANCE,
        lambda column: column.role is not Role.GROUP,
        lambda column: column.role not in _ASIDES or column.held.are_prose,
    ]
    for sign in signs:
        found = narrowed(found, sign, needed)
    return found


def varied(columns: list[Column], needed: int) -> list[Column]:
    """Without the labels, whose few values repeat, as against the `needed` most varied columns."""
    most = sorted((column.held.distinct for column in columns), reverse=True)[:needed]
    return narrowed(columns, lambda column: column.held.distinct > most[-1] / 2, needed)


def item_reader(table: Table, columns: Sequence[int]) -> Callable[[Any], str]:
    """What gives the word or text in a cell: without its tag, if all are tagged as in sun-n."""
    items = [item for at in columns for item in table.columns[at].held.cells]
    if len(items) < 4 or not all(_TAG_SUFFIX.search(item) for item in items):
        return text
    log.warning(
        "%s: tags such as that of %.40r are left out. To pin a part of speech, write it as in "
        "bank#n.",
        table.name,
        items[0],
    )
    return lambda cell: _TAG_SUFFIX.sub("", text(cell))


def _could_be_keys(column: Column) -> bool:
    """Whole numbers that are in order or large, as those of participants and items are."""
    numbers = column.held.numbers
    return column.held.are_whole and (numbers == sorted(numbers) or max(numbers) > 10)


def narrowed(
    columns: list[Column], sign: Callable[[Column], bool], needed: int = 1
) -> list[Column]:
    kept = list(filter(sign, columns))
    return kept if len(kept) >= needed else columns


def only(
    table: Table, readings: Sequence[tuple[Column, ...]], what: str, before: Sequence[int] = ()
) -> tuple[Column, ...]:
    """The one reading, or a refusal that gives the option for each."""
    if len(readings) == 1:
        return readings[0]
    choices = [
        f"{' and '.join(map(str, reading))} (--columns "
        f"{','.join(str(at + 1) for at in (*before, *(column.at for column in reading)))})"
        for reading in readings[:4]
    ]
    more = ", or others" if len(readings) > 4 else ""
    advice = "Say which."
    if len(readings[0]) + len(before) == 1:
        advice += " With two lists, --columns takes one for each, as in 1,2."
    raise InputError(f"{table.name}: {what} could be {', or '.join(choices)}{more}. {advice}")
