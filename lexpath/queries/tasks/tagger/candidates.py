"""The senses that each mention can have, and what is known of them before the text is read."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import groupby
from math import log
from typing import NamedTuple

import numpy as np

from lexpath.graph.snapshot import Snapshot
from lexpath.graph.tables import ORIGINS, TAXONOMY, WORDNET, YOURS
from lexpath.queries.tasks.tagger.mentions import Mention
from lexpath.runtime.types import Array, Floats, Ints
from lexpath.storage.cache import derived
from lexpath.text.stopwords import STOP_WORDS
from lexpath.text.terms import Term
from lexpath.text.words import POS, plain, word_id

NO_SENSE = -1  # in place of a sense: the word is only grammar, a name, or not this entry
_REMEMBERED = 2**17
_AFTER_WORD = re.compile(r"[\w,] \Z")


class Candidates(NamedTuple):
    """A row for each sense of each mention."""

    starts: Ints  # each mention's first row
    mentions: Ints
    senses: Ints  # places in the snapshot's arrays of senses, or NO_SENSE
    traits: Floats


class Inventory:
    """A reading is a word in one part of speech. `uses` counts each form's readings in SemCor."""

    def __init__(
        self,
        snapshot: Snapshot,
        uses: Mapping[str, int],
        counts: Ints | None = None,
        ranks: Ints | None = None,
    ) -> None:
        self._snapshot, self._uses = snapshot, uses
        self._of = lru_cache(_REMEMBERED)(self._find)
        synsets, origins = snapshot.sense_synsets, snapshot.origins[snapshot.sense_synsets]
        self.words, self.senses = snapshot.sense_words, snapshot.sense_places
        # By sense. NO_SENSE picks the last row of those that have one more.
        self.pos = np.append(np.log2(snapshot.pos_bits[synsets]).astype(int), len(POS))
        self.readings = np.cumsum(np.diff(self.words * len(POS) + self.pos[:-1], prepend=-1) > 0)
        self._is_new = origins != ORIGINS.index(WORDNET)
        self._is_yours = np.isin(origins, [ORIGINS.index(YOURS), ORIGINS.index(TAXONOMY)])
        names = derived(snapshot.manifest.id, "names", lambda: _names(snapshot))
        self._is_name = np.append(names["senses"] & ~self._is_yours, False)
        counts = snapshot.sense_counts if counts is None else counts
        ranks = snapshot.sense_ranks if ranks is None else ranks
        totals, sizes = (np.bincount(self.readings, w)[self.readings] for w in (counts, None))
        # SemCor could not count a sense that WordNet lacks, so that is taken for an average one.
        counts = np.where(self._is_new, totals / sizes, counts)
        figures = [1 + counts, counts + 1 / ranks.clip(1), 1 + totals, sizes]
        self._figures = np.log(
            np.pad(np.transpose(figures), ((0, 1), (0, 0)), constant_values=1), dtype=np.float32
        )

    def candidates(self, text: str, mentions: Sequence[Mention]) -> Candidates:
        found = [
            self._of(form_of(text, m), m.term, m.is_phrase, _has_sense(text, m)) for m in mentions
        ]
        lengths = np.array([len(senses) for senses, _ in found])
        senses, traits = map(np.concatenate, zip(*found, strict=True))
        owners = np.repeat(np.arange(len(found)), lengths)
        cases = np.array(_cases(text, mentions))[owners]
        is_name, is_none = self._is_name[senses], senses == NO_SENSE
        by_case = [which * (cases == case) for which in (is_name, is_none) for case in (-1, 1)]
        traits = np.column_stack([self._figures[senses], traits, *by_case])
        return Candidates(np.cumsum(lengths) - lengths, owners, senses, traits)

    def use(self, form: str, sense: int) -> str:
        """The key in `uses` of a form with this sense's reading."""
        if sense == NO_SENSE:
            return form
        return f"{form} {self._snapshot.ids[self.words[sense]]} {POS[self.pos[sense]]}"

    def _find(self, form: str, term: Term, is_phrase: bool, is_sure: bool) -> tuple[Ints, Floats]:
        """The senses of a term. The first five traits are a reading's, and the rest NO_SENSE's."""
        senses, is_stop = self.senses(term), form in STOP_WORDS
        readings = [list(alike) for _, alike in groupby(senses, self.readings.item)]
        uses = [self._uses.get(self.use(form, first), 0) for first, *_ in readings]
        rows, itself = [], self._snapshot.number(word_id(form))
        for reading, count in zip(readings, uses, strict=True):
            is_inflected, pos = self.words.item(reading[0]) != itself, self.pos.item(reading[0])
            inflection = [is_inflected and pos == other for other in range(len(POS))]
            for sense in reading:
                guess = max(uses) / 4 if self._is_new.item(sense) else 0
                rows.append([log((count or guess) + 0.5), *inflection, 0, 0, 0, 0])
        is_yours = not is_stop and any(map(self._is_yours.item, senses))
        if not (senses and (is_sure or term.pins or is_yours)):
            is_noun = any(self.pos.item(sense) == 0 for sense in senses)
            is_compound = is_phrase and is_noun and STOP_WORDS.isdisjoint(form.split("_"))
            untagged = log(self._uses.get(form, 0) + 0.5)
            rows.append([0, 0, 0, 0, 0, untagged, is_stop, is_phrase, is_compound])
            senses.append(NO_SENSE)
        return np.array(senses), np.array(rows, np.float32)


def form_of(text: str, mention: Mention) -> str:
    """All inflections of a phrase count as one form."""
    return mention.term.words[0] if mention.is_phrase else plain(text[mention.start : mention.end])


def _has_sense(text: str, mention: Mention) -> bool:
    """A content word surely has one, unless a capital may make it somebody's name."""
    typed = text[mention.start : mention.end]
    return mention.is_given or (
        typed.islower() and not mention.is_phrase and plain(typed) not in STOP_WORDS
    )


def _cases(text: str, mentions: Sequence[Mention]) -> list[int]:
    """1 for a capital within a sentence, -1 for none, and 0 where the case tells nothing."""
    if text.islower() or text.isupper():
        return [0] * len(mentions)
    return [
        bool(_AFTER_WORD.search(text, max(m.start - 2, 0), m.start))
        if text[m.start].isupper()
        else -1
        for m in mentions
    ]


def _names(snapshot: Snapshot) -> dict[str, Array]:
    """Whether a word has a capital in each sense: Turkey, but not turkey."""
    ids, labels = snapshot.ids.tolist(), snapshot.labels.tolist()
    names = [
        not labels[synset].islower()
        and not any(
            word_id(name) == ids[word] and name[0].islower() for name in snapshot.lemmas(synset)
        )
        for word, synset in zip(snapshot.sense_words.data, snapshot.sense_synsets.data, strict=True)
    ]
    return {"senses": np.array(names, bool)}
