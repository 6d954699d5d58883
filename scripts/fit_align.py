"""Fit the shipped parameters of `align` and `align-neural`. Nothing here is random.

    python scripts/fit_align.py DATA

DATA is the folder that holds texts/, as docs/accuracy.md describes. One least-squares fit serves
both measures. It aims at the ratings of STS-B's train and dev sets, and at scoring each text of
contrasts.tsv higher with its paraphrase than with the text that differs from it. Those contrasts
are model-written and model-labelled. The first rows of PAWS's dev set give some more.
"""

import json
import sys
from pathlib import Path

import numpy as np
from scipy.optimize import least_squares
from scipy.stats import spearmanr

import lexpath
from lexpath.queries.measures import encoder
from lexpath.queries.measures.align.aligner import Aligner
from lexpath.queries.measures.align.measure import Align, AlignNeural, all_evidence
from lexpath.queries.measures.align.parameters import FILE, MATCH, Parameters
from lexpath.queries.measures.align.reader import Reader
from lexpath.queries.measures.align.vocabulary import TRAITS, Vocabulary
from lexpath.queries.measures.align.wording import in_words
from lexpath.queries.measures.model import MIGRATIONS, SHIPPED, Model, logistic, write_model
from lexpath.queries.measures.regression import targets_of

RATED = ["stsb-train", "stsb-dev"]
CONTRASTS = Path(__file__).with_name("contrasts.tsv")
MEASURES = {"align": Align.names, "align-neural": AlignNeural.names}
SHARES = ("match: names", "match: inflection", "match: other phrase")
START = (
    {f"match: {name}": 1.0 for name in MATCH}
    | dict.fromkeys((*SHARES, "match: other number", "match: near number"), 0.1)
    | {f"weight: {name}": 0.0 for name in TRAITS}
    | {"weight: function word": -2.0, "weight: glue": -2.0, "weight: pronoun": 1.0}
    | {"weight: rarity": 1.0, "match: synonym": 3.0, "match: misspelling": 3.0}
)
PAWS_PAIRS = 300  # of each label, all from the first half
# A contrast in the wrong order counts as a rating wrong by the whole scale, but for these kinds.
# Those of topic share hardly a word with their paraphrase, which is for an encoder to see.
# It hardly sees another number or symbol, though.
KIND_WEIGHTS = {
    "align": {"paws": 0.15, "topic": 0.3},
    "align-neural": {"paws": 0.15, "topic": 0.6, "numbers": 2.0, "symbols": 2.0},
}
MARGIN = 0.3  # in log-odds
PENALTY = 0.15  # keeps a parameter that the examples say little about near its start
STEP = 0.02  # well above the steps in which the kernel counts
ROUNDS = 5
# What format 1 shipped. A user's fit of that format keeps its distance from the shipped weights.
FORMAT_1_PARTS = (
    "overlap",
    "one-sided",
    "negation",
    "opposites",
    "numbers differ",
    "bias",
    "encoder",
)
FORMAT_1 = {
    "align": (4.4844, -0.1004, -1.943, -1.7986, -0.3056, -2.57),
    "align-neural": (1.8339, -0.0067, -1.5555, -1.3512, -0.9195, -2.8966, 3.042),
}


def rows_of(file):
    return [line.split("\t") for line in file.read_text(encoding="utf-8").splitlines()[1:]]


