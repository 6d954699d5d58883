"""The options that commands share."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

import lexpath

if TYPE_CHECKING:
    from lexpath.api.network import Network

Measure = Annotated[
    str | None,
    Option("--measure", "-m", metavar="NAME", help="The measure. `lexpath info` lists them."),
]
Json = Annotated[bool, Option("--json", help="Print JSON, as the HTTP API gives it.")]
Neo4j = Annotated[
    str | None,
    Option("--neo4j", metavar="URI", help="Ask Neo4j at this address, or `local`."),
]
NetworkName = Annotated[str, Option("--network", metavar="NAME", help="The network's name.")]
Draw = Annotated[
    Path | None, Option("--draw", metavar="FILE", help="Draw the result in a .svg or .html file.")
]


@contextmanager
def opened(neo4j: str | None, network: str, *, once: bool = False) -> Iterator[Network]:
    """The chosen network. A command that asks it only `once` need not wait for numba."""
    from lexpath.runtime.compiler import one_question

    with lexpath.open(neo4j, network=network) as net, one_question() if once else nullcontext():
        yield net
