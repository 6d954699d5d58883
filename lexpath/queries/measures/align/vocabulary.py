"""Words as the kernels take them, with the traits from which their weights are learned."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from xxhash import xxh3_64_intdigest

from lexpath.graph.snapshot import Snapshot
from lexpath.graph.strings import Strings
from lexpath.queries.kernels import word_matches as kernel
from lexpath.queries.kernels.word_matches import BASES, LETTERS
from lexpath.queries.measures.align import grammar
from lexpath.queries.measures.align.numbers import value_of
from lexpath.queries.measures.align.wording import name_of
from lexpath.queries.measures.learned.evidence.vectors import Vectors, as_bytes, unit
from lexpath.runtime.memo import Memo
from lexpath.runtime.types import Array, Floats
from lexpath.storage.cache import derived
from lexpath.text.lexicon import Lexicon
from lexpath.text.terms import Entry
from lexpath.text.tokens import tokens
from lexpath.text.words import POS, word_label

TRAITS = (
    "rarity", "everyday use", "use in definitions", "verb", "adjective", "adverb",
    "function word", "pronoun", "glue", "has an opposite", "number", "symbol", "in a phrase",
)  # fmt: skip

_RARE = 1e-5  # of the frequency of the commonest word; below it, all words are equally rare
_REMEMBERED = 200_000
_POLES = {
    word: sign * number
    for number, sides in enumerate(grammar.POLES, 1)
    for sign, side in zip((1, -1), sides, strict=True)
    for word in side
}


class Form(NamedTuple):
    """A word as a text spells it."""

    text: str
    kind: int
    pos: str = "-"  # the likeliest; "n" for numbers, symbols and pronouns, "-" for function words
    is_past: bool = False
    is_pivot: bool = False  # whether it matters which side of it a word stands on
    is_negative: bool = False
    spellings: tuple[str, ...] = ()  # itself and its base forms
    bases: tuple[tuple[int, str], ...] = ()  # their nodes, and the parts of speech that fit
    synsets: tuple[int, ...] = ()  # of a pin


def word_in_phrase(form: str, node: int) -> str:
    return f"{form} {node}"


def form_and_phrase(word: str) -> tuple[str, int]:
    """The phrase is a node, or -1 for a word that stands alone."""
    form, _, node = word.partition(" ")
    return form, int(node or -1)


class Vocabulary:
    def __init__(self, snapshot: Snapshot, lexicon: Lexicon) -> None:
        def prepare() -> dict[str, Array]:
            from lexpath.queries.measures.align.ties import word_tables

            return word_tables(snapshot)

        self.snapshot = snapshot
        self._lexicon = lexicon
        self.vectors = Vectors(snapshot)
        self._commonest = float(self.vectors.frequencies.max(initial=1))
        tables = self._tables = derived(snapshot.manifest.id, "align", prepare)
        self.ties = (tables["tie_starts"], tables["tie_keys"], tables["tie_strengths"])
        phrases = Strings(tables, "phrases").tolist()
        self.phrases = dict(zip(phrases, tables["phrase_nodes"].tolist(), strict=True))
        self.forms = Memo(self._forms, _REMEMBERED)

    def _forms(self, texts: list[str]) -> dict[str, Form]:
        """A symbol that is no entry stands on the words of its name, so that $ matches dollars."""
        kinds = {text: _kind(text) for text in texts}
        names = {t: name_of(t).split() for t, kind in kinds.items() if kind == kernel.SYMBOL}
        words = [text for text, kind in kinds.items() if kind in (kernel.CONTENT, kernel.SYMBOL)]
        found = self._lexicon.base_forms({*words, *(w for name in names.values() for w in name)})
        pins = self._lexicon.entries([t for t, kind in kinds.items() if kind == kernel.PIN])
        forms = {}
        for text, kind in kinds.items():
            entries = found.get(text, ()) if kind != kernel.FUNCTION else ()
            synsets: tuple[int, ...] = ()
            if term := pins.get(text):
                synsets = tuple(self.snapshot.known_number(pin.synset) for pin in term.pins)
                entries = (Entry(term.words[0], self.snapshot.pos(synsets[0])),)
            elif kind == kernel.SYMBOL and not entries and not text.lstrip(".")[0].isalnum():
                name = [word for word in names[text] if word not in grammar.FUNCTION_WORDS]
                entries = tuple(entry for word in name for entry in found[word][:1])
            elif kind == kernel.CONTENT and not entries and re.search(r"\d", text):
                kind = kernel.NUMBER  # such as a320
            forms[text] = self._form(text, kind, entries[:BASES], synsets)
        return forms

    def _form(
        self, text: str, kind: int, entries: Sequence[Entry], synsets: tuple[int, ...]
    ) -> Form:
        bases = tuple((self.snapshot.known_number(entry.id), entry.pos) for entry in entries)
        labels = [word_label(entry.id) for entry in entries if kind == kernel.CONTENT]
        uses = [(self._tables["use"][node, POS.index(p)], p) for node, fit in bases for p in fit]
        pos = max(uses)[1] if uses and kind != kernel.SYMBOL else "n"
        if kind in (kernel.FUNCTION, kernel.NEGATOR) and text not in grammar.SUBJECTS:
            pos = "-"
        elif text in grammar.TIMES:
            pos = "r"
        is_inflected = any("v" in entry.pos and entry.id != text for entry in entries)
        is_past = (is_inflected or text in grammar.UNCHANGED_PASTS) and text[-1] != "s"
        is_past = is_past and not text.endswith("ing")
        spellings = tuple(dict.fromkeys([text, *labels]))
        is_pivot = text in ("than", "not") or (
            kind not in (kernel.FUNCTION, kernel.NUMBER) and grammar.SYMMETRIC.isdisjoint(spellings)
        )
        is_negative = any(map(grammar.NEGATIVE_WORD.fullmatch, spellings))
        return Form(text, kind, pos, is_past, is_pivot, is_negative, spellings, bases, synsets)

    def described(self, words: Sequence[str]) -> tuple[Array, Floats]:
        """A record for each word, but for its weight, and a row of TRAITS."""
        texts, phrases = zip(*map(form_and_phrase, words), strict=True)
        known = self.forms(texts)
        forms = [known[text] for text in texts]
        nodes = np.full((len(words), BASES + 1), -1)
        nodes[:, BASES] = phrases
        fits = np.zeros((len(words), BASES, len(POS)))
        own = np.full(len(words), -1)  # the vectors of pinned senses, and of words with no entry
        for at, form in enumerate(forms):
            for slot, (node, pos) in enumerate(form.bases):
                nodes[at, slot], fits[at, slot] = node, [letter in pos for letter in POS]
            if form.synsets:
                own[at] = form.synsets[0]
            elif form.kind == kernel.CONTENT and not form.bases:
                own[at] = self.vectors.number(form.text) or -1

        def total(table: str) -> Floats:
            return np.asarray(self._tables[table][nodes[:, :BASES]] * fits)

        use = total("use")
        whole = np.maximum(use.sum(axis=(1, 2)), 1e-9)
        shares = np.column_stack([use.sum(axis=2) / whole[:, None], nodes[:, BASES] >= 0])
        rows = np.column_stack([nodes, own])
        vectors = self._mixed(rows, np.column_stack([shares * (own < 0)[:, None], own >= 0]))
        kinds = np.array([form.kind for form in forms])
        is_content = (kinds == kernel.CONTENT) | (kinds == kernel.PIN)
        letters = [
            text.encode()[:LETTERS] if kind == kernel.CONTENT and text.isalpha() else b""
            for text, kind in zip(texts, kinds, strict=True)
        ]
        squares = np.square(vectors, dtype=np.int32).sum(axis=1)
        name = np.where(nodes[:, 0] < 0, is_content, total("use_as_name").sum(axis=(1, 2)) / whole)
        records = np.zeros(len(words), kernel.WORD)
        fields = {
            "form": [_hash(str(form.synsets or form.text)) for form in forms],
            "scale": (squares > 0) / np.sqrt(np.maximum(squares, 1)),
            "name": name,
            "value": np.array([value_of(text) for text in texts], float),
            "shares": np.sqrt(shares),
            "nodes": nodes,
            "poles": [_poles(form) for form in forms],
            "kind": kinds,
            "is_entry": nodes[:, 0] >= 0,
            "is_noun": [form.pos == "n" and form.kind == kernel.CONTENT for form in forms],
            "length": [len(spelt) for spelt in letters],
            "letters": np.array(letters, f"S{LETTERS}").view(np.uint8).reshape(-1, LETTERS),
            "vector": vectors,
        }
        for field, values in fields.items():
            records[field] = values

        rows[:, BASES] = -1
        frequency = (self.vectors.frequencies[rows] * (rows >= 0)).max(axis=1) / self._commonest
        definitions = (self._tables["definitions"][nodes] * (nodes >= 0))[:, :BASES].max(axis=1)
        is_function = (kinds == kernel.FUNCTION) | (kinds == kernel.NEGATOR)
        traits = (
            is_content * np.log(frequency + _RARE) / np.log(_RARE),
            is_content * np.log1p(total("tags").sum(axis=(1, 2))) / 5,
            is_content * np.log1p(definitions) / 5,
            *(is_content * use[:, :, POS.index(pos)].sum(axis=1) / whole for pos in "var"),
            is_function,
            [text in grammar.PRONOUNS for text in texts],
            [text in grammar.GLUE or text in grammar.NEGATORS for text in texts],
            is_function & (records["poles"][:, 0] != 0),
            kinds == kernel.NUMBER,
            kinds == kernel.SYMBOL,
            nodes[:, BASES] >= 0,
        )
        return records, np.column_stack(traits)

    def _mixed(self, rows: Array, shares: Floats) -> Array:
        """For each word, the mean of some rows' vectors, in bytes so that products are exact."""
        mixed = np.zeros((len(rows), *kernel.WORD["vector"].shape), np.float32)
        for slot in np.flatnonzero(shares.any(axis=0)):
            at = np.flatnonzero(shares[:, slot])
            mixed[at] += self.vectors.rows(rows[at, slot]) * shares[at, slot, None].astype("f4")
        return as_bytes(unit(mixed))


