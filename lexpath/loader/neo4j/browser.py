"""The guide and style sheet for Neo4j Browser.

Each page of the guide is one `.cypher` file, in which `$name` stands for a file in `parts`.
"""

import re
import shutil
from collections.abc import Iterator
from html import escape
from importlib.resources import files
from itertools import takewhile
from pathlib import Path
from textwrap import fill, indent
from typing import NamedTuple

_GUIDE = files(__package__) / "guide"
_WELCOME = """
<p>This is WordNet as a weighted network. Blue nodes are words, and yellow ones are synsets: the
meanings that words share. A relationship's <code>weight</code> is its cost, and two words are
related if a cheap path joins them.</p>
<p>The arrow leads to the queries. Click one to copy it to the editor, put your own words in
its first line, and press Ctrl+Enter. If a query cannot answer, its <code>problem</code> says
what to do.</p>
"""
_INTRODUCTION = """# Queries in Cypher

These queries need only [a loaded Neo4j](neo4j.md) and no Python. Paste one into Browser or any
other client, and put your own words in its first line. Browser's guide on the local server has the
same ones. `python scripts/write_reference.py` makes this page from the source.

The scores and costs are lexpath's own, also after you have edited the graph. Where two paths cost
the same, the queries may show the other one. Words may be capitalised or inflected. For anything
that Cypher cannot answer as lexpath would, such as a phrase that is no entry, the column `problem`
says what to do.

The queries that find cheapest paths need GDS. Each first checks the whole network for edits, which
takes a few seconds, and after an edit copies it into GDS again. So score many pairs in one query,
not in one each. They are long because they stand alone; you need only change the first line.
"""


class Page(NamedTuple):
    title: str
    text: str
    query: str


def guide_pages() -> list[Page]:
    """A file's first comment is its title, and the comments after that are its text."""
    pages = []
    for name in sorted(file.name for file in _GUIDE.iterdir() if file.name.endswith(".cypher")):
        lines = (_GUIDE / name).read_text(encoding="utf-8").splitlines()
        title, *text = (line[3:] for line in takewhile(lambda line: line[:2] == "//", lines))
        pages.append(Page(title, " ".join(text), _filled("\n".join(lines[1 + len(text) :]))))
    return pages


def shared_part(name: str) -> str:
    return _filled((_GUIDE / "parts" / f"{name}.cypher").read_text(encoding="utf-8").strip())


def _filled(query: str) -> str:
    return re.sub(r"(?m)^( *)\$(\w+)", lambda at: indent(shared_part(at[2]), at[1]), query)


def guide_markdown() -> Iterator[str]:
    """The same pages for docs/cypher.md, to paste into any client."""
    yield _INTRODUCTION
    for title, text, query in guide_pages():
        yield f"## {title}\n\n{fill(text, 100)}\n\n```cypher\n{query}\n```\n"


def style_sheet() -> str:
    """On one line. A sheet that Browser had to fetch would come last, and hide the guide."""
    return " ".join((_GUIDE / "style.json").read_text(encoding="utf-8").split())


def with_guide(jar: Path, folder: Path) -> Path:
    """Browser's files and the guide. Neo4j cannot serve a jar whose path has an accent."""
    shutil.rmtree(folder, ignore_errors=True)
    shutil.unpack_archive(jar, folder, "zip")
    (folder / "browser" / "lexpath.html").write_text(_guide_html(), encoding="utf-8")
    return folder


def _guide_html() -> str:
    pages = guide_pages()
    contents = "".join(f"<li>{escape(page.title)}</li>" for page in pages)
    slides = [_slide("lexpath", _WELCOME, f"<ol>{contents}</ol>")] + [
        _slide(title, _paragraph(text), f'<pre class="code runnable">{escape(query)}</pre>')
        for title, text, query in pages
    ]
    return f'<article class="guide"><carousel class="deck">{"".join(slides)}</carousel></article>'


def _paragraph(text: str) -> str:
    parts = escape(text).split("`")
    marked = (f"<code>{part}</code>" if place % 2 else part for place, part in enumerate(parts))
    return f"<p>{''.join(marked)}</p>"


def _slide(title: str, left: str, right: str) -> str:
    return (
        f'<slide class="row-fluid"><div class="col-sm-3"><h3>{escape(title)}</h3>{left}</div>'
        f'<div class="col-sm-9">{right}</div></slide>'
    )
