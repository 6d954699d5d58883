"""Evidence from the sentence encoder. It reads only the words asked about and their definitions."""

from collections.abc import Sequence

import numpy as np

from lexpath.graph.snapshot import Snapshot
from lexpath.queries.measures.encoder import DIMENSIONS, open_encoder
from lexpath.queries.measures.learned.evidence.cosines import Cosines
from lexpath.queries.measures.learned.evidence.seeds import Seeds
from lexpath.queries.measures.learned.evidence.vectors import unit
from lexpath.runtime.types import Array, Floats
from lexpath.storage.cache import derived
from lexpath.text.terms import Term
from lexpath.text.words import word_label

_SENSES = 5  # the likeliest, whose definitions are read
_SAMPLE = 400
# On the tuning sets, a word in a phrase does better than the bare word.
_FRAMES = ("a photo of {}", "words related to {}")
_LONGEST = 500  # characters of a definition


class Encoded(Cosines):
    """A term is its word and its definitions, each less what all words or definitions share."""

    names = ("encoder",)

    def __init__(self, snapshot: Snapshot, seeds: Seeds, word_share: float) -> None:
        self._encode = open_encoder().encode
        self._snapshot, self._seeds, self._word_share = snapshot, seeds, word_share
        centres = derived(snapshot.manifest.id, "encoder-centres", self._centres)
        self._word_centre, self._sense_centre = centres["word"], centres["sense"]

    def of_texts(self, texts: Sequence[str]) -> Floats:
        """Unit rows for words or phrases as they stand, with no help from the network."""
        return unit(self._framed(texts) - self._word_centre)

    def vectors(self, terms: Sequence[Term]) -> Floats:
        senses = [
            sorted(self._seeds.senses(term).items(), key=lambda sense: -sense[1])[:_SENSES]
            for term in terms
        ]
        texts = [self._definition(synset) for found in senses for synset, _ in found]
        weights = np.array([weight for found in senses for _, weight in found])
        owners = np.repeat(np.arange(len(terms)), list(map(len, senses)))
        meanings = np.zeros((len(terms), DIMENSIONS))
        np.add.at(meanings, owners, (self._encode(texts) - self._sense_centre) * weights[:, None])
        words = self.of_texts([word_label(term.words[0]) for term in terms])
        return unit(self._word_share * words + (1 - self._word_share) * unit(meanings))

    def _framed(self, texts: Sequence[str]) -> Floats:
        vectors = self._encode([frame.format(text) for frame in _FRAMES for text in texts])
        return np.asarray(vectors.reshape(len(_FRAMES), -1, DIMENSIONS).mean(axis=0))

    def _definition(self, synset: int) -> str:
        return f"{self._snapshot.labels[synset]}: {self._snapshot.glosses[synset]}"[:_LONGEST]

    def _centres(self) -> dict[str, Array]:
        """The mean word and the mean definition, from an even sample of the busier words."""
        snapshot = self._snapshot
        words = np.flatnonzero(np.diff(snapshot.sense_starts))[: 20 * _SAMPLE]
        words = words[:: max(len(words) // _SAMPLE, 1)]
        synsets = snapshot.sense_synsets[snapshot.sense_starts[words]]
        return {
            "word": self._framed([word_label(snapshot.ids[word]) for word in words]).mean(axis=0),
            "sense": self._encode([self._definition(synset) for synset in synsets]).mean(axis=0),
        }
