"""A table of children and their parents, or of paths such as "Home > Kitchen > Pans"."""

import logging
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from lexpath.errors import InputError
from lexpath.loader.sources.taxonomy.concepts import Draft, TaxonomyFile, one_line
from lexpath.tables import Layout, Source, Table, open_table, text
from lexpath.tables.names import name_key
from lexpath.text.words import word_id

log = logging.getLogger(__name__)

# Each column's names, the surest first.
_THINGS = ("child", "concept", "term", "node", "subcategory", "category", "class", "item")
_COLUMNS = {
    "id": ("id", *(f"{thing} id" for thing in _THINGS), "code", "uri", "iri", "identifier"),
    "parent": (
        *("parent id", "parent code", "parent category id", "parent", "parents", "broader"),
        *("parent category", "parent term", "parent name", "parent label", "is a", "hypernym"),
    ),
    "label": (
        *("label", "name", "pref label", "preferred label", "title"),
        *(f"{thing} {name}" for thing in _THINGS for name in ("name", "label")),
        *(*_THINGS, "word", "narrower"),
    ),
    "synonyms": ("synonyms", "synonym", "alt labels", "alt label", "aliases", "alias"),
    "definition": ("definition", "description", "gloss", "scope note"),
    "obsolete": ("obsolete", "is obsolete", "deprecated"),
    "path": ("path", "category path", "full path", "breadcrumb", "breadcrumbs", "hierarchy"),
}
_LEVEL = re.compile(r"(level|l|tier|category|cat)\d+|department|(sub)*category")
_HEADER = [*chain(*_COLUMNS.values()), "department"]
_HEADER += [f"{name} {level}" for name in ("level", "l", "tier", "category") for level in (1, 2)]
_STEP = re.compile(r"\s[>\u00bb\u203a]\s")
_SEPARATORS = (_STEP.pattern, "[>\u00bb\u203a]", "::", r"\|", r"\s/\s", "/")  # the surest first
_NUMBERED = re.compile(r"(\d+) - (.+)")  # as in Google's product taxonomy
_SEVERAL = re.compile("[|;]")
_NO_PARENT = {"0", "-1", "-", "null", "none", "nan", "n/a", "na", "root"}  # unless it is a concept
_YES = {"true", "yes", "y", "x", "1", "1.0"}
_SHOWN = 5


class _Row(NamedTuple):
    line: int
    id: str
    parent: str
    label: str
    synonyms: str
    definition: str
    obsolete: str
    path: str


def read_table(source: Source, layout: Layout | None, start: str = "") -> TaxonomyFile:
    """`start` is how the file begins. In a list of paths, a comma is no separator."""
    lines, layout = start.splitlines(), layout or Layout()
    is_list = sum(bool(_STEP.search(line)) for line in lines) > len(lines) / 3
    if is_list and any(re.fullmatch('"[^"]*"', line) for line in lines):  # a CSV of one column
        layout = replace(layout, separator=layout.separator or ",")
    with open_table(source, layout, is_list=is_list, header_names=_HEADER) as table:
        columns, levels = _columns(table)
        rows = []
        for row in table:
            cells = ["" if at is None else _cell(row.cells[at]) for at in columns.values()]
            if levels:
                cells[-1] = "\n".join(_cell(row.cells[at]) for at in levels)
            if any(map(str.strip, cells)):
                rows.append(_Row(row.line, *cells))
        draft = Draft(table.name)
        if levels or columns["path"] is not None:
            places = _add_paths(draft, table, rows, "\n" if levels else _separator(rows))
        else:
            places = _add_children(draft, table, rows)

    def place(child: str, parent: str) -> str:
        return f"{draft.file}, line {places[draft.links.index((child, parent, 'hypernym'))]}"

    return draft.finished(Path(draft.file).name, place)


def _cell(cell: object) -> str:
    return one_line(text(cell))


def _columns(table: Table) -> tuple[dict[str, int | None], list[int]]:
    """The place of each of _COLUMNS, and of any columns that each hold one level of a path."""
    found = {role: table.find(*names) for role, names in _COLUMNS.items()}
    paths = [c.at for c in table.columns if _are_paths(c.held.cells) and c.at != found["parent"]]
    if chosen := table.chosen_columns():
        roles = ["path"] if len(chosen) == 1 else list(_COLUMNS)[:5]
        roles[0] = "label" if len(chosen) == 2 else roles[0]
        return dict.fromkeys(_COLUMNS) | dict(zip(roles, chosen, strict=False)), []
    if found["parent"] is not None and (found["id"], found["label"]) != (None, None):
        return found | {"path": None}, []
    found["label"] = None
    if found["path"] is not None or paths:
        path = paths[0] if found["path"] is None else found["path"]
        if not table.has_header and len(table.names) == 2:
            found["id"] = 1 - path if table.columns[1 - path].held.are_numbers else None
        return found | {"path": path}, []
    levels = [at for at, name in enumerate(table.names) if _LEVEL.fullmatch(name_key(name))]
    if len(levels) > 1 and found["parent"] is None:
        return found, levels
    if len(table.names) == 2 and not table.has_header:
        line = table.head[0].line
        log.warning("%s has no known header. Line %d is a child and its parent.", table.name, line)
        return found | {"label": 0, "parent": 1}, []
    raise InputError(
        f"{table.name} is not SKOS or OBO, and as a table it needs columns named child and parent, "
        "or id, label and parent, or one of paths such as 'Home > Kitchen'. --columns picks the "
        "path; or the child and parent; or the id, parent, label, synonyms and definition."
    )


