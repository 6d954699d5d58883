"""The stated limits of size for tables."""

from lexpath.errors import LimitExceeded
from lexpath.limits import Limit

LINE_LENGTH = Limit(1_000_000, "characters in a line")
COLUMNS = Limit(20_000, "columns")
LIST_ITEMS = Limit(1_000_000, "items in a list")
RATED_ROWS = Limit(1_000_000, "rated pairs or questions")
EXCEL_ROWS = Limit(1_048_576, "rows in an Excel sheet")
EXCEL_COLUMNS = Limit(16_384, "columns in an Excel sheet")
EXCEL_CELL = Limit(32_767, "characters in an Excel cell")


def past(limit: Limit, subject: str) -> LimitExceeded:
    """The error for input that is not read far enough to know its size."""
    return LimitExceeded(f"{subject} is past the limit of {limit.most:,} {limit.what}.")
