"""Python callers' lists, arrays and frames as plain texts."""

from collections.abc import Iterable
from typing import Any

from lexpath.errors import InputError


def text_of(value: Any) -> str:
    if isinstance(value, str):
        return value
    raise InputError(f"A word or text must be a string, not {type(value).__name__}: {value!r:.60}")


def texts_of(items: Any, name: str) -> list[str]:
    """A list, a Series, or a DataFrame's column of words. A missing value is an empty text."""
    if isinstance(items, str) or not isinstance(items, Iterable):
        raise InputError(f"{name} must be a list of words or texts, not {items!r:.60}.")
    if hasattr(items, "columns"):
        from lexpath.tables import list_column, open_table

        with open_table(items) as table:
            items = items.iloc[:, list_column(table)]  # type: ignore[attr-defined]
    return [_cell(item) for item in items]


def pairs_of(pairs: Any) -> list[tuple[str, str]]:
    """Pairs, or the two columns of a DataFrame that a file's reader would pick."""
    if hasattr(pairs, "columns"):
        from lexpath.tables import open_table, pair_columns

        with open_table(pairs.head(1_000)) as table:
            pairs = zip(*(pairs.iloc[:, at].tolist() for at in pair_columns(table)), strict=True)
    found: list[tuple[str, str]] = []
    for pair in pairs:
        if isinstance(pair, str) or not hasattr(pair, "__len__") or len(pair) != 2:
            raise InputError(f"Pair {len(found) + 1} is not two words or texts: {pair!r:.60}")
        a, b = pair
        found.append((a, b) if type(a) is type(b) is str else (_cell(a), _cell(b)))
    return found


def _cell(value: Any) -> str:
    if isinstance(value, str):
        return str(value)
    import pandas as pd

    if not pd.api.types.is_scalar(value):
        return text_of(value)
    return "" if pd.isna(value) else str(value)
