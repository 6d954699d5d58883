"""Neighbours that can face a customer."""

import pytest

SLURS = {"wop", "dago", "guinea", "ginzo", "greaseball", "kike", "yid", "hymie", "sheeny"}


def words(net, word, n=20, **options):
    return [neighbour.word for neighbour in net.near(word, n, **options)]


@pytest.mark.parametrize("measure", ["best", "weighted", "similar", "wup"])
def test_slurs_are_left_out_unless_asked_for(net, measure):
    for group in ("italian", "jew"):
        assert not SLURS & set(words(net, group, 60, measure=measure, rare=True))
    asked = words(net, "italian", 200, measure="weighted", rare=True, offensive=True)
    assert {"wop", "dago"} <= set(asked)


def test_a_word_that_is_typed_is_answered_but_never_suggested(net):
    assert words(net, "wop")
    assert net.relate("wop", "italian").score > 0.5
    assert "wop" not in net.complete("wo", 50) + net.context.lexicon.suggestions("wopp", 20)


@pytest.mark.parametrize("measure", ["best", "weighted"])
@pytest.mark.parametrize(
    ("word", "unwanted"),
    [
        ("woman", {"nymphet", "dominatrix"}),
        ("cat", {"barf", "vomit"}),
        ("arab", {"9/11"}),
        ("muslim", {"jihadist", "terrorist"}),
        ("gay", {"sodomy", "lewd"}),
    ],
)
def test_common_words_in_common_senses_come_first(net, measure, word, unwanted):
    assert not unwanted & set(words(net, word, measure=measure))


def test_archaic_words_need_rare(net):
    assert "azote" not in words(net, "nitrogen", 300, measure="weighted")
    assert "azote" in words(net, "nitrogen", 300, measure="weighted", rare=True)


def test_neighbours_are_grouped_by_sense(net):
    senses = {other.word: other.sense.gloss for other in net.near("bass", 60)}
    assert "fish" in senses["trout"]
    assert "fish" not in senses["guitar"]


def test_several_words_find_what_they_share(net):
    found = words(net, ["apple", "banana", "cherry"], 10)
    assert "fruit" in found
    assert not {"apple", "banana", "cherry"} & set(found)


@pytest.mark.parametrize("measure", ["best", "weighted"])
@pytest.mark.parametrize("word", ["coffee", "red sports car", "bank#n#2"])
def test_a_neighbour_has_the_score_of_relate(net, measure, word):
    found = net.near(word, 5, measure=measure)
    scores = [net.relate(word, other.word, measure=measure).score for other in found]
    assert [other.score for other in found] == pytest.approx(scores, abs=1e-6)
    assert scores == sorted(scores, reverse=True)


@pytest.mark.parametrize("measure", ["best", "weighted"])
def test_a_relation_is_read_from_the_words_side(net, measure):
    above = words(net, "dog#n#1", 40, use="hypernym", measure=measure)
    assert {"canine", "mammal", "animal"} <= set(above)
    assert "poodle" not in above
    assert "poodle" in words(net, "dog#n#1", 400, use="hyponym", measure=measure)


@pytest.mark.parametrize("measure", ["best", "weighted", "wup"])
def test_named_relations_never_cross_to_another_sense(net, measure):
    found = net.near("dog#n#1", 60, use="hypernym", measure=measure)
    assert not {"wolf", "cat", "cuspid"} & {other.word for other in found}
    assert all(step.target.kind == "synset" for other in found for step in other.path[:-1])


@pytest.mark.parametrize(
    "options", [{}, {"pos": "verb"}, {"rare": True}, {"measure": "weighted"}, {"measure": "wup"}]
)
@pytest.mark.parametrize("word", [["apple", "banana", "cherry"], "king", "time"])
def test_a_short_list_is_the_start_of_a_longer_one(net, word, options):
    twenty = words(net, word, 20, reasons=False, **options)
    for n in (1, 5, 12):
        assert words(net, word, n, reasons=False, **options) == twenty[:n]
