"""Write the references for Python and the commands from the source. A test keeps them current."""

import dataclasses
import inspect
import re
from pathlib import Path

from typer import Context

import lexpath
from lexpath import limits
from lexpath.api import neo4j
from lexpath.api.cli import COMMANDS, command_named
from lexpath.loader.neo4j.browser import guide_markdown

DOCS = Path(__file__).parents[1] / "docs"
MADE = "`python scripts/write_reference.py` makes this page from the source.\n"


def commands():
    yield f"# Commands\n\n{MADE}`lexpath COMMAND --help` prints the same.\n"
    for name in COMMANDS:
        command = command_named(name)
        parts = getattr(command, "commands", {})
        for title, part in [(f"{name} {k}", v) for k, v in parts.items()] or [(name, command)]:
            context = Context(part, info_name=f"lexpath {title}", terminal_width=96)
            yield f"## lexpath {title}\n\n```text\n{part.get_help(context)}\n```\n"


def python():
    yield f"# Python reference\n\n{MADE}[Python](python.md) shows the calls in use.\n"
    yield "## Opening and building\n"
    yield from (_call("lexpath", f) for f in (lexpath.open, lexpath.build, lexpath.to_py2neo))
    for kind, variable in [(lexpath.Network, "net"), (lexpath.Index, "index")]:
        yield f"## {kind.__name__}\n\n{inspect.getdoc(kind)}\n"
        yield from (_call(variable, method) for method in _public_functions(kind))
    yield "## Neo4j\n"
    yield from (_call("lexpath.api.neo4j", function) for function in _public_functions(neo4j))
    yield "## Results and options\n"
    for name in lexpath.__all__:
        if dataclasses.is_dataclass(kind := getattr(lexpath, name)):
            fields = re.findall(r"^    (\w+: .*)", inspect.getsource(kind), re.MULTILINE)
            yield f"### lexpath.{name}\n\n```text\n" + "\n".join(fields) + "\n```\n"


def limits_page():
    yield f"# Limits\n\n{MADE}Input past a limit is refused, with a message that states it.\n"
    source = inspect.getsource(limits)
    for title, names in re.findall(r"^# (.*)\n((?:\w+ = .*\n)+)", source, re.MULTILINE):
        rows = [getattr(limits, name) for name in re.findall(r"^\w+", names, re.MULTILINE)]
        table = "".join(f"| {limit.what} | {limit.most:,} |\n" for limit in rows)
        yield f"## {title}\n\n| what | at most |\n|---|---|\n{table}"


def _public_functions(owner):
    return [
        value
        for name, value in vars(owner).items()
        if inspect.isfunction(value)
        and not name.startswith("_")
        and value.__module__ == inspect.getmodule(owner).__name__
    ]


def _call(owner, function):
    signature = inspect.signature(function)
    bare = [
        p.replace(annotation=p.empty) for p in signature.parameters.values() if p.name != "self"
    ]
    summary, _, arguments = inspect.getdoc(function).partition("\n\nArgs:\n")
    listed = re.sub(r"^    (\w+): ", r"- `\1`: ", arguments, flags=re.MULTILINE)
    shown = signature.replace(parameters=bare, return_annotation=signature.empty)
    head = f"### {owner}.{function.__name__}\n\n`{function.__name__}{shown}`"
    return "\n\n".join(filter(None, [head, summary, listed.replace("\n        ", "\n  ")])) + "\n"


PAGES = {
    "commands.md": commands,
    "python-reference.md": python,
    "limits.md": limits_page,
    "cypher.md": guide_markdown,
}

if __name__ == "__main__":
    for name, write in PAGES.items():
        (DOCS / name).write_text("\n".join(write()), encoding="utf-8")
