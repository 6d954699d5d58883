"""Rows from lines of text: which separator they use, and whether their quotes are syntax."""

import csv
import logging
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice

from lexpath.errors import InputError
from lexpath.tables.cells import Row
from lexpath.tables.formats import Content, Line
from lexpath.tables.names import role_of

log = logging.getLogger(__name__)

_SAMPLE_CHARACTERS = 500_000
_SEPARATOR_NAMES = {"tab": "\t", "\\t": "\t", "space": " ", "none": ""}
_COMMENT = re.compile(r"#+( |\r|\n|$)|```")
_QUOTED = re.compile(r'"[^"]*"')
_ONE_COLUMN = "\x1f"  # A separator that no text has, for a CSV file whose commas are punctuation.
_EXCEL_HINT = re.compile(r"sep=(.)\s*")


@dataclass(frozen=True)
class Dialect:
    separator: str  # Empty when each line is one cell.
    quoted: bool
    padded: bool = False  # Spaces around the separator are layout, as in "a | b".


def delimited_table(
    read: Callable[[], Iterator[Line]], separator: str | None, *, named_csv: bool, is_list: bool
) -> Content:
    """Split the lines that `read` gives. Without a `separator`, the first ones tell which it is."""
    sample = _sample(read())
    hint = _EXCEL_HINT.fullmatch(sample[0][1]) if sample else None
    skipped = 1 if hint else 0
    body = [line for _, line in sample[skipped:] if not _COMMENT.match(line)]
    separator = separator or (hint[1] if hint else None)
    if separator is None:
        separator = _list_separator(body, named_csv) if is_list else _table_separator(body)
    separator = _SEPARATOR_NAMES.get(separator, separator)
    if len(separator) > 1 or separator in ('"', "\r", "\n"):
        raise InputError(f"--separator takes one character, tab, space or none: not {separator!r}.")
    first = next((line for line in body if separator in line), "")
    if separator == "\t":
        lines = (line for _, line in islice(read(), skipped, None) if not _COMMENT.match(line))
        dialect = Dialect(separator, _tabs_are_quoted(lines, first))
    else:
        padded = separator == " " or first.count(separator) == first.count(f"{separator} ") > 0
        dialect = Dialect(separator, quoted=bool(separator), padded=padded)
    rows = _split(islice(read(), skipped, None), dialect, _usual_width(body, separator))
    return Content(rows, separator=separator)


def _sample(lines: Iterator[Line]) -> list[Line]:
    sample, size = [], 0
    for line in lines:
        sample.append(line)
        size += len(line[1])
        if size > _SAMPLE_CHARACTERS:
            break
    return sample


def _widths(lines: list[str], separator: str) -> list[int]:
    """The number of cells in each of the first records."""
    start = "".join(lines[:200])
    if separator != "\t":
        start = _QUOTED.sub("quoted", start)
    records = [record.strip(" ") for record in re.split(r"[\r\n]+", start)]
    return [record.count(separator) + 1 for record in records if record] or [1]


def _usual_width(lines: list[str], separator: str) -> int:
    return Counter(_widths(lines, separator)).most_common(1)[0][0] if separator else 1


def _share_split(widths: list[int]) -> float:
    return sum(width > 1 for width in widths) / len(widths)


def _share_even(widths: list[int]) -> float:
    """The share of records that have the commonest width above one."""
    return max(Counter(w for w in widths if w > 1).values(), default=0) / len(widths)


def _table_separator(lines: list[str]) -> str:
    widths = {separator: _widths(lines, separator) for separator in "\t;|,: "}
    if _share_split(widths["\t"]) > 0.5:
        return "\t"
    # In a tie the semicolon wins, since the commas are then decimal commas.
    best = max("\t;|,", key=lambda separator: _share_even(widths[separator]))
    if _share_split(widths[best]) >= 0.5:
        return best
    # Colons and spaces are common inside cells, so they must split nearly every line alike.
    return next((rare for rare in ": " if _share_even(widths[rare]) >= 0.75), best)


