"""The measures of texts."""

import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

import lexpath
from lexpath.queries.measures.align.wording import split

ALIGNING = ["align", "align-neural"]
each_measure = pytest.mark.parametrize("measure", ["epmi", "icgr", *ALIGNING])
PAWS_FLOORS = {"align": 0.82, "align-neural": 0.83}
MISNAMED = {"I havent got the code": "get and reach are converses, which no table lists"}
MISORDERED = dict.fromkeys(
    ["scroll up", "check in at the desk"], "the paraphrase shares no content word, and scores low"
)
READS_NO_PIN = pytest.mark.xfail(reason="the encoder reads a pin as its plain word")
PIECES = [
    "by",
    "from",
    "to",
    "bit",
    "half",
    "second",
    "no.",
    "-",
    "👍",
    "dog#n#1",
    "'s",
    "than",
    "a",
]
PIECES += ["the", "not", "dog", "dogs", "ice cream", "hot", "cold", "3", "two", ",", "Zxq", "n't"]
texts = st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=8).map(" ".join)


def rows_of(file):
    return [line.split("\t") for line in file.read_text(encoding="utf-8").splitlines()[1:]]


def differences(result):
    return {link.note for link in result.alignment} - {None, "negated opposite"}


def contrasts(missed):
    """Model-written examples on which no weight was fitted. `missed` gives reasons, by text."""
    return [
        pytest.param(
            *row, marks=[pytest.mark.xfail(reason=missed[row[1]])] if row[1] in missed else []
        )
        for row in rows_of(Path(__file__).with_name("contrasts.tsv"))
    ]


@pytest.mark.parametrize(("note", "text", "same", "different"), contrasts(MISNAMED))
def test_the_difference_is_named_and_a_paraphrase_has_none(net, note, text, same, different):
    assert note in differences(net.compare(text, different, measure="align"))
    assert differences(net.compare(text, same, measure="align")) == set()


@pytest.mark.parametrize("measure", ALIGNING)
@pytest.mark.parametrize(("note", "text", "same", "different"), contrasts(MISORDERED))
def test_a_paraphrase_is_nearer_than_a_reversal(net, measure, note, text, same, different):
    near, far = net.score([(text, same), (text, different)], measure=measure)
    assert near > far


@pytest.mark.parametrize("measure", ALIGNING)
def test_a_question_finds_its_topic_in_other_words(net, measure):
    faq = ["Can I get a refund?", "When will my order arrive?"]
    scores = net.matrix(["When is the delivery of my purchase?"], faq, measure=measure)
    assert scores.iloc[0].idxmax() == faq[1]


@pytest.mark.parametrize("measure", ALIGNING)
def test_roles_tell_paraphrases_in_paws(net, data, measure):
    rows = rows_of(data / "texts" / "paws-dev.tsv")[2000:]
    scores = net.score([tuple(row[:2]) for row in rows], measure=measure)
    is_same = np.array([row[2] == "1" for row in rows])
    same, other = scores[is_same, None], scores[~is_same]
    assert np.mean((same > other) + (same == other) / 2) > PAWS_FLOORS[measure]


def test_only_opposites_that_matter_head_a_result(net):
    one = """Sales rose in the spring, and the new shops did well. The board was pleased with
        the year, though costs in the north were high. It plans to open more shops soon."""
    other = """The board was happy with the year. Sales grew in the spring, and the new stores
        did well, though the north had high costs. Old plans to open more stores will go ahead."""
    assert not net.compare(one, other, measure="align").opposites
    assert net.compare("Sales rose in May", "Sales fell in May", measure="align").opposites


def test_the_terminal_names_the_difference(net, cli):
    printed = cli("compare", "dog bites man", "man bites dog", "-m", "align").out
    assert "roles swapped" in printed
    assert "dog bite" not in printed.replace("dog bites", "")


@pytest.mark.parametrize("measure", ALIGNING)
def test_a_pin_holds_inside_a_text(net, measure):
    pinned, others = ["near the bank#n#1", "near the bank#n#2"], ["by the river", "by the lender"]
    (shore, shore_lender), (firm_river, firm) = net.matrix(pinned, others, measure=measure).values
    assert shore > firm_river
    assert firm > shore_lender


@pytest.mark.parametrize("measure", ["align", pytest.param("align-neural", marks=READS_NO_PIN)])
def test_other_senses_of_one_word_are_no_paraphrase(net, measure):
    assert net.compare("near the bank#n#1", "near the bank#n#2", measure=measure).score < 0.7


def test_one_word_in_two_senses_is_no_match(net):
    result = net.compare("I caught a bass", "I play the bass", measure="align")
    assert "different senses" in differences(result)
    assert result.score < 0.4
    assert not differences(net.compare(result.a, "We ate the bass for dinner", measure="align"))


def test_words_are_read_as_people_mean_them(net):
    def links(a, b):
        return {(k.a, k.b): k.score for k in net.compare(a, b, measure="align").alignment}

    assert links("high taxes", "high tax")["taxes", "tax"] > 0.85
    assert links("taxes", "taxis")["taxes", "taxis"] < 0.85
    assert ("dog", "dog") in links("the dog bit", "a dog")
    assert ("dog bite", "dog bite") in links("two dog bites", "a dog bite")


@pytest.mark.parametrize("measure", ALIGNING)
def test_symbols_count(net, measure):
    texts = ["C++ jobs", "C# jobs", "C jobs", "👍", "👎", "A+", "A-", "A"]
    scores = net.matrix(texts, texts, measure=measure).to_numpy()
    assert (scores.diagonal() == 1).all()
    assert (scores - np.eye(len(texts))).max() < 0.8


