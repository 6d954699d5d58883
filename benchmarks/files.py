"""The commands on files, from start to end."""

from pathlib import Path
from tempfile import TemporaryDirectory

import lexpath
from benchmarks.harness import LEXPATH, command, random_pairs, random_texts, vocabulary
from benchmarks.services import scratch_home
from lexpath.tables import write_table


def run(report):
    net = lexpath.open()
    words, texts = vocabulary(net), random_texts(report, net, 11_000)
    report.section("Files")
    with TemporaryDirectory() as name:

        def file(title, names, rows):
            write_table(Path(name, title), names, rows)
            return Path(name, title)

        def pairs(count, kind="csv"):
            return file(f"pairs.{kind}", ["word1", "word2"], random_pairs(report, words, count))

        def time(what, *arguments, at_most=None, megabytes=None):
            seconds, peak = command([*LEXPATH, *arguments])
            report.time(what, seconds, at_most)
            if megabytes:
                report.memory("its peak memory", peak, megabytes)

        time("`score`, 800 pairs", "score", pairs(800))
        for kind in ("csv", "jsonl", "parquet", "xlsx"):
            output = ["-o", Path(name, f"scores.{kind}")]
            time(f"`score`, 100,000 pairs, .{kind}", "score", pairs(100_000, kind), *output)
        time("`score`, 1,000,000 pairs", "score", pairs(10**6), at_most=120, megabytes=1_000)
        listed = file("words.csv", ["word"], zip(report.random.sample(words, 1_000)))
        time("`matrix`, 1,000 words", "matrix", listed)
        time("the same, with a heat map", "matrix", listed, "--heatmap", Path(name, "map.png"))
        queries = file("queries.csv", ["text"], zip(texts[:1_000]))
        candidates = file("candidates.csv", ["text"], zip(texts[1_000:]))
        time("`match`, 1,000 x 10,000 texts", "match", queries, candidates)
        sample = random_pairs(report, words, 2_000)
        rows = [(*pair, score) for pair, score in zip(sample, net.score(sample), strict=True)]
        rated = file("rated.csv", ["word1", "word2", "score"], rows)
        time("`evaluate`, 2,000 pairs", "evaluate", rated)
        with scratch_home("networks", "cache"):
            time("`fit`, 2,000 pairs", "fit", rated)
