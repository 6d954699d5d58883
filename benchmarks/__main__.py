"""Time every feature against its peers, and print the results as Markdown."""

import argparse
import random
from importlib import import_module

from benchmarks.harness import Report

SPEED = [
    "search",
    "commands",
    "measures",
    "vectors",
    "tag",
    "reasons",
    "routing",
    "taxonomy",
    "classic",
    "files",
    "corpus",
    "http",
    "neo4j",
    "link",
    "interfaces",
]

if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("areas", nargs="*", help=f"{', '.join(SPEED)} (all of these), or accuracy")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    arguments = parser.parse_args()
    print(f"Seed {arguments.seed}")
    missed = []
    for area in arguments.areas or SPEED:
        report = Report(arguments.seed)
        import_module(f"benchmarks.{area}").run(report)
        missed += report.missed
    print(f"\nTargets missed: {'; '.join(missed) or 'none'}")
