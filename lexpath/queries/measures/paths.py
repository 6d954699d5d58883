"""Siblini and Kosseim's measure: the cheapest path through the weighted network."""

from collections.abc import Sequence
from dataclasses import replace

from lexpath.graph.store import Costing
from lexpath.queries.measures import PUBLISHED
from lexpath.queries.measures.context import Context
from lexpath.queries.measures.word_measure import WordMeasure
from lexpath.results import Relatedness
from lexpath.runtime.types import Floats, Ints
from lexpath.text.terms import Term


class CheapestPath(WordMeasure):
    """With a costing, the same measure under other costs."""

    def __init__(self, name: str, context: Context, costing: Costing | None = None) -> None:
        super().__init__(name, context)
        self.works_on_snapshot = costing is not None  # other costs are made from the snapshot
        self.router = self.store.router(costing)
        self.scale = costing.scale if costing else self.store.manifest.weights.scale

    def score_terms(self, terms: Sequence[Term], left: Ints, right: Ints) -> Floats:
        return self.scale.scores(self.router.costs(terms, left, right))

    def term_matrix(self, rows: Sequence[Term], columns: Sequence[Term]) -> Floats:
        return self.scale.scores(self.router.matrix(rows, columns))

    def explain_terms(self, a: str, b: str, terms: tuple[Term, Term], paths: int) -> Relatedness:
        first, second = terms
        route = self.router.cheapest(first, second)
        if route is None:
            note = f"No path costs less than {self.scale.limit:g}, where the score reaches 0."
            used = (first.words[0], second.words[0])
            return self.result(a, b, score=0.0, used=used, notes=(note,))
        start, end = route.path[0].source.id, route.path[-1].target.id
        backward = start not in first.words
        used = (end, start) if backward else (start, end)
        score = self.scale.score(route.cost)
        result = self.result(a, b, score=score, cost=route.cost, path=route.path, used=used)
        if not paths:
            return result
        source, target = (second, first) if backward else terms
        onward = self.router.paths(source, target, paths) if paths > 1 else []
        back = self.router.paths(target, source, paths)
        others = [other for other in (*onward, *back) if other.path != route.path]
        cheapest = [route, *sorted(others, key=lambda other: other.cost)][:paths]
        return replace(result, paths=tuple(cheapest), reverse=back[0] if back else None)


def published_paths(context: Context) -> CheapestPath:
    paths = context.measure(PUBLISHED)
    assert isinstance(paths, CheapestPath)
    return paths
