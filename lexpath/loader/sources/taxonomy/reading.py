"""Reads a taxonomy in whichever format its content has."""

import os
import re
from contextlib import suppress
from pathlib import Path

from lexpath.errors import InputError
from lexpath.loader.sources.taxonomy.concepts import TaxonomyFile
from lexpath.loader.sources.taxonomy.obo import read_obo
from lexpath.loader.sources.taxonomy.skos import read_skos
from lexpath.loader.sources.taxonomy.table import read_table
from lexpath.tables import Layout, Source
from lexpath.tables.formats import decoded
from lexpath.tables.reader import Unpacked, naming, unpacked

_START = 20_000  # characters
_XML = re.compile(r"\s*<(\?xml|!DOCTYPE|!--|(\w+:)?RDF\s)")
_TURTLE = re.compile(r"(?im)^\s*(@?(prefix\s+\S*:|base)\s*<|<\w+:\S+>\s+(<|a\s))")
_OBO = re.compile(r"(?m)^(format-version:|\[Term\]\s*$)")


def read_taxonomy(source: Source, layout: Layout | None = None) -> TaxonomyFile:
    layout = layout or Layout()
    if not isinstance(source, str | os.PathLike):
        return read_table(source, layout)
    with unpacked(source) as given:
        start = ""
        with suppress(InputError):  # a workbook is no text
            start = _text(given, layout, _START)
        is_xml, path = bool(_XML.match(start)), Path(given.name)
        if not is_xml and (_OBO.search(start) or given.suffix == ".obo"):
            return read_obo(path, _text(given, layout).encode())
        if is_xml or _TURTLE.search(start) or given.suffix == ".ttl":
            return read_skos(path, _text(given, layout).encode(), is_xml=is_xml)
        return read_table(given, layout, start)


def _text(given: Unpacked, layout: Layout, most: int = -1) -> str:
    with naming(given.name), decoded(given.file, layout.encoding) as stream:
        return stream.read(most).removeprefix("\ufeff")
