"""Turns rows of words into nodes and edges. docs/networks.md tells which senses they join."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from lexpath.errors import InputError, UnknownWord
from lexpath.graph.hierarchy import cycles, longest_chains
from lexpath.graph.manifest import digest
from lexpath.graph.relations import HYPERNYMS, RELATIONS, is_fact, wording
from lexpath.graph.tables import (
    EDGE_KEY,
    NODE_COLUMNS,
    SUPPLEMENT,
    TAXONOMY,
    YIELDING,
    YOURS,
    Tables,
    among,
    complete,
    merged,
)
from lexpath.limits import HYPERNYM_LEVELS
from lexpath.loader.network import gloss_edges, reversed_edges
from lexpath.loader.sources.addition_file import Addition
from lexpath.loader.word_index import NodeRow, WordIndex
from lexpath.results import Node, Sense
from lexpath.text.lexicon import Lexicon
from lexpath.text.pins import pin_in, pos_named
from lexpath.text.words import Irregular, fold, word_id, word_label

_PREFIXES = {YOURS: "user-", SUPPLEMENT: "supplement-"}  # of the ids of new synsets
_WITHIN_A_PART_OF_SPEECH = {*HYPERNYMS, "hyponym", "antonym", "similar_to", "cause", "entailment"}
_Edge = tuple[str, str, str, float | None, int, str]  # EDGE_KEY, weight, rank, text


def with_additions(
    tables: Tables, additions: Sequence[Addition], irregular: Irregular, origin: str = YOURS
) -> Tables:
    """Rows may come in any order, and adding the same rows again changes nothing.

    A user's row that does not fit is an error. One of the supplement is left out.
    """
    editor = _Editor(WordIndex(tables), irregular, origin)
    synonyms = [row for row in additions if row.relation == "sense"]
    others = [row for row in additions if row.relation != "sense"]
    for step, rows in ((editor.define, others), (editor.equate, synonyms), (editor.link, others)):
        for row in rows:
            try:
                step(row)
            except (InputError, UnknownWord) as error:
                if origin == YOURS:
                    raise InputError(f"{row.place}: {error}") from None

    nodes = pd.DataFrame(editor.nodes.values(), columns=NODE_COLUMNS, dtype="str")
    defined = nodes[among(nodes["id"], list(editor.definitions))]
    glosses = gloss_edges(defined, editor.index.entries, irregular)
    # Else any two of the wordnet's words that a model put in one definition would be close.
    entered = glosses if origin == YOURS else glosses[among(glosses["target"], nodes["id"])]
    edges = tables.edges
    outdated = (edges["relation"] == "gloss") & among(edges["source"], defined["id"])
    outdated |= (edges["relation"] == "inverse_gloss") & among(edges["target"], defined["id"])
    given = pd.DataFrame(
        editor.implied + editor.edges, columns=[*EDGE_KEY, "weight", "rank", "text"]
    )
    new = pd.concat([glosses, reversed_edges(entered), given]).drop_duplicates(
        EDGE_KEY, keep="last"
    )
    own = complete(nodes, new.assign(stated=new["weight"].notna()), origin)
    tables = merged(Tables(tables.nodes, edges[~outdated]), own)
    if origin == YOURS and editor.climbs:
        check_hierarchy(tables.edges, editor.climbs)
    return tables


def check_hierarchy(edges: pd.DataFrame, climbs: dict[tuple[str, str], str]) -> None:
    """Refuse the last of `climbs` that lies on a circle of hypernyms, or on too long a chain.

    Each leads from a synset to its hypernym, and has the words that name it in the error.
    """
    from scipy.sparse import csr_array

    links = edges[among(edges["relation"], HYPERNYMS)]
    ends, ids = pd.concat([links["source"], links["target"]]).factorize()
    parents = csr_array((np.ones(len(links)), tuple(ends.reshape(2, -1))), (len(ids),) * 2)
    below, above = (ids.get_indexer(pd.Index(end)) for end in zip(*climbs, strict=True))
    cycle = cycles(parents)
    levels = longest_chains(parents.T.tocsr())[below] + longest_chains(parents)[above]
    for faulty, cause in (
        (cycle[below] == cycle[above], "closes a circle: each would be a kind of the other"),
        (
            levels + 2 > HYPERNYM_LEVELS.most,
            f"is in a chain past the limit of {HYPERNYM_LEVELS.most} {HYPERNYM_LEVELS.what}",
        ),
    ):
        if faulty.any():
            raise InputError(f"{list(climbs.values())[np.flatnonzero(faulty)[-1]]} {cause}.")


class _Editor:
    def __init__(self, index: WordIndex, irregular: Irregular, origin: str) -> None:
        self.index = index
        self.nodes: dict[str, NodeRow] = {}
        self.edges: list[_Edge] = []
        self.implied: list[_Edge] = []  # stated edges beat these
        self.definitions: dict[str, Addition] = {}
        self.climbs: dict[tuple[str, str], str] = {}  # for `check_hierarchy`
        self._irregular = irregular
        self._origin = origin
        self._prefix = _PREFIXES[origin]

    def define(self, row: Addition) -> None:
        """Give the row's word a sense of its own, if it is new, defined, or a new kind of thing."""
        if self._names_a_sense(row.word):
            if row.definition:
                raise InputError(f"{row.word} is a sense already, so it takes no definition.")
            return
        word, pos = self._word(row.word)
        senses = [sense.synset for sense in self._senses(word) if pos in (None, sense.pos)]
        own = next((synset for synset in senses if synset.id.startswith(self._prefix)), None)
        if not (row.definition or (not own and (not senses or row.relation in HYPERNYMS))):
            return
        slug = word if re.fullmatch(r"\w+", word) else digest(word)
        pos = (own and own.pos) or pos or self._likely_pos(row)
        synset = own.id if own else f"{self._prefix}{slug}-{pos}"
        if row.definition:
            earlier = self.definitions.setdefault(synset, row)
            if earlier.definition != row.definition:
                raise InputError(f"{row.word!r} has another definition at {earlier.place}.")
        name = word_label(word)
        if self._origin == SUPPLEMENT and word_id(row.word[: len(word)]) == word:
            name = row.word[: len(word)]  # with its capitals, as WordNet's names have theirs
        self._add((synset, "synset", name, row.definition, name, pos, self._origin))
        self._add_sense(word, self.index.nodes([synset])[synset], None)

    def equate(self, row: Addition) -> None:
        if self._names_a_sense(row.word):
            raise InputError("a synonym must be a word, not a sense.")
        word, pos = self._word(row.word)
        self._add_sense(word, self._synset(row.target, pos), row.weight)

    def link(self, row: Addition) -> None:
        if not row.relation:
            return
        start = self._synset(row.word, None)
        end = self._synset(
            row.target, start.pos if row.relation in _WITHIN_A_PART_OF_SPEECH else None
        )
        source, target = start.id, end.id
        if row.relation == "gloss":
            target = self._lexicon().phrase(row.target)[0].words[0]
        if row.relation == "inverse_gloss":
            source = self._lexicon().phrase(row.word)[0].words[0]
        if source == target:
            raise InputError(f"it joins {source} to itself.")
        text = f"{start.name} {wording(row.relation)} {end.name}" if is_fact(row.relation) else ""
        self.edges.append((source, target, row.relation, row.weight, 0, text))
        if inverse := RELATIONS[row.relation].inverse:
            weight = row.weight if inverse == row.relation else None
            self.implied.append((target, source, inverse, weight, 0, text))
        if row.relation in HYPERNYMS or inverse in HYPERNYMS:
            climb = (target, source) if inverse in HYPERNYMS else (source, target)
            self.climbs[climb] = f"{row.place}: linking {row.word!r} to {row.target!r}"

    def _word(self, text: str) -> tuple[str, str | None]:
        """The id of a word as typed, not of its base form, and any part of speech pinned to it."""
        id, pos = word_id(text), None
        if "#" in id and (pin := pin_in(id)):
            id, pos = pin["word"] or "", pos_named(pin["pos"] or "")
        entries = self.index.entries([fold(id)]).get(fold(id), ())
        alike = [e.id for e in entries if e.id.replace("-", "_") == id.replace("-", "_")]
        return id if id in alike or not alike else alike[0], pos

    def _synset(self, text: str, pos: str | None) -> Node:
        """The sense that a text names: the user's own, or a concept, or else the first."""
        if (named := self.index.nodes([text]).get(text)) and named.kind == "synset":
            return named
        lexicon = self._lexicon()
        senses = lexicon.senses(text)
        if lexicon.fallback_note(text):
            raise UnknownWord(text, lexicon.suggestions(text))
        if not senses:
            raise InputError(f"{text!r} has no sense to join.")

        def order(sense: Sense) -> tuple[bool, ...]:
            yours, supplement = map(sense.synset.id.startswith, _PREFIXES.values())
            is_other = sense.synset.source != TAXONOMY, supplement == (self._origin == YOURS)
            return pos not in (None, sense.pos), not yours, *is_other

        return min(senses, key=order).synset

    def _likely_pos(self, row: Addition) -> str:
        if self._origin == YOURS and row.relation in _WITHIN_A_PART_OF_SPEECH:
            terms = self._lexicon().phrases([row.target])[row.target]
            return str(self._synset(row.target, None).pos) if len(terms) == 1 else "n"
        return "n"

    def _add_sense(self, word: str, synset: Node, weight: float | None) -> None:
        """A user's sense comes before the supplement's and a taxonomy's, which load again."""
        alike = [sense for sense in self._senses(word) if sense.pos == synset.pos]
        rank = next((sense.rank for sense in alike if sense.synset.id == synset.id), None)
        if rank is None:
            yielding = YIELDING if self._origin == YOURS else ()
            rank = 1 + max((s.rank for s in alike if s.synset.source not in yielding), default=0)
            node = self.index.nodes([word]).get(word)
            if not node or node.source in yielding:
                self._add((word, "word", word_label(word), "", "", "", self._origin))
            self.index.add_sense(word, synset.id, rank)
        elif weight is None:
            return
        ends = (word, synset.id, rank), (synset.id, word, 0)
        self.edges += [(source, target, "sense", weight, rank, "") for source, target, rank in ends]

    def _add(self, row: NodeRow) -> None:
        self.nodes[row[0]] = row
        self.index.add(row)

    def _senses(self, word: str) -> Sequence[Sense]:
        return self.index.senses([word]).get(word, ())

    def _lexicon(self) -> Lexicon:
        """A new one each time, since a lexicon remembers which words were unknown."""
        return Lexicon(self.index, self._irregular)

    def _names_a_sense(self, text: str) -> bool:
        pin, named = pin_in(word_id(text)), self.index.nodes([text]).get(text)
        return bool((pin and (pin["synset"] or pin["rank"])) or (named and named.kind == "synset"))
