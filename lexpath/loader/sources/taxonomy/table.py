"""A table of children and their parents, or of paths such as "Home > Kitchen > Pans"."""

import logging
import re
from ast import literal_eval
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from lexpath.errors import InputError
from lexpath.loader.sources.taxonomy.concepts import Draft, TaxonomyFile, one_line
from lexpath.tables import Layout, Source, Table, open_table, text
from lexpath.tables.names import name_key, role_of
from lexpath.text.words import word_id

log = logging.getLogger(__name__)

# Each column's names, the surest first.
_THINGS = ("child", "concept", "term", "node", "subcategory", "category", "class", "item")
_COLUMNS = {
    "id": (
        *("id", *(f"{thing} id" for thing in _THINGS)),
        *("code", "uri", "iri", "identifier", "unique id"),
    ),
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
    "parent label": ("parent name", "parent label"),
    "path": ("path", "category path", "full path", "breadcrumb", "breadcrumbs", "hierarchy"),
}
_LEVEL = re.compile(r"(level|l|tier|category|cat)\d+|department|(sub)*category")
_HEADER = [*chain(*_COLUMNS.values()), "department"]
_HEADER += [f"{name} {level}" for name in ("level", "l", "tier", "category") for level in (1, 2)]
_STEP = re.compile(r"\s[>\u00bb\u203a]\s")
_SEPARATORS = (_STEP.pattern, "[>\u00bb\u203a]", "::", r"\|", r"\s/\s", "/")  # the surest first
_ID_AND_PATH = re.compile(r"(\d+(?= -)|\S+(?= :)) [-:] (.+)")  # as Google and Shopify list them
_LIST = re.compile(r"""\[(["'].*["']|[\d, ]*)\]""")
_SEVERAL = re.compile("[|;]")
# Unless it is a concept.
_NO_PARENT = {"0", "-1", "-", "null", "none", "nan", "n/a", "na", "root", "\\n"}
_YES = {"true", "yes", "y", "x", "1", "1.0"}
_SHOWN = 5
_CHOOSING = (
    "--columns picks the path; or the child and parent; or the id, parent, label, synonyms and "
    "definition."
)


class _Row(NamedTuple):
    line: int
    id: str
    parent: str
    label: str
    synonyms: str
    definition: str
    obsolete: str
    parent_label: str
    path: str


def read_table(source: Source, layout: Layout, start: str = "") -> TaxonomyFile:
    """`start` is how the file begins. In a list of paths, a comma is no separator."""
    lines = [line for line in start.splitlines() if line.strip()]
    is_list = _are_paths(lines)
    if is_list and any(re.fullmatch('"[^"]*"', line) for line in lines):  # a CSV of one column
        layout = replace(layout, separator=layout.separator or ",")
    with open_table(source, layout, is_list=is_list, header_names=_HEADER) as table:
        columns, levels = _columns(table)
        rows, draft = list(_rows(table, columns, levels)), Draft(table.name)
        if levels or columns["path"] is not None:
            separator = "\n" if levels else _separator(rows)
            rows = _with_ids(_without_heading(table, rows))
            paths = [[*filter(None, map(str.strip, re.split(separator, row.path)))] for row in rows]
            if all(row.label and to[-1:] == [row.id] for row, to in zip(rows, paths, strict=True)):
                parents = ("".join(steps[-2:-1]) for steps in paths)  # its steps are ids: 1/4/9
                rows = [row._replace(parent=id) for row, id in zip(rows, parents, strict=True)]
                places = _add_children(draft, table, rows)
            else:
                if levels or _share_paths(rows):
                    paths = list(map(_down_to_label, paths, rows))
                else:
                    columns["label"] = None
                places = _add_paths(draft, table, rows, paths)
        else:
            places = _add_children(draft, table, rows)
        table.warn_of_unread([*columns.values(), *levels], _CHOOSING)
    synonyms = "".join(row.synonyms for row in rows)
    if "," in synonyms and not _SEVERAL.search(synonyms):
        log.warning("%s: a comma is part of a synonym. Put ; or | between several.", draft.file)

    def place(child: str, parent: str) -> str:
        return f"{draft.file}, line {places[draft.links.index((child, parent, 'hypernym'))]}"

    return draft.finished(Path(draft.file).name, place)


