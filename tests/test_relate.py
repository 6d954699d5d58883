"""`weighted` on the miniature wordnet, with costs written as Table 1's arithmetic, and the real."""

import math

import pytest

import lexpath
from tests.miniature import synset

ALPHA = 0.25
SIMILAR, HYPERNYM, GLOSS = ALPHA, 2 * ALPHA, 6 * ALPHA


def sense(rank, most_senses=3):  # bank has the most senses in the miniature
    return 4 * ALPHA + rank / most_senses


def nodes(result):
    return [result.path[0].source.id, *(step.target.id for step in result.path)]


@pytest.mark.parametrize(
    ("a", "b", "cost"),
    [
        ("car", "automobile", 2 * sense(1)),
        ("good", "bad", 2 * sense(1) + SIMILAR),
        ("monk", "cloister", sense(1) + GLOSS),
        ("London", "place", sense(1) + HYPERNYM + GLOSS),
        ("sofa", "entity", 2 * sense(1) + 2 * HYPERNYM),
        ("prophet", "oracle", 2 * sense(1)),
    ],
)
def test_cost_and_score(mini, a, b, cost):
    result = mini.relate(a, b)
    assert result.cost == pytest.approx(cost)
    assert result.score == pytest.approx((6 - (cost - 2)) / 6)
    assert result.cost == pytest.approx(sum(step.cost for step in result.path))


def test_examples_and_stop_words_give_no_gloss_edges(mini):
    glosses = mini.context.store.gloss_words([synset("monk"), synset("person"), synset("cat")])
    assert glosses == {
        synset("monk"): ["cloister", "live", "religious"],
        synset("cat"): ["animal", "mouse", "small"],
    }


def test_a_pin_holds_the_path_to_its_sense(mini):
    free, pinned = mini.relate("bank", "artifact"), mini.relate("bank#n#1", "artifact")
    assert pinned.score < free.score
    assert synset("shore") in (nodes(pinned)[1], nodes(pinned)[-2])
    assert nodes(pinned).count("bank") == 1
    for spelling in ("bank.n.01", f"bank#{synset('shore')}", synset("shore")):
        assert mini.relate(spelling, "artifact").score == pinned.score


def test_senses_of_one_word_are_not_the_same_word(mini):
    assert mini.relate("bank#n#1", "bank#n#2").score < 1
    assert mini.relate("bank#n#1", "bank").score == 1


def test_a_phrase_stands_as_its_content_words(mini):
    result = mini.relate("the small dog", "cat", measure="weighted")
    small, dog = mini.score([("small", "cat"), ("dog", "cat")])
    assert result.score == pytest.approx(((small + dog) / 2 + max(small, dog)) / 2)
    assert "content words" in result.notes[0]
    assert mini.score([("the small dog", "cat")], measure="weighted")[0] == pytest.approx(
        result.score
    )
    matrix = mini.matrix(["the small dog"], ["cat"], measure="weighted")
    assert matrix.iloc[0, 0] == pytest.approx(result.score)


def test_choose_reports_ties_and_unknown_options(mini):
    choice = mini.choose("car", ["dog", "auto", "automobile", "vehicel"], measure="weighted")
    assert (choice.answer, choice.tied) == ("auto", ("auto", "automobile"))
    assert choice.options[3].score is None
    assert "vehicle" in choice.options[3].suggestions
    with pytest.raises(lexpath.UnknownWord, match="carr"):
        mini.choose("carr", ["dog"], measure="weighted")


@pytest.mark.parametrize(
    "call",
    [
        lambda net: net.relate("", "cat"),
        lambda net: net.relate(None, "cat"),
        lambda net: net.relate("cat" * 1000, "cat"),
        lambda net: net.relate("dog", "cat", paths=-1),
        lambda net: net.relate("dog", "cat", measure="nonesuch"),
        lambda net: net.score(["ab", "cd"]),
        lambda net: net.score([("a", "b", "c")]),
        lambda net: net.matrix("dog"),
        lambda net: net.matrix(["dog"] * 20_000),
        lambda net: net.near("dog", 0),
        lambda net: net.near("dog", 10**6),
        lambda net: net.near("dog", pos="gerund"),
        lambda net: net.near("dog", avoid=["enemy"]),
        lambda net: net.choose("dog", []),
    ],
)
def test_bad_arguments_are_refused(mini, call):
    with pytest.raises(lexpath.InputError):
        call(mini)


