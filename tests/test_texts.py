"""The measures of texts."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

import lexpath
from lexpath.queries.measures.align.wording import split

ALIGNING = ["align", "align-neural"]
each_measure = pytest.mark.parametrize("measure", ["epmi", "icgr", *ALIGNING])
PIECES = ["the", "not", "dog", "dogs", "ice cream", "hot", "cold", "3", "two", ",", "Zxq", "n't"]
texts = st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=8).map(" ".join)


@pytest.mark.parametrize("measure", ALIGNING)
@pytest.mark.parametrize(
    ("text", "same", "others"),
    [
        ("The test passed", "The test succeeded", ["The test failed", "The test did not pass"]),
        ("The door is open", "The door is ajar", ["The door is closed", "The door isn't open"]),
        ("I have 3 dogs", "I own three dogs", ["I have 5 dogs"]),
    ],
)
def test_a_paraphrase_is_nearer_than_a_contradiction(net, measure, text, same, others):
    first, *rest = net.score([(text, other) for other in (same, *others)], measure=measure)
    assert first > max(rest)


def test_the_alignment_names_what_disagrees(net):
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
