"""Corpus files as a stream of documents. The content tells the format."""

import html
import json
import re
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from io import TextIOWrapper
from itertools import chain, dropwhile, groupby
from operator import itemgetter
from pathlib import Path
from typing import TextIO
from xml.etree.ElementTree import Element, XMLPullParser

import webencodings
from xopen import xopen

from lexpath import limits
from lexpath.errors import InputError
from lexpath.runtime.progress import progress
from lexpath.tables.formats import JSON_SUFFIXES

BATCH_BYTES = 10_000_000
SEPARATOR = b"\0"
_OPENING = 5_000  # characters
_FULL_STOP = re.compile(r"[.!?](?!\w)")


@dataclass(frozen=True)
class Batch:
    """The documents that one worker turns into one shard."""

    text: bytes  # UTF-8, with SEPARATOR after each document
    is_wikitext: bool


def corpus_files(paths: Iterable[str | Path]) -> list[Path]:
    """The files at `paths`. A folder, such as WikiExtractor writes, stands for all in it."""
    files: list[Path] = []
    for path in map(Path, paths):
        inside = sorted(path.rglob("[!.]*")) if path.is_dir() else [path]
        found = [file for file in inside if file.is_file()]
        if not found:
            raise InputError(f"Cannot count {path}: it is not a file or a folder with files.")
        files += found
    return files


def read_batches(files: Sequence[Path]) -> Generator[Batch, None, None]:
    """Read files, compressed or not."""
    with progress("Reading the corpus", sum(file.stat().st_size for file in files)) as advance:
        documents = chain.from_iterable(_documents(file, advance) for file in files)
        for is_wikitext, run in groupby(documents, itemgetter(0)):
            text = bytearray()
            for _, document in run:
                text += document.replace("\0", " ").encode(errors="replace") + SEPARATOR
                if len(text) >= BATCH_BYTES:
                    yield Batch(bytes(text), is_wikitext)
                    text.clear()
            if text:
                yield Batch(bytes(text), is_wikitext)


def _documents(file: Path, advance: Callable[[float], None]) -> Iterator[tuple[bool, str]]:
    """Each document, and before it whether it is wikitext."""
    try:
        with file.open("rb") as raw, xopen(raw, "rb", threads=0) as unpacked:
            _, encoding = webencodings.decode(unpacked.peek(3)[:3], "utf-8")  # type: ignore[attr-defined]
            text = TextIOWrapper(unpacked, encoding.codec_info.name)
            lines = _lines(text)
            first = next(dropwhile(str.isspace, lines), "").lstrip()
            read = next(reader for start, reader in _READERS if first.startswith(start))
            if read is _plain_text and not JSON_SUFFIXES.isdisjoint(file.suffixes):
                read = _json_texts  # which refuses it, rather than count its keys as words
            position = 0
            for document in read(chain([first], lines)):
                yield read is _dump_articles, document
                used, position = position, raw.tell()
                advance(position - used)
    except (InputError, PermissionError) as error:
        raise InputError(f"Cannot count {file}: {error}") from error
    except UnicodeDecodeError as error:
        raise InputError(f"Cannot count {file}: it is not UTF-8 text ({error.reason}).") from error
    except Exception as error:  # each decompressor and parser has error types of its own
        raise InputError(f"Cannot count {file}: it is cut off or corrupt ({error}).") from error


def _lines(text: TextIO) -> Iterator[str]:
    """With no byte-order marks. A line past the limit comes in parts."""
    for line in iter(partial(text.readline, limits.DOCUMENT_LENGTH.most + 1), ""):
        yield line.removeprefix("\ufeff")


def _plain_lines(lines: Iterable[str]) -> Iterator[str]:
    for line in lines:
        if "\0" in line:
            raise InputError("it is not UTF-8 text (it holds a NUL byte).")
        yield line


def _plain_text(lines: Iterable[str]) -> Iterator[str]:
    """Where text has full stops, a line that starts in lower case goes on with its sentence."""
    lines = _plain_lines(lines)
    opening, length = [], 0
    while length < _OPENING and (line := next(lines, "")):
        opening.append(line)
        length += len(line)
    may_wrap = sum(len(_FULL_STOP.findall(line)) for line in opening) * 8 >= len(opening)
    held = ""
    for line in chain(opening, lines):
        if may_wrap and len(held) < _OPENING and line.lstrip()[:1].islower():
            held = f"{held.rstrip()} {line}"
        else:
            yield held
            held = line
    yield held


def _json_texts(lines: Iterable[str]) -> Iterator[str]:
    for number, line in enumerate(lines, 1):
        limits.DOCUMENT_LENGTH.check(len(line))
        if line.isspace():
            continue
        try:
            record = json.loads(line)
        except json.JSONDecodeError as error:
            raise InputError(
                f"line {number} is cut off, or is not one JSON object ({error.msg})."
            ) from error
        if not isinstance(record, dict) or not isinstance(record.get("text", 0), str | None):
            raise InputError(f'line {number} is not an object with a string under "text".')
        yield record["text"] or ""


def _extractor_lines(lines: Iterable[str]) -> Iterator[str]:
    """WikiExtractor's <doc> form, which looks like XML but does not escape its text reliably."""
    is_open = False
    for line in _plain_lines(lines):
        if line.startswith(("<doc ", "</doc>")):
            is_open = line.startswith("<doc ")
        else:
            yield html.unescape(line)
    if is_open:
        raise InputError("it is cut off: its last <doc> is never closed.")


def _dump_articles(lines: Iterable[str]) -> Iterator[str]:
    """The latest wikitext of each article. Redirects, talk pages and templates are left out."""
    for page in _dump_pages(lines):
        if page.findtext("{*}ns", "0") == "0" and page.find("{*}redirect") is None:
            yield from (text.text or "" for text in page.findall("{*}revision/{*}text")[-1:])


def _dump_pages(lines: Iterable[str]) -> Iterator[Element]:
    parser: XMLPullParser[Element] = XMLPullParser(["start", "end"])
    root = None
    held = 0
    for line in lines:
        held += len(line)
        limits.DOCUMENT_LENGTH.check(held)
        parser.feed(line)
        for event, element in parser.read_events():  # type: ignore[misc]
            assert isinstance(element, Element)
            if root is None:
                root = element
                if root.tag.rpartition("}")[2] != "mediawiki":
                    raise InputError("it is XML, but not a MediaWiki dump.")
            elif event == "end" and element.tag.rpartition("}")[2] == "page":
                yield element
                root.clear()
                held = 0
    parser.close()


_READERS: list[tuple[str | tuple[str, ...], Callable[[Iterable[str]], Iterator[str]]]] = [
    (("<mediawiki", "<?xml"), _dump_articles),
    ("<doc ", _extractor_lines),
    (('{"', '{ "', "{\n", "[{", "[\n"), _json_texts),  # other JSON is refused, not misread
    ("", _plain_text),
]