def _list_separator(lines: list[str], named_csv: bool) -> str:
    """A list may be one text a line, whose punctuation must not be taken for separators."""
    best = _table_separator(lines)
    widths = _widths(lines, best)
    if best == "\t" and _share_split(widths) > 0.5:
        return best
    is_even = best in ",;|" and _share_even(widths) >= 0.75
    mark = best if is_even else ","
    records = _QUOTED.sub("quoted", "".join(lines[:200])).strip().splitlines()
    as_separator = rf"[{mark}](?!\s|$|(?<=\d,)\d)"  # not as in "Yes, 1,000"
    if mark == "|" or any(re.search(as_separator, record) for record in records):
        return mark if is_even or named_csv else ""
    if is_even and len(records) > 1:
        firsts = [record.split(mark)[0] for record in records]
        is_numbered = all(map(str.isdecimal, firsts[1:])) and any(
            not re.match(r"\d+,\d{3}\b", record) for record in records
        )
        if is_numbered or all(role_of(name) for name in records[0].split(mark)):
            return mark
        if named_csv and not any(record.rstrip()[-1:] in tuple(".?!") for record in records):
            raise InputError(
                f"each line could be one text (--separator none), or cells (--separator {mark!r}). "
                "Say which."
            )
    return _ONE_COLUMN if named_csv else ""


def _tabs_are_quoted(lines: Iterable[str], first: str) -> bool:
    """Spreadsheets quote cells in TSV, while in research data a quote is just a character."""
    literal_widths: set[int] = set()
    escapes = False

    def watched() -> Iterator[str]:
        nonlocal escapes
        for line in lines:
            escapes = escapes or '""' in line
            if line.strip("\r\n"):
                literal_widths.add(line.count("\t") + 1)
            yield line

    reader = csv.reader(watched(), delimiter="\t", strict=True)
    try:
        widths = {len(cells) for cells in reader if cells}
    except csv.Error:
        return False
    quotes_everything = first.startswith('"') and '"\t"' in first
    return quotes_everything or escapes or len(widths) < len(literal_widths)


def _split(lines: Iterator[Line], dialect: Dialect, width: int) -> Iterator[Row]:
    separator = dialect.separator
    comments, started = 0, False
    for number, line in lines:
        # Below the first row, "# of legs,4" is data if it has the table's shape.
        if _COMMENT.match(line) and not (started and 1 < width == line.count(separator) + 1):
            comments += 1
            continue
        started = started or bool(line.strip())
        if dialect.quoted and '"' in line:
            cells = _quoted_record(number, line, lines, dialect)
        elif separator == " ":
            cells = line.split()
        else:
            bare = line.rstrip("\r\n")
            cells = bare.split(separator) if separator else [bare]
        yield Row(number, [cell.strip() for cell in cells] if dialect.padded else cells)
    if comments:
        log.warning("Comment lines skipped: %d.", comments)


def _quoted_record(number: int, first: str, lines: Iterator[Line], dialect: Dialect) -> list[str]:
    """The record that starts on line `first`, which takes more `lines` while a quote is open."""
    taken = [first]

    def following() -> Iterator[str]:
        for _, line in lines:
            taken.append(line)
            yield line

    def parse(source: Iterable[str], strict: bool) -> list[str]:
        reader = csv.reader(
            source, delimiter=dialect.separator, skipinitialspace=dialect.padded, strict=strict
        )
        return next(reader)

    try:
        # Published files have spaces after closing quotes, which only lenient parsing takes.
        cells = parse(chain([first], following()), strict=False)
        if len(taken) > 1 or first.count('"') % 2:
            parse(taken, strict=True)  # A stray quote must not swallow the rows below it.
    except csv.Error as error:
        raise InputError(
            f"line {number}: a quote is not closed, or its cell is too long ({error}). "
            'Write a quote inside a quoted cell as "".'
        ) from None
    return cells
