"""A label for each text, learned from the labels' names and from any examples."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

import numpy as np

from lexpath import limits
from lexpath.errors import InputError
from lexpath.queries.measures.best import EMPTY, TEXT
from lexpath.queries.measures.context import Context
from lexpath.queries.reasons import explained
from lexpath.queries.reasons.english import listed, quoted
from lexpath.queries.tasks.features import Features, are_words, meanings, words_of
from lexpath.queries.tasks.matching import check_share
from lexpath.queries.tasks.ridge import Ridge
from lexpath.queries.tasks.shortlist import Nearest, best_of
from lexpath.results import Provenance
from lexpath.runtime.parallel import stop_if_abandoned
from lexpath.runtime.progress import progress
from lexpath.runtime.types import Floats, Ints
from lexpath.text.stopwords import STOP_WORDS

if TYPE_CHECKING:
    import pandas as pd

_REFUSED = 0.05  # the share of the examples that the cut-off would refuse
_CUTOFFS = 0.15, 0.65  # no higher, since examples are often more alike than later texts are
_FRAME = "This is about {}."  # the encoder makes more of a sentence than of a short name
_CUTOFF_SAMPLE = 2_000
_EXAMPLES_SHOWN, _WORDS_SHOWN, _LONGEST_SHOWN = 2, 3, 80
_BLOCK = 500


@dataclass(frozen=True, slots=True)
class Labelled:
    text: str
    label: Any  # the likeliest, even if the status is "none". None for an empty text
    confidence: float  # that the label is right, if any label is
    status: Literal["ok", "none"]
    reason: str
    closeness: float  # the cosine with the nearest example, which the cut-off is set against
    examples: tuple[str, ...] = ()  # the label's nearest
    words: tuple[str, ...] = ()  # those of the text that point to the label


@dataclass(frozen=True, slots=True)
class Classification:
    """What `classify` gives over HTTP and with --json."""

    network: Provenance
    results: tuple[Labelled, ...]


class Guesses(NamedTuple):
    """A row for each text."""

    probabilities: Floats  # of each label
    closeness: Floats
    cutoffs: Floats


class _Model:
    """What is learned in one space: the network's for words, or the encoder's for texts."""

    def __init__(self, owner: Classifier, as_words: bool) -> None:
        lone_names = ~np.isin(owner.numbers, owner.numbers[owner.examples])
        read = [
            _FRAME.format(item) if is_alone and not as_words and item.count(" ") < 3 else item
            for item, is_alone in zip(owner.items, lone_names, strict=True)
        ]
        self.vectors = meanings(owner.best, read, as_words)
        examples = [read[at] for at in owner.examples]
        self.features = Features(examples, self.vectors[owner.examples], as_words)
        with progress("Learning", announce=False):
            rows = self.features(owner.items, self.vectors)
            self.ridge = Ridge(rows, owner.numbers, owner.examples)
        self._nearest = Nearest(self.vectors, np.arange(len(rows)))
        self.cutoff = self._cutoff(owner.examples)

    def closeness(self, vectors: Floats, skipped: int = 0) -> Floats:
        """The cosine of each with its nearest row, or with the next if the first is `skipped`."""
        nearest = self._nearest(vectors, 8)
        nearest = nearest[:, min(skipped, nearest.shape[1] - 1)]
        return np.asarray(np.einsum("ij,ij->i", vectors, self.vectors[nearest]).clip(0, 1), float)

    def _cutoff(self, examples: Ints) -> float:
        """What 95% of the examples reach without themselves, and at least half the usual."""
        sample = examples[:: 1 + len(examples) // _CUTOFF_SAMPLE]
        reached = np.sort(self.closeness(self.vectors[sample], 1))
        floor = np.median(reached) / 2 if len(reached) else 0
        cutoff = max([floor, *reached[: int(_REFUSED * (len(reached) + 1))]])
        return round(float(np.clip(cutoff, *_CUTOFFS)), 2)


class Classifier:
    """Made by `Network.classifier`. It learns at its first use."""

    def __init__(self, context: Context, examples: Mapping[Any, Sequence[str]]) -> None:
        limits.LABELS.check(len(examples))
        limits.EXAMPLES.check(sum(map(len, examples.values())))
        if not examples:
            raise InputError("There are no labels to choose from.")
        self.best, self.labels = best_of(context), list(examples)
        rows: dict[tuple[str, int], bool] = {}  # whether it is an example, and not a name
        for number, (label, texts) in enumerate(examples.items()):
            own = {text: True for text in texts if text.strip()}
            if not (own := dict.fromkeys(_names(label), False) | own):
                raise InputError(f"The label {label!r} needs examples, since it has no words.")
            rows |= {(text, number): is_example for text, is_example in own.items()}
        self.items = [text for text, _ in rows]
        self.numbers = np.array([number for _, number in rows])
        self.examples = np.flatnonzero(list(rows.values()))
        self.is_example = list(rows.values())
        self._of_texts = bool(len(self.examples)) and not are_words(
            self.best, [self.items[at] for at in self.examples]
        )
        self._model = cache(lambda as_words: _Model(self, as_words))

    def classify(self, texts: Sequence[str], cutoff: float | None = None) -> pd.DataFrame:
        """As `Network.classify`."""
        import pandas as pd

        names = ["text", "label", "confidence", "status", "reason", "closeness"]
        rows = [[getattr(found, name) for name in names] for found in self.rows(texts, cutoff)]
        frame = pd.DataFrame(rows, columns=names)
        frame.attrs = {"network": self.best.store.manifest.provenance.id}
        return frame

    def report(self, texts: Sequence[str], cutoff: float | None = None) -> Classification:
        """As `classify`, as HTTP gives it."""
        return Classification(self.best.store.manifest.provenance, tuple(self.rows(texts, cutoff)))

    def rows(self, texts: Sequence[str], cutoff: float | None = None) -> Iterator[Labelled]:
        """As `report`, one text at a time, in bounded memory."""
        if isinstance(texts, str):
            raise InputError(f"texts must be a list of words or texts, not {texts!r:.60}.")
        limits.QUERIES.check(len(texts := list(texts)))
        check_share(0 if cutoff is None else cutoff, "The cut-off")
        for start in range(0, len(texts), _BLOCK):
            block = texts[start : start + _BLOCK]
            guesses, vectors = self._guessed(block)
            for text, chances, closeness, own, vector in zip(block, *guesses, vectors, strict=True):
                stop_if_abandoned()
                if vector is None:
                    yield Labelled(text, None, 0.0, "none", "The text is empty.", 0.0)
                else:
                    least = own if cutoff is None else cutoff
                    yield self._labelled(text, chances, float(closeness), least, *vector)

    def guesses(self, texts: Sequence[str]) -> Guesses:
        """The figures alone, with no reasons."""
        starts = range(0, max(len(texts), 1), _BLOCK)
        parts = [self._guessed(texts[start : start + _BLOCK])[0] for start in starts]
        return Guesses(*map(np.concatenate, zip(*parts, strict=True)))

    def held_out(self) -> Guesses:
        """The figures that each example would get from the other folds."""
        model, at = self._model(not self._of_texts), self.examples
        places, scores = map(np.concatenate, zip(*model.ridge.held_out(), strict=True))
        chances = model.ridge.probabilities(scores[np.argsort(places)])
        closeness = model.closeness(model.vectors[at], 1)
        return Guesses(chances, closeness, np.full(len(at), model.cutoff))

    def _guessed(self, texts: Sequence[str]) -> tuple[Guesses, list[tuple[_Model, Floats] | None]]:
        """A word is read by the network, unless the examples are texts."""
        kinds, count = self.best.kinds(texts), len(self.labels)
        chances = np.full((len(texts), count), 1 / count)
        guesses = Guesses(chances, np.zeros(len(texts)), np.ones(len(texts)))
        read: list[tuple[_Model, Floats] | None] = [None] * len(texts)
        is_word = (kinds < TEXT) & (not self._of_texts)
        for as_words in (False, True):
            if places := np.flatnonzero((is_word == as_words) & (kinds != EMPTY)).tolist():
                model, some = self._model(as_words), [texts[at] for at in places]
                vectors = meanings(self.best, some, as_words)
                scores = model.ridge.scores(model.features(some, vectors))
                chances[places] = model.ridge.probabilities(scores)
                guesses.closeness[places] = model.closeness(vectors)
                guesses.cutoffs[places] = model.cutoff
                for at, vector in zip(places, vectors, strict=True):
                    read[at] = model, vector
        return guesses, read

    def _labelled(
        self,
        text: str,
        chances: Floats,
        closeness: float,
        cutoff: float,
        model: _Model,
        row: Floats,
    ) -> Labelled:
        number = int(chances.argmax())
        own = np.arange(*self.numbers.searchsorted([number, number + 1]))
        own = own[np.argsort(-(model.vectors[own[0] : own[-1] + 1] @ row), kind="stable")]
        examples = tuple(self.items[at] for at in own if self.is_example[at])[:_EXAMPLES_SHOWN]
        words, fits = self._telling_words(text, number), closeness >= cutoff
        if not fits:
            reason = (
                f"Nothing fits: its cosine with the nearest example or label is "
                f"{math.floor(100 * closeness) / 100:z.2f}, and the cut-off is {cutoff:z.2f}."
            )
        else:
            shown = listed([quoted(_shortened(example)) for example in examples])
            nearest = f"The label's nearest example{'s are' if examples[1:] else ' is'} {shown}. "
            reason = nearest if examples else ""
            if words:
                reason += f"What points to this label is {listed(list(map(quoted, words)))}."
            else:
                reason += explained(self.best, text, (*examples, self.items[own[0]])[0]).reason
        label, confidence = self.labels[number], float(chances[number])
        status: Literal["ok", "none"] = "ok" if fits else "none"
        return Labelled(text, label, confidence, status, reason, closeness, examples, words)

    def _telling_words(self, text: str, number: int) -> tuple[str, ...]:
        """Those that most of the label's rows hold and few of the others do."""
        own, every = self._holders[number], self._holders[-1]
        size = own[""]
        weights = {
            word: own[word] * math.log(own[word] * every[""] / (size * every[word]))
            for word in words_of(text)
            if own[word] and word not in STOP_WORDS
        }
        ranked = sorted(weights, key=lambda word: -weights[word])
        return tuple(word for word in ranked[:_WORDS_SHOWN] if weights[word] > 0)

    @cached_property
    def _holders(self) -> list[Counter[str]]:
        """For each label and then for all, how many rows hold each word. Every row holds ""."""
        counts: list[Counter[str]] = [Counter() for _ in range(len(self.labels) + 1)]
        for item, number in zip(self.items, self.numbers.tolist(), strict=True):
            words = {"", *words_of(item)}
            counts[number].update(words)
            counts[-1].update(words)
        return counts


def _names(label: Any) -> list[str]:
    """A label as words, such as "card arrival" for card_arrival. A code such as A7 has none."""
    name = re.sub(r"_+|(?<=[a-z])(?=[A-Z][a-z])", " ", label) if isinstance(label, str) else ""
    return [" ".join(name.split())] if re.search(r"[^\W\d]{2}", name) else []


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_SHOWN else f"{text[: _LONGEST_SHOWN - 1]}…"
