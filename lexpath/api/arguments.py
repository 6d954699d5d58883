"""Python callers' lists, arrays and frames as plain texts."""

from collections.abc import Iterable, Mapping
from typing import Any

from lexpath.errors import InputError


def text_of(value: Any) -> str:
    if isinstance(value, str):
        return value
    raise InputError(f"A word or text must be a string, not {type(value).__name__}: {value!r:.60}")


def texts_of(items: Any, name: str) -> list[str]:
    """A list, a Series, or a DataFrame's column of words. A missing value is an empty text."""
    _check_list(items, name, "words or texts")
    if hasattr(items, "columns"):
        from lexpath.tables import list_column, open_table

        with open_table(_sample(items)) as table:
            items = items.iloc[:, list_column(table)]
    return [_cell(item) for item in items]


def pairs_of(pairs: Any) -> list[tuple[str, str]]:
    """Pairs, or the two columns of a DataFrame that a file's reader would pick."""
    _check_list(pairs, "pairs", "pairs")
    if hasattr(pairs, "columns"):
        from lexpath.tables import open_table, pair_columns

        with open_table(_sample(pairs)) as table:
            pairs = zip(*(pairs.iloc[:, at].tolist() for at in pair_columns(table)), strict=True)
    found: list[tuple[str, str]] = []
    for pair in pairs:
        if (
            isinstance(pair, str | bytes | Mapping)
            or not hasattr(pair, "__len__")
            or len(pair) != 2
        ):
            raise InputError(f"Pair {len(found) + 1} is not two words or texts: {pair!r:.60}")
        a, b = pair
        found.append((a, b) if type(a) is type(b) is str else (_cell(a), _cell(b)))
    return found


def _check_list(items: Any, name: str, what: str) -> None:
    if isinstance(items, Mapping):
        raise InputError(
            f"{name} must be a list of {what}, and a dict could mean its keys or its values. "
            "Pass its .keys(), .values() or .items()."
        )
    if isinstance(items, str | bytes) or not isinstance(items, Iterable):
        raise InputError(f"{name} must be a list of {what}, not {items!r:.60}.")


def _sample(frame: Any) -> Any:
    """Enough rows to choose the columns by."""
    return frame.iloc[:: 1 + len(frame) // 300]


def _cell(value: Any) -> str:
    if isinstance(value, str):
        return str(value)
    import pandas as pd

    if not pd.api.types.is_scalar(value):
        return text_of(value)
    return "" if pd.isna(value) else str(value)