def test_the_papers_network(net):
    """`build --bare` leaves out all the other rows."""
    nodes, edges = (
        rows[rows["origin"] == "WordNet"] for rows in net.context.store.snapshot().tables()
    )
    assert nodes["kind"].value_counts().to_dict() == {"synset": 117_791, "word": 147_478}
    assert (len(nodes), len(edges), edges["relation"].nunique()) == (265_269, 2_028_969, 26 + 3)


def test_figure_2(net):
    result = net.relate("monk", "oracle", paths=2)
    assert (round(result.score, 2), round(result.cost, 2)) == (0.33, 6.03)
    assert nodes(result) == [
        "monk",
        "10131898-n",
        "religious",
        "09842689-n",
        "10503115-n",
        "oracle",
    ]
    assert nodes(result.reverse) == ["oracle", "06763053-n", "priest", "05547350-n", "monk"]


@pytest.mark.parametrize(
    ("typed", "word"),
    [
        ("neural", "neural"),
        ("London", "london"),
        ("  Tracked  Vehicle ", "tracked_vehicle"),
        ("ice-cream", "ice_cream"),
        ("café", "cafe"),
        ("o\u2019clock", "o'clock"),
        ("levied", "levy"),
        ("mice", "mouse"),
        ("gave up", "give_up"),
        ("dog's", "dog"),
        ("taxes", "tax"),
        ("syringes", "syringe"),
        ("spamming", "spam"),
        ("drownings", "drown"),
    ],
)
def test_words_as_people_type_them(net, typed, word):
    result = net.relate(typed, word)
    assert (result.score, result.used[0], result.notes) == (1, word, ())


@pytest.mark.parametrize(
    ("typed", "word"),
    [
        *[("us", "u"), ("boss", "bos"), ("hoped", "hop"), ("taxes", "taxis"), ("we'll", "well")],
        *[("C++", "C"), ("C#", "C"), ("A-", "A"), ("not able", "notable"), ("can't", "cant")],
        *[("1.5", "15"), ("-5", "5"), (".5", "5"), ("1-2", "12")],
    ],
)
def test_false_base_forms_are_not_taken(net, typed, word):
    assert net.score([(typed, word)], measure="weighted")[0] != 1


@pytest.mark.parametrize("word", ["running", "saw", "better", "axes", "leaves", "bank#v"])
def test_every_listed_sense_can_be_pinned(net, word):
    for sense in net.senses(word):
        by_rank = f"{sense.word}#{sense.pos}#{sense.rank}"
        for pin in (f"{word.partition('#')[0]}#{sense.synset.id}", by_rank):
            assert [other.synset for other in net.senses(pin)] == [sense.synset]


def test_a_misspelt_entry_is_suggested_whole(net):
    for typed, meant in [
        ("ice creem", "ice cream"),
        ("bnak#n#2", "bank#n#2"),
        ("pi\u00f1a colda", "pina colada"),
    ]:
        with pytest.raises(lexpath.UnknownWord) as error:
            net.relate(typed, "cake", measure="weighted")
        assert (error.value.word, error.value.suggestions[0]) == (typed, meant)


def test_what_other_tools_get_wrong(net):
    assert net.relate("buy", "cat").score == net.relate("cat", "buy").score > 0
    assert "antonym" in [step.relation for step in net.relate("good", "bad").path]
    assert any(id.endswith("-v") for id in nodes(net.relate("sit", "lounge")))


def test_a_misspelt_word_is_reported(net):
    with pytest.raises(lexpath.UnknownWord) as error:
        net.relate("monk", "oracel")
    assert (error.value.word, error.value.suggestions[0]) == ("oracel", "oracle")
    assert math.isnan(net.score([("monk", "oracel"), ("monk", "oracle")])[0])
