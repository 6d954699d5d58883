"""A result as Cypher to paste into Neo4j Browser, and as a link that opens it there."""

import os
import re
from string import Template
from urllib.parse import quote

from lexpath.graph.store import Store
from lexpath.graphdb.connection import cypher
from lexpath.loader.neo4j.server import LocalServer
from lexpath.queries.stores.gds.store import Neo4jStore
from lexpath.results import Relatedness
from lexpath.text.words import plain_words, word_id

ADDRESS_VARIABLE = "LEXPATH_BROWSER"
_MOST_EDGES = 30  # around words; more make a picture hard to read
# Browser cuts a linked query short at & or #, and splits a query at a semicolon.
_UNSAFE = re.compile("[\x00-\x1f&#;\x7f-\x9f\u2028\u2029]")


def cypher_for(result: Relatedness) -> str:
    """A query that returns the result's paths or, if it has none, what is around its words."""
    routes = [*result.paths, *filter(None, [result.reverse])]
    steps = dict.fromkeys([*result.path, *(step for route in routes for step in route.path)])
    if steps:
        rows = [_listed([s.source.id, s.relation.upper(), s.target.id]) for s in steps]
        return _filled("steps", steps="[\n  " + ",\n  ".join(rows) + "\n]")
    expanded = [word_id(expansion.word) for expansion in result.expansions]
    words = expanded or result.used or plain_words(f"{result.a} {result.b}")
    shown = list(dict.fromkeys(words))[:_MOST_EDGES]
    each, type = _MOST_EDGES // max(len(shown), 1), "RVS" if expanded else "SENSE"
    return _filled("words", words=_listed(shown), type=_literal(type), each=str(each))


def browser_link(query: str, store: Store) -> str | None:
    """At `LEXPATH_BROWSER`, or at the local server unless the store is another server."""
    address = os.environ.get(ADDRESS_VARIABLE)
    if not address:
        server = LocalServer()
        is_remote = isinstance(store, Neo4jStore) and not server.answers_at(store.connection.uri)
        if is_remote or not server.process():
            return None
        address = server.ports().browser
    return f"{address}{'&' if '?' in address else '?'}cmd=edit&arg={quote(query, safe='')}"


def _filled(name: str, **literals: str) -> str:
    """A link can carry no parameters, so the values are written into the query."""
    return Template(cypher(__package__, name)).substitute(literals).strip()


def _listed(texts: list[str]) -> str:
    return f"[{', '.join(map(_literal, texts))}]"


def _literal(text: str) -> str:
    quoted = text.replace("\\", "\\\\").replace("'", "\\'")
    return "'" + _UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", quoted) + "'"
