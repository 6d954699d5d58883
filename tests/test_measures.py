"""What every measure promises, and what the learned measures of words add."""

import random

import numpy as np
import pytest
from pytest import approx

import lexpath
from lexpath.queries.measures import MEASURES
from lexpath.queries.measures.learned.evidence import table

AWKWARD = ["ice cream", "bank#n#2", "mice", "big red dog", "zzyzxq", "", "the", "42", "good"]


@pytest.mark.parametrize("measure", MEASURES)
def test_every_call_gives_one_symmetric_score(net, measure):
    words = [*random.Random(measure).sample(net.context.store.words(), 7), *AWKWARD]
    matrix = net.matrix(words, measure=measure).to_numpy()
    scores = net.score([(a, b) for a in words for b in words], measure=measure)
    np.testing.assert_allclose(matrix.ravel(), scores, atol=1e-6)
    np.testing.assert_allclose(matrix, matrix.T, atol=1e-6)
    assert np.nanmin(matrix) >= 0
    assert np.nanmax(matrix) <= 1
    assert np.diag(matrix)[:11].tolist() == [1] * 11
    for a, b, score in zip(words, words[::-1], np.diag(matrix[:, ::-1]), strict=True):
        if np.isnan(score):
            assert net.context.measure(measure).unknown([a, b])
            with pytest.raises((lexpath.UnknownWord, lexpath.InputError)):
                net.relate(a, b, measure=measure)
        else:
            assert net.relate(a, b, measure=measure).score == approx(score, abs=1e-6)
    assert net.score([], measure=measure).shape == (0,)
    assert net.matrix([], words, measure=measure).shape == (0, len(words))


@pytest.mark.parametrize("measure", MEASURES)
def test_every_measure_works_on_another_wordnet(mini, measure):
    near, far = mini.score([("dog", "cat"), ("dog", "software")], measure=measure)
    assert near > far
    scores = [neighbour.score for neighbour in mini.near("dog", 5, measure=measure)]
    assert scores == sorted(scores, reverse=True) != []


def test_tuned_is_one_path_that_knows_the_world(net):
    snack, poison = (net.relate("movie", word, measure="tuned") for word in ("popcorn", "poison"))
    assert snack.score > poison.score
    assert [step.relation for step in snack.path if step.relation != "sense"] == ["association"]
    assert sum(step.cost for step in poison.path) == poison.cost


@pytest.mark.parametrize("measure", ["best", "blend", "similar"])
def test_the_parts_add_up_to_the_score(net, measure):
    result = net.relate("doctor", "nurse", measure=measure, paths=1)
    assert sum(part.share for part in result.parts) == approx(result.score)
    assert result.path
    assert result.shared


VECTORS_PULL = pytest.mark.xfail(reason="0.505: the vectors know their company too", strict=True)


@pytest.mark.parametrize(
    ("a", "b"),
    [pytest.param("coffee", "cup", marks=VECTORS_PULL), ("bee", "honey"), ("key", "door")],
)
def test_likeness_is_not_association(net, a, b):
    similar, blend = (net.relate(a, b, measure=name).score for name in ("similar", "blend"))
    assert similar < 0.5 < blend


@pytest.mark.parametrize("measure", ["similar", "similar-neural"])
def test_opposites_are_not_alike(net, measure):
    for pair in [("hot", "cold"), ("buy", "sell"), ("happy", "sad")]:
        result = net.relate(*pair, measure=measure)
        assert result.opposites
        assert result.score < 0.25
    alike = net.relate("sofa", "couch", measure=measure)
    assert alike.score > 0.7
    assert not alike.opposites


def test_walks_are_made_again_for_another_table(own_home, mini_wordnet, tmp_path, monkeypatch):
    lexpath.build(wordnet=mini_wordnet).relate("dog", "cat", measure="blend")
    before = set(own_home.glob("cache/*/walks-association-*"))
    (other := tmp_path / "vectors.npz").write_bytes(table.FILE.read_bytes() + b" ")
    monkeypatch.setattr(table, "FILE", other)
    lexpath.open().relate("dog", "cat", measure="blend")
    assert len(set(own_home.glob("cache/*/walks-association-*")) - before) == 1


def test_a_damaged_cache_is_made_again(own_home, mini_wordnet):
    before = lexpath.build(wordnet=mini_wordnet).relate("dog", "cat", measure="lesk")
    (file,) = own_home.glob("cache/*/lesk*/words.npy")
    content = file.read_bytes()
    file.unlink()
    file.write_bytes(content[:-4] + b"9999")
    assert lexpath.open().relate("dog", "cat", measure="lesk") == before
