"""lexpath embed"""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Annotated

import numpy as np
from typer import Argument, Option, Typer

from lexpath.api.cli.options import Json, Neo4j, NetworkName, opened
from lexpath.api.cli.output import print_json
from lexpath.api.cli.table_options import ExactCells, reads_tables
from lexpath.api.cli.table_output import check_outputs, write_beside
from lexpath.api.network import Network
from lexpath.runtime.progress import progress
from lexpath.runtime.types import Floats
from lexpath.storage.home import DEFAULT_NETWORK
from lexpath.tables import Layout, check_output, read_list
from lexpath.tables.writer import whole_output

app = Typer()
_BATCH = 2_000
_DIGITS = 7  # about as many as the vectors hold


@app.command()
@reads_tables
def embed(
    file: Annotated[Path, Argument(help="A list, or - for standard input.")] = Path("-"),
    output: Annotated[
        Path | None,
        Option("--output", "-o", help="Write a .npy, .csv, .tsv, .xlsx, .jsonl or .parquet file."),
    ] = None,
    exact_cells: ExactCells = False,
    json: Json = False,
    neo4j: Neo4j = None,
    network: NetworkName = DEFAULT_NETWORK,
    *,
    layout: Layout,
) -> None:
    """A vector for each word or text. Prints the file's columns, then one for each dimension."""
    as_array = output is not None and output.suffix.lower() == ".npy" and not json
    check_outputs([file], None if as_array else output, json=json)
    check_output(output, [file])
    listed = read_list(file, layout)
    with opened(neo4j, network) as net:
        if json:
            return print_json({"texts": listed.items, "vectors": net.embed(listed.items)})
        vectors = _vectors(net, listed.items)
        first = next(vectors)
        vectors = chain([first], vectors)
        if as_array:
            with whole_output(output) as array:
                shape = len(listed.items), len(first)
                header = {"descr": first.dtype.str, "fortran_order": False, "shape": shape}
                np.lib.format.write_array_header_1_0(array, header)
                return array.writelines(vector.tobytes() for vector in vectors)
        added = [(f"lexpath_{at + 1}", "float32") for at in range(len(first))]
        rows = (
            [*row.cells, *vector.astype(float).round(_DIGITS).tolist()]
            for row, vector in zip(listed.rows, vectors, strict=True)
        )
        return write_beside(listed, added, rows, output, exact_cells)


def _vectors(net: Network, items: list[str]) -> Iterator[Floats]:
    with progress("Embedding", len(items), announce=False) as advance:
        for start in range(0, len(items), _BATCH):
            batch = net.embed(items[start : start + _BATCH])
            yield from batch
            advance(len(batch))
