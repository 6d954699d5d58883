"""Raw rows from JSON Lines, and from the shapes in which programs save a table as one document."""

import json
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import IO, Any

from lexpath import limits
from lexpath.errors import InputError
from lexpath.tables.cells import Row
from lexpath.tables.formats import Content, decoded, text_lines
from lexpath.tables.names import role_of

_DECODER = json.JSONDecoder(parse_constant=lambda _: None)


def json_table(file: IO[bytes], encoding: str, suffix: str, is_list: bool) -> Content:
    with decoded(file, encoding) as stream:
        start = stream.read(2 * limits.LINE_LENGTH.most).removeprefix("\ufeff")
        if not start.strip():
            return Content(iter([]))
        if not _is_lines(start):
            whole = start + stream.read(limits.JSON_LENGTH.most)
            if len(whole) > limits.JSON_LENGTH.most:
                raise limits.JSON_LENGTH.passed_by("it")
            value = _parsed(whole, 1)
            if isinstance(value, dict) and value:
                return _object(value, is_list, may_map=is_list or suffix == ".json")
            return _array(value, is_list)
    return _records(
        lambda: ((at, _parsed(line, at)) for at, line in text_lines(file, encoding) if line.strip())
    )


def _is_lines(start: str) -> bool:
    """Whether the first line is whole by itself, and others follow."""
    first, *others = start.strip().replace("\r", "\n").split("\n", 1)
    try:
        _DECODER.decode(first)
    except (ValueError, RecursionError):
        return False
    return bool(others)


def _parsed(written: str, line: int) -> Any:
    try:
        value = _DECODER.decode(written.rstrip())
    except RecursionError:
        raise limits.JSON_DEPTH.passed_by(f"line {line}") from None
    except ValueError as error:
        line += getattr(error, "lineno", 1) - 1
        raise InputError(f"line {line}: bad JSON ({getattr(error, 'msg', error)}).") from None
    level = [value]
    for _ in range(limits.JSON_DEPTH.most + 1):
        nested = [each for each in level if isinstance(each, dict | list)]
        if not nested:
            return value
        level = list(chain.from_iterable(x.values() if isinstance(x, dict) else x for x in nested))
    raise limits.JSON_DEPTH.passed_by(f"line {line}")


def _array(value: Any, is_list: bool) -> Content:
    """Records or items. Where a list is not wanted, a flat array is one row."""
    is_row = not is_list and not (isinstance(value, list) and _are(value[:1], dict | list))
    records = value if isinstance(value, list) and not is_row else [value]
    return _records(lambda: enumerate(records, 1))


def _object(value: dict[str, Any], is_list: bool, may_map: bool) -> Content:
    """Any of pandas' orientations, a table under one key, one record, or a mapping."""
    members = list(value.values())
    if _are([value.get("columns"), value.get("data")], list) and _are(value["data"], list):
        names = list(map(str, value["columns"]))
        return Content(_records(lambda: enumerate(value["data"], 1)).rows, names)
    if _are(members, dict):
        if _holds_records(value):
            return _keyed(value)
        keys = dict.fromkeys(chain.from_iterable(members))
        return _keyed({key: {name: value[name].get(key) for name in value} for key in keys})
    if _are(members, list) and not any(_are(each[:1], dict | list) for each in members if each):
        if len(set(map(len, members))) > 1:
            raise InputError("its lists differ in length, so they are not the columns of a table.")
        rows = enumerate(zip(*members, strict=True), 1)
        return Content((Row(line, list(cells)) for line, cells in rows), list(value))
    tables = [k for k, v in value.items() if isinstance(v, list) and v and _are(v, dict | list)]
    if len(tables) > 1:
        raise InputError(f"it holds tables under {tables[0]!r} and {tables[1]!r}. Save one alone.")
    if tables:
        return _array(value[tables[0]], is_list)
    if _are_numbers(value):
        return _array(members, is_list)
    if any(len(key) == 1 or (role_of(key) and " " not in key) for key in value) or not may_map:
        return _array([value], is_list)
    rows = enumerate(value.items(), 1)  # Its keys name no columns, so they are data too.
    return Content((Row(line, list(cells)) for line, cells in rows), ["column1", "column2"])


def _holds_records(value: dict[str, dict[str, Any]]) -> bool:
    """Whether the outer keys are those of rows, and not of columns as in pandas' default."""
    inner = next(iter(value.values()))
    if _are_numbers(value) != _are_numbers(inner):
        return _are_numbers(value)
    known = [sum(role_of(key) is not None for key in list(keys)[:20]) for keys in (value, inner)]
    is_mixed = len({isinstance(cell, str) for cell in inner.values() if cell is not None}) > 1
    return is_mixed or known[1] > known[0] or (len(value) > max(len(inner), 10) and not known[0])


def _keyed(records: dict[str, dict[str, Any]]) -> Content:
    """Keys that only number the rows are left out."""
    keep = not _are_numbers(records)
    rows = [{"key": key} | record if keep else record for key, record in records.items()]
    return _records(lambda: enumerate(rows, 1))


def _records(numbered: Callable[[], Iterator[tuple[int, Any]]]) -> Content:
    """Objects, lists or single values. A first pass finds the keys, as any record may add one."""
    keys: dict[str, None] = {}
    kinds = set()
    for line, record in numbered():
        kinds.add(type(record) if isinstance(record, dict | list) else str)
        if len(kinds) > 1:
            raise InputError(f"record {line}: use only JSON objects, only lists, or only texts.")
        if isinstance(record, dict):
            keys.update(dict.fromkeys(record))
            limits.COLUMNS.check(len(keys))
    if keys:
        return Content((Row(at, list(map(each.get, keys))) for at, each in numbered()), list(keys))
    if kinds == {str}:
        return Content((Row(line, [item]) for line, item in numbered()), ["text"])
    return Content(Row(line, list(cells)) for line, cells in numbered())


def _are(values: Iterable[Any], kind: Any) -> bool:
    return all(isinstance(value, kind) for value in values)


def _are_numbers(keys: Iterable[str]) -> bool:
    return all(map(str.isdecimal, keys))
