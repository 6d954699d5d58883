"""The stated limits of size for tables."""

from lexpath.limits import Limit

LINE_LENGTH = Limit(1_000_000, "characters in a line")
COLUMNS = Limit(20_000, "columns")
EXCEL_ROWS = Limit(1_048_576, "rows in an Excel sheet")
EXCEL_COLUMNS = Limit(16_384, "columns in an Excel sheet")
EXCEL_CELL = Limit(32_767, "characters in an Excel cell")
