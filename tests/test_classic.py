"""The classic measures: by arithmetic on the miniature, and against NLTK on the real wordnet."""

import random
from collections import defaultdict
from math import log, sqrt

import numpy as np
import pytest

import lexpath
from benchmarks.nltk_wordnet import nltk_reader
from tests import miniature
from tests.miniature import synset

HIERARCHICAL = ["path", "wup", "lch", "res", "lin", "jcn"]
CLASSIC = [*HIERARCHICAL, "lesk"]
WORDS = [
    "dog",
    "cat",
    "mice",
    "car",
    "auto",
    "monk",
    "bank",
    "run",
    "sit",
    "live",
    "good",
    "fine",
    "well",
    "London",
    "entity",
]


def information(*keys):
    """-log p of the noun synsets `keys`. A sense of rank r is tagged 10 // r times."""
    rows = [line.split("|")[:2] for line in miniature.SYNSETS.strip().splitlines()]
    counts, ranks = {}, defaultdict(int)
    for (key, pos), words in ((head.split(), words.split()) for head, words in rows):
        if pos == "n":
            for word in words:
                ranks[word] += 1
            counts[key] = 1 + sum(10 // ranks[word] for word in words)
    return -log(sum(counts[key] for key in keys) / sum(counts.values()))


ANIMAL, DOG, CAT = (
    information("animal", "dog", "cat", "mouse"),
    information("dog"),
    information("cat"),
)


@pytest.mark.parametrize(
    ("measure", "value"),
    [
        ("path", 1 / (2 + 1)),
        ("wup", 2 * 2 / (3 + 3)),
        ("lch", -log((2 + 1) / (2 * 3))),
        ("res", ANIMAL),
        ("lin", 2 * ANIMAL / (DOG + CAT)),
        ("jcn", 1 / (DOG + CAT - 2 * ANIMAL)),
    ],
)
def test_the_textbook_value_and_the_common_ancestor(mini, measure, value):
    result = mini.relate("dog", "cat", measure=measure)
    assert result.value == pytest.approx(value)
    assert result.ancestor.id == synset("animal")
    assert [step.relation for step in result.path] == ["sense", "hypernym", "hyponym", "sense"]


def test_lesk_counts_the_words_that_extended_definitions_share(mini):
    result = mini.relate("good", "well", measure="lesk")
    good = {"good", "desirable", "quality", "bad", "undesirable", "fine", "high"}
    known = set(mini.context.store.words())
    good, well = good & known, {"well", "good", "manner"} & known
    assert {item.label for item in result.shared} == good & well
    assert result.value == len(good & well)
    assert result.score == pytest.approx(len(good & well) / sqrt(len(good) * len(well)))


@pytest.mark.parametrize("measure", CLASSIC)
def test_scores_are_symmetric_bounded_and_alike_through_every_call(mini, measure):
    grid = mini.matrix(WORDS, measure=measure).to_numpy()
    assert np.array_equal(grid, grid.T)
    assert ((grid >= 0) & (grid <= 1)).all()
    assert (grid.diagonal() == 1).all()
    pairs = [(a, b) for a in WORDS for b in WORDS]
    assert mini.score(pairs, measure=measure) == pytest.approx(grid.ravel())
    results = [mini.relate(a, b, measure=measure) for a, b in pairs]
    assert [result.score for result in results] == pytest.approx(grid.ravel())
    assert np.isfinite([result.value for result in results]).all()


def test_words_with_no_common_part_of_speech_score_zero_and_say_why(mini):
    result = mini.relate("dog", "good", measure="wup")
    assert result.score == 0
    assert "nouns with nouns" in result.notes[0]


def test_verbs_of_different_trees_meet_at_a_virtual_root(mini):
    result = mini.relate("run", "live", measure="path")
    assert (result.value, result.ancestor) == (1 / (3 + 1 + 1), None)


def test_an_inflected_word_takes_only_the_senses_that_inflect_so(mini):
    assert mini.relate("lounge", "car", measure="path").score > 0
    assert mini.relate("lounging", "car", measure="path").score == 0


def test_a_users_words_join_the_hierarchy(own_home, mini_wordnet):
    added = [("puppy", "hypernym", "dog", "", ""), ("zork", "", "", "", "a game on a computer")]
    net = lexpath.build("own", wordnet=mini_wordnet, add=added)
    assert net.relate("puppy", "cat", measure="path").value == 1 / (3 + 1)
    assert net.relate("puppy", "dog", measure="res").ancestor.id == synset("dog")
    assert net.relate("zork", "cat", measure="path").score == 0
    assert net.relate("zork", "software", measure="lesk").score > 0
    for measure in CLASSIC:
        grid = net.matrix(["puppy", "zork", "dog", "entity"], measure=measure).to_numpy()
        assert ((grid >= 0) & (grid <= 1)).all()


def test_a_cycle_of_hypernyms_does_no_harm(own_home, tmp_path, monkeypatch):
    pointers = miniature._pointers()
    pointers["act"].append(("@", "move"))
    monkeypatch.setattr(miniature, "_pointers", lambda: pointers)
    net = lexpath.build("cyclic", wordnet=miniature.write_wordnet(tmp_path / "wordnet"))
    verbs = ["act", "move", "run", "sit", "live"]
    assert net.relate("run", "sit", measure="path").value == 1 / (3 + 1)
    for measure in CLASSIC:
        grid = net.matrix(verbs, measure=measure).to_numpy()
        assert ((grid >= 0) & (grid <= 1) & (grid == grid.T)).all()
        explained = [[net.relate(a, b, measure=measure).score for b in verbs] for a in verbs]
        assert explained == pytest.approx(grid)


@pytest.fixture(scope="module")
def nltk():
    with nltk_reader(None) as reader:
        yield reader


@pytest.fixture(scope="module")
def counts(nltk):
    """Counts in NLTK's form: each synset's sense tags and one more, added to all above it."""
    tags = defaultdict(int)
    for key, offset, _, count in map(str.split, nltk.raw("index.sense").splitlines()):
        tags["nvara"[int(key.rpartition("%")[2][0]) - 1], int(offset)] += int(count)
    totals = {pos: defaultdict(float) for pos in "nv"}
    for pos, found in totals.items():
        for sense in nltk.all_synsets(pos):
            for offset in (0, *(above.offset() for above in sense._shortest_hypernym_paths(False))):
                found[offset] += 1 + tags[pos, sense.offset()]
    return totals


def nltk_value(measure, a, b, counts):
    compare = getattr(type(a), f"{measure}_similarity")
    extra = [counts] if measure in ("res", "lin", "jcn") else []
    return min(1e6, max(compare(a, b, *extra), compare(b, a, *extra)))


@pytest.fixture(scope="module")
def sense_pairs(nltk):
    """Half are random, and half a few links apart, where the ancestors are hard to choose."""
    chance, pairs = random.Random(7), []
    for pos in "nv":
        senses = [sense for sense in nltk.all_synsets(pos) if sense.name() != "entity.n.01"]
        for first in chance.sample(senses, 1_000):
            near = first
            for links in ("hypernyms", "hypernyms", "hyponyms", "hyponyms"):
                near = chance.choice([near, *sorted(getattr(near, links)())])
            pairs += [(first, chance.choice(senses)), (first, near)]
    return [(a, b) for a, b in pairs if b.name() != "entity.n.01"]


@pytest.mark.parametrize("measure", HIERARCHICAL)
def test_values_of_senses_equal_nltks(net, sense_pairs, counts, measure):
    def value(*senses):
        return net.relate(*(f"{s.offset():08d}-{s.pos()}" for s in senses), measure=measure).value

    expected = [nltk_value(measure, a, b, counts) if a != b else None for a, b in sense_pairs]
    found = [value(a, b) if a != b else None for a, b in sense_pairs]
    assert found == pytest.approx(expected)


@pytest.mark.parametrize("measure", ["path", "wup", "lin"])
def test_words_take_their_closest_senses_as_with_nltk(net, nltk, counts, measure):
    words = [
        "building",
        "glasses",
        "saw",
        "geese",
        "ran",
        "car",
        "journey",
        "monk",
        "oracle",
        "crane",
        "tool",
        "noon",
        "coast",
    ]
    pairs = [(a, b) for a in words for b in words if a < b]
    expected = [
        max(
            (
                nltk_value(measure, x, y, counts)
                for pos in "nv"
                for x in nltk.synsets(a, pos)
                for y in nltk.synsets(b, pos)
            ),
            default=0,
        )
        for a, b in pairs
    ]
    assert net.score(pairs, measure=measure) == pytest.approx(expected)


def test_where_nltk_is_wrong(net, nltk, counts):
    dog, entity, good, wet = map(nltk.synset, ["dog.n.01", "entity.n.01", "good.a.01", "wet.a.01"])
    assert dog.wup_similarity(dog) < 1 == net.relate("dog#n#1", "dog#n#1", measure="wup").value
    assert good.path_similarity(wet) > 0 == net.relate("good#a", "wet#a", measure="path").value
    assert (
        dog.jcn_similarity(entity, counts) == 0 < net.relate("dog", "entity", measure="jcn").value
    )
    assert net.relate("entity", "entity", measure="lin").value == 1
