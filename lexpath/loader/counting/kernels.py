"""The inner loops of counting. Words are numbered from the most frequent down."""

import numpy as np

from lexpath.runtime.compiler import Kernel
from lexpath.runtime.types import Array

PAIR = np.dtype([("word", "i4"), ("partner", "i4"), ("count", "i4"), ("surprise", "f4")])


@Kernel
def renumber(lengths: Array, words: Array, frequencies: Array, meetings: Array) -> None:
    """Make each sentence distinct and ascending, in place, and count what it holds.

    -1 is a form that does not count. A word's meetings are those with more frequent words.
    """
    read = end = 0
    for sentence in range(len(lengths)):
        start = end
        for at in range(read, read + lengths[sentence]):
            word, place = words[at], start
            for other in range(start, end):
                place += words[other] < word
            if word >= 0 and (place == end or words[place] != word):
                for other in range(end, place, -1):
                    words[other] = words[other - 1]
                words[place] = word
                end += 1
        read += lengths[sentence]
        lengths[sentence] = end - start
        for at in range(start, end):
            frequencies[words[at]] += 1
            meetings[words[at]] += at - start


@Kernel
def gather(lengths: Array, words: Array, cursors: Array, partners: Array) -> None:
    """Append to each word's list the more frequent words of its sentences."""
    start = 0
    for length in lengths:
        for before in range(1, length):
            word = words[start + before]
            cursor = cursors[word]
            for step in range(before):
                partners[cursor + step] = words[start + step]
            cursors[word] = cursor + before
        start += length


@Kernel
def tally(
    first: int, starts: Array, met: Array, expected: Array, floor: float, room: Array, pairs: Array
) -> int:
    """Write the distinct pairs whose surprise passes `floor`, and return how many they are.

    Run r lists the partners of word first + i at met[starts[r, i] : starts[r, i + 1]]. By chance,
    two words meet the product of their `expected` times. `room` is two rows of zeros.
    """
    counts, distinct = room[0], room[1]
    written = 0
    for row in range(starts.shape[1] - 1):
        found = 0
        for run in range(len(starts)):
            for at in range(starts[run, row], starts[run, row + 1]):
                distinct[found] = met[at]
                found += counts[met[at]] == 0
                counts[met[at]] += 1
        for at in range(found):
            partner = distinct[at]
            count, chance = counts[partner], expected[first + row] * expected[partner]
            counts[partner] = 0
            # The Poisson log-likelihood ratio, negative if they meet less often than by chance.
            ratio = count * np.log(count / chance) - count + chance
            surprise = np.float32(ratio if count > chance else -ratio)
            if surprise > floor:
                pair = pairs[written]
                pair["word"], pair["partner"] = first + row, partner
                pair["count"], pair["surprise"] = count, surprise
                written += 1
    return written
