"""The senses that each mention can have, and what is known of them before the text is read."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from lexpath.graph.snapshot import Snapshot
from lexpath.graph.tables import ORIGINS, WORDNET, YOURS
from lexpath.queries.measures.tagger.mentions import Mention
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
        synsets = snapshot.sense_synsets
        self.words = np.repeat(np.arange(len(snapshot)), np.diff(snapshot.sense_starts))
        self.pos = np.append(np.log2(snapshot.pos_bits[synsets]).astype(int), len(POS))
        self.readings = np.cumsum(np.diff(self.words * len(POS) + self.pos[:-1], prepend=-1) > 0)
        self._origins = snapshot.origins[synsets]
        is_name = derived(snapshot.manifest.id, "names", lambda: _names(snapshot, self.words))
        self._is_name = is_name["senses"]
        counts = snapshot.sense_counts if counts is None else counts
        self._ranks = snapshot.sense_ranks if ranks is None else ranks
        self._totals = np.bincount(self.readings, counts)[self.readings]
        self._sizes = np.bincount(self.readings)[self.readings]
        # SemCor could not count a sense that WordNet lacks, so that is taken for an average one.
        self._is_new = self._origins != ORIGINS.index(WORDNET)
        self._counts = np.where(self._is_new, self._totals / self._sizes, counts)

    def candidates(self, text: str, mentions: Sequence[Mention]) -> Candidates:
        found = [self._of(form_of(text, m), m.term, m.is_phrase, m.is_given) for m in mentions]
        lengths = np.array([len(senses) for senses, _ in found])
        senses, traits = map(np.concatenate, zip(*found, strict=True))
        owners = np.repeat(np.arange(len(found)), lengths)
        cases = np.array(_cases(text, mentions))[owners]
        is_name, is_none = self._is_name[senses] & (senses != NO_SENSE), senses == NO_SENSE
        by_case = [which * (cases == case) for which in (is_name, is_none) for case in (-1, 1)]
        traits = np.column_stack([traits, *by_case])
        return Candidates(np.cumsum(lengths) - lengths, owners, senses, traits)

    def use(self, form: str, sense: int) -> str:
        """The key in `uses` of a form with this sense's reading."""
        if sense == NO_SENSE:
            return form
        return f"{form} {self._snapshot.ids[self.words[sense]]} {POS[self.pos[sense]]}"

    def senses(self, term: Term) -> list[int]:
        snapshot = self._snapshot
        pinned = {snapshot.number(pin.synset) for pin in term.pins}
        return [
            sense
            for word, pos in zip(term.words, term.pos or [POS] * len(term.words), strict=True)
            for number in [snapshot.known_number(word)]
            for sense in range(*snapshot.sense_starts[number : number + 2])
            if POS[self.pos[sense]] in pos
            and (not pinned or snapshot.sense_synsets[sense] in pinned)
        ]

    def _find(self, form: str, term: Term, is_phrase: bool, is_given: bool) -> tuple[Ints, Floats]:
        """The senses of a term, with their traits and then those of having none."""
        senses, is_stop = np.array(self.senses(term), int), form in STOP_WORDS
        counts, totals, ranks = self._counts[senses], self._totals[senses], self._ranks[senses]
        keys = {self.readings[sense]: sense for sense in senses}
        known = {key: self._uses.get(self.use(form, sense), 0) for key, sense in keys.items()}
        uses = np.array([known[key] for key in self.readings[senses]], float)
        uses[self._is_new[senses] & (uses == 0)] = max(known.values(), default=0) / 4
        is_inflected = self.words[senses] != self._snapshot.number(word_id(form))
        own = [
            np.log1p(counts),
            np.log(counts + 1 / ranks),
            np.log1p(totals),
            np.log(self._sizes[senses]),
            np.log(uses + 0.5),
            *(is_inflected * (self.pos[senses] == pos) for pos in range(len(POS))),
        ]
        untagged = np.log(self._uses.get(form, 0) + 0.5)
        is_compound = (
            is_phrase and STOP_WORDS.isdisjoint(form.split("_")) and "n" in self._pos(senses)
        )
        none = [untagged, is_stop, is_phrase, is_compound]
        traits = np.zeros((len(senses) + 1, len(own) + len(none)), np.float32)
        traits[:-1, : len(own)], traits[-1, len(own) :] = np.transpose(own), none
        is_yours = not is_stop and ORIGINS.index(YOURS) in self._origins[senses]
        if len(senses) and (is_given or term.pins or is_yours):
            return senses, traits[:-1]
        return np.append(senses, NO_SENSE), traits

    def _pos(self, senses: Ints) -> set[str]:
        return {POS[pos] for pos in self.pos[senses]}


def form_of(text: str, mention: Mention) -> str:
    """All inflections of a phrase count as one form."""
    return mention.term.words[0] if mention.is_phrase else plain(text[mention.start : mention.end])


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


def _names(snapshot: Snapshot, words: Ints) -> dict[str, Array]:
    """Whether a word has a capital in each sense: Turkey, but not turkey."""
    ids, labels = snapshot.ids.tolist(), snapshot.labels.tolist()
    names = [
        not labels[synset].islower()
        and not any(
            word_id(name) == ids[word] and name[0].islower() for name in snapshot.lemmas(synset)
        )
        for word, synset in zip(words.tolist(), snapshot.sense_synsets.tolist(), strict=True)
    ]
    return {
        "senses": np.array(names, bool)
        & (snapshot.origins[snapshot.sense_synsets] != ORIGINS.index(YOURS))
    }
