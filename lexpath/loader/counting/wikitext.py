"""The running text of a MediaWiki page."""

import mwparserfromhell
from mwparserfromhell.nodes import Heading, Node, Tag, Wikilink
from mwparserfromhell.wikicode import Wikicode

NOT_PROSE_TAGS = {"ref", "references", "table", "gallery", "source", "syntaxhighlight"}
NOT_PROSE_LINKS = ("file:", "image:", "category:")


def prose(wikitext: str) -> str:
    # Unbalanced italics would make the parser give up on the markup around them.
    page = mwparserfromhell.parse(wikitext, skip_style_tags=True)
    text: str = _pruned(page).strip_code()
    return text.replace("'''", "").replace("''", "")


def _pruned(code: Wikicode) -> Wikicode:
    nodes = [node for node in code.nodes if _is_prose(node)]
    for node in nodes:
        if isinstance(node, Tag) and node.contents:
            node.contents = _pruned(node.contents)
    return Wikicode(nodes)


def _is_prose(node: Node) -> bool:
    if isinstance(node, Tag):
        return str(node.tag).lower() not in NOT_PROSE_TAGS
    if isinstance(node, Wikilink):
        return not str(node.title).lstrip(": ").lower().startswith(NOT_PROSE_LINKS)
    return not isinstance(node, Heading)
