"""BenOmran and Ab Aziz's equations, worked by hand on a miniature corpus."""

from math import log, sqrt
from statistics import fmean

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import lexpath
from lexpath.queries.stores.associates import extended_pmi
from tests.miniature import synset

# 20 sentences: cat is in 4, mouse in 3, dog in 5 and river in 2.
CORPUS = (
    ["The cat and the mouse."] * 3
    + ["The cat and the dog."]
    + ["The dog and the bone."] * 4
    + ["The river and the shore."] * 2
    + ["The car and the wheel."] * 10
)
CAT_MOUSE = log(3 * 21 / (4 * 3)) / log(21 / 4) * 3 / (3 + 4)
CAT_DOG = log(1 * 21 / (4 * 5)) / log(21 / 5) * 1 / (1 + 4)


@pytest.fixture(scope="module")
def tiny(home, mini_wordnet, tmp_path_factory):
    file = tmp_path_factory.mktemp("corpus") / "corpus.txt"
    file.write_text("\n".join(CORPUS))
    return lexpath.build("tiny", wordnet=mini_wordnet, corpus=file)


def expansion(net, word):
    return net.compare(word, "car", measure="icgr").expansions[0]


def test_equations_4_to_6(tiny):
    cat = expansion(tiny, "cat")
    assert cat.threshold == approx((CAT_MOUSE + CAT_DOG) / 2)
    assert [(partner.label, partner.weight) for partner in cat.rvs] == [
        ("mouse", approx(CAT_MOUSE))
    ]


@given(st.lists(st.integers(1, 10**6), min_size=4, max_size=4).map(sorted))
def test_equation_5_has_the_properties_that_the_paper_states(counts):
    together, rarer, commoner, sentences = counts

    def value(together, first, second):
        return float(extended_pmi(np.array(together), first, second, sentences))

    assert 0 <= value(together, rarer, commoner) <= 1
    assert value(together, rarer, commoner) == approx(value(together, commoner, rarer), abs=1e-6)
    assert value(rarer, rarer, commoner) == approx(rarer / (rarer + 4))


def test_equations_9_to_11(tiny):
    # entity > animal > dog, and entity > person > religious > monk
    found = tiny.ssi("dog", "monk")
    assert (found.a.depth, found.b.depth, found.ancestor.id) == (3, 4, synset("entity"))
    assert found.gssi == approx((3 + 1 / (2 * 2)) / (4 + 1 / 2))
    assert found.lssi == approx(1 / (2 * 3))
    assert found.ssi == approx(found.gssi * found.lssi)
    assert tiny.ssi("dog", "dog").ssi == 1
    assert [sense.depth for sense in tiny.depth("bank").senses] == [3, 3, 3]


def test_equations_7_8_and_12(tiny):
    # Only "a small domestic animal that hunts mice" has mouse, at depth 3, and defines cat.
    (gloss,) = expansion(tiny, "cat").glosses
    assert (gloss.synset.id, gloss.words) == (synset("cat"), ("animal", "mouse", "small"))
    gssi = [(2 + 1 / (2 * 2)) / 3.5, (3 + 1 / (2 * 1)) / 3.5, (1 + 1 / (2 * 3)) / 3.5]
    lssi = [1 / (2 * 1), 1 / (1 * 1), 1 / (3 * 2)]
    assert (gloss.gssi, gloss.lssi) == approx((fmean(gssi), fmean(lssi)))
    assert gloss.icgr == approx(fmean(g * s for g, s in zip(gssi, lssi, strict=True)))


def test_the_overlap(tiny):
    # As unit vectors, cat is (cat + mouse) / sqrt(2), and sofa, which the corpus lacks, is itself.
    cat, sofa = log(22 / 5), log(22 / 1)
    result = tiny.compare("cat sofa", "mouse", measure="epmi")
    assert result.score == approx(sqrt(cat / sqrt(cat**2 + sofa**2)))
    assert {word.label for word in result.shared} == {"cat", "mouse"}
    assert sum(word.weight for word in result.shared) == approx(result.score)


def test_glosses_join_words_that_the_corpus_does_not(tiny):
    scores = [tiny.relate("monk", "priest", measure=name).score for name in ("epmi", "icgr")]
    assert scores[0] == 0 < scores[1]


def test_prepared_glosses_give_the_scores_of_single_calls(net):
    words = [word for word in net.context.store.snapshot().ids.tolist()[:900] if word.isalpha()]
    pairs = list(zip(words[:150], words[150:], strict=False))
    singly = lexpath.open()
    assert net.score(pairs, measure="icgr")[:20].tolist() == approx(
        [singly.relate(*pair, measure="icgr").score for pair in pairs[:20]]
    )


def test_a_result_does_not_depend_on_what_was_asked_before(tiny):
    """Words that the corpus lacks are numbered as they turn up, and tie in `shared`."""
    words, results = ["prophet", "oracle", "monk", "sofa", "bank", "automobile", "couch"], []
    for earlier in ([], words, words[::-1]):
        with lexpath.open(network="tiny") as fresh:
            for word in earlier:
                fresh.compare(word, word, measure="icgr")
            results.append(fresh.compare("car sofa monk", "auto couch prophet", measure="icgr"))
    assert results[0].shared
    assert results[0] == results[1] == results[2]
