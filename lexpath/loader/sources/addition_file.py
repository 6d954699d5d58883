"""A user's file of words to add: word, relation, word or synset, weight, definition."""

from typing import NamedTuple

from lexpath import limits
from lexpath.errors import InputError
from lexpath.graph.relations import RELATIONS, relation_named
from lexpath.graph.weights import HEAVIEST, LIGHTEST
from lexpath.tables import Layout, Row, Source, Table, number, open_table, text

_COLUMNS = [
    ("word", "source", "term"),
    ("relation", "relationship", "type"),
    ("target", "word or synset", "synset", "word2", "other", "to"),
    ("weight", "cost"),
    ("definition", "gloss"),
]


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
        return additions


def _columns(table: Table) -> list[int | None]:
    found: list[int | None] = [table.find(*spellings) for spellings in _COLUMNS]
    if table.layout.columns or not table.has_header:
        found = [*(table.chosen_columns() or range(len(table.names))), *[None] * 5][:5]
        fourth = [text(row.cells[at]) for row in table.head if (at := found[3]) is not None]
        if found[4] is None and any(" " in cell for cell in fourth):  # no weights, but definitions
            found[3:] = None, found[3]
        return found
    unnamed = [at for at in range(len(table.names)) if at not in found]
    return [
        unnamed.pop(0) if at is None and column < 3 and column in unnamed[:1] else at
        for column, at in enumerate(found)
    ]


def _addition(place: str, row: Row, columns: list[int | None]) -> Addition:
    cells = ["" if at is None else " ".join(text(row.cells[at]).split()) for at in columns]
    word, relation, target, weight, definition = cells
    limits.WORD_LENGTH.check(max(len(word), len(target)))
    limits.TEXT_LENGTH.check(len(definition))
    if not any(letter.isalnum() for letter in word) or not word.isprintable():
        raise InputError(f"{word!r} is no word." if word else "the word is missing.")
    if definition and not (relation or target or weight):
        return Addition(place, word, "", "", None, definition)
    if not (relation and target):
        raise InputError("a row needs a word, a relation, and a word or synset.")
    relation = relation_named(relation)
    if not RELATIONS[relation].category:
        raise InputError(f"{relation} edges come from a corpus; use also_see.")
    if relation == "sense" and definition:
        raise InputError(f"a synonym shares the definition of {target!r}, so it takes none.")
    cost = number(weight)
    if weight and not (cost and LIGHTEST <= cost <= HEAVIEST):
        raise InputError(f"the weight {weight!r} is not a number from {LIGHTEST} to {HEAVIEST:g}.")
    return Addition(place, word, relation, target, cost, definition)
