"""The cheapest path under learned costs, through the network and the corpus's associations.

A path has words only at its ends, so it cannot enter a word in one sense and leave it in another.
Both stores keep to that with their usual search, because leaving a word costs a toll as high as the
limit. The limit is raised by one toll, which is then taken off each result.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from lexpath.graph.adjacency import Edges
from lexpath.graph.snapshot import Snapshot
from lexpath.graph.store import Allowed, Costing, Reached, Router, route_of
from lexpath.graph.weights import Scale
from lexpath.queries.measures.context import Context
from lexpath.queries.measures.learned.evidence.costs import SYNONYMS
from lexpath.queries.measures.learned.evidence.definition_senses import FILE as DEFINITIONS
from lexpath.queries.measures.learned.evidence.table import FILE as VECTORS
from lexpath.queries.measures.model import Model, shipped_model
from lexpath.queries.measures.paths import CheapestPath
from lexpath.results import Route
from lexpath.runtime.types import Floats, Ints
from lexpath.storage.cache import stage_key
from lexpath.text.terms import Term


class Tuned(CheapestPath):
    """The model's weights are the costs of `evidence.traits`, and its bias is the limit."""

    def __init__(self, name: str, context: Context, model: Model | None = None) -> None:
        self.model = model or shipped_model(name)
        super().__init__(name, context, costing_of(self.model, name))
        self.router, self.scale = TollFree(self.router, toll_of(self.model)), scale_of(self.model)


def costing_of(model: Model, measure: str = "tuned") -> Costing:
    toll = toll_of(model)

    def edges(snapshot: Snapshot) -> Edges:
        from lexpath.queries.measures.learned.evidence.traits import traits_of

        return traits_of(snapshot).costed(model.weights, toll)

    version = stage_key(edges, model.weights, toll, VECTORS, DEFINITIONS)
    return Costing("tuned", measure, version, replace(scale_of(model), K=SYNONYMS + toll), edges)


def scale_of(model: Model) -> Scale:
    return Scale(M=model.bias - SYNONYMS, K=SYNONYMS)


def toll_of(model: Model) -> int:
    return math.ceil(model.bias)


@dataclass(frozen=True)
class TollFree:
    """Another router's answers, without the toll on the first step."""

    router: Router
    toll: float

    def costs(self, terms: Sequence[Term], left: Ints, right: Ints) -> Floats:
        return self.router.costs(terms, left, right) - self.toll

    def matrix(self, rows: Sequence[Term], columns: Sequence[Term]) -> Floats:
        return self.router.matrix(rows, columns) - self.toll

    def cheapest(self, a: Term, b: Term) -> Route | None:
        route = self.router.cheapest(a, b)
        return route and self._refunded(route)

    def paths(self, source: Term, target: Term, k: int) -> list[Route]:
        return list(map(self._refunded, self.router.paths(source, target, k)))

    def nearest(
        self, term: Term, n: int, pos: str | None, relations: Allowed
    ) -> dict[str, Reached]:
        """Each link costs the same both ways, so the slow search against the toll can be spared."""
        found = self.router.nearest(term, n, pos, relations._replace(inward=()))
        return {word: self._reached(far) for word, far in found.items()}

    def _reached(self, far: Reached) -> Reached:
        return Reached(round(far.cost - self.toll, 9), lambda: self._refunded(far.route()))

    def _refunded(self, route: Route) -> Route:
        first, *rest = route.path
        return route_of([replace(first, cost=first.cost - self.toll), *rest])
