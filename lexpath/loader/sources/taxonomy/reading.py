"""Reads a taxonomy in whichever format its content has."""

import os
import re
from codecs import BOM_UTF8
from pathlib import Path

from xopen import xopen

from lexpath import limits
from lexpath.errors import InputError
from lexpath.loader.sources.taxonomy.concepts import TaxonomyFile
from lexpath.loader.sources.taxonomy.obo import read_obo
from lexpath.loader.sources.taxonomy.skos import read_skos
from lexpath.loader.sources.taxonomy.table import read_table
from lexpath.tables import Layout, Source

_START = 20_000  # bytes
_XML = re.compile(r"\s*<(\?xml|!DOCTYPE|!--|\w+:RDF\s)")
_TURTLE = re.compile(r"(?im)^\s*(@?(prefix\s+\S*:|base)\s*<|<\w+:\S+>\s+(<|a\s))")
_OBO = re.compile(r"(?m)^(format-version:|\[Term\]\s*$)")


def read_taxonomy(source: Source, layout: Layout | None = None) -> TaxonomyFile:
    if not (isinstance(source, str | os.PathLike) and (path := Path(source)).is_file()):
        return read_table(source, layout)
    start = _content(path, _START).decode(errors="replace")
    is_xml, is_obo = bool(_XML.match(start)), _OBO.search(start) or path.suffix == ".obo"
    if not (is_xml or is_obo or _TURTLE.search(start) or path.suffix == ".ttl"):
        return read_table(source, layout, start)
    content = _content(path, limits.UNPACKED_BYTES.most + 1)
    limits.UNPACKED_BYTES.check(len(content))
    if is_obo and not is_xml:
        return read_obo(path, content)
    return read_skos(path, content, is_xml=is_xml)


def _content(path: Path, most: int) -> bytes:
    blocks: list[bytes] = []
    try:
        with xopen(path, "rb", threads=0) as file:
            while most > 0 and (block := file.read(min(most, 2**24))):
                blocks.append(block)
                most -= len(block)
    except (OSError, EOFError) as error:
        raise InputError(f"Cannot read {path}: {error}.") from None
    return b"".join(blocks).removeprefix(BOM_UTF8)
