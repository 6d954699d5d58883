"""A result, told for a person at a terminal."""

import shutil
import textwrap
from collections.abc import Sequence

from lexpath.api.cli.output import print_rows, say
from lexpath.results import Expansion, Node, Relatedness, Step, Weighted

_SHOWN = 12


def explain(result: Relatedness) -> None:
    """Print the reason, and then whatever the measure tells of its score."""
    captions = ", ".join(result.captions)
    say(f"{_short(result.a)} ~ {_short(result.b)}: {result.score:.2f}  ({captions})")
    if result.reason:
        sources = ", ".join(dict.fromkeys(fact.source for fact in result.facts))
        is_one_fact = [fact.text for fact in result.facts] == [result.reason]
        _wrapped(f"Reason: {result.reason}" + f"  ({sources})" * is_one_fact, 0)
        for fact in () if is_one_fact else result.facts:
            _wrapped(f"{fact.text}  ({fact.source})", 2)
    for typed, used in result.readings:
        say(f"{_short(typed)} is read as {used}.")
    for note in result.notes:
        say(note)
    if result.is_accounted_for:
        say("\nHow the score was made:")
    if result.ancestor:
        say(f"Common ancestor: {_named(result.ancestor)}")
    if result.parts:
        say()
        print_rows(["part", "value", "share"], [(p.name, p.value, p.share) for p in result.parts])
    if result.alignment:
        say()
        links = [(k.a or "-", k.b or "-", k.score, k.weight, k.note) for k in result.alignment]
        print_rows(["first", "second", "score", "weight", ""], links)
    for expansion in result.expansions:
        _print_expansion(expansion)
    if result.shared:
        say()
        _wrapped(f"Both reach: {_listed(result.shared)}", 0)
    if result.path and not result.path_counts:
        say("\nThe cheapest path, which has no part in the score:")
    print_path(result.path)
    for number, route in enumerate(result.paths[1:], 2):
        say(f"\nPath {number}, cost {route.cost:.2f}")
        print_path(route.path)


def print_path(path: Sequence[Step]) -> None:
    if not path:
        return
    say()
    _print_node(path[0].source)
    for step in path:
        say(f"   | {step.relation.replace('_', ' ')} {step.cost:.2f}")
        _print_node(step.target)


def _print_node(node: Node) -> None:
    say(f"  {_named(node)}")
    if node.gloss:
        _wrapped(node.gloss, 6)


def _print_expansion(expansion: Expansion) -> None:
    say(f"\n{expansion.word}  (text {expansion.text}, threshold {expansion.threshold:.3g})")
    _wrapped(f"RVS: {_listed(expansion.rvs) or 'none'}", 2)
    for gloss in expansion.glosses:
        figures = f"GSSI {gloss.gssi:.2f}, LSSI {gloss.lssi:.2f}, ICGR {gloss.icgr:.2f}"
        _wrapped(f"with {gloss.associate} ({figures}): {gloss.synset.gloss}", 2)


def _named(node: Node) -> str:
    return node.label if node.kind == "word" else f"[{node.label}]  {node.id}"


def _listed(items: Sequence[Weighted]) -> str:
    return ", ".join(f"{_first_words(item.label)} {item.weight:.2g}" for item in items[:_SHOWN])


def _first_words(label: str) -> str:
    return "/".join(label.split(", ")[:3])


def _short(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= 80 else f"{text[:77]}..."


def _wrapped(text: str, indent: int) -> None:
    width = max(min(shutil.get_terminal_size((200, 24)).columns, 200), 40)
    margins = {"initial_indent": " " * indent, "subsequent_indent": " " * max(indent, 4)}
    say(textwrap.fill(text, width, **margins))  # type: ignore[arg-type]
