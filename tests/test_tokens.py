"""The one reader of typed text."""

import random

import pytest

from lexpath.text.tokens import parts, tokens


@pytest.mark.parametrize(
    ("text", "forms"),
    [
        ("C++, C# and C.", "c++ c# and c"),
        ("A+ or A-, AB- or pre- and post-war", "a+ or a- ab- or pre and post-war"),
        ("Node.js, .NET and AT&T.Then U.S.A.", "node.js .net and at&t then u.s.a."),
        ("the bank#n#2, bank.n.01; 08437235-n", "the bank#n#2 bank.n.01 08437235-n"),
        ("ice_cream#noun and c##n#1 or ice_cream", "ice_cream#noun and c##n#1 or ice cream"),
        ("x>=1, y \u2260 2 (z<3)", "x >= 1 y != 2 z < 3"),
        ("1/2, 1-2, 1\u00bd, \u00be, -5, .5 or 1,000.50", "1/2 1-2 1+1/2 3/4 -5 .5 or 1,000.50"),
        ("$5M, 60k, 3rd, 10\u00b2, 5% at 3:30", "$ 5m 60k 3rd 10^2 5 % at 3:30"),
        ("ok👍🏽👎 ❤️ 🇫🇷🇩🇪 :-(", "ok 👍 👎 ❤ 🇫🇷 🇩🇪 :("),
        ("Can\u2019t pin\u0303a co\u00adlada \u2014 \u201cCafé\u201d", "can't pina colada cafe"),
    ],
)
def test_what_means_something_stays_whole(text, forms):
    assert [token.form for token in tokens(text)] == forms.split()


def test_offsets_are_those_of_the_typed_text():
    text = "Straße \ufb01ne, ½ 👍🏽!"
    found = tokens(text, punctuation=True)
    assert [text[t.start : t.end] for t in found] == ["Straße", "\ufb01ne", ",", "½", "👍🏽", "!"]
    assert [t.kind for t in found[1:5]] == ["word", "punctuation", "number", "symbol"]


def test_no_letter_or_digit_is_lost_or_read_twice():
    rng = random.Random(0)
    for _ in range(500):
        text = "".join(rng.choices("aAn1½é #+-.,'/&<=👍\u0301\ud83d", k=12))
        places = [at for t in tokens(text) for at in range(t.start, t.end)]
        assert places == sorted(set(places))
        assert {at for at, letter in enumerate(text) if letter.isalnum()} <= set(places), text


def test_parts_leave_numbers_and_grades_whole():
    forms = ["gluten-free", "3-year-old", "1.5", "1-2", "a-", "node.js"]
    expected = [["gluten", "free"], ["3", "year", "old"], ["1.5"], ["1-2"], ["a-"], ["node", "js"]]
    assert [parts(form) for form in forms] == expected
