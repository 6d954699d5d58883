"""Gradient descent for the tagger. A sense's score is its traits' weighted sum, plus the product of
its profile with the mention's. A synset's profile comes from its description and from what it and
its kin have learned for themselves.
"""

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array

HIDDEN, PROFILE, CLASSES = 384, 128, 5
SETTINGS = {"epochs": 3, "rate": 0.002, "own rate": 0.25, "dropout": 0.25, "decay": 0.1}
_BATCH = 1_024


class Batch:
    def __init__(self, cases, mentions):
        sizes = cases.sizes[mentions]
        self.owners, self.starts = np.repeat(np.arange(len(sizes)), sizes), sizes.cumsum() - sizes
        first = (cases.sizes.cumsum() - cases.sizes)[mentions]
        rows = (first - self.starts)[self.owners] + np.arange(sizes.sum())
        self.states, self.weights = cases.states[mentions].astype("f4"), cases.weights[mentions]
        self.synsets, self.which = np.unique(cases.synsets[rows], return_inverse=True)
        self.pos, self.traits = cases.pos[rows], cases.traits[rows]
        self.is_right, self.is_given = cases.is_right[rows], cases.is_given[rows]

    def softmax(self, scores, among=True):
        scores = np.where(among, scores, -1e4)
        odds = np.exp(scores - np.maximum.reduceat(scores, self.starts)[self.owners])
        return odds / np.add.reduceat(odds, self.starts)[self.owners]

    def loss(self, scores):
        """The cross-entropy, with and without the word and part of speech given, and its slopes."""
        total, slopes = 0, 0
        for among in (True, self.is_given | self.is_right):
            chances = self.softmax(scores, among)
            total -= self.weights @ np.log(
                np.add.reduceat(chances * self.is_right, self.starts) + 1e-9
            )
            slopes += (chances - self.softmax(scores, self.is_right)) * self.weights[self.owners]
        return total, slopes.astype("f4")

    def best_factors(self, columns):
        """For the sum of columns with the least loss. They are whitened, so few steps find it."""
        sizes = np.diff(self.starts, append=len(columns))[:, None]
        columns = columns - (np.add.reduceat(columns, self.starts) / sizes)[self.owners]
        variances, axes = np.linalg.eigh(columns.T @ columns / len(columns))
        axes /= np.sqrt(variances.clip(0) + 1e-5)
        columns = (columns @ axes).astype("f4")

        def loss(factors):
            total, slopes = self.loss(columns @ factors.astype("f4"))
            return total / len(sizes), slopes @ columns / len(sizes)

        options = {"maxiter": 25}
        return (
            axes
            @ minimize(loss, np.zeros(len(axes)), jac=True, method="L-BFGS-B", options=options).x
        )

    def accuracy(self, scores):
        """With the word and part of speech given, and then without, where there is a sense."""
        has_sense = np.add.reduceat(self.is_given, self.starts) > 0
        best = (
            np.lexsort((np.where(among, -scores, np.inf), self.owners))[self.starts]
            for among in (self.is_given, True)
        )
        return [round(float(self.is_right[rows][has_sense].mean()), 4) for rows in best]


class Model:
    def __init__(self, cases, descriptions, kinship, settings=SETTINGS, seed=0):
        self.rng, self.settings = np.random.default_rng(seed), settings
        self.descriptions, self.kinship = descriptions, kinship
        self.spreads = cases.traits[::20].std(axis=0) + 1e-3
        inputs = cases.states.shape[1]
        self.dense = {
            "hidden": self.normal(inputs + 1, HIDDEN) / inputs**0.5,
            "output": self.normal(HIDDEN + 1, PROFILE + CLASSES) * 0.4 / HIDDEN**0.5,
            "described": self.normal(descriptions.shape[1], PROFILE) * 0.002,
            "traits": np.zeros(len(self.spreads), "f4"),
        }
        self.own = np.zeros((len(descriptions), PROFILE), "f4")

    def normal(self, *shape):
        return self.rng.standard_normal(shape, "f4")

    def profiles(self, synsets):
        found = (
            self.descriptions[synsets] @ self.dense["described"] + self.kinship[synsets] @ self.own
        )
        return found * (synsets >= 0)[:, None]

    def parts(self, batch, dropout=0.0):
        """Each candidate's product of profiles and its class's score, and the layers."""

        def thinned(rows):
            kept = self.rng.random(rows.shape, "f4") >= dropout
            return np.column_stack(
                [rows * kept / np.float32(1 - dropout), np.ones(len(rows), "f4")]
            )

        inputs = thinned(batch.states)
        hidden = thinned(np.maximum(inputs @ self.dense["hidden"], 0))
        output, profiles = hidden @ self.dense["output"], self.profiles(batch.synsets)
        products = np.einsum("ij,ij->i", output[batch.owners, :PROFILE], profiles[batch.which])
        return (
            products,
            output[batch.owners, PROFILE + batch.pos],
            (inputs, hidden, output, profiles),
        )

    def scores(self, batch):
        return sum(self.parts(batch)[:2]) + batch.traits @ self.dense["traits"]

    def slopes(self, batch):
        dropout = self.settings["dropout"]
        products, classes, (inputs, hidden, output, profiles) = self.parts(batch, dropout)
        errors = batch.loss(products + classes + batch.traits @ self.dense["traits"])[1]
        by_synset = csr_array((errors, (batch.owners, batch.which)))
        by_class = csr_array((errors, (batch.owners, batch.pos)), (len(inputs), CLASSES))
        to_output = np.hstack([by_synset @ profiles, by_class.toarray()])
        to_hidden = ((to_output @ self.dense["output"].T) * (hidden > 0))[:, :-1] / (1 - dropout)
        to_profiles = by_synset.T @ output[:, :PROFILE] * (batch.synsets >= 0)[:, None]
        return to_profiles, {
            "hidden": inputs.T @ to_hidden,
            "output": hidden.T @ to_output,
            "described": self.descriptions[batch.synsets].T @ to_profiles,
            "traits": errors @ batch.traits,
        }

    def fit(self, cases, mentions):
        """AdamW for the dense weights, and Adagrad for the synsets' own. Yields each epoch."""
        settings, dense = self.settings, self.dense
        means, squares = ({name: np.zeros_like(w) for name, w in dense.items()} for _ in range(2))
        factors = {"hidden": 1, "output": 1, "described": 0.2, "traits": 10 / self.spreads}
        energy, count, step = np.full(len(self.own), 100, "f4"), len(mentions) // _BATCH, 0
        for _ in range(settings["epochs"]):
            for some in np.array_split(self.rng.permutation(mentions), count):
                batch, step = Batch(cases, some), step + 1
                to_profiles, slopes = self.slopes(batch)
                left = 1 - step / (count * settings["epochs"] + 1)
                rate = settings["rate"] * min(step / 20, left)
                for name, slope in slopes.items():
                    means[name] += 0.1 * (slope - means[name])
                    squares[name] += 0.01 * (slope * slope - squares[name])
                    change = means[name] / (np.sqrt(squares[name] / (1 - 0.99**step)) + 1e-6)
                    decay = settings["decay"] * (name != "traits")
                    dense[name] -= rate * (factors[name] * change + decay * dense[name])
                kin = self.kinship[batch.synsets]
                rows, columns = np.unique(kin.indices, return_inverse=True)
                slope = csr_array((kin.data, columns, kin.indptr)).T @ to_profiles
                energy[rows] += np.einsum("ij,ij->i", slope, slope)
                self.own[rows] -= (
                    slope * (settings["own rate"] * left / np.sqrt(energy[rows]))[:, None]
                )
            yield
