"""A path of `tuned` keeps to one sense of each word."""

import random
from itertools import pairwise

import numpy as np
import pytest


@pytest.fixture(scope="module")
def words(mini):
    return random.Random(0).sample(mini.context.store.words(), 24)


def test_a_path_has_words_only_at_its_ends(mini, words):
    routes = [
        route
        for a, b in pairwise(words)
        for route in mini.relate(a, b, measure="tuned", paths=4).paths
    ]
    assert any(step.relation.endswith("gloss") for route in routes for step in route.path[1:-1])
    for route in routes:
        assert {step.source.kind for step in route.path[1:]} <= {"synset"}
        assert sum(step.cost for step in route.path) == route.cost


def test_a_word_does_not_join_its_own_senses(mini):
    assert "bank" in [step.target.id for step in mini.relate("shore", "deposit").path]
    assert "bank" not in [
        s.target.id for s in mini.relate("shore", "deposit", measure="tuned").path
    ]


def test_every_way_of_asking_gives_the_same_score(mini, words):
    pairs = [(a, b) for a in words for b in words]
    scores = mini.score(pairs, measure="tuned").reshape(len(words), -1)
    np.testing.assert_array_equal(scores, scores.T)
    every = mini.context.store.words()  # enough for a sweep
    np.testing.assert_array_equal(
        mini.matrix(words, [*words, *every], measure="tuned").iloc[:, : len(words)], scores
    )
    for neighbour in mini.near("dog", 10, measure="tuned", rare=True):
        result = mini.relate("dog", neighbour.word, measure="tuned")
        assert (neighbour.score, neighbour.cost) == (result.score, result.cost)