def _rows(table: Table, columns: dict[str, int | None], levels: list[int]) -> Iterator[_Row]:
    steps: list[str] = []
    for line, cells in table:
        given = ["" if at is None else _cell(cells[at]) for at in columns.values()]
        if any(own := [_cell(cells[at]) for at in levels]):
            # In an outline, and under merged cells, the first levels are those of the row above.
            first = next(at for at, step in enumerate(own) if step)
            steps = (steps or own)[:first] + own[first:]
            given[-1] = "\n".join(steps)
        if any(given):
            yield _Row(line, *given)


def _cell(cell: object) -> str:
    """A list, as JSON has it or as pandas saves it, gets a bar between its items."""
    written = text(cell)
    if _LIST.fullmatch(written):
        with suppress(ValueError, SyntaxError):
            written = "|".join(map(str, literal_eval(written)))
    return one_line(written)


def _key(label: str) -> str:
    """What the spellings of one label share, such as Acme Inc. and ACME Inc."""
    return word_id(label).rstrip(".")


def _columns(table: Table) -> tuple[dict[str, int | None], list[int]]:
    """The place of each of _COLUMNS, and of any columns that each hold one level of a path."""
    found = {role: table.find(*names) for role, names in _COLUMNS.items()}
    others = (c for c in table.columns if c.at not in (found["parent"], found["definition"]))
    paths = [column.at for column in others if _are_paths(column.held.cells)]
    if chosen := table.chosen_columns():
        roles = ["path"] if len(chosen) == 1 else list(_COLUMNS)[:5]
        roles[0] = "label" if len(chosen) == 2 else roles[0]
        return dict.fromkeys(_COLUMNS) | dict(zip(roles, chosen, strict=False)), []
    if found["parent"] is not None and (found["id"], found["label"]) != (None, None):
        return found | {"path": None}, []
    if found["path"] is not None or paths:
        path = paths[0] if found["path"] is None else found["path"]
        if not table.has_header and len(table.names) == 2:
            found["id"] = 1 - path if table.columns[1 - path].held.are_numbers else None
        return found | {"path": path}, []
    levels = [at for at, name in enumerate(table.names) if _LEVEL.fullmatch(name_key(name))]
    if len(levels) > 1 and found["parent"] is None:
        labels = (table.find(name) for name in _COLUMNS["label"])
        found["label"] = next((at for at in labels if at not in (None, *levels)), None)
        return found, _from_the_top({at: name_key(table.names[at]) for at in levels})
    if len(table.names) == 2 and not table.has_header:
        line = table.head[0].line
        log.warning("%s has no known header. Line %d is a child and its parent.", table.name, line)
        return found | {"label": 0, "parent": 1}, []
    raise InputError(
        f"{table.name} is not SKOS or OBO, and as a table it needs columns named child and parent, "
        "or id, label and parent, or level 1, level 2 and so on, or one of paths such as "
        f"'Home > Kitchen'. {_CHOOSING}"
    )


def _from_the_top(levels: dict[int, str]) -> list[int]:
    """By their numbers, or as department, category and subcategory. A mixture keeps its order."""
    numbers = {at: re.sub(r"\D", "", name) for at, name in levels.items()}
    if all(numbers.values()):
        return sorted(levels, key=lambda at: int(numbers[at]))
    if any(numbers.values()):
        return list(levels)
    return sorted(levels, key=lambda at: (levels[at] != "department", levels[at].count("sub")))


def _are_paths(cells: list[str]) -> bool:
    """Markup has the same mark."""
    paths = (_STEP.search(cell) or (">" in cell and "<" not in cell) for cell in cells)
    return sum(map(bool, paths)) > len(cells) / 3


def _separator(rows: list[_Row]) -> str:
    used = (mark for mark in _SEPARATORS if any(re.search(mark, row.path) for row in rows))
    return next(used, _SEPARATORS[0])


def _without_heading(table: Table, rows: list[_Row]) -> list[_Row]:
    """One name alone is not known as a header, nor one line as a title, until it proves no root."""
    if table.has_header or table.layout.header is False or len(rows) < 2:
        return rows
    first, *others = rows
    is_named = name_key(first.path) in map(name_key, _HEADER) or role_of(first.path)
    is_step = _are_paths([first.path]) or any(row.path.startswith(first.path) for row in others)
    if is_step or _ID_AND_PATH.fullmatch(first.path) or first.id.isdecimal():
        return rows
    if not is_named and others[0].line == first.line + 1:
        return rows
    log.warning("%s: %r is read as a heading; --no-header keeps it.", table.name, first.path)
    return others


