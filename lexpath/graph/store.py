"""The questions that both stores answer. Measures are written against these protocols.

Words and synsets go by their ids. A question about many leaves out those that have no answer.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from lexpath.graph.adjacency import Edges
from lexpath.graph.manifest import Manifest
from lexpath.graph.relations import RELATION_NAMES
from lexpath.graph.snapshot import Snapshot
from lexpath.graph.weights import Scale
from lexpath.results import Neighbourhood, Route, Step, Weighted
from lexpath.runtime.types import Floats, Ints
from lexpath.text.terms import Term, WordSource


@dataclass(frozen=True)
class Costing:
    """A second set of costs for the search, such as `tuned`'s."""

    name: str  # also the relationship property that holds them in Neo4j
    measure: str  # whose costs they are. The cache keeps one graph for each
    version: str  # changes whenever `edges` would give something else for the same snapshot
    scale: Scale
    # Edges of the snapshot with new weights, and any of relation "association" beside them.
    edges: Callable[[Snapshot], Edges]


class Allowed(NamedTuple):
    """The relations that a path may take, on its way out from a word and on its way in."""

    outward: Collection[str]
    inward: Collection[str]
    through_words: bool = True  # if not, a path ends at the first word, and so keeps to its senses


class Reached(NamedTuple):
    """A word near another. Most are passed over, so the path is made only on request."""

    cost: float
    route: Callable[[], Route]


# The relation, the target's id, a fact's own sentence or "", and one of `tables.ORIGINS`.
EdgeOut = tuple[str, str, str, str]


class Router(Protocol):
    """Cheapest paths under one costing.

    A pair's cost is that of its cheaper direction. Only costs below the scale's limit are found:
    the rest are infinite, or None. Callers never pair terms that `terms.same_word` holds equal;
    in a matrix, such cells may hold anything.
    """

    def costs(self, terms: Sequence[Term], left: Ints, right: Ints) -> Floats:
        """The cost between terms[left[i]] and terms[right[i]], for each i."""

    def matrix(self, rows: Sequence[Term], columns: Sequence[Term]) -> Floats:
        """The cost between each row and each column."""

    def cheapest(self, a: Term, b: Term) -> Route | None:
        """The cheapest path in either direction; on a tie, the one from a to b."""

    def paths(self, source: Term, target: Term, k: int) -> list[Route]:
        """Up to k cheapest paths from source to target that visit no node twice."""

    def nearest(
        self, term: Term, n: int, pos: str | None, relations: Allowed
    ) -> dict[str, Reached]:
        """The n nearest other words, by cost and then id, with a path to or from each.

        Only words with a sense in `pos` count, and paths take only `relations`.
        """


class Store(WordSource, Protocol):
    @property
    def manifest(self) -> Manifest: ...

    def latest(self) -> "Store":
        """This store if what it has read still holds, or else a new one. Asked once a query."""

    def size(self) -> dict[str, int]:
        """How many "words", "synsets" and "edges" there are."""

    def around(self, node: str, per_relation: int) -> Neighbourhood:
        """The edges out of a node that exists, by cost and then the target's id."""

    def edges_from(
        self, nodes: Collection[str], without: Collection[str]
    ) -> Mapping[str, Sequence[EdgeOut]]:
        """The edges out of each node, facts included, in any order, but for some relations."""

    def hypernyms(self, synsets: Collection[str]) -> Mapping[str, Sequence[str]]:
        """The direct hypernyms, instances included, of these synsets and of all their ancestors.

        A root maps to an empty list. The hierarchy may have cycles.
        """

    def glosses(self, words: Collection[str]) -> Mapping[str, Sequence[str]]:
        """The synsets whose definition holds each word, in order of id."""

    def gloss_words(self, synsets: Collection[str]) -> Mapping[str, Sequence[str]]:
        """The content words of each synset's definition, in order of id."""

    def associates(self, words: Collection[str]) -> Mapping[str, Sequence[Weighted]]:
        """Each word's RVS: its partners in the corpus, by id, with falling Extended-PMI."""

    def router(self, costing: Costing | None = None) -> Router:
        """Paths under a costing, or under the network's own weights."""

    def snapshot(self) -> Snapshot:
        """The whole network as arrays."""

    def notes(self, copied: bool) -> tuple[str, ...]:
        """What a result should say of how it was found: `copied` if from `snapshot()`."""

    def close(self) -> None: ...


def route_of(steps: Sequence[Step]) -> Route:
    return Route(round(sum(step.cost for step in steps), 9), tuple(steps))


def neighbourhood(
    store: Store, node: str, edges: Iterable[tuple[float, str, int, str]], per_relation: int
) -> Neighbourhood:
    """For `Store.around`. An edge is its cost, its target, its relation's code and its text."""
    names, totals, shown = (*RELATION_NAMES, *store.manifest.relations), Counter[str](), []
    for cost, target, code, text in sorted(edges):
        totals[names[code]] += 1
        if totals[names[code]] <= per_relation:
            shown.append((names[code], target, cost, text or None))
    nodes = store.nodes({node, *(target for _, target, _, _ in shown)})
    steps = (Step(nodes[node], name, nodes[to], cost, text) for name, to, cost, text in shown)
    return Neighbourhood(nodes[node], tuple(steps), dict(totals))
