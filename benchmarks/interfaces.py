"""The tasks on texts through each interface, at a usual size and at ten times that."""

import json

import lexpath
from benchmarks.harness import LEXPATH, command, duration, random_texts, timed
from benchmarks.http import Client
from benchmarks.services import http_port, neo4j_home
from lexpath.api import neo4j

SIZES, LABELS = (500, 5_000), 20
ROUTES = {"tag": "tag/each"}
CALLS = {"tag": "tag_each", "score": "score_report"}


def run(report):
    report.table("Each task on texts", ["task", "texts", "Python", "HTTP", "command", "on Neo4j"])
    with neo4j_home() as folder, http_port() as port:
        neo4j.up()
        net = lexpath.open()

        def inputs(task, size):
            """Fresh ones each time, which no cache has seen."""
            texts = random_texts(report, net, size)
            half = texts[::2], texts[1::2]
            examples = {f"label {n}": half[1][n::LABELS] for n in range(LABELS)}
            return {
                "score": {"pairs": list(zip(*half, strict=True)), "reasons": True},
                "match": {"queries": half[0], "candidates": half[1]},
                "classify": {"texts": half[0], "examples": examples},
            }.get(task, {"texts": texts})

        def in_python(task, given):
            return timed(lambda: getattr(net, CALLS.get(task, task))(**given))

        def over_http(task, given):
            return timed(lambda: Client(port).ask(f"/v1/{ROUTES.get(task, task)}", given))

        def as_command(task, given, *options):
            arguments = ["--file"] * (task == "tag")
            for name, value in given.items():
                (file := folder / f"{name}.json").write_text(json.dumps(value))
                arguments.append(f"--{name}" if value is True else file)
            return command([*LEXPATH, task, *arguments, *options])[0]

        ways = in_python, over_http, as_command, lambda *job: as_command(*job, "--neo4j", "local")
        for task in ("score", "embed", "tag", "match", "classify", "cluster"):
            for way in ways:
                way(task, inputs(task, 4 * LABELS))
            for size in SIZES:
                times = (duration(way(task, inputs(task, size))) for way in ways)
                report.cells([f"`{task}`", f"{size:,}", *times])
