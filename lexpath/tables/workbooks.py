"""Raw rows from a sheet of a workbook."""

import logging
import re
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from html import unescape
from itertools import islice
from typing import IO, Any, NamedTuple
from zipfile import ZipFile, is_zipfile

from lexpath import limits
from lexpath.errors import InputError
from lexpath.tables.cells import Row, filled
from lexpath.tables.formats import parsing

log = logging.getLogger(__name__)

_KIND = "Excel (without a password) or OpenDocument"
_SMALL_BYTES = 20_000_000


class Workbook(NamedTuple):
    titles: list[str]
    visible: list[str]  # The one that was open when it was saved comes first.
    values: Callable[[str], Iterable[Sequence[Any]]]

    def rows(self, title: str) -> Iterator[Row]:
        size = 0
        with parsing(_KIND):
            for line, values in enumerate(self.values(title), 1):
                size += len(values)
                if size > limits.TABLE_CELLS.most:
                    raise limits.TABLE_CELLS.passed_by(f"the sheet {title!r}, up to row {line:,},")
                cells = list(values)
                while cells and cells[-1] is None:
                    cells.pop()
                yield Row(line, cells)

    def full_rows(self, title: str, least_width: int) -> int:
        """How many rows near the top are wide enough, up to the two that make a table."""
        return min(2, sum(filled(row) >= least_width for row in islice(self.rows(title), 30)))

    def chosen(self, title: str | None, least_width: int) -> str:
        """The named sheet, or else the first visible one that holds a table."""
        if title is None:
            if not self.visible:
                raise InputError(f"every sheet is hidden; --sheet takes one of {self.titles}.")
            title = self.visible[0]
            if len(self.visible) > 1:
                title = max(self.visible, key=lambda each: self.full_rows(each, least_width))
                log.warning("Reading the sheet %r; --sheet picks another.", title)
        if title not in self.titles:
            raise InputError(f"there is no sheet {title!r}; --sheet takes one of {self.titles}.")
        return title


def open_workbook(file: IO[bytes]) -> Workbook:
    with parsing(_KIND):
        if not is_zipfile(file):
            return _by_calamine(file, "")
        archive = ZipFile(file)
        unpacked = sum(part.file_size for part in archive.infolist())
        if unpacked > max(_SMALL_BYTES, limits.WORKBOOK_PACKING.most * file.seek(0, 2)):
            raise limits.WORKBOOK_PACKING.passed_by("it")
        parts = archive.namelist()
        if "xl/workbook.xml" in parts:
            return _by_openpyxl(file)
        settings = archive.read("settings.xml").decode() if "settings.xml" in parts else ""
        active = re.search('"ActiveTable"[^>]*>([^<]*)', settings)
        return _by_calamine(file, unescape(active[1]) if active else "")


def _by_openpyxl(file: IO[bytes]) -> Workbook:
    """It streams, where calamine would fill the rectangle around a sheet's farthest cells."""
    import openpyxl

    with warnings.catch_warnings(action="ignore"):  # About styles, which are not read.
        book = openpyxl.load_workbook(file, read_only=True, data_only=True)
    sheets: dict[str, Any] = {sheet.title: sheet for sheet in book.worksheets}
    for sheet in sheets.values():
        sheet.reset_dimensions()  # Some programs state a wrong size, which would cut rows off.
    visible = [title for title, sheet in sheets.items() if sheet.sheet_state == "visible"]
    visible.sort(key=lambda title: sheets[title] is not book.active)
    return Workbook(list(sheets), visible, lambda title: sheets[title].iter_rows(values_only=True))


def _by_calamine(file: IO[bytes], active: str) -> Workbook:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    file.seek(0)
    book = CalamineWorkbook.from_filelike(file)
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    visible.sort(key=lambda title: title != active)

    def values(title: str) -> Iterator[list[Any]]:
        sheet = book.get_sheet_by_name(title, load_merged_cells=False)
        if sheet.start is not None:
            margin = [None] * sheet.start[1]
            for row in sheet.iter_rows(empty_as_none=True):
                yield [*margin, *map(_whole, row)]

    return Workbook([sheet.name for sheet in sheets], visible, values)


def _whole(cell: Any) -> Any:
    """These formats store the identifier 7 as 7.0."""
    is_whole = isinstance(cell, float) and cell.is_integer() and abs(cell) < 2**53
    return int(cell) if is_whole else cell