def _with_ids(rows: list[_Row]) -> list[_Row]:
    """With the id that stands before each path, if every row has one there."""
    split = [
        row._replace(id=parts[1], path=parts[2])
        for row in rows
        if not row.id and (parts := _ID_AND_PATH.fullmatch(row.path))
    ]
    return split if len(split) == len(rows) else rows


def _share_paths(rows: list[_Row]) -> bool:
    """Whether one path has several labels, so that paths lead to the rows' parents."""
    named = {(row.path, row.label) for row in rows if row.label}
    return len({path for path, _ in named}) < len(named)


def _down_to_label(steps: list[str], row: _Row) -> list[str]:
    is_there = not row.label or _key(row.label) in map(_key, steps[-1:])
    return steps if is_there else [*steps, row.label]


def _add_paths(draft: Draft, table: Table, rows: list[_Row], paths: list[list[str]]) -> list[int]:
    """A path's steps need no rows of their own. Returns the line of each link."""
    ids: dict[str, str] = {}
    for row, steps in zip(rows, paths, strict=True):
        if not steps:
            raise table.error(row.line, "the path is missing.")
        key = ">".join(map(_key, steps))
        ids[key] = ids.get(key) or row.id
    lines, seen = [], set()
    for row, steps in zip(rows, paths, strict=True):
        key = parent = ""
        for depth, step in enumerate(steps, 1):
            key += ">" * bool(key) + _key(step)
            if key not in seen:
                seen.add(key)
                ids[key] = ids.get(key) or ">".join(map(word_id, steps[:depth]))
                draft.labels.setdefault(ids[key], []).append(step)
                if parent:
                    draft.links.append((ids[key], parent, "hypernym"))
                    lines.append(row.line)
            parent = ids[key]
        _describe(draft, parent, row)
    return lines


def _add_children(draft: Draft, table: Table, rows: list[_Row]) -> list[int]:
    """A parent is given by its id or its label. Returns the line of each link."""
    ids, by_label = [], defaultdict[str, list[str]](list)
    listed = {row.id for row in rows}
    rows = rows + [  # a parent that is named beside its id needs no row
        _Row(row.line, id, "", row.parent_label, *[""] * 5)
        for row in rows
        if row.id and row.parent_label not in ("", row.parent)
        if (id := row.parent.removesuffix(".0")) and listed.isdisjoint((id, row.parent))
        if id.lower() not in _NO_PARENT and not _SEVERAL.search(id)
    ]
    for row in rows:
        if not (id := row.id or next(iter(by_label.get(_key(row.label), ())), word_id(row.label))):
            raise table.error(row.line, "the child is missing.")
        labels = draft.labels.setdefault(id, [])
        if labels and row.label and _key(labels[0]) != _key(row.label):
            raise table.error(row.line, f"the id {id!r} is already that of {labels[0]!r}.")
        if not labels:
            labels.append(row.label or row.id)
            by_label[_key(labels[0])].append(id)
        _describe(draft, id, row)
        ids.append(id)

    def parents(cell: str, line: int) -> Iterator[str]:
        whole = cell.removesuffix(".0")  # pandas saves whole numbers so, beside empty cells
        exact = [id for id in (cell, whole) if id in draft.labels][:1]
        named = exact or by_label.get(_key(cell))
        if named and len(named) > 1:  # Misc. and Misc may both be there
            named = [id for id in named if word_id(draft.labels[id][0]) == word_id(cell)] or named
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
            if parent not in draft.labels and _key(parent) not in roots:
                roots[_key(parent)] = id = parent if rows[0].id else word_id(parent)
                draft.labels[id] = [parent]
    if len(roots) > 1:
        shown = ", ".join(repr(draft.labels[id][0]) for id in list(roots.values())[:_SHOWN])
        log.warning("%s: %d parents have no row, and are roots: %s.", table.name, len(roots), shown)
    lines = []
    for id, row, above in zip(ids, rows, found, strict=True):
        for parent in above:
            known = parent if parent in draft.labels else roots.get(_key(parent), parent)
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
