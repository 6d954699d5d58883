"""A path for programs that still use py2neo."""

from typing import Any

from lexpath.errors import InputError, Unavailable
from lexpath.results import Neighbour, Node, Relatedness, Route


def to_py2neo(result: Relatedness | Route | Neighbour) -> Any:
    """The path as a `py2neo.Path`, with the labels, types and properties that it has in Neo4j."""
    try:
        import py2neo
    except ImportError:
        raise Unavailable(
            'This needs the extra `py2neo`. In a clone: pip install ".[py2neo]"'
        ) from None
    if not result.path:
        raise InputError("This result has no path.")

    def made(node: Node) -> Any:
        fields = {"id": node.id, "label": node.label, "gloss": node.gloss}
        return py2neo.Node("Concept", node.kind.title(), **fields)

    nodes = {node: made(node) for step in result.path for node in (step.source, step.target)}
    edges = [
        py2neo.Relationship(nodes[s.source], s.relation.upper(), nodes[s.target], weight=s.cost)
        for s in result.path
    ]
    return py2neo.Path(nodes[result.path[0].source], *edges)
