"""Relationships from users' own nodes: to the senses that their texts mean, and to each other.

Each relationship names its link, and has a digest of what was read to make it. A node's are written
in one transaction, so a link that is interrupted or run again does only what is left.
"""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from threading import Lock
from typing import Any, NamedTuple

from lexpath import limits
from lexpath.errors import InputError
from lexpath.graphdb.connection import Connection, cypher
from lexpath.results import Tag

_AT_ONCE = 50_000  # relationships in a transaction

Edges = list[dict[str, Any]]


class NodeText(NamedTuple):
    node: str
    text: str
    tagged: str | None  # the digests that its MENTIONS and RELATED_TO have now
    related: str | None


class NodeLinks:
    """The link of one label's nodes by one property. Threads may share it."""

    def __init__(self, connection: Connection, label: str, property: str) -> None:
        self._connection, self._property = connection, property
        self._link, self._writing = link_name(label, property), Lock()
        names = {"label": label, "property": property}
        nodes, longest = connection.row(cypher(__package__, "find_texts"), **names)
        self.nodes: list[str] = nodes
        limits.LINKED_NODES.check(len(nodes))
        limits.TEXT_LENGTH.check(longest or 0)
        if not (delete_links(connection, self._link, **names) or nodes):
            raise InputError(
                f"No node of yours with the label {label!r} has a text in the property "
                f"{property!r}. Both are case-sensitive."
            )

    def read(self, nodes: Sequence[str]) -> list[NodeText]:
        given = {"nodes": nodes, "property": self._property, "link": self._link}
        rows = self._connection.rows(cypher(__package__, "read_texts"), **given)
        return [NodeText(*row) for row in rows]

    def write_mentions(self, reads: dict[str, str], tags: Iterable[Sequence[Tag]]) -> int:
        """`reads` has the digest for each node. Returns how many relationships were written."""
        return self._write("write_mentions", reads, map(_mentions, tags))

    def write_related(
        self, reads: dict[str, str], relatives: Iterable[Sequence[tuple[str, float, str]]]
    ) -> int:
        names = "target", "score", "reason"
        edges = ([dict(zip(names, row, strict=True)) for row in own] for own in relatives)
        return self._write("write_related", reads, edges)

    def _write(self, query: str, reads: dict[str, str], edges: Iterable[Edges]) -> int:
        transactions, count = defaultdict(list), 0
        for (node, read), own in zip(reads.items(), edges, strict=True):
            transactions[count // _AT_ONCE].append({"node": node, "read": read, "edges": own})
            count += len(own)
        text, write = cypher(__package__, query), self._connection.write
        with self._writing:  # two batches at once would deadlock on the synsets that they share
            return sum(
                write(text, rows=rows, link=self._link)[0][0] for rows in transactions.values()
            )


def link_name(label: str, property: str) -> str:
    return json.dumps([label, property], ensure_ascii=False)


def delete_links(
    connection: Connection,
    link: str | None = None,
    label: str | None = None,
    property: str | None = None,
) -> int:
    """Those of one link or of all. With `label` and `property`, only those that are left over."""
    query, deleted = cypher(__package__, "delete_links"), 0
    given = {"link": link, "label": label, "property": property, "most": _AT_ONCE}
    while more := connection.write(query, **given)[0][0]:
        deleted += more
    return deleted


def _mentions(tags: Sequence[Tag]) -> Edges:
    """One for each synset, from its surest mention."""
    surest = {
        tag.sense.synset.id: {"text": tag.text, "confidence": tag.confidence}
        for tag in sorted(tags, key=lambda tag: tag.confidence)
        if tag.sense
    }
    return [{"target": synset, **properties} for synset, properties in surest.items()]
