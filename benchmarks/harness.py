"""What every benchmark shares: fresh input, timing, and the report."""

import os
import random
import subprocess
import sys
import time
from pathlib import Path
from unittest.mock import patch

import numpy as np

from lexpath.graph.adjacency import IN

DATA = Path(os.environ.get("LEXPATH_DATA", Path(__file__).parents[2] / "shared" / "data"))
LEXPATH = [sys.executable, "-m", "lexpath"]
# Runs a command, and prints its time and peak memory. A child of ours would inherit our own peak.
_MEASURED = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


class Report:
    """Prints each row of a Markdown table as it is measured."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.missed = []

    def section(self, title):
        self.table(title, ["what", "lexpath", "peer", "ratio", "target"])

    def table(self, title, header):
        print(f"\n### {title}\n")
        self.cells(header)
        print("|---" * len(header) + "|")

    def cells(self, cells):
        print(f"| {' | '.join(cells)} |", flush=True)

    def value(self, what, text, target="", met=True):
        """Any figure, already in words."""
        self._row(what, text, "", "", target, met)

    def time(self, what, seconds, at_most=None):
        target = f"at most {duration(at_most)}" if at_most else ""
        self.value(what, duration(seconds), target, not at_most or seconds <= at_most)

    def memory(self, what, megabytes, at_most=None):
        target = f"at most {at_most:,} MB" if at_most else ""
        self.value(what, f"{megabytes:,.0f} MB", target, not at_most or megabytes <= at_most)

    def ratio(self, what, seconds, peer, peer_seconds, at_least=None):
        """How many times faster than a peer that did the same job in this run."""
        ratio, theirs = peer_seconds / seconds, f"{peer}: {duration(peer_seconds)}"
        target = f"{at_least:.3g}x" if at_least else ""
        shown = f"{ratio:,.0f}x" if ratio >= 10 else f"{ratio:.2f}x"
        self._row(what, duration(seconds), theirs, shown, target, ratio >= (at_least or 0))

    def _row(self, what, ours, peer, ratio, target, met):
        if not met:
            self.missed.append(what)
        self.cells([what, ours, peer, ratio, target + ("" if met else ", missed")])


def duration(seconds):
    for unit, size in (("s", 1), ("ms", 1e-3)):
        if seconds >= 0.9995 * size:
            return f"{seconds / size:.3g} {unit}" if seconds < 1e3 else f"{seconds:,.0f} s"
    return f"{seconds * 1e6:.3g} µs"


def timed(work, repeats=1):
    """The least of `repeats` timings, in seconds."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def threads(count):
    """A block in which lexpath uses this many threads."""
    return patch.dict(os.environ, LEXPATH_THREADS=str(count))


def each(call, items):
    """The mean time of a call, over the tuples of arguments in `items`."""
    return timed(lambda: [call(*arguments) for arguments in items]) / len(items)


def command(arguments, repeats=1, **environment):
    """A command's least time in seconds, and its peak memory in MB."""
    runs = []
    for _ in range(repeats):
        done = subprocess.run(
            [sys.executable, "-c", _MEASURED, *map(str, arguments)],
            env=os.environ | {name: str(value) for name, value in environment.items()},
            capture_output=True,
            text=True,
        )
        if done.returncode:
            raise RuntimeError(done.stderr)
        runs.append(tuple(map(float, done.stdout.split())))
    seconds, peak = min(runs)
    return seconds, peak / (2**20 if sys.platform == "darwin" else 2**10)


def lone_words(net, words):
    """Those that stand for one node each, so that a peer searches for just the same."""
    phrases = net.context.lexicon.phrases(words)
    return [word for word in words if [term.words for term in phrases[word]] == [(word,)]]


def vocabulary(net, kind="common"):
    """Words to draw from: "any" word, the "common" ones in five or more definitions, or "hubs"."""
    snapshot = net.context.store.snapshot()
    sizes = np.diff(snapshot.graph.rows)[IN::2]
    numbers = np.flatnonzero(
        snapshot.is_word & (sizes >= {"any": 0, "common": 13, "hubs": 400}[kind])
    )
    return sorted(word for number in numbers if (word := snapshot.ids[number]).isalpha())


def random_pairs(report, items, count):
    return [tuple(report.random.sample(items, 2)) for _ in range(count)]


def random_texts(report, net, count):
    """Definitions of 5 to 25 words, as fresh short texts."""
    glosses = net.context.store.snapshot().glosses.tolist()
    texts = [gloss for gloss in glosses if 4 <= gloss.count(" ") < 25]
    return report.random.choices(texts, k=count)


def product_names(report, net, count):
    """An adjective and one to three nouns, at times with a purpose or a size."""
    chance, snapshot = report.random, net.context.store.snapshot()
    kinds = {
        pos: [w for w in vocabulary(net) if pos in snapshot.pos(snapshot.number(w))] for pos in "an"
    }

    def name():
        words = [chance.choice(kinds["a"]), *chance.sample(kinds["n"], chance.randint(1, 3))]
        words += [chance.choice(["for", "with"]), chance.choice(kinds["n"])] * (
            chance.random() < 0.3
        )
        words += [f"{chance.randint(1, 99)} cm"] * (chance.random() < 0.2)
        return " ".join(words).capitalize()

    return [name() for _ in range(count)]
