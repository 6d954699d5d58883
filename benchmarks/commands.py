"""Whole commands: start-up, building, and the first answer."""

import sys

import lexpath
from benchmarks.harness import LEXPATH, command, random_pairs, random_texts, vocabulary
from benchmarks.nltk_wordnet import nltk_reader
from benchmarks.services import scratch_home

# NLTK at its quickest: no mapping to WordNet 3.0, and nothing unzipped.
NLTK_SCRIPT = """
from nltk.corpus.reader.wordnet import WordNetCorpusReader
import sys
class Reader(WordNetCorpusReader):
    def map_wn(self): pass
wn = Reader(sys.argv[1], None)
a, b = map(wn.synsets, sys.argv[2:])
print(max(x.wup_similarity(y) or 0 for x in a for y in b))
"""


def run(report):
    net = lexpath.open()
    words = vocabulary(net)
    ((a, b),) = random_pairs(report, words, 1)
    report.section("Commands")
    report.time("`lexpath --help`", command([*LEXPATH, "--help"], 5)[0], at_most=0.3)
    with nltk_reader(None) as reader:
        folder = str(reader.root)
        theirs = command([sys.executable, "-c", NLTK_SCRIPT, folder, a, b], 3, NLTK_DATA=folder)[0]
    report.ratio("`relate`", command([*LEXPATH, "relate", a, b], 3)[0], "an NLTK script", theirs, 3)
    for name, arguments in {
        "`relate --paths 3`": ["relate", a, b, "--paths", 3],
        "`near`": ["near", a],
        "`choose`": ["choose", *report.random.sample(words, 5)],
        "`compare`": ["compare", *random_texts(report, net, 2)],
    }.items():
        report.time(name, command([*LEXPATH, *arguments], 3)[0])
    with scratch_home() as home:
        _builds(report, home, words)


def _builds(report, home, words):
    seconds, peak = command([*LEXPATH, "build"])
    report.time("`build`", seconds, at_most=30)
    report.memory("`build`, peak memory", peak, at_most=1_500)
    for count in (1_000, 10_000):
        targets = report.random.choices(words, k=count)
        rows = [f"new{count}x{n},hypernym,{word},,a new {word}\n" for n, word in enumerate(targets)]
        (home / "add.csv").write_text("".join(rows))
        seconds, _ = command([*LEXPATH, "build", "--add", home / "add.csv"])
        report.time(f"`build --add`, {count:,} rows", seconds)
    report.time("`export`", command([*LEXPATH, "export", home / "export"])[0])
