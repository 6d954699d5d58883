"""lexpath tag"""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option, Typer

from lexpath.api.cli.options import Json, Neo4j, NetworkName, opened
from lexpath.api.cli.output import print_json, print_rows
from lexpath.api.cli.table_options import ExactCells, Output, reads_tables
from lexpath.api.cli.table_output import check_outputs, write_beside
from lexpath.api.network import Network
from lexpath.errors import InputError
from lexpath.results import Tag
from lexpath.runtime.parallel import thread_count
from lexpath.runtime.progress import progress
from lexpath.storage.home import DEFAULT_NETWORK
from lexpath.tables import Layout, Listing, read_list

app = Typer()
_ADDED = {
    "lexpath_row": "int64",
    "lexpath_start": "int64",
    "lexpath_end": "int64",
    "lexpath_word": "string",
    "lexpath_sense": "string",
    "lexpath_synset": "string",
    "lexpath_confidence": "float64",
    "lexpath_definition": "string",
}
_LONGEST_REPEATED = 1_000  # characters in a cell, or the output would grow with a text's square
_LETTERS_AT_ONCE = 50_000


@app.command()
@reads_tables
def tag(
    text: Annotated[str | None, Argument(help="A sentence, or a longer text.")] = None,
    file: Annotated[
        Path | None, Option("--file", help="A table or list of texts, or - for standard input.")
    ] = None,
    output: Output = None,
    exact_cells: ExactCells = False,
    json: Json = False,
    neo4j: Neo4j = None,
    network: NetworkName = DEFAULT_NETWORK,
    *,
    layout: Layout,
) -> None:
    """The sense of each content word and entry of a text. A file gets a row for each of those."""
    if (text is None) == (file is None):
        raise InputError("Give either a text, or --file and a file of texts.")
    check_outputs([file], output, json=json)
    texts = read_list(file, layout) if file else Listing([text or ""], 0, [], [], {})
    with opened(neo4j, network) as net:
        found = _tagged(net, texts.items) if file else iter([net.tag(texts.items[0])])
        if json:
            return print_json(list(found) if file else next(found))
        if not (file or output):
            header = ["start", "end", "word", "sense", "synset", "confidence", "definition"]
            return print_rows(header, map(_cells, next(found)))
        rows = _rows([row.cells for row in texts.rows] or [[]], found)
        return write_beside(texts, list(_ADDED.items()), rows, output, exact_cells)


def _tagged(net: Network, texts: list[str]) -> Iterator[list[Tag]]:
    start = letters = 0
    with progress("Tagging", len(texts), announce=False) as advance:
        for end, text in enumerate(texts, 1):
            letters += len(text)
            if (letters >= _LETTERS_AT_ONCE and end - start >= thread_count()) or end == len(texts):
                yield from net.tag_each(texts[start:end])
                advance(end - start)
                start, letters = end, 0


def _rows(rows: Iterable[Sequence[Any]], found: Iterable[list[Tag]]) -> Iterator[list[Any]]:
    """A text with nothing to tag keeps its row."""
    for number, (cells, tags) in enumerate(zip(rows, found, strict=True), 1):
        first, *later = list(map(_cells, tags)) or [[None] * (len(_ADDED) - 1)]
        yield [*cells, number, *first]
        short = [None if len(str(cell)) > _LONGEST_REPEATED else cell for cell in cells]
        yield from ([*short, number, *added] for added in later)


def _cells(tag: Tag) -> list[Any]:
    sense = tag.sense
    assert sense  # only a target can lack one
    pin = f"{sense.word}#{sense.pos}#{sense.rank}"
    meaning = sense.synset.gloss or sense.synset.label
    return [tag.start, tag.end, tag.text, pin, sense.synset.id, tag.confidence, meaning]
