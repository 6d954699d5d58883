"""Texts with their labels in a table."""

import json
import logging
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from lexpath import limits
from lexpath.errors import InputError
from lexpath.tables.cells import text
from lexpath.tables.columns import could_be_ratings, named_pairs, narrowed, only, text_columns
from lexpath.tables.names import Role, name_key, role_of
from lexpath.tables.reader import open_table
from lexpath.tables.table import Column, Layout, Table

log = logging.getLogger(__name__)


def holds_labels(table: Table) -> bool:
    """Rather than rated pairs: no ratings, and a column that is named or repeats as labels do."""
    if len(table.layout.columns) > 2 or named_pairs(table) or len(table.columns) < 2:
        return False
    worded = [column for column in text_columns(table, 2) if not _is_named_label(column)]
    if len(worded) > 1 and any(could_be_ratings(c, worded[0].at) for c in table.columns):
        return False
    return bool(worded) and any(_is_named_label(c) or _repeats(c) for c in table.columns)


def labelled_columns(table: Table) -> tuple[int | None, int]:
    """The column of the texts, unless the table only lists labels, and that of the labels."""
    if chosen := table.chosen_columns():
        return chosen[0] if chosen[1:] else None, chosen[:2][-1]
    filled = [column for column in table.columns if column.held.cells] or table.columns
    found = narrowed(filled, _is_named_label)
    found = narrowed(found, lambda column: name_key(column.name) in ("label", "intent"))
    found = narrowed(found, lambda column: column.role not in (Role.IDENTIFIER, Role.ITEM))
    for sign in (_repeats, lambda c: not c.held.are_numbers, lambda c: not c.held.are_prose):
        found = narrowed(found, sign)
    texts = [column for column in text_columns(table, 1) if [column] != found]
    texts = texts or [c for c in text_columns(table, 2) if [c] != found]
    if not texts:
        return None, found[0].at
    for role in (Role.ITEM, Role.DESCRIPTION):
        texts = [column for column in texts if column.role is role] or texts
    readings = [(one, label) for one in texts for label in found if one is not label]
    one, label = only(table, readings, "the texts and their labels")
    if len(filled) > 2:
        log.warning("Reading %s of %s as labels for %s.", label, table.name, one)
    return one.at, label.at


def labelled_texts(table: Table) -> list[tuple[str, str]]:
    """Each text and its label. A label may have an empty text."""
    limits.EXAMPLES.check(table.count)
    at, label_at = labelled_columns(table)
    table.check_texts([label_at] if at is None else [at, label_at])
    rows = [("" if at is None else text(r.cells[at]), text(r.cells[label_at])) for r in table]
    labelled = [row for row in rows if row[1]]
    if not labelled:
        raise InputError(f"{table.name} has no labels. Pick the columns as in --columns 1,2.")
    if lacking := len(rows) - len(labelled):
        log.warning("%s: rows with no label, which are left out: %s.", table.name, f"{lacking:,}")
    return labelled


def read_examples(source: Path, layout: Layout | None = None) -> dict[Any, list[str]]:
    if not (layout and layout.columns) and (examples := _by_label_in_json(source)):
        return examples
    with open_table(source, layout, is_list=True) as table:
        return by_label(labelled_texts(table))


def _by_label_in_json(file: Path) -> dict[str, list[str]] | None:
    """{"label": ["example", ...], ...}, unless it is a table's columns, one of them of labels."""
    with suppress(OSError, ValueError, RecursionError):
        if file.suffix.lower() == ".json" and file.stat().st_size <= limits.JSON_LENGTH.most:
            found = json.loads(file.read_bytes())
            if isinstance(found, dict) and all(
                isinstance(texts, list) and all(isinstance(each, str) for each in texts)
                for texts in found.values()
            ):
                roles = {*map(role_of, found)}
                is_table = Role.ITEM in roles and roles & {Role.GROUP, Role.RESPONSE}
                return None if is_table else found
    return None


def by_label(rows: Iterable[tuple[str, Any]]) -> dict[Any, list[str]]:
    examples: dict[Any, list[str]] = {}
    for example, label in rows:
        examples.setdefault(label, []).append(example)
    return examples


def _is_named_label(column: Column) -> bool:
    return column.role is Role.GROUP or "label" in name_key(column.name)


def _repeats(column: Column) -> bool:
    return 1 < column.held.distinct <= 0.7 * len(column.held.cells)
