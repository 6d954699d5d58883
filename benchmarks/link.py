"""`neo4j link` beside tagging and indexing the same texts, each in a process of its own.

`python -m benchmarks.link 10000` links only that many nodes, on the local server, which must be up.
"""

import json
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import lexpath
from benchmarks.harness import LEXPATH, Report, command, product_names
from benchmarks.services import neo4j_home
from lexpath.api import neo4j

SIZES, TOP = (10_000, 100_000), 5
LINK = [*LEXPATH, "neo4j", "link", "--label", "LexpathBenchmark", "--property", "name"]
PLAIN = """
import json, sys, lexpath
net, texts = lexpath.open(), json.load(open(sys.argv[1]))
net.tag_each(texts), net.index(texts)
"""
CREATE = "UNWIND $names AS name CREATE (:LexpathBenchmark {name: name})"
RENAME = "MATCH (node:LexpathBenchmark) WITH node LIMIT 100 SET node.name = 'new ' + node.name"


def run(report):
    with neo4j_home():
        neo4j.up()
        linking(report, SIZES)


def linking(report, sizes):
    report.section(f"Linking nodes, with `--top {TOP}`")
    net = lexpath.open()
    net.tag("Prepare the caches"), net.match(["red wine"], ["white wine", "a glass of it"])
    for size in sizes:
        names = product_names(report, net, size)
        with closing(neo4j.connect("local")) as connection, TemporaryDirectory() as folder:
            (file := Path(folder, "names.json")).write_text(json.dumps(names))
            plain = command([sys.executable, "-c", PLAIN, file])[0]
            try:
                connection.write(CREATE, names=names)
                seconds, peak = command([*LINK, "--top", TOP])
                report.ratio(f"{size:,} nodes", seconds, "tagging and indexing", plain, 0.5)
                report.memory("peak memory", peak)
                connection.write(RENAME)
                report.time("again, after 100 changes", command([*LINK, "--top", TOP])[0])
            finally:
                report.time("`--undo`", command([*LINK, "--undo"])[0])
                connection.write("MATCH (node:LexpathBenchmark) DELETE node")


if __name__ == "__main__":
    linking(Report(0), list(map(int, sys.argv[1:])) or SIZES)
