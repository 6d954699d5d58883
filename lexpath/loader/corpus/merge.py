"""Shards merged into the counts of one corpus."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import repeat
from pathlib import Path

import numpy as np

from lexpath.arrays import read_arrays
from lexpath.corpus import Corpus
from lexpath.errors import InputError
from lexpath.lexicon import Lexicon
from lexpath.loader.corpus.pairs import Sentences, count_pairs, renumbered
from lexpath.loader.corpus.shards import FORMAT
from lexpath.progress import progress
from lexpath.strings import Strings

MOST_FORMS = 1_000_000
MOST_OTHER_WORDS = 30_000  # those that the network lacks
MOST_PAIRS = 9_000_000


def merge(shards: Sequence[Path], lexicon: Lexicon, scratch: Path) -> Corpus:
    """Read one shard at a time. `scratch` is a file for the sentences of them all."""
    words, numbers = _vocabulary(_form_counts(shards), lexicon)
    frequencies = np.zeros(len(words), np.int64)
    sentence_count = 0
    with scratch.open("wb") as file:
        for shard in shards:
            arrays, _ = read_arrays(shard, FORMAT)
            forms = Strings(arrays, "forms").tolist()
            number = np.fromiter(map(numbers.get, forms, repeat(-1)), np.int32, len(forms))
            starts, held = renumbered(arrays["lengths"], arrays["words"], number)
            frequencies += np.bincount(held, minlength=len(words))
            sentence_count += len(starts) - 1
            np.save(file, starts)
            np.save(file, held)

    def sentences() -> Iterator[Sentences]:
        with scratch.open("rb") as file:
            for _ in shards:
                yield np.load(file), np.load(file)

    with progress("Counting pairs of words", 1) as advance:
        pairs, meetings = count_pairs(sentences, frequencies, MOST_PAIRS, advance)
    if not len(pairs):
        raise InputError("The corpus has no sentence with two different content words.")
    starts = np.searchsorted(pairs["word"], np.arange(len(words) + 1)).astype(np.int32)
    partners, counts = pairs["partner"].copy(), pairs["count"].copy()
    return Corpus(words, frequencies, starts, partners, counts, sentence_count, meetings)


def _form_counts(shards: Sequence[Path]) -> dict[str, int]:
    """Enough to choose the vocabulary by. A huge corpus sheds its rarest forms as it goes."""
    totals: dict[str, int] = {}
    for shard in shards:
        arrays, _ = read_arrays(shard, FORMAT)
        counts = arrays["counts"].tolist()
        for form, count in zip(Strings(arrays, "forms").tolist(), counts, strict=True):
            if count:
                totals[form] = totals.get(form, 0) + count
        if len(totals) > MOST_FORMS:
            totals = dict(Counter(totals).most_common(MOST_FORMS // 2))
    return totals


def _vocabulary(forms: dict[str, int], lexicon: Lexicon) -> tuple[list[str], dict[str, int]]:
    """The words, most frequent first, and the number of each form's word.

    A form that is an entry stays itself, and any other counts as its first base form.
    """
    word_of = _first_bases(list(forms), lexicon)
    others = Counter({form: count for form, count in forms.items() if form not in word_of})
    word_of |= {form: form for form, _ in others.most_common(MOST_OTHER_WORDS)}
    totals: Counter[str] = Counter()
    for form, word in word_of.items():
        totals[word] += forms[form]
    words = sorted(sorted(totals), key=totals.__getitem__, reverse=True)
    numbers = {word: number for number, word in enumerate(words)}
    return words, {form: numbers[word] for form, word in word_of.items()}


def _first_bases(forms: list[str], lexicon: Lexicon, at_once: int = 2_000) -> dict[str, str]:
    return {
        form: entries[0].id
        for start in range(0, len(forms), at_once)
        for form, entries in lexicon.base_forms(forms[start : start + at_once]).items()
        if entries
    }
