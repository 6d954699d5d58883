"""The command line. A command parses its arguments, calls the library and prints."""

import io
import logging
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated, Any

import typer

from lexpath import __version__
from lexpath.errors import LexpathError
from lexpath.runtime.terminal import printable

# Each is a module of this package, imported only when it is run.
COMMANDS = {
    "relate": "How related two words are, and the path that shows why.",
    "compare": "How related two short texts are, and why.",
    "near": "The words most related to a word.",
    "choose": "The option most related to a stem.",
    "score": "Score each pair in a file.",
    "matrix": "Score all pairs of one or two lists.",
    "match": "The best candidates for each query.",
    "index": "Prepare candidates once, for quick matching.",
    "classify": "A label for each text, from labels or examples.",
    "cluster": "Group words or texts, or find duplicates.",
    "embed": "A vector for each word or text.",
    "evaluate": "Test a measure on rated pairs or questions, or classify on labels.",
    "fit": "Learn a measure from your own rated pairs.",
    "senses": "A word's senses, and how to pin each.",
    "tag": "The sense that each word has in a text.",
    "depth": "A word's depth in the hierarchy of hypernyms.",
    "ssi": "The Semantic Structural Information of two words.",
    "build": "Build a network, or add words, weights or a corpus to one.",
    "info": "What a network holds and what it was made from.",
    "export": "Write a network as nodes.csv and edges.csv.",
    "serve": "Serve the HTTP API and the page.",
    "neo4j": "Start, stop, load or pull from Neo4j, or link your nodes.",
}
INTERRUPTED, PIPE_CLOSED = 130, 141


class _Printable(logging.Formatter):
    """Warnings quote users' text, which may hold a terminal's escapes."""

    def format(self, record: logging.LogRecord) -> str:
        return printable(super().format(record))


def main(arguments: Sequence[str] | None = None) -> None:
    """Run a command and exit. A failure is one message on standard error, never a traceback."""
    handler = logging.StreamHandler()
    handler.setFormatter(_Printable())
    logging.basicConfig(handlers=[handler])
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        try:
            _run(list(sys.argv[1:] if arguments is None else arguments))
        finally:
            sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # for the flush at exit
        sys.exit(PIPE_CLOSED)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except (LexpathError, OSError, MemoryError) as error:
        sys.exit(f"Error: {printable(_cause(error))}")


def command_named(name: str | None) -> Any:
    """One of COMMANDS, or with no name the overview of them all."""
    app = import_module(f"{__name__}.{name}").app if name else _overview()
    app.rich_markup_mode, app._add_completion = None, False
    return typer.main.get_command(app)


def _run(arguments: list[str]) -> None:
    name = arguments.pop(0) if arguments and arguments[0] in COMMANDS else None
    program = f"lexpath {name}" if name else "lexpath"
    command_named(name).main(arguments, program, help_option_names=["-h", "--help"])


def _overview() -> typer.Typer:
    app = typer.Typer(no_args_is_help=True)

    @app.callback(invoke_without_command=True)
    def lexpath(
        version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
    ) -> None:
        """How related two words or short texts are, and why. Try: lexpath relate monk oracle"""
        if version:
            print(f"lexpath {__version__}")

    for name, summary in COMMANDS.items():
        app.command(name, short_help=summary)(lambda: None)
    return app


def _cause(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror}."
    return "There is not enough memory." if isinstance(error, MemoryError) else str(error)
