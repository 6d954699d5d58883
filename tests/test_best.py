"""The shipped vectors, and the measure that takes any input."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

import lexpath
from lexpath.queries.measures.learned.evidence import table

MIXED = ["dog", "ice cream", "ferrari", "qwzzle", "red sports car", "fast vehicle", "not happy", ""]


@pytest.fixture
def no_model(mini, monkeypatch, tmp_path):
    """A network that has opened no encoder, and finds none."""
    monkeypatch.setenv("LEXPATH_ENCODER", str(tmp_path))
    return lexpath.open(network="mini")


def best(net, a, b):
    return net.relate(a, b, measure="best")


@pytest.mark.parametrize("measure", ["blend", "similar"])
def test_a_name_outside_the_network_is_scored_with_no_model(no_model, measure):
    near, far = (no_model.relate("ferrari", word, measure=measure) for word in ("car", "priest"))
    assert near.score > far.score + 0.15
    assert "vector alone" in near.notes[0]
    with pytest.raises(lexpath.UnknownWord):
        no_model.relate("qwzzle", "car", measure=measure)


def test_best_says_what_it_had_to_go_on(mini):
    near, far = (best(mini, "autommobile", word) for word in ("car", "priest"))
    assert near.score > 0.6 > 0.3 > far.score
    assert "only the encoder and its spelling" in near.notes[0]
    assert "Did you mean 'automobile'?" in near.notes[0]
    assert mini.context.measure("best").remarks(["car", "ferrari", "autommobile"]) == {
        "ferrari": "vector only: ferrari",
        "autommobile": "encoder only: autommobile",
    }


def test_with_no_model_words_work_and_texts_point_to_align(no_model):
    assert best(no_model, "dog", "cat").score > best(no_model, "dog", "software").score
    spelt = best(no_model, "autommobile", "car")
    assert spelt.score > 0.6
    assert "only its spelling" in spelt.notes[0]
    embed = no_model.context.measure("best").embed
    assert embed(["dog", "ferrari"]).any(axis=1).all()
    for ask in (lambda: best(no_model, "the dog barks", "a cat"), lambda: embed(["it is a dog"])):
        with pytest.raises(lexpath.Unavailable, match="--measure align"):
            ask()


def test_words_phrases_and_texts_share_a_scale(net):
    alike = [("car", "auto"), ("small dog", "puppy"), ("He bought a car", "He purchased an auto")]
    apart = [("car", "priest"), ("small dog", "invoice"), ("He bought a car", "It rains in May")]
    assert net.score(alike, measure="best").min() > 0.65
    assert net.score(apart, measure="best").max() < 0.25


def test_words_that_nothing_can_read_are_not_alike(mini):
    assert mini.score([("猫", "狗"), ("собака", "стол")], measure="best").max() < 0.35
    assert best(mini, "猫", "猫").score == 1


def test_a_phrase_is_nearer_its_paraphrase_than_its_opposite(net):
    others = ["transaction declined", "my payment did not go through", "payment succeeded"]
    assert net.matrix(["payment failed"], others, measure="best").to_numpy().argmin() == 2


def test_a_denial_is_read_as_a_text(mini):
    assert best(mini, "good", "not good").score < best(mini, "good", "very good").score


def test_no_score_or_row_depends_on_the_other_inputs(mini):
    matrix = mini.matrix(MIXED, measure="best").to_numpy()
    alone = [[best(mini, a, b).score for b in MIXED] for a in MIXED]
    np.testing.assert_allclose(matrix, alone, atol=1e-6)
    embed = mini.context.measure("best").embed
    np.testing.assert_allclose(embed(MIXED), [embed([text])[0] for text in MIXED], atol=1e-6)


@settings(max_examples=60)
@given(st.text(max_size=20).filter(lambda text: "#" not in text), st.sampled_from(MIXED))
def test_best_scores_and_embeds_any_input(mini, text, other):
    score = mini.score([(text, other)], measure="best")[0]
    assert 0 <= score <= 1
    assert best(mini, other, text).score == approx(score, abs=1e-6)
    row = mini.context.measure("best").embed([text])[0]
    assert np.linalg.norm(row) == approx(1 if text.strip() else 0, abs=1e-5)


def test_words_and_texts_are_embedded_in_one_space(mini):
    embed = mini.context.measure("best").embed
    texts = embed(["The puppy barked at me", "I need to pay in a cheque", "My laptop won't start"])
    assert (embed(["dog", "bank", "computer"]) @ texts.T).argmax(axis=0).tolist() == [0, 1, 2]


def test_an_added_word_gets_a_vector_from_its_definition_or_its_neighbours(own_home, mini_wordnet):
    own_home.mkdir()
    (file := own_home / "words.csv").write_text(
        "word,relation,target,definition\n"
        "zorblat,,,a sweet pastry baked with apples\n"
        "qwimble,is a,car,\n"
    )
    net = lexpath.build(wordnet=mini_wordnet, add=file)
    embed = net.context.measure("best").embed
    cosines = embed(["zorblat", "qwimble"]) @ embed(["pie", "truck"]).T
    assert np.diag(cosines).min() > 0.25 > np.diag(cosines[::-1]).max()


def test_a_small_corpus_takes_nothing_away(mini, twin_home, mini_wordnet):
    (file := twin_home / "corpus.txt").write_text("The monk sat in the cafe.\n" * 2)
    own = lexpath.build("own", wordnet=mini_wordnet, corpus=[file])
    words = mini.context.store.words()
    np.testing.assert_allclose(*(net.matrix(words, measure="blend") for net in (own, mini)))


def test_the_table_follows_a_synset_by_its_definition(net):
    snapshot = net.context.store.snapshot()
    synsets = np.flatnonzero(~snapshot.is_word)
    labels, glosses = ([texts[n] for n in synsets] for texts in (snapshot.labels, snapshot.glosses))
    rows = table.synset_rows(labels, glosses)
    assert rows.min() >= 0
    renamed = table.synset_rows(["another label", labels[0]], [glosses[0], "another definition"])
    assert renamed.tolist() == [rows[0], -1]


def test_the_nearest_words_are_those_of_the_whole_vocabulary(mini):
    measure, words = mini.context.measure("blend"), mini.context.store.words()
    vectors = measure.reader.read(words).vectors
    for n in (1, 3, 30, 1_000):
        for vector in vectors[::9]:
            found = [words.index(word) for word in measure.words_near(vector[None], n)]
            exact = np.sort(vectors @ vector)[::-1][:n]
            np.testing.assert_allclose(vectors[found] @ vector, exact, atol=0.02)
