"""A user's file of words to add: word, relation, word or synset, weight, definition."""

from typing import NamedTuple

from lexpath import limits
from lexpath.errors import InputError
from lexpath.graph.relations import is_fact, relation_named
from lexpath.graph.weights import HEAVIEST, LIGHTEST
from lexpath.tables import Layout, Row, Source, Table, number, open_table, text
from lexpath.text.words import plain

# Each column's names, the surest first.
_COLUMNS = [
    ("word", "term", "lemma", "phrase", "name", "word1", "from", "source"),
    ("relation", "relationship", "type"),
    ("target", "word or synset", "synset", "word2", "other", "to"),
    ("weight", "cost"),
    ("definition", "gloss", "meaning", "description", "explanation"),
]
_NEEDS = (
    "needs a word, and either a relation and a target or a definition. Name the columns so, or "
    "choose them with --columns."
)


class Addition(NamedTuple):
    """A row with a definition may lack the relation and the target."""

    place: str  # its file and line
    word: str
    relation: str
    target: str
    weight: float | None
    definition: str


def read_additions(source: Source, layout: Layout | None = None) -> list[Addition]:
    names = [name for spellings in _COLUMNS for name in spellings]
    with open_table(source, layout, header_names=names) as table:
        columns, additions = _columns(table), []
        for row in table:
            try:
                additions.append(_addition(f"{table.name}, line {row.line}", row, columns))
            except InputError as error:
                raise table.error(row.line, str(error)) from None
            limits.ADDITIONS.check(len(additions))
        if not additions:
            raise InputError(f"{table.name} has no rows to add.")
        table.warn_of_unread(
            columns,
            "--columns names the word, relation, target, weight and definition, in that order.",
        )
        return additions


def _columns(table: Table) -> list[int | None]:
    found: list[int | None] = [table.find(*spellings) for spellings in _COLUMNS]
    if len(chosen := table.chosen_columns()) == 2:
        return [chosen[0], None, None, None, chosen[1]]
    if chosen or not table.has_header:
        found = [*(chosen or range(len(table.names))), *[None] * 5][:5]
        fourth = [text(row.cells[at]) for row in table.head if (at := found[3]) is not None]
        if found[4] is None and any(" " in cell for cell in fourth):  # no weights, but definitions
            found[3:] = None, found[3]
        return found
    unnamed = [at for at in range(len(table.names)) if at not in found]
    # A column of an unknown name is taken for the word, relation or target if it has that place.
    placed = [at if found[at] is None and at in unnamed else found[at] for at in range(3)]
    if None not in placed and (found[4] is None or found[1:3] != [None, None]):
        return placed + found[3:]
    if placed[0] is None or found[4] is None or found[2] is not None:
        raise InputError(f"{table.name} has the columns {table.names}. A row {_NEEDS}")
    return [placed[0], None, None, None, found[4]]


def _addition(place: str, row: Row, columns: list[int | None]) -> Addition:
    cells = ["" if at is None else " ".join(text(row.cells[at]).split()) for at in columns]
    word, relation, target, weight, definition = cells
    limits.WORD_LENGTH.check(max(len(word), len(target)))
    limits.TEXT_LENGTH.check(len(definition))
    if not any(letter.isalnum() for letter in word) or not plain(word).isprintable():
        raise InputError(f"{word!r} is no word." if word else "the word is missing.")
    if definition and not (relation or target or weight):
        return Addition(place, word, "", "", None, definition)
    if not (relation and target):
        raise InputError(f"a row {_NEEDS}")
    relation = relation_named(relation)
    if relation == "association":
        raise InputError(f"{relation} edges come from a corpus; use also_see.")
    if weight and is_fact(relation):
        raise InputError(f"no path takes {relation}, so it has no weight.")
    if relation == "sense" and definition:
        raise InputError(f"a synonym shares the definition of {target!r}, so it takes none.")
    cost = number(weight)
    if weight and not (cost and LIGHTEST <= cost <= HEAVIEST):
        raise InputError(f"the weight {weight!r} is not a number from {LIGHTEST} to {HEAVIEST:g}.")
    return Addition(place, word, relation, target, cost, definition)
