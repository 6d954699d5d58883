"""Words as the kernels take them, with the traits from which their weights are learned."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from xxhash import xxh3_64_intdigest

from lexpath.graph.snapshot import Snapshot
from lexpath.graph.strings import Strings
from lexpath.queries.kernels import alignment as kernel
from lexpath.queries.kernels.alignment import BASES, LETTERS
from lexpath.queries.measures.align.tokens import NEGATORS, number_in
from lexpath.queries.measures.learned.evidence.vectors import Vectors, as_bytes, unit
from lexpath.queries.stores.embedded.store import SnapshotStore
from lexpath.runtime.types import Array, Floats
from lexpath.storage.cache import derived
from lexpath.text.lexicon import base_forms
from lexpath.text.stopwords import STOP_WORDS
from lexpath.text.words import POS, word_label

TRAITS = (
    "rarity", "everyday use", "use in definitions", "adjective", "adverb",
    "stop word", "pronoun", "glue", "number",
)  # fmt: skip

_PRONOUNS = frozenset("i me my we us our you your he him his she her they them their".split())  # noqa: SIM905
_GLUE = frozenset(
    """a an the this that there of to and
    am is are was were be been being do does did has have had""".split()  # noqa: SIM905
)
_RARE = 1e-5  # of the count of the commonest word; below it, all words are equally rare


class Form(NamedTuple):
    """A word as a text spells it."""

    kind: int
    spellings: tuple[str, ...]  # itself and its base forms
    bases: tuple[tuple[int, str], ...]  # their nodes, and the parts of speech that fit


class Word(NamedTuple):
    """A form in its place."""

    form: str
    phrase: int  # the node of the entry that it makes with its neighbours, or -1
    negated: bool


class Vocabulary:
    def __init__(self, snapshot: Snapshot) -> None:
        def prepare() -> dict[str, Array]:
            from lexpath.queries.measures.align.ties import word_tables

            return word_tables(snapshot)

        self.snapshot = snapshot
        self._entries = SnapshotStore(snapshot).entries
        self._vectors = Vectors(snapshot)
        self._commonest = int(self._vectors.frequencies.max(initial=1))
        tables = self._tables = derived(snapshot.manifest.id, "align", prepare)
        self.ties = (tables["tie_starts"], tables["tie_keys"], tables["tie_strengths"])
        phrases = Strings(tables, "phrases").tolist()
        self.phrases = dict(zip(phrases, tables["phrase_nodes"].tolist(), strict=True))

    def forms(self, spelt: Iterable[str]) -> dict[str, Form]:
        kinds = {form: _kind(form) for form in spelt}
        content = [form for form, kind in kinds.items() if kind == kernel.CONTENT]
        found = base_forms(content, self._entries, self.snapshot.manifest.irregular)
        forms = {}
        for form, kind in kinds.items():
            entries = found.get(form, ())[:BASES]
            spellings = dict.fromkeys([form, *(word_label(entry.id) for entry in entries)])
            bases = tuple((self.snapshot.known_number(entry.id), entry.pos) for entry in entries)
            forms[form] = Form(kind, tuple(spellings), bases)
        return forms

    def described(self, words: Sequence[Word], forms: Sequence[Form]) -> tuple[Array, Floats]:
        """A record for each word, but for its weight, and a row of TRAITS."""
        records = np.zeros(len(words), kernel.WORD)
        nodes = np.full((len(words), BASES + 1), -1)
        fits = np.zeros((len(words), BASES, len(POS)))
        others = np.full(len(words), -1)  # the rows of words that only the corpus has
        for at, (word, form) in enumerate(zip(words, forms, strict=True)):
            nodes[at, BASES] = word.phrase
            for slot, (node, pos) in enumerate(form.bases):
                nodes[at, slot], fits[at, slot] = node, [letter in pos for letter in POS]
            if form.kind == kernel.CONTENT and not form.bases:
                others[at] = self._vectors.number(word.form) or -1

        def total(table: str) -> Floats:
            return np.asarray(self._tables[table][nodes[:, :BASES]] * fits)

        use = total("use")
        whole = np.maximum(use.sum(axis=(1, 2)), 1e-9)
        shares = np.column_stack([use.sum(axis=2) / whole[:, None], nodes[:, BASES] >= 0])
        rows = np.column_stack([nodes, others])
        vectors = self._mixed(rows, np.column_stack([shares, others >= 0]))
        kinds = np.array([form.kind for form in forms])
        is_content = kinds == kernel.CONTENT
        letters = [
            word.form.encode()[:LETTERS] if content and word.form.isalpha() else b""
            for word, content in zip(words, is_content, strict=True)
        ]
        squares = np.square(vectors, dtype=np.int32).sum(axis=1)
        fields = {
            "form": [xxh3_64_intdigest(word.form.encode(errors="replace")) >> 1 for word in words],
            "scale": (squares > 0) / np.sqrt(np.maximum(squares, 1)),
            "name": np.where(others >= 0, 1, total("use_as_name").sum(axis=(1, 2)) / whole),
            "shares": np.sqrt(shares),
            "nodes": nodes,
            "kind": kinds,
            "negated": [word.negated for word in words],
            "is_entry": nodes[:, 0] >= 0,
            "length": [len(spelt) for spelt in letters],
            "letters": np.array(letters, f"S{LETTERS}").view(np.uint8).reshape(-1, LETTERS),
            "vector": vectors,
        }
        for name, values in fields.items():
            records[name] = values

        rows[:, BASES] = -1
        frequency = (self._vectors.frequencies[rows] * (rows >= 0)).max(axis=1) / self._commonest
        definitions = (self._tables["definitions"][nodes] * (nodes >= 0))[:, :BASES].max(axis=1)
        traits = (
            is_content * np.log(frequency + _RARE) / np.log(_RARE),
            np.log1p(total("tags").sum(axis=(1, 2))) / 5,
            np.log1p(definitions) / 5,
            use[:, :, POS.index("a")].sum(axis=1) / whole,
            use[:, :, POS.index("r")].sum(axis=1) / whole,
            (kinds == kernel.STOP) | (kinds == kernel.NEGATOR),
            [word.form in _PRONOUNS for word in words],
            [word.form in _GLUE or word.form in NEGATORS for word in words],
            kinds == kernel.NUMBER,
        )
        return records, np.column_stack(traits)

    def _mixed(self, rows: Array, shares: Floats) -> Array:
        """For each word, the mean of some rows' vectors, in bytes so that products are exact."""
        mixed = np.zeros((len(rows), *kernel.WORD["vector"].shape), np.float32)
        for slot in np.flatnonzero(shares.any(axis=0)):
            at = np.flatnonzero(shares[:, slot])
            mixed[at] += self._vectors.rows(rows[at, slot]) * shares[at, slot, None].astype("f4")
        return as_bytes(unit(mixed))


def _kind(form: str) -> int:
    if form in NEGATORS:
        return kernel.NEGATOR
    if form in STOP_WORDS or not any(map(str.isalnum, form)):
        return kernel.STOP
    return kernel.CONTENT if number_in(form) is None else kernel.NUMBER
