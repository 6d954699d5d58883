"""The work of `neo4j link`: tagging and relating a few nodes at a time, on all cores."""

from collections.abc import Mapping, Sequence

from lexpath.api.index import Index
from lexpath.api.network import Network
from lexpath.graph.manifest import digest
from lexpath.loader.neo4j.linking import NodeLinks, NodeText
from lexpath.queries.tasks.relatives import Relatives
from lexpath.runtime.parallel import in_slices
from lexpath.runtime.progress import progress
from lexpath.storage.indexes import has_index

_NODES_AT_ONCE, _READ_AT_ONCE = 500, 20_000


def index_name(label: str, property: str) -> str:
    return f"neo4j-link-{digest([label, property])}"


def link_nodes(net: Network, links: NodeLinks, top: int, name: str) -> tuple[int, int]:
    """How many MENTIONS and RELATED_TO were written. The index `name` keeps the texts' vectors."""
    nodes, relatives, written = links.nodes, None, [(0, 0)]
    if top and nodes:
        parts = (nodes[at : at + _READ_AT_ONCE] for at in range(0, len(nodes), _READ_AT_ONCE))
        texts = {node.node: node.text for part in parts for node in links.read(part)}
        relatives = Relatives(_index_of(net, texts, name).shortlist, texts, top)
        nodes = sorted(texts, key=texts.__getitem__)  # like texts then share much of the work

    def link(part: slice) -> None:
        some = links.read(nodes[part])
        related = _relate(net, links, some, relatives) if relatives else 0
        written.append((_tag(net, links, some), related))
        advance(part.stop - part.start)

    with progress("Linking", len(nodes), announce=False) as advance:
        in_slices(link, len(nodes), _NODES_AT_ONCE)
    mentions, related = map(sum, zip(*written, strict=True))
    return mentions, related


def _index_of(net: Network, texts: Mapping[str, str], name: str) -> Index:
    index = net.open_index(name) if has_index(name) else Index(net)
    held, wanted = set(index.candidates), set(texts.values())
    index.remove(held - wanted).add(sorted(wanted - held)).save(name)
    return index


def _tag(net: Network, links: NodeLinks, nodes: Sequence[NodeText]) -> int:
    reads = {node: digest([node.text, net.provenance.id]) for node in nodes}
    due = [node for node in nodes if node.tagged != reads[node]]
    tags = net.tag_each([node.text for node in due]) if due else []
    return links.write_mentions({node.node: reads[node] for node in due}, tags)


def _relate(net: Network, links: NodeLinks, nodes: Sequence[NodeText], relatives: Relatives) -> int:
    """A node is due only if something on its short list has changed."""
    lists = relatives.lists([node.text for node in nodes])
    inputs = {text: relatives.inputs(places) for text, places in lists.items()}
    reads = {node: digest([node.text, inputs[node.text], net.provenance.id]) for node in nodes}
    due = [node for node in nodes if node.related != reads[node]]
    found = relatives.of({node.node: node.text for node in due}, lists) if due else []
    return links.write_related({node.node: reads[node] for node in due}, found)