@pytest.mark.parametrize("measure", ALIGNING)
def test_a_measure_fitted_in_format_1_keeps_what_it_learned(net, twin_home, measure):
    """This user's raters did not mind other numbers."""
    weights = {"overlap": 4.4844, "one-sided": -0.1004, "negation": -1.943, "opposites": -1.7986}
    bias = -2.57
    if measure == "align-neural":
        weights = {"overlap": 1.83, "one-sided": 0, "negation": -1.55, "opposites": -1.35}
        weights["encoder"], bias = 3.04, -2.9
    old = {"like": measure, "weights": weights | {"numbers differ": 0}, "bias": bias}
    (twin_home / "measures").mkdir(exist_ok=True)
    (twin_home / "measures" / "old.json").write_text(json.dumps(old | {"version": 1, "about": {}}))
    pairs = [
        ("I have 3 dogs", "I have 5 dogs"),
        ("dog bites man", "man bites dog"),
        ("a cat", "tea"),
    ]
    gains = net.score(pairs, measure="old") - net.score(pairs, measure=measure)
    assert gains[0] > 0.03
    assert gains[1:] == approx(0, abs=0.01)


def test_the_alignment_names_what_disagrees(net, either_way):
    result = net.compare("Two big dogs did not bark", "Five small dogs barked", measure="align")
    notes = {(link.a, link.b): link.note for link in result.alignment if link.note}
    assert notes == {
        ("2", "5"): "numbers differ",
        ("big", "small"): "opposites",
        ("bark", "barked"): "negated",
    }
    overlap = sum(link.score * link.weight for link in result.alignment)
    assert overlap == approx(result.parts[0].value)
    assert sum(part.share for part in result.parts) == approx(result.score)


@pytest.mark.parametrize(
    ("text", "forms"),
    [
        ("It can't cost $1,200.50", "it can not cost $ 1200.5"),
        ("two hundred and twenty five", "225"),
        ("1.5 million", "1500000"),
        ("twenty-first, 2 1/2, two thirds", "21st , 2.5 , 0.666666666666667"),
        ("$1.2bn or 60 k, 5m or minus 5", "$ 1200000000 or 60000 , 5 m or -5"),
        ("No. 5 has no 5G. No. It won't, will it?", "number 5 has not 5 g , no , it will not ,"),
        ("No one's C++", "nobody 's c++"),
    ],
)
def test_numbers_and_contractions(text, forms):
    assert split(text) == forms.split()


@each_measure
def test_words_that_wordnet_lacks_count_when_shared(net, measure):
    others = ["Zorblax shipped 4711", "Quuxfex shipped 4711", "Quuxfex shipped 9"]
    scores = net.score([("Zorblax sent 4711", other) for other in others], measure=measure)
    assert scores[0] > scores[1] > scores[2]


@each_measure
def test_empty_texts_stop_words_and_the_limit(net, measure):
    pairs = [("", "a dog"), (" ", " "), ("it is what it is", "It is what it is."), ("Zxq 7",) * 2]
    assert net.score(pairs, measure=measure).tolist() == [0, 0, 1, 1]
    assert "empty" in net.compare("", "a dog", measure=measure).notes[0]
    with pytest.raises(lexpath.LimitExceeded, match="100,000"):
        net.compare("dog " * 25_001, "cat", measure=measure)


def test_a_text_with_very_many_words_says_what_was_aligned(net):
    text = " ".join(word for word in net.context.store.words()[::40] if word.isalpha())
    result = net.compare(text, f"{text} dog", measure="align")
    assert result.score > 0.8
    assert "1,000" in result.notes[0]


@each_measure
@settings(max_examples=40)
@given(a=texts, b=texts)
def test_any_texts_get_one_symmetric_score(net, measure, a, b):
    forth, back = net.score([(a, b), (b, a)], measure=measure)
    cell = net.matrix([a], [b], measure=measure).iloc[0, 0]
    np.testing.assert_allclose([back, cell], forth, atol=1e-6)
    if not np.isnan(forth):
        assert 0 <= forth <= 1
        assert net.compare(a, b, measure=measure).score == approx(forth, abs=1e-6)


def test_a_lone_unknown_word_has_its_status_in_a_file(net, cli):
    lines = cli("score", "-m", "align", input="a,b\nzzyzxq,a dog\nzzyzxq,a zzyzxq").out.splitlines()
    assert lines[1] == "zzyzxq,a dog,,unknown: zzyzxq"
    assert lines[2].endswith(",ok")


@pytest.mark.parametrize("measure", ALIGNING)
def test_a_negated_opposite_agrees_and_a_denial_answers_a_request(net, measure):
    agreed = net.compare("The door is not open", "The door is closed", measure=measure)
    assert agreed.score > 0.6
    assert "“open” is matched with “closed”, its negated opposite" in agreed.reason
    denial = "I can't reset my password"
    others = "How do I reset my password?", "I can reset my password"
    asked, denied = net.score([(denial, other) for other in others], measure=measure)
    assert denied < 0.4 < asked
    assert net.compare(denial, others[1], measure=measure).reason.startswith("Both mention")


def test_many_pairs_are_explained_as_each_is_alone(net):
    rows = rows_of(Path(__file__).with_name("contrasts.tsv"))
    pairs = [(row[1], row[3]) for row in rows] + [
        ("", "a cat"),
        ("red wine", "hot tea"),
        ("a", "b"),
    ]
    best = net.context.measure("best")
    assert list(best.explain_each(pairs)) == [best.explain(*pair) for pair in pairs]