def _kind(text: str) -> int:
    if text in grammar.NEGATORS:
        return kernel.NEGATOR
    if text in grammar.FUNCTION_WORDS:
        return kernel.FUNCTION
    if text.isalpha():
        return kernel.CONTENT
    if any(token.kind == "pin" for token in tokens(text)):
        return kernel.PIN
    if re.match(r"-?\.?\d", text):
        return kernel.NUMBER
    return kernel.CONTENT if text[0].isalnum() and text[-1] not in "+-#" else kernel.SYMBOL


def _hash(text: str) -> int:
    return xxh3_64_intdigest(text.encode(errors="surrogatepass")) >> 1


def _poles(form: Form) -> tuple[int, int, int]:
    """Numbers that opposites have with other signs: on and off, zip and unzip, login and logout."""
    listed = next((_POLES[word] for word in form.spellings if word in _POLES), 0)
    if graded := re.fullmatch(r"(\w+)([+-])", form.text):
        return 0, 0, (_hash(graded[1]) >> 33) * (1 if graded[2] == "+" else -1)
    if form.kind != kernel.CONTENT:
        return listed, 0, 0

    def pole(family: str, rest: str, sign: int) -> int:
        return sign * (_hash(family + re.sub("(?:ing|ed|es|s|e|ful)$", "", rest)) >> 33)

    word = form.text
    affixed = re.fullmatch(
        rf"(?:{'|'.join(grammar.NEGATING_PREFIXES)})(.{{3,}})|(.{{3,}})less", word
    )
    prefixed = (
        pole(pair[0], word.removeprefix(prefix).removesuffix(prefix), sign)
        for pair in grammar.OPPOSED_PREFIXES
        for prefix, sign in zip(pair, (1, -1), strict=True)
        if len(word) > len(prefix) + 2
        and (word.startswith(prefix) or (pair[1] == "out" and word.endswith(prefix)))
    )
    negated = pole("", affixed[1] or affixed[2], -1) if affixed else pole("", word, 1)
    return listed, negated, next(prefixed, 0)
