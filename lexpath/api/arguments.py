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
        items = items.iloc[:, _list_column(items)]
    return [_cell(item) for item in items]


def columns_of(items: Any, given: Mapping[str, Iterable[Any]], rows: int) -> dict[str, list[Any]]:
    """Those `given`, and the columns of a DataFrame beside its list, with cells that JSON holds."""
    from lexpath.tables.writer import distinct

    named = list(items.items()) if hasattr(items, "columns") else []
    if named:
        del named[_list_column(items)]
    named += given.items()
    columns = [list(map(_plain, cells)) for _, cells in named]
    if any(len(cells) != rows for cells in columns):
        raise InputError(f"Each column needs a cell for each of the {rows:,} candidates.")
    return dict(zip(distinct(str(name) for name, _ in named), columns, strict=True))


def examples_of(examples: Any) -> dict[Any, list[str]]:
    """Each label's examples, from a dict, a list of labels, or a DataFrame of texts and labels."""
    if hasattr(examples, "columns"):
        from lexpath.tables import open_table
        from lexpath.tables.labels import by_label, labelled_columns

        with open_table(_sample(examples)) as table:
            at, label_at = labelled_columns(table)
        texts = [""] * len(examples) if at is None else map(_cell, examples.iloc[:, at])
        rows = zip(texts, map(_plain, examples.iloc[:, label_at]), strict=True)
        return by_label(row for row in rows if row[1] is not None)
    if isinstance(examples, Mapping):
        return {key: texts_of(some, f"The examples of {key!r}") for key, some in examples.items()}
    return {label: [] for label in texts_of(examples, "examples")}


def pairs_of(pairs: Any) -> list[tuple[str, str]]:
    """Pairs, or the two columns of a DataFrame that a file's reader would pick."""
    _check_list(pairs, "pairs", "pairs")
    if hasattr(pairs, "columns"):
        from lexpath.tables import open_table, pair_columns

        with open_table(_sample(pairs)) as table:
            pairs = zip(*(pairs.iloc[:, at].tolist() for at in pair_columns(table)), strict=True)
    rows = list(pairs)
    for at, row in enumerate(rows):
        if not (type(row) is tuple and len(row) == 2 and type(row[0]) is type(row[1]) is str):
            rows[at] = _pair(row, at + 1)
    return rows


def _pair(row: Any, number: int) -> tuple[str, str]:
    if isinstance(row, str | bytes | Mapping) or not hasattr(row, "__len__") or len(row) != 2:
        raise InputError(f"Pair {number} is not two words or texts: {row!r:.60}")
    a, b = row
    return _cell(a), _cell(b)


def _check_list(items: Any, name: str, what: str) -> None:
    if isinstance(items, Mapping):
        raise InputError(
            f"{name} must be a list of {what}, and a dict could mean its keys or its values. "
            "Pass its .keys(), .values() or .items()."
        )
    if isinstance(items, str | bytes) or not isinstance(items, Iterable):
        raise InputError(f"{name} must be a list of {what}, not {items!r:.60}.")


def _list_column(frame: Any) -> int:
    from lexpath.tables import list_column, open_table

    with open_table(_sample(frame)) as table:
        return list_column(table)


def _plain(cell: Any) -> Any:
    import numpy as np
    import pandas as pd

    from lexpath.tables.cells import spelled

    if isinstance(cell, np.number | np.bool_):
        cell = cell.item()
    if pd.api.types.is_scalar(cell) and pd.isna(cell):
        return None
    is_number = isinstance(cell, float) or (isinstance(cell, int) and abs(cell) < 2**63)
    return cell if is_number else spelled(cell)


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
