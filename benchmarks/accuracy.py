"""The tables and the plot of docs/accuracy.md."""

from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

import lexpath
from benchmarks.harness import DATA
from lexpath.queries.measures import MEASURES
from lexpath.queries.measures.model import Model
from lexpath.queries.measures.regression import targets_of
from lexpath.queries.tasks.evaluation import spearman
from lexpath.queries.tasks.fitting.learners import WeightLearner, held_out_scores
from lexpath.tables import open_table, rated_pairs

WORDS = {
    "mc30": "MC30", "rg65": "RG65", "gm30": "GM30", "ws353": "WS353", "men-test": "MEN-test",
    "simlex999": "SimLex-999",
}  # fmt: skip
TEXTS = {"li30": "Li-30", "stsb-test": "STS-B test", "mohler09": "Mohler"}
PAPERS = {"mc30": "MC30 r", "rg65": "RG65 r", "li30": "Li-30 r"}
QUESTIONS = {"toefl80": "TOEFL", "esl40": "ESL-40"}
TUNING = {
    "blend": ["men-dev", "simverb-dev"], "similar": ["simverb-dev"],
    "align": ["stsb-dev"], "align-neural": ["stsb-dev"],
}  # fmt: skip
# ConceptNet Numberbatch for words and all-MiniLM-L6-v2 for texts, as published.
PUBLISHED = {"rg65": 0.90, "ws353": 0.82, "men-test": 0.86, "simlex999": 0.62, "stsb-test": 0.82}
PLOT = Path(__file__).parents[1] / "docs" / "images" / "accuracy.png"


def run(report):
    net, found = lexpath.open(), {}

    def table(title, measures, sets):
        report.table(title, ["measure", *sets.values()])
        for measure in measures:
            cells = []
            for name, heading in sets.items():
                result = net.evaluate(_file(name), measure=measure)
                found[measure, name] = result.spearman
                figure = result.pearson if heading.endswith(" r") else result.spearman
                cells.append(_shown(figure or result.accuracy))
            report.cells([f"`{measure}`", *cells])

    names = [name for name in MEASURES if "neural" not in name]  # those repeat other rows
    of_texts = [name for name in names if MEASURES[name].takes == "texts"]
    table("Words", [name for name in names if name != "align"], WORDS)
    table("Texts", of_texts, TEXTS)
    table("The papers' tests", ["best", "weighted", "tuned", "epmi", "icgr"], PAPERS | QUESTIONS)
    _plot(found)
    report.table("What each part adds", ["measure", "set", "all parts", "without a part"])
    for measure, sets in TUNING.items():
        for name in sets:
            report.cells([f"`{measure}`", name, *_ablated(net.context.measure(measure), name)])


def _file(name):
    return next(DATA.glob(f"*/{name}.tsv"))


def _shown(estimate):
    return f"{estimate.value:.3f} [{estimate.low:.2f}, {estimate.high:.2f}]"


def _ablated(measure, name):
    """Cross-validated within one tuning set: with all parts, and the change without each."""
    with open_table(_file(name)) as table:
        rated = rated_pairs(table)
    evidence = measure.evidence([pair[:2] for pair in rated])
    targets = targets_of(np.array([pair.rating for pair in rated]))

    def rho(columns):
        prior = Model(measure.name, {measure.names[at]: 0.0 for at in columns})
        learner = WeightLearner(prior, evidence[:, columns], targets)
        return spearman(held_out_scores(learner), targets[learner.rows]).value

    used = np.flatnonzero(np.nanstd(evidence, axis=0) > 0).tolist()
    whole = rho(used)
    changes = {measure.names[at]: rho([i for i in used if i != at]) - whole for at in used}
    return f"{whole:.3f}", ", ".join(f"{part} {change:+z.3f}" for part, change in changes.items())


def _plot(found):
    shown = ["wup", "weighted", "icgr", "tuned", "similar", "blend", "best"]
    figure = Figure((12, 3.2), layout="constrained")
    for axes, (name, published) in zip(figure.subplots(1, 5), PUBLISHED.items(), strict=True):
        measures = shown if name in WORDS else ["epmi", "icgr", "align", "best"]
        for row, estimate in enumerate(found[measure, name] for measure in measures):
            axes.plot([estimate.low, estimate.high], [row, row], color="#4350d6")
            axes.plot(estimate.value, row, "o", color="#4350d6")
        axes.axvline(published, color="#c2382f", linestyle="--", linewidth=1)
        is_labelled = name in ("rg65", "stsb-test")
        axes.set_yticks(range(len(measures)), measures if is_labelled else [""] * len(measures))
        axes.set(title=(WORDS | TEXTS)[name], ylim=(len(measures) - 0.5, -0.5))
        axes.grid(color="#e6e9f0")
    figure.supxlabel("Spearman, with 95% intervals. Dashed: the published embedding.", size=10)
    figure.savefig(PLOT, dpi=110)
