"""Turns a user's rows into nodes and edges. docs/networks.md tells which senses they join."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import pandas as pd

from lexpath.errors import InputError, UnknownWord
from lexpath.graph.manifest import digest
from lexpath.graph.relations import HYPERNYMS, RELATIONS
from lexpath.graph.snapshot import EDGE_KEY, NODE_COLUMNS, Tables
from lexpath.loader.network import gloss_edges, merged, reversed_edges
from lexpath.loader.sources.addition_file import Addition
from lexpath.loader.vocabulary import Vocabulary
from lexpath.results import Node, Sense
from lexpath.text.lexicon import Lexicon, pin_in, pos_named
from lexpath.text.words import Irregular, fold, pos_of_synset, word_id, word_label

_OWN = "user-"
_WITHIN_A_PART_OF_SPEECH = {*HYPERNYMS, "hyponym", "antonym", "similar_to", "cause", "entailment"}


def with_additions(tables: Tables, additions: Sequence[Addition], irregular: Irregular) -> Tables:
    """Rows may come in any order, and adding the same rows again changes nothing."""
    editor = _Editor(Vocabulary(*tables), irregular)
    synonyms = [row for row in additions if row.relation == "sense"]
    others = [row for row in additions if row.relation != "sense"]
    for step, rows in ((editor.define, others), (editor.equate, synonyms), (editor.link, others)):
        for row in rows:
            with _blaming(row):
                step(row)

    nodes = pd.DataFrame(
        [(n.id, n.kind, n.label, n.gloss or "", True) for n in editor.nodes.values()],
        columns=NODE_COLUMNS,
    )
    defined = nodes[nodes["id"].isin(list(editor.definitions))]
    glosses = gloss_edges(defined, editor.vocabulary.entries, irregular)
    edges = tables.edges
    outdated = ((edges["relation"] == "gloss") & edges["source"].isin(defined["id"])) | (
        (edges["relation"] == "inverse_gloss") & edges["target"].isin(defined["id"])
    )
    stated = pd.DataFrame(editor.implied + editor.edges, columns=[*EDGE_KEY, "weight", "rank"])
    own = [glosses, reversed_edges(glosses), stated]
    return merged(Tables(tables.nodes, edges[~outdated]), nodes, own)


@contextmanager
def _blaming(row: Addition) -> Iterator[None]:
    try:
        yield
    except (InputError, UnknownWord) as error:
        raise InputError(f"{row.place}: {error}") from None


class _Editor:
    def __init__(self, vocabulary: Vocabulary, irregular: Irregular) -> None:
        self.vocabulary = vocabulary
        self.nodes: dict[str, Node] = {}
        self.edges: list[tuple[str, str, str, float | None, int]] = []
        self.implied: list[tuple[str, str, str, float | None, int]] = []  # stated edges beat these
        self.definitions: dict[str, Addition] = {}
        self._irregular = irregular

    def define(self, row: Addition) -> None:
        """Give the row's word a sense of its own, if it is new, defined, or a new kind of thing."""
        if _names_a_sense(row.word):
            if row.definition:
                raise InputError(f"{row.word} is a sense already, so it takes no definition.")
            return
        word, pos = self._word(row.word)
        senses = [sense for sense in self._senses(word) if pos in (None, sense.pos)]
        own = next((s.synset.id for s in senses if s.synset.id.startswith(_OWN)), None)
        if not (row.definition or (not own and (not senses or row.relation in HYPERNYMS))):
            return
        slug = word if re.fullmatch(r"\w+", word) else digest(word)
        synset = own or f"{_OWN}{slug}-{pos or self._likely_pos(row)}"
        if row.definition:
            earlier = self.definitions.setdefault(synset, row)
            if earlier.definition != row.definition:
                raise InputError(f"{row.word!r} has another definition at {earlier.place}.")
        self._add(Node(synset, "synset", word_label(word), row.definition))
        self._add_sense(word, synset, None)

    def equate(self, row: Addition) -> None:
        if _names_a_sense(row.word):
            raise InputError("a synonym must be a word, not a sense.")
        word, pos = self._word(row.word)
        self._add_sense(word, self._synset(row.target, pos), row.weight)

    def link(self, row: Addition) -> None:
        if not row.relation:
            return
        source = self._synset(row.word, None)
        same_pos = pos_of_synset(source) if row.relation in _WITHIN_A_PART_OF_SPEECH else None
        target = self._synset(row.target, same_pos)
        if row.relation == "gloss":
            target = self._lexicon().phrase(row.target)[0].words[0]
        if row.relation == "inverse_gloss":
            source = self._lexicon().phrase(row.word)[0].words[0]
        if source == target:
            raise InputError(f"it joins {source} to itself.")
        self.edges.append((source, target, row.relation, row.weight, 0))
        if inverse := RELATIONS[row.relation].inverse:
            weight = row.weight if inverse == row.relation else None
            self.implied.append((target, source, inverse, weight, 0))

    def _word(self, text: str) -> tuple[str, str | None]:
        """The id of a word as typed, not of its base form, and any part of speech pinned to it."""
        id, pos = word_id(text), None
        if "#" in id and (pin := pin_in(id)):
            id, pos = pin["word"] or "", pos_named(pin["pos"] or "")
        entries = self.vocabulary.entries([fold(id)]).get(fold(id), ())
        alike = [e.id for e in entries if e.id.replace("-", "_") == id.replace("-", "_")]
        return id if id in alike or not alike else alike[0], pos

    def _synset(self, text: str, pos: str | None) -> str:
        """The sense that a text names: the user's own if there is one, or else the first."""
        lexicon = self._lexicon()
        senses = lexicon.senses(text)
        if lexicon.fallback_note(text):
            raise UnknownWord(text, lexicon.suggestions(text))
        if not senses:
            raise InputError(f"{text!r} has no sense to join.")
        best = min(senses, key=lambda s: (pos not in (None, s.pos), _OWN not in s.synset.id))
        return best.synset.id

    def _likely_pos(self, row: Addition) -> str:
        terms = self._lexicon().phrases([row.target])[row.target]
        if len(terms) == 1 and row.relation in _WITHIN_A_PART_OF_SPEECH:
            return pos_of_synset(self._synset(row.target, None))
        return "n"

    def _add_sense(self, word: str, synset: str, weight: float | None) -> None:
        if not self.vocabulary.nodes([word]):
            self._add(Node(word, "word", word_label(word)))
        alike = [sense for sense in self._senses(word) if sense.pos == pos_of_synset(synset)]
        rank = next((sense.rank for sense in alike if sense.synset.id == synset), None)
        if rank is None:
            rank = len(alike) + 1
            self.vocabulary.add_sense(word, synset, rank)
        elif weight is None:
            return
        self.edges += [(word, synset, "sense", weight, rank), (synset, word, "sense", weight, 0)]

    def _add(self, node: Node) -> None:
        self.nodes[node.id] = node
        self.vocabulary.add(node)

    def _senses(self, word: str) -> Sequence[Sense]:
        return self.vocabulary.senses([word]).get(word, ())

    def _lexicon(self) -> Lexicon:
        """A new one each time, since a lexicon remembers which words were unknown."""
        return Lexicon(self.vocabulary, self._irregular)


def _names_a_sense(text: str) -> bool:
    pin = pin_in(word_id(text))
    return bool(pin and (pin["synset"] or pin["rank"]))