def _are_paths(cells: list[str]) -> bool:
    return sum(">" in cell or bool(_STEP.search(cell)) for cell in cells) > len(cells) / 3


def _separator(rows: list[_Row]) -> str:
    used = (mark for mark in _SEPARATORS if any(re.search(mark, row.path) for row in rows))
    return next(used, _SEPARATORS[0])


def _add_paths(draft: Draft, table: Table, rows: list[_Row], separator: str) -> list[int]:
    """A path's steps need no rows of their own. Returns the line of each link."""
    if rows and not table.has_header and name_key(rows[0].path) in map(name_key, _HEADER):
        is_root = any(row.path.startswith(rows[0].path) for row in rows[1:])
        rows = rows if is_root else rows[1:]  # one name alone is not known as a header
    if all(_NUMBERED.fullmatch(row.path) and not row.id for row in rows):
        parts = (row.path.split(" - ", 1) for row in rows)
        rows = [row._replace(id=id, path=to) for row, (id, to) in zip(rows, parts, strict=True)]
    paths = [[*filter(None, map(str.strip, re.split(separator, row.path)))] for row in rows]
    ids: dict[str, str] = {}
    for row, steps in zip(rows, paths, strict=True):
        if not steps:
            raise table.error(row.line, "the path is missing.")
        key = ">".join(map(word_id, steps))
        ids[key] = ids.get(key) or row.id
    lines, seen = [], set()
    for row, steps in zip(rows, paths, strict=True):
        key = parent = ""
        for step in steps:
            key += ">" * bool(key) + word_id(step)
            id = ids.get(key) or key
            if key not in seen:
                seen.add(key)
                draft.labels.setdefault(id, []).append(step)
                if parent:
                    draft.links.append((id, parent, "hypernym"))
                    lines.append(row.line)
            parent = id
        _describe(draft, parent, row)
    return lines


def _add_children(draft: Draft, table: Table, rows: list[_Row]) -> list[int]:
    """A parent is given by its id or its label. Returns the line of each link."""
    ids, by_label = [], defaultdict[str, list[str]](list)
    for row in rows:
        if not (id := row.id or word_id(row.label)):
            raise table.error(row.line, "the child is missing.")
        labels = draft.labels.setdefault(id, [])
        if labels and row.label and word_id(labels[0]) != word_id(row.label):
            raise table.error(row.line, f"the id {id!r} is already that of {labels[0]!r}.")
        if not labels:
            labels.append(row.label or row.id)
            by_label[word_id(labels[0])].append(id)
        _describe(draft, id, row)
        ids.append(id)

    def parents(cell: str, line: int) -> Iterator[str]:
        whole = cell.removesuffix(".0")  # pandas saves whole numbers so, beside empty cells
        exact = [id for id in (cell, whole) if id in draft.labels][:1]
        named = exact or by_label.get(word_id(cell))
        if named and len(named) > 1:
            raise table.error(line, f"the parent {cell!r} could be {' or '.join(named[:_SHOWN])}.")
        if named:
            yield named[0]
        elif _SEVERAL.search(cell):
            for part in _SEVERAL.split(cell):
                yield from parents(part.strip(), line)
        elif cell and whole.lower() not in _NO_PARENT:
            yield cell

    found = [list(parents(row.parent, row.line)) for row in rows]
    # A bare list of links has no rows for its roots. Any other table has a row for each concept.
    roots: dict[str, str] = {}
    if all(found) and not any(row.id and row.label for row in rows):
        for parent in chain.from_iterable(found):
            if parent not in draft.labels and word_id(parent) not in roots:
                roots[word_id(parent)] = id = parent if rows[0].id else word_id(parent)
                draft.labels[id] = [parent]
    if len(roots) > 1:
        shown = ", ".join(repr(draft.labels[id][0]) for id in list(roots.values())[:_SHOWN])
        log.warning("%s: %d parents have no row, and are roots: %s.", table.name, len(roots), shown)
    lines = []
    for id, row, above in zip(ids, rows, found, strict=True):
        for parent in above:
            known = parent if parent in draft.labels else roots.get(word_id(parent), parent)
            draft.links.append((id, known, "hypernym"))
            lines.append(row.line)
    return lines


def _describe(draft: Draft, id: str, row: _Row) -> None:
    if row.synonyms:
        draft.labels[id] += _SEVERAL.split(row.synonyms)
    if row.definition:
        draft.definitions.setdefault(id, row.definition)
    if row.obsolete.lower() in _YES:
        draft.obsolete.add(id)
