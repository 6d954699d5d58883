"""Rows from lines of text: which separator they use, and whether their quotes are syntax."""

import csv
import logging
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain

from lexpath.errors import InputError
from lexpath.tables.cells import Row

log = logging.getLogger(__name__)

SAMPLE_CHARACTERS = 500_000
SEPARATOR_NAMES = {"tab": "\t", "\\t": "\t", "space": " ", "none": ""}
_COMMENT = re.compile(r"#+( |\r|\n|$)|```")
_EXCEL_HINT = re.compile(r"sep=(.)\s*")

Line = tuple[int, str]


@dataclass(frozen=True)
class Dialect:
    separator: str  # Empty when each line is one cell.
    quoted: bool
    padded: bool = False  # Spaces around the separator are layout, as in "a | b".


def delimited_rows(
    lines: Iterator[Line], separator: str | None, *, named_csv: bool, is_list: bool
) -> Iterator[Row]:
    """Split numbered lines. Without a `separator`, the first of them decide which it is."""
    sample = _sample(lines)
    if sample and (hint := _EXCEL_HINT.fullmatch(sample[0][1])):
        separator, sample = separator or hint[1], sample[1:]
    body = [line for _, line in sample if not _COMMENT.match(line)]
    if separator is None:
        separator = _list_separator(body, named_csv) if is_list else _table_separator(body)
    dialect = _dialect(SEPARATOR_NAMES.get(separator, separator), body)
    return _split(chain(sample, lines), dialect, _usual_width(body, dialect.separator))


def _sample(lines: Iterator[Line]) -> list[Line]:
    sample, size = [], 0
    for line in lines:
        sample.append(line)
        size += len(line[1])
        if size > SAMPLE_CHARACTERS:
            break
    return sample


def _widths(lines: list[str], separator: str) -> list[int]:
    """The number of cells in each of the first records."""
    start = "".join(lines[:200])
    if separator != "\t":
        start = re.sub(r'"[^"]*"', "quoted", start)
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
    is_prose = best in ",;" and all(f"{best} " in line for line in lines if best in line)
    if best in ",;|" and _share_even(widths) >= 0.75 and not is_prose:
        return best
    return "," if named_csv else ""


def _dialect(separator: str, lines: list[str]) -> Dialect:
    if len(separator) > 1 or separator in ('"', "\r", "\n"):
        raise InputError(f"--separator takes one character, tab, space or none: not {separator!r}.")
    if not separator:
        return Dialect(separator, quoted=False)
    first = next((line for line in lines if separator in line), "")
    if separator == "\t":
        return Dialect(separator, _tabs_are_quoted(lines, first))
    padded = separator == " " or first.count(separator) == first.count(f"{separator} ") > 0
    return Dialect(separator, quoted=True, padded=padded)


def _tabs_are_quoted(lines: list[str], first: str) -> bool:
    """Spreadsheets quote cells in TSV, while in research data a quote is just a character."""
    reader = csv.reader(lines, delimiter="\t", strict=True)
    widths: set[int] = set()
    try:
        widths.update(len(cells) for cells in reader if cells)
    except csv.Error:
        sample_was_cut = sum(map(len, lines)) > SAMPLE_CHARACTERS and reader.line_num == len(lines)
        if not sample_was_cut:
            return False
    literal_widths = {line.count("\t") + 1 for line in lines if line.strip("\r\n")}
    quotes_everything = first.startswith('"') and '"\t"' in first
    escapes = any('""' in line for line in lines)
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
