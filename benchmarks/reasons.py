"""How good reasons are, by the labels in reasons.tsv, and how long they take.

The pairs are from MEN (Bruni, Tran and Baroni 2014, CC BY 2.0). The labels are model-labelled, by
the rule in docs/reasons.md. A label holds only while its reason stays the same.
"""

import csv
from collections import Counter, defaultdict
from pathlib import Path

import lexpath
from benchmarks.harness import each, random_pairs, vocabulary
from lexpath.queries.reasons import entry_reasons

LABELS = ["accepted", "rejected", "wrong sense", "no tie", "changed"]


def run(report):
    with Path(__file__).with_suffix(".tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    net, tallies = lexpath.open(), defaultdict(Counter)
    pairs = [(row["first"], row["second"]) for row in rows]
    for row, reason in zip(rows, net.score_report(pairs, reasons=True).reasons, strict=True):
        tallies[row["set"]][row["label"] if reason == row["reason"] else "changed"] += 1
    report.table("Reasons, model-labelled", ["pairs", *LABELS])
    for name, tally in tallies.items():
        report.cells([name, *(str(tally[label]) for label in LABELS)])

    report.section("The time that a reason adds")
    context = lexpath.open().context

    def per_pair(pairs):
        context.lexicon.entries(word for pair in pairs for word in pair)  # as the score has done
        return each(lambda *pair: entry_reasons(context, [pair]), pairs)

    words = sorted({word for pair in pairs for word in pair})
    report.time("everyday pairs, from a cold start", per_pair(pairs), at_most=1e-3)
    report.time("new pairs of their words", per_pair(random_pairs(report, words, 1_000)), 1e-3)
    report.time("new words", per_pair(random_pairs(report, vocabulary(net), 1_000)), 1e-3)
