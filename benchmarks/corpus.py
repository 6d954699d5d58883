"""Counting the Wikipedia files, against NLTK's BigramCollocationFinder."""

import json
import lzma
import re
import subprocess
import sys
import time
from contextlib import suppress

import psutil
from nltk import BigramCollocationFinder

from benchmarks.harness import DATA, timed
from benchmarks.services import scratch_home
from lexpath.text.stopwords import STOP_WORDS

_COUNT = """
import sys, lexpath
from lexpath.loader.counting import count_corpus
count_corpus(sys.argv[1:], lexpath.open().context.lexicon)
"""


def run(report):
    files = sorted(DATA.glob("wikipedia/enwiki-2015-*.jsonl.xz"))
    if not files:
        print("\nThe corpus is left out: LEXPATH_DATA does not name the benchmark data.")
        return
    report.section("Counting a corpus")
    with scratch_home("networks"):
        _counted([DATA / "wikipedia" / "samples" / "wikiextractor-json-wiki_00"])
        (one, _), (ten, peak) = _counted(files[:1]), _counted(files)
    theirs = timed(lambda: _with_nltk(files[0]))
    report.ratio("one file, 40 MB of text", one, "NLTK", theirs, 10)
    report.ratio("ten files, 405 MB", ten, "NLTK, from one file", 10 * theirs, 10)
    report.ratio("the same", ten, "10 x one file", 10 * one, 1)
    report.memory("their peak memory, workers included", peak, at_most=2_000)


def _counted(files):
    start, peak = time.perf_counter(), 0
    process = psutil.Popen([sys.executable, "-c", _COUNT, *files], stderr=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
        time.sleep(0.1)
    assert process.returncode == 0
    return time.perf_counter() - start, peak / 2**20


def _with_nltk(file):
    """Every two content words of a sentence, with no base forms and nothing stored."""

    def padded(lines):
        for line in lines:
            for sentence in re.split(r"[.!?]\s|\n", json.loads(line)["text"].lower()):
                words = [w for w in re.findall("[a-z]{2,}", sentence) if w not in STOP_WORDS]
                for start in range(0, len(words), 25):
                    yield from dict.fromkeys(words[start : start + 25])
                    yield from [None] * 24

    with lzma.open(file) as lines:
        return BigramCollocationFinder.from_words(padded(lines), window_size=25)
