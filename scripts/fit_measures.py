"""Fit the shipped parameters of the learned measures, on the tuning sets alone.

    python scripts/fit_measures.py DATA [NAME...]

DATA is the folder that holds words/, as docs/accuracy.md describes.
"""

import sys
from dataclasses import replace
from pathlib import Path

import numpy as np

import lexpath
from lexpath.queries.measures import encoder, measure_class
from lexpath.queries.measures.model import SHIPPED, Model, write_model
from lexpath.queries.measures.regression import targets_of
from lexpath.queries.tasks.evaluation import spearman
from lexpath.queries.tasks.fitting.learners import CostLearner, WeightLearner, held_out_scores
from lexpath.tables import open_table, rated_pairs

# MEN rates relatedness and SimVerb likeness. Each name comes after those that it builds on.
TUNING_SETS = {
    "tuned": ["men-dev", "simverb-dev"],
    "blend": ["men-dev", "simverb-dev"],
    "similar": ["simverb-dev"],
    "blend-neural": ["men-dev", "simverb-dev"],
    "similar-neural": ["simverb-dev"],
}
STRICTER = "stricter raters"
# In blend these add under 0.001 on men-dev, and would treble its time.
UNWEIGHED = {"blend": ["likeness", "path"], "blend-neural": ["likeness", "path"]}
# MEN's ratings are ranks, so even unrelated words get this much. Texts like that score about 0.
UNRELATED = {"men-dev": 0.1}
# What each trait of an edge is taken to cost before any ratings are seen.
FIRST_GUESS = {
    "sense": 0.0,
    "sense: vector gap": 1.0,
    "sense: rarity": 0.2,
    "hierarchy": 0.2,
    "alike": 0.2,
    "same root": 0.2,
    "antonym": 0.2,
    "part or topic": 0.2,
    "usage or region": 2.0,
    "pointer: vector gap": 1.0,
    "pointer: hub": 0.2,
    "gloss: differentia": 0.2,
    "gloss: genus": 0.0,
    "gloss: example": 0.2,
    "gloss: denied": 1.0,
    "gloss: vector gap": 1.0,
    "gloss: between senses": 0.3,
    "gloss: gap of the senses": 0.7,
    "gloss: gap of the words": 0.7,
    "gloss: common word": 0.2,
    "gloss: long definition": 0.2,
    "association": 0.0,
    "association: vector gap": 1.0,
    "association: between senses": 0.5,
    "association: gap of the senses": 0.7,
    "association: gap of the words": 0.7,
    "association: low PMI": 0.2,
    "association: few meetings": 0.2,
}


def ratings(data, sets):
    pairs, targets, origins = [], [], []
    for name in sets:
        with open_table(next(data.glob(f"*/{name}.tsv"))) as table:
            rated = rated_pairs(table)
        pairs += [(a, b) for a, b, _ in rated]
        own, floor = targets_of(np.array([pair.rating for pair in rated])), UNRELATED.get(name, 0)
        targets += list((own - floor) / (1 - floor))
        origins += [name] * len(rated)
    return pairs, np.array(targets), np.array(origins)


def learner_of(context, name, pairs, targets, origins):
    if name == "tuned":
        return CostLearner(context, Model(name, FIRST_GUESS, bias=6.0), pairs, targets)
    measure = measure_class(name)(name, context, Model(name, {}))
    # Each pair counts again, as if the network lacked its words.
    evidence = np.vstack([measure.evidence(pairs), measure.evidence_alone(pairs)])
    evidence[:, np.isin(measure.names, UNWEIGHED.get(name, []))] = 0
    targets, origins = np.tile(targets, 2), np.tile(origins, 2)
    # Raters of likeness are stricter, so beside MEN, SimVerb gets a baseline of its own.
    is_stricter = (origins == "simverb-dev") & (origins[0] == "men-dev")
    prior = Model(name, dict.fromkeys([*measure.names, STRICTER], 0.0))
    prior = replace(prior, encoder=encoder.NAME if measure.guesses else None)
    return WeightLearner(prior, np.column_stack([evidence, is_stricter]), targets)


def main(data, names):
    context = lexpath.open().context
    for name in names or TUNING_SETS:
        pairs, targets, origins = ratings(data, TUNING_SETS[name])
        about = {"ratings": TUNING_SETS[name]}
        learner = learner_of(context, name, pairs, targets, origins)
        model = learner.fit(learner.rows)
        weights = {part: weight for part, weight in model.weights.items() if part != STRICTER}
        write_model(replace(model, weights=weights, about=about), SHIPPED / f"{name}.json")
        real = learner.rows < len(pairs)
        scores, rows = held_out_scores(learner)[real], learner.rows[real]
        for origin in TUNING_SETS[name]:
            own = origins[rows] == origin
            rho = spearman(scores[own], targets[rows[own]]).value
            print(f"{name} on {origin}: cross-validated Spearman {rho:.3f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
