"""A result's reasons in one line, for a table's cell."""

from collections.abc import Sequence

from lexpath.results import Node, Relatedness, Step

_SHOWN = 6


def one_line(path: Sequence[Step]) -> str:
    """A path by its relations, with each synset's first word in brackets."""

    def name(node: Node) -> str:
        return node.label if node.kind == "word" else f"[{node.label.split(', ')[0]}]"

    steps = "".join(f" -{step.relation}-> {name(step.target)}" for step in path)
    return name(path[0].source) + steps if path else ""


def differences(result: Relatedness) -> str:
    """What sets two aligned texts apart, as in "opposites: on / off". Empty if nothing does."""
    named: dict[str, list[str]] = {}
    for link in result.alignment:
        if link.note and link.note != "negated opposite":
            words = str(link.a) if link.a == link.b else f"{link.a} / {link.b}"
            named.setdefault(link.note, []).append(words)
    return "; ".join(f"{note}: {', '.join(words[:_SHOWN])}" for note, words in named.items())


def summary(result: Relatedness) -> str:
    """It never starts with a user's text, which a spreadsheet could take for a formula."""
    links = [link for link in result.alignment if link.a and link.b and link.score > 0]
    links = [link for link in links if not link.note] or links
    links.sort(key=lambda link: -link.score * link.weight)
    if links:
        pairs = (k.a if k.a == k.b else f"{k.a} ~ {k.b}" for k in links[:_SHOWN])
        words = f"words: {', '.join(map(str, pairs))}"
        return "; ".join(filter(None, (words, differences(result))))
    if result.path:
        return f"path: {one_line(result.path)}"
    if result.shared:
        return f"shared: {', '.join(item.label for item in result.shared[:_SHOWN])}"
    if result.score == 1:
        return "the same"
    parts = sorted(result.parts, key=lambda part: -part.share)[:_SHOWN]
    return f"evidence: {', '.join(part.name for part in parts) or ' '.join(result.notes)}"
