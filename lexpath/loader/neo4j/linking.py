"""Relationships from users' own nodes: to the senses that their texts mean, and to each other.

Each relationship names its link, and has a digest of what was read to make it. A batch is one
transaction, so a link that is interrupted or run again does only what is left.
"""

import json
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from lexpath import limits
from lexpath.errors import InputError
from lexpath.graph.manifest import digest
from lexpath.graphdb.connection import Connection, cypher
from lexpath.results import Tag
from lexpath.runtime.progress import progress

_NODES_AT_ONCE, _DELETED_AT_ONCE = 1_000, 50_000

Edges = list[dict[str, Any]]
Related = Iterable[tuple[int, float, str]]
"""Other nodes by their place, each with a score and a reason, the best first."""


class NodeText(NamedTuple):
    node: str
    text: str
    tagged: str | None  # the digests that its MENTIONS and RELATED_TO have now
    related: str | None


class NodeLinks:
    """The link of one label's nodes by one property. `network` is the id of what reads them."""

    def __init__(self, connection: Connection, label: str, property: str, network: str) -> None:
        self._connection, self._network = connection, network
        self._link = link_name(label, property)
        names = {"label": label, "property": property}
        rows = connection.rows(cypher(__package__, "read_texts"), link=self._link, **names)
        self.nodes = sorted(NodeText(*row) for row in rows)
        limits.CANDIDATES.check(len(self.nodes))
        limits.TEXT_LENGTH.check(max((len(node.text) for node in self.nodes), default=0))
        if not (delete_links(connection, self._link, **names) or self.nodes):
            raise InputError(
                f"No node of yours with the label {label!r} has a text in the property "
                f"{property!r}. Both are case-sensitive."
            )

    def write_mentions(self, tag: Callable[[Sequence[str]], list[list[Tag]]]) -> int:
        """Tag the texts that are new or changed. Returns how many relationships were written."""

        def edges(nodes: Sequence[NodeText]) -> Iterable[Edges]:
            return map(_mentions, tag([node.text for node in nodes]))

        reads = {node: digest([node.text, self._network]) for node in self.nodes}
        due = {node: read for node, read in reads.items() if node.tagged != read}
        return self._write("write_mentions", "Tagging", due, edges)

    def write_related(self, top: int, match: Callable[[Sequence[str]], Iterable[Related]]) -> int:
        """Any text may be any node's nearest, so one that changes makes all nodes due."""

        def edges(nodes: Sequence[NodeText]) -> Iterable[Edges]:
            for node, found in zip(nodes, match([node.text for node in nodes]), strict=True):
                yield [
                    {"target": self.nodes[at].node, "score": score, "reason": reason}
                    for at, score, reason in found
                    if self.nodes[at].node != node.node
                ][:top]

        read = digest([[node[:2] for node in self.nodes], top, self._network])
        due = {node: read for node in self.nodes if node.related != read}
        return self._write("write_related", "Relating", due, edges)

    def _write(
        self,
        query: str,
        doing: str,
        due: dict[NodeText, str],
        edges: Callable[[Sequence[NodeText]], Iterable[Edges]],
    ) -> int:
        nodes, written = list(due), 0
        with progress(doing, len(nodes), announce=False) as advance:
            for start in range(0, len(nodes), _NODES_AT_ONCE):
                some = nodes[start : start + _NODES_AT_ONCE]
                rows = [
                    {"node": node.node, "read": due[node], "edges": own}
                    for node, own in zip(some, edges(some), strict=True)
                ]
                text = cypher(__package__, query)
                written += self._connection.write(text, rows=rows, link=self._link)[0][0]
                advance(len(some))
        return written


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
    given = {"link": link, "label": label, "property": property, "most": _DELETED_AT_ONCE}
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