class Examples:
    """The rated pairs, then the pairs that mean the same, and then as many that differ."""

    def __init__(self, rated, contrasts, paws):
        pairs = [row[:2] for row in rated]
        for column, label in ((2, "1"), (3, "0")):
            pairs += [(row[1], row[column]) for row in contrasts]
            pairs += [row[:2] for row in paws if row[2] == label][:PAWS_PAIRS]
        self.kinds = np.array([row[0] for row in contrasts] + ["paws"] * PAWS_PAIRS)
        typed = [text for pair in pairs for text in pair]
        context = lexpath.open().context
        vocabulary = Vocabulary(context.store.snapshot(), context.lexicon)
        reader = Reader(vocabulary, Parameters(START))
        texts = reader.read(typed)
        self.targets = targets_of(np.array([float(row[2]) for row in rated]))
        self.ties, self.packed = vocabulary.ties, reader.pack(texts)
        self.traits = vocabulary.described(list({w: 0 for t in texts for w in t.words}))[1]
        self.encoded = cosines(encoder.open_encoder().encode(list(map(in_words, typed))))

    def evidence(self, words):
        """That of each measure, under these parameters of words."""
        parameters, packed = Parameters(dict(zip(START, words, strict=True))), self.packed
        packed.places["weight"] = parameters.word_weights(self.traits)[packed.numbers]
        ends = np.arange(len(packed.starts) - 1).reshape(-1, 2)
        aligned = Aligner(self.ties, parameters.match).pairs(packed, ends)
        wholes = cosines(packed.vectors()), self.encoded
        return [
            all_evidence(aligned, whole, packed, *ends.T)[:, : len(names)]
            for whole, names in zip(wholes, MEASURES.values(), strict=True)
        ]

    def errors(self, measure, evidence, weights):
        rated, contrasts = np.split(evidence @ weights[:-1] + weights[-1], [len(self.targets)])
        same, different = np.split(contrasts, 2)
        misordered = logistic(3 * (MARGIN + different - same))
        for kind, weight in KIND_WEIGHTS[measure].items():
            misordered[self.kinds == kind] *= weight
        return np.concatenate([logistic(rated) - self.targets, misordered, PENALTY * weights])

    def weights(self, measure, evidence):
        """The best for this evidence, with the bias last."""
        start = np.zeros(evidence.shape[1] + 1)
        return least_squares(lambda weights: self.errors(measure, evidence, weights), start).x


def cosines(vectors):
    return np.einsum("ij,ij->i", vectors[::2], vectors[1::2])


def fit(examples):
    """The parameters of words, and the weights of each measure."""
    first = np.array(list(START.values()))
    start = np.concatenate([first, *map(examples.weights, MEASURES, examples.evidence(first))])

    def errors(values, evidence=None):
        words, weights = (
            values[: len(first)],
            np.split(values[len(first) :], [len(Align.names) + 1]),
        )
        each = map(examples.errors, MEASURES, evidence or examples.evidence(words), weights)
        return np.concatenate([*each, PENALTY * (words - first)])

    def slopes(values):
        evidence = examples.evidence(values[: len(first)])
        here = errors(values, evidence)
        steps = enumerate(STEP * np.eye(len(values)))
        moved = [errors(values + step, evidence * (at >= len(first))) for at, step in steps]
        return (np.column_stack(moved) - here[:, None]) / STEP

    # No evidence of relatedness may count against a match.
    names = [*START, *[""] * (len(start) - len(first))]
    lowest = [0.01 if name.startswith("match") else -np.inf for name in names]
    highest = [1 - STEP if name in SHARES else np.inf for name in names]
    best = least_squares(errors, start, slopes, (lowest, highest), ftol=1e-3, max_nfev=ROUNDS).x
    return best[: len(first)].round(3), np.split(
        best[len(first) :].round(4), [len(Align.names) + 1]
    )


def write_migration(model):
    old = dict(zip(FORMAT_1_PARTS, FORMAT_1[model.like], strict=False))
    new = {**model.weights, "bias": model.bias}
    change = {part: round(weight - old.get(part, 0), 4) for part, weight in new.items()}
    text = json.dumps({"constant": change}, indent=2) + "\n"
    MIGRATIONS.mkdir(exist_ok=True)
    (MIGRATIONS / f"{model.like}.json").write_text(text, encoding="utf-8")


def main(data):
    rated = [row for name in RATED for row in rows_of(data / "texts" / f"{name}.tsv")]
    examples = Examples(rated, rows_of(CONTRASTS), rows_of(data / "texts" / "paws-dev.tsv")[:2000])
    words, each = fit(examples)
    about = {"ratings": [*RATED, "paws-dev, first half", "model-labelled contrasts"]}
    write_model(Model("align", dict(zip(START, words.tolist(), strict=True)), about=about), FILE)
    for name, weights, evidence in zip(MEASURES, each, examples.evidence(words), strict=True):
        parts = dict(zip(MEASURES[name], weights[:-1].tolist(), strict=True))
        used = encoder.NAME if "encoder" in parts else None
        model = Model(name, parts, float(weights[-1]), about, used)
        write_model(model, SHIPPED / f"{name}.json")
        write_migration(model)
        scores, contrasts = np.split(model.scores(evidence), [len(rated)])
        rho, right = spearmanr(scores, examples.targets)[0], np.greater(*np.split(contrasts, 2))
        print(f"{name}: Spearman {rho:.3f}; {right.sum()} of {len(right)} contrasts in order")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
