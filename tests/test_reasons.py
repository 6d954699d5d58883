import csv
import io
import json
import random
import subprocess
import sys

import pytest

import lexpath
from lexpath.drawing import to_svg
from lexpath.graph.tables import ORIGINS
from lexpath.results import Fact


@pytest.mark.parametrize(
    ("a", "b", "reason"),
    [
        ("good", "bad", "Good is the opposite of bad."),
        ("bad", "good", "Bad is the opposite of good."),
        ("animal", "mice", "A mouse is a kind of animal."),
        ("car", "wheel", "A wheel is part of a car."),
        ("run", "move", "To run is a way to move."),
        ("London", "city", "London is a city."),
        ("sofa", "lounge", "Sofa and lounge can both mean “a seat for more than one person”."),
        ("cloister", "monk", "A monk is defined as “a male religious living in a cloister”."),
        ("car", "tracked vehicle", "Both are kinds of vehicle."),
    ],
)
def test_each_kind_of_tie_is_a_sentence(mini, a, b, reason):
    result = mini.relate(a, b)
    assert result.reason == reason
    assert {fact.source for fact in result.facts} == {"WordNet"}


@pytest.mark.parametrize(
    ("a", "b", "reason", "source"),
    [
        ("key", "lock", "A key is used to unlock a lock.", "ConceptNet"),
        ("teacher", "school", "A teacher can be found at school.", "ConceptNet"),
        ("selfie", "photo", "A selfie is a kind of photo.", "supplement"),
        ("hawk", "pelican", "Both are kinds of bird.", "WordNet"),
        ("honey", "sweetener", "Honey is a kind of sweetener.", "WordNet"),
        ("stairs", "staircase", "Stairs are a kind of staircase.", "WordNet"),
        ("eagle", "bird", "An eagle is a kind of bird.", "WordNet"),
        ("unicycle", "vehicle", "A unicycle is a kind of vehicle.", "WordNet"),
        ("frost", "winter", "Frost and winter share 66 sentences of Wikipedia, 37 ", "Wikipedia"),
    ],
)
def test_everyday_pairs(net, a, b, reason, source):
    result = net.relate(a, b)
    assert result.reason.startswith(reason)
    assert {fact.source for fact in result.facts} == {source}


@pytest.mark.parametrize(
    "pair", ["bakery zebra", "monk oracle", "frog Frenchman", "muslim terrorist", "bank#n#1 money"]
)
def test_no_tie_is_claimed_that_is_far_fetched_offensive_or_against_a_pin(net, pair):
    result = net.relate(*pair.split())
    assert result.reason.startswith("No direct tie")
    assert result.facts == ()


def test_a_pin_chooses_the_reason(mini):
    assert "keeps money" in mini.relate("bank#n#2", "money").reason
    assert "beside a river" in mini.relate("bank#n#1", "river").reason
    assert mini.relate("bank#n#2", "river").facts == ()


def test_any_pair_has_one_sentence_and_the_same_facts_either_way(net):
    draw, words = random.Random(15), net.context.store.words()
    for word in draw.sample(words, 120):
        steps = net.around(draw.choice(net.senses(word)).synset.id).steps if _has(net, word) else ()
        other = draw.choice([step.target.name for step in steps] or words)
        there, back = net.score_report([(word, other), (other, word)], reasons=True).reasons
        facts = net.relate(word, other).facts
        assert there.endswith(".")
        assert not there[0].islower()
        assert there.startswith("No direct tie") == back.startswith("No direct tie") == (not facts)
        assert {fact.source for fact in facts} <= {*ORIGINS, "Wikipedia"}


def _has(net, word):
    return bool(net.context.store.senses([word]))


def test_every_measure_gives_the_same_reason(mini):
    for measure in ("weighted", "wup", "lesk", "similar", "align"):
        assert mini.relate("dog", "animal", measure=measure).reason == "A dog is a kind of animal."
    assert mini.choose("dog", ["animal", "money"], measure="weighted").reason.facts
    assert all(other.reason for other in mini.near("dog", 5, measure="weighted"))
    assert not mini.near_report("dog", 5, measure="weighted", reasons=False).neighbours[0].reason


def test_near_leaves_out_inflections_of_the_word(net):
    assert not {"timed", "timing", "times"} & {other.word for other in net.near("time", 40)}


