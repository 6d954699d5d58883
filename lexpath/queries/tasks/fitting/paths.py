"""Learning edge costs: find each pair's cheapest path, refit the costs to those paths, and repeat.

A pair's cost is the least over every path found for it so far, so the rounds cannot swing between
two sets of paths.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.optimize import least_squares
from scipy.sparse import csr_array

from lexpath.graph.adjacency import edge_keys, make_graph
from lexpath.graph.relations import RELATION_CODES
from lexpath.graph.snapshot import Snapshot
from lexpath.graph.weights import Scale
from lexpath.queries.measures.learned.evidence.costs import SYNONYMS
from lexpath.queries.measures.learned.evidence.sense_links import BACK
from lexpath.queries.measures.learned.evidence.traits import traits_of
from lexpath.queries.measures.learned.tuned import scale_of, toll_of
from lexpath.queries.measures.model import Model
from lexpath.queries.stores.embedded.router import SnapshotRouter
from lexpath.runtime.types import Floats, Ints
from lexpath.text.terms import Term

_SPAN = 7.0  # the cost between the highest rating and the lowest
_FLOOR = 0.12  # the rating at the limit. Far pairs take the search longest, and tell it least
_PENALTY = 0.3
_BEYOND = 1.5  # paths this far past the limit may yet come within it


class PathPool:
    """The paths found between some pairs of terms, each as the sums of its edges' traits."""

    def __init__(self, snapshot: Snapshot, pairs: Sequence[tuple[Term, Term]]) -> None:
        self._snapshot, self._pairs = snapshot, pairs
        self._traits = traits_of(snapshot)
        sources, targets, relations, _ = self._traits.links
        back = edge_keys(targets, sources, BACK[relations])
        keys = np.append(edge_keys(sources, targets, relations), back)
        order = np.argsort(keys)
        self._keys, self._links = keys[order], order % len(sources)
        # By pair: the least cost, which is infinite with no path, and the traits.
        self._rounds: list[Floats] = []

    def search(self, model: Model) -> None:
        """Add each pair's cheapest path under the model."""
        numbers, toll = self._snapshot.numbers, toll_of(model) + _BEYOND
        graph, reach = self._traits.costed(model.weights, toll), Scale(model.bias + _BEYOND, toll)
        router = SnapshotRouter(self._snapshot, make_graph(len(self._snapshot), graph), reach)
        steps = [
            (pair, numbers[step.source.id], numbers[step.target.id], RELATION_CODES[step.relation])
            for pair, terms in enumerate(self._pairs)
            if (route := router.cheapest(*terms))
            for step in route.path
        ]
        pairs, *ends = np.array(steps, np.int64).reshape(-1, 4).T
        links = self._links[np.searchsorted(self._keys, edge_keys(*ends))]
        shape = len(self._pairs), len(self._keys) // 2
        uses = csr_array((np.ones(len(pairs)), (pairs, links)), shape=shape).tocsc()
        least = uses @ self._traits.links.weights
        traits = (self._traits.values[name] for name in model.weights)
        sums = [uses[:, at] @ values for at, values in traits]
        self._rounds.append(np.column_stack([np.where(least, least, np.inf), *sums]))

    def scores(self, model: Model, rows: Ints) -> Floats:
        """Before the costs are rounded to their grid."""
        costs = self._cheapest(np.array(list(model.weights.values())), rows)[0]
        return scale_of(model).scores(costs)

    def fit(self, prior: Model, rows: Ints, targets: Floats) -> Model:
        """The costs, and as `bias` the limit, that best give these rows their targets."""
        start = np.array([prior.bias, *prior.weights.values()])
        penalty = np.sqrt(_PENALTY)

        def residuals(guess: Floats) -> Floats:
            scores = np.maximum(guess[0] - self._cheapest(guess[1:], rows)[0], 0) / _SPAN
            return np.append(_FLOOR + scores - targets, penalty * (guess - start))

        def slopes(guess: Floats) -> Floats:
            costs, sums = self._cheapest(guess[1:], rows)
            rising = np.column_stack([np.ones(len(rows)), -sums]) / _SPAN
            return np.vstack([rising * (costs < guess[0])[:, None], penalty * np.eye(len(start))])

        bounds = [2 * SYNONYMS] + [0] * len(prior.weights), np.inf
        limit, *weights = least_squares(residuals, start, slopes, bounds).x.round(2).tolist()
        return replace(prior, weights=dict(zip(prior.weights, weights, strict=True)), bias=limit)

    def _cheapest(self, weights: Floats, rows: Ints) -> tuple[Floats, Floats]:
        paths = np.array(self._rounds)[:, rows]
        costs = paths[..., 0] + paths[..., 1:] @ weights
        best = costs.argmin(axis=0), np.arange(len(rows))
        return costs[best], paths[best][:, 1:]
