"""The embedded search against SciPy and NetworkX, on random graphs."""

import random
from itertools import islice, product

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy.sparse.csgraph import dijkstra

from lexpath.graph.manifest import Manifest
from lexpath.graph.snapshot import make_snapshot
from lexpath.graph.store import Allowed
from lexpath.graph.tables import EDGE_KEY, complete
from lexpath.graph.weights import Weights
from lexpath.queries.stores.embedded import router as router_module
from lexpath.queries.stores.embedded import search
from lexpath.queries.stores.embedded.store import SnapshotStore
from lexpath.text.terms import Pin, Term

RELATIONS = ["antonym", "hypernym", "gloss"]
WEIGHTS = [
    lambda rng: rng.choice([0.25, 0.5, 1.5, 2, 3]),  # many ties, narrow labels
    lambda rng: round(rng.uniform(0.001, 4), 4),  # no ties, wide labels
    lambda rng: rng.choice([0.001, 1, 1.01, 8, 900]),
]


class World:
    """A random network, its router, and the same graph for the peers."""

    def __init__(self, seed):
        self.rng = rng = random.Random(seed)
        weight = WEIGHTS[seed % len(WEIGHTS)]
        self.words = [f"w{n}" for n in range(rng.randint(6, 25))]
        synsets = [f"{n:08d}-{rng.choice('nv')}" for n in range(rng.randint(4, 30))]
        self.ids = self.words + synsets
        self.senses = {word: rng.sample(synsets, rng.randint(1, 3)) for word in self.words}
        edges = [
            (*ends, "sense", weight(rng), rank * (ends[0] == word))
            for word, own in self.senses.items()
            for rank, synset in enumerate(own, 1)
            for ends in ((word, synset), (synset, word))
        ]
        edges += [
            (*rng.choices(self.ids, k=2), rng.choice(RELATIONS), weight(rng), 0)
            for _ in range(rng.randint(0, 4 * len(self.ids)))
        ]
        frame = pd.DataFrame(edges, columns=[*EDGE_KEY, "weight", "rank"])
        self.edges = frame.drop_duplicates(EDGE_KEY).assign(count=0)
        kinds = ["word"] * len(self.words) + ["synset"] * len(synsets)
        nodes = pd.DataFrame({"id": self.ids, "kind": kinds, "label": self.ids, "gloss": ""})
        weights = Weights(M=rng.choice([2, 6, 20]))
        self.limit = weights.scale.limit
        self.tables = complete(nodes, self.edges)
        self.snapshot = make_snapshot(self.tables, Manifest("t", "t", None, weights, "", {}))
        self.router = SnapshotStore(self.snapshot).router()

    def terms(self, count, pinned=0.3):
        """Terms that share no word."""
        words, terms = self.rng.sample(self.words, len(self.words)), []
        while words and len(terms) < count:
            own = tuple(words.pop() for _ in range(min(len(words), self.rng.choice([1, 1, 2]))))
            pins = [Pin(w, s) for w in own for s in self.senses[w][: self.rng.randint(1, 2)]]
            pins = {pin.synset: pin for pin in pins}.values()  # a sense counts once
            terms.append(Term(own, tuple(pins) if self.rng.random() < pinned else ()))
        return terms

    def graph(self, source, target=None, relations=None):
        """The graph in which paths from "from" to "to" are the paths between two terms."""
        graph, target = nx.DiGraph(), target or Term(())
        graph.add_nodes_from([*self.ids, "from", "to"])
        for a, b, relation, weight in self.edges.sort_values("weight").to_numpy()[::-1, :4]:
            barred = b in source.words or a in target.words or a == b
            if source.pins and a in source.words:
                barred |= relation != "sense" or (a, b) not in source.pins
            if target.pins and b in target.words:
                barred |= relation != "sense" or (b, a) not in target.pins
            if not barred and (relations is None or relation in relations):
                graph.add_edge(a, b, weight=weight)
        graph.add_weighted_edges_from(("from", word, 0) for word in source.words)
        graph.add_weighted_edges_from((word, "to", 0) for word in target.words)
        return graph

    def one_way(self, source, target):
        array = nx.to_scipy_sparse_array(self.graph(source, target), [*self.ids, "from", "to"])
        cost = dijkstra(array, indices=len(self.ids))[-1]
        return cost if cost < self.limit - 1e-9 else np.inf

    def cost(self, a, b):
        return min(self.one_way(a, b), self.one_way(b, a))

    def check(self, route, source=None, target=None):
        """Each step is a real edge, the steps join, and the ends belong to the terms."""
        edges = set(map(tuple, self.edges.to_numpy()[:, :4]))
        steps = [(s.source.id, s.target.id, s.relation, round(s.cost, 6)) for s in route.path]
        visited = [steps[0][0], *(step[1] for step in steps)]
        assert set(steps) <= edges
        assert [step[0] for step in steps] == visited[:-1]
        assert len(set(visited)) == len(visited)
        assert route.cost == pytest.approx(sum(step[3] for step in steps))
        for term, ends in ((source, visited[:2]), (target, visited[:-3:-1])):
            assert not term or (
                ends[0] in term.words and (not term.pins or Pin(*ends) in term.pins)
            )


@pytest.fixture(scope="module", params=range(24))
def world(request):
    return World(request.param)