def test_your_own_words_and_corpus_are_yours(own_home, mini_wordnet, tmp_path):
    (tmp_path / "words.csv").write_text("word,relation,target\npoodle,is a,dog\n")
    sentences = ["The monk drinks coffee by the river."] * 6 + ["A cat sat."] * 60
    (tmp_path / "own.txt").write_text("\n".join(sentences))
    net = lexpath.build(
        wordnet=mini_wordnet, add=tmp_path / "words.csv", corpus=tmp_path / "own.txt"
    )
    assert net.relate("poodle", "animal").facts == (Fact("A poodle is a kind of animal.", "yours"),)
    said = (
        "Monk and coffee share 6 sentences of your corpus, 11 times as many as chance would give, "
        "and both often appear with “river”."
    )
    assert net.relate("monk", "coffee").facts == (Fact(said, "yours"),)


@pytest.mark.parametrize(
    ("a", "b", "said"),
    [
        ("the good dog", "the bad dog", "Both mention “dog”, but “good” and “bad” are opposites."),
        ("a dog ran", "a dog ran to London", "but only the second has “london”."),
        ("3 cats", "4 cats", "Both mention “cats”, but the numbers “3” and “4” differ."),
        ("", "a dog", "An empty text shares nothing."),
    ],
)
def test_texts_tell_what_agrees_and_what_differs(mini, a, b, said):
    assert mini.compare(a, b, measure="align").reason.endswith(said)


def test_texts_tell_what_the_encoder_adds(net):
    result = net.compare("I bought a car", "I bought an automobile")
    share = next(part.share for part in result.parts if part.name == "encoder")
    assert result.reason.endswith(f"; the encoder adds {share:.2f} to the score.")
    assert result.facts[0].text.startswith("Car and automobile can both mean")


def test_the_reason_comes_first_and_apart_from_the_score(mini, cli):
    printed = cli("relate", "car", "wheel", "--network", "mini").out
    assert printed.splitlines()[1] == "Reason: A wheel is part of a car.  (WordNet)"
    for shown in (printed, to_svg(mini.relate("car", "wheel"))):
        order = ["Reason", "A wheel is part", "How the score was made", "a vehicle with"]
        assert sorted(order, key=shown.index) == order


def test_a_path_with_no_part_in_the_score_says_so(mini, cli):
    assert mini.relate("dog", "cat", measure="similar").path == ()
    asked = mini.relate("dog", "cat", measure="similar", paths=1)
    assert "with no part in the score" in to_svg(asked)
    command = "relate dog cat --measure similar --paths 1 --network mini"
    assert "has no part in the score" in cli(*command.split()).out


def test_score_adds_a_column_only_on_request(mini, cli):
    given, command = "a,b\ngood,bad\nzzzq,dog\ncar,wheel\n", ("score", "--network", "mini")
    rows = csv.DictReader(io.StringIO(cli(*command, "--reasons", input=given).out))
    reasons = ["Good is the opposite of bad.", None, "A wheel is part of a car."]
    assert [row["lexpath_reason"] or None for row in rows] == reasons
    assert json.loads(cli(*command, "--reasons", "--json", input=given).out)["reasons"] == reasons
    assert "reason" not in cli(*command, input=given).out


def test_a_reason_loads_nothing_heavy(net):
    code = (
        "import sys, lexpath; from lexpath.queries.reasons import entry_reasons;"
        "entry_reasons(lexpath.open().context, [('frost', 'winter')]);"
        "sys.exit(bool({'numba', 'pandas', 'pyarrow', 'scipy'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize(
    ("a", "b", "reason"),
    [
        ("coffee", "umber", "Coffee and umber can both mean “a medium brown to dark-brown color”."),
        ("saw", "tool", "A saw is a kind of tool, in a less common sense."),
        ("bank#n#1", "river", "is defined as “the bank of a river”."),
        (
            "animated",
            "sentient",
            "can both mean “endowed with feeling and unstructured consciousness”.",
        ),
    ],
)
def test_a_tie_in_a_rare_sense_is_told_when_there_is_no_other(net, a, b, reason):
    assert net.relate(a, b).reason.endswith(reason)
    assert net.relate(b, a).facts


@pytest.mark.parametrize("word", ["brewing", "drifting", "margin", "troop", "registry"])
def test_no_reason_denies_a_path_of_one_link(net, word):
    plain = [
        other
        for other in net.near(word, 40, measure="weighted", rare=True)
        if sum(step.relation != "sense" for step in other.path) <= 1
        and all(step.target.kind == "synset" for step in other.path[:-1])
    ]
    assert plain
    assert [other.word for other in plain if not other.facts] == []


@pytest.mark.parametrize(
    ("a", "b", "start"),
    [("dubstep", "bass", "Dubstep is "), ("chatbot", "program", "A chatbot is ")],
)
def test_a_noun_that_the_table_lacks_takes_after_its_kinds(net, a, b, start):
    assert net.relate(a, b).reason.startswith(start)