@pytest.mark.usefixtures("either_way")
def test_pairs_equal_scipy(world):
    terms = world.terms(4)
    left, right = np.triu_indices(len(terms), 1)
    for i, j, cost in zip(left, right, world.router.costs(terms, left, right), strict=True):
        a, b = terms[i], terms[j]
        onward, back = world.one_way(a, b), world.one_way(b, a)
        assert cost == pytest.approx(min(onward, back))
        route = world.router.cheapest(a, b)
        assert (route.cost if route else np.inf) == cost
        if route:
            world.check(route, *((a, b) if onward <= back + 1e-9 else (b, a)))


def test_sweeps_equal_pairs(world, monkeypatch):
    monkeypatch.setattr(router_module, "_PAIRS_PER_SWEEP", 0)
    terms = world.terms(20, pinned=0.1)
    for rows, columns in ((terms, terms), (terms[:2], terms[2:]), (terms[1:], terms[:1])):
        matrix = world.router.matrix(rows, columns)
        for (i, a), (j, b) in product(enumerate(rows), enumerate(columns)):
            if a != b:
                assert matrix[i, j] == world.router.costs([a, b], np.array([0]), np.array([1]))[0]


def test_next_best_paths_equal_networkx(world):
    source, target = world.terms(2)
    graph, expected = world.graph(source, target), []
    if nx.has_path(graph, "from", "to"):
        paths = islice(nx.shortest_simple_paths(graph, "from", "to", "weight"), 8)
        expected = [nx.path_weight(graph, path, "weight") for path in paths]
    routes = world.router.paths(source, target, 8)
    assert [r.cost for r in routes] == pytest.approx(
        [c for c in expected if c < world.limit - 1e-9]
    )
    assert len({route.path for route in routes}) == len(routes)
    for route in routes:
        world.check(route, source, target)


@pytest.mark.usefixtures("either_way")
def test_nearest_equals_networkx(world):
    (term,), pos = world.terms(1), world.rng.choice([None, "v"])
    allowed = Allowed(*(["sense", *world.rng.sample(RELATIONS, 2)] for _ in range(2)))
    outward = nx.single_source_dijkstra_path_length(world.graph(term, None, allowed[0]), "from")
    inward = nx.single_source_dijkstra_path_length(
        world.graph(Term(()), term, allowed.inward).reverse(), "to"
    )
    costs = [
        (round(min(outward.get(word, np.inf), inward.get(word, np.inf)), 6), word)
        for word in world.words
        if word not in term.words and (not pos or any(s[-1] == pos for s in world.senses[word]))
    ]
    found = world.router.nearest(term, 5, pos, allowed)
    expected = sorted(entry for entry in costs if entry[0] < world.limit)[:5]
    assert [(round(reached.cost, 6), word) for word, reached in found.items()] == expected
    for reached in found.values():
        world.check(route := reached.route())
        assert route.cost == reached.cost
        is_inward = route.path[-1].target.id in term.words
        assert {step.relation for step in route.path} <= set(allowed[is_inward])


@pytest.mark.usefixtures("either_way")
def test_nearest_may_end_each_path_at_its_first_word(world):
    (term,), relations = world.terms(1), ["sense", *RELATIONS]
    graph, others = world.graph(term), set(world.words) - set(term.words)
    graph.remove_edges_from(list(graph.out_edges(others)))
    costs = nx.single_source_dijkstra_path_length(graph, "from")
    expected = sorted((round(costs[word], 6), word) for word in others & costs.keys())
    found = world.router.nearest(term, 5, None, Allowed(relations, (), through_words=False))
    expected = [entry for entry in expected if entry[0] < world.limit][:5]
    assert [(round(reached.cost, 6), word) for word, reached in found.items()] == expected


def test_tables_survive_a_snapshot(world):
    again = make_snapshot(world.snapshot.tables(), world.snapshot.manifest)
    assert again.manifest.id == world.snapshot.manifest.id
    stored, given = (frame.sort_values(EDGE_KEY) for frame in (again.tables().edges, world.edges))
    assert stored[list(given)].round(6).to_numpy().tolist() == given.to_numpy().tolist()


def test_a_search_that_outgrows_its_queue_starts_again(net, monkeypatch):
    expected = net.relate("monk", "oracle").cost
    monkeypatch.setattr(search, "_FIRST_EVENTS", 2)
    terms = [Term(("monk",)), Term(("oracle",))]
    assert net.context.store.router().cheapest(*terms).cost == expected
    assert net.context.store.router().costs(terms, np.array([0]), np.array([1]))[0] == expected


def test_the_real_network_equals_scipy(net):
    from benchmarks.peers import scipy_graph

    snapshot = net.context.store.snapshot()
    words = np.random.default_rng(0).choice(np.flatnonzero(snapshot.is_word[:60_000]), 12, False)
    distances = dijkstra(scipy_graph(snapshot), indices=words, limit=8)[:, words]
    distances[distances > 8 - 1e-9] = np.inf
    terms = [Term((snapshot.ids[word],)) for word in words]
    router, (left, right) = net.context.store.router(), np.triu_indices(len(words), 1)
    expected = np.minimum(distances, distances.T)[left, right]
    assert router.costs(terms, left, right) == pytest.approx(expected)
    assert router.matrix(terms * 10, terms * 10)[left, right] == pytest.approx(expected)
