"""What a user stored with release 0.1.0 opens whole. released/make.py made the fixtures."""

import json
import shutil
from pathlib import Path

import pandas as pd
import pytest

import lexpath
from lexpath.graph.tables import EDGE_KEY
from lexpath.storage.counts import open_corpus

RELEASED = Path(__file__).parent / "released"
ANSWERS = json.loads((RELEASED / "answers.json").read_text())
ALIGN = pytest.param(
    "my-align",
    marks=pytest.mark.xfail(
        reason="Its pairs are single words, which the vectors of a 400-sentence corpus could not "
        "relate: dog and cat scored 0.30. The shipped vectors do, so its scores move by about 0.2."
    ),
)
TUNED = pytest.param(
    "my-tuned",
    marks=pytest.mark.xfail(
        reason="It was fitted to the vectors of a 400-sentence corpus, which were noise. "
        "The shipped vectors have replaced them, so its scores move by about 0.2."
    ),
)


@pytest.fixture
def stored(tmp_path, monkeypatch):
    shutil.unpack_archive(RELEASED / "stored.zip", tmp_path)
    monkeypatch.setenv("LEXPATH_HOME", str(tmp_path / "home"))
    return tmp_path


def assert_whole(net, stored):
    """It has every row that the release exported, and adds none but the supplement's and facts."""
    for rows, name in zip(net.context.store.snapshot().tables(), ("nodes", "edges"), strict=True):
        then = pd.read_csv(stored / "tables" / f"{name}.csv", keep_default_na=False)
        now, key = rows[rows["origin"].isin(["WordNet", "yours"])], list(then)[: len(EDGE_KEY)]
        pd.testing.assert_frame_equal(
            *(frame[list(then)].sort_values(key, ignore_index=True) for frame in (now, then))
        )
    (kubernetes,) = (sense.synset for sense in net.senses("k8s"))
    assert (kubernetes.lemmas, kubernetes.pos, kubernetes.source) == (("kubernetes",), "n", "yours")
    assert net.senses("car")[0].synset.lemmas == ("car", "auto", "automobile")
    assert net.senses("jog")[0].pos == "v"
    assert open_corpus(net.provenance.corpus).sentences == 400


@pytest.mark.parametrize("measure", ["weighted", "wup", "epmi", "my-blend", ALIGN, TUNED])
def test_every_measure_gives_the_scores_that_it_gave(stored, measure):
    """A fitted measure is migrated to the evidence that has replaced its own, so it comes close."""
    scores = lexpath.open().score(ANSWERS["pairs"], measure=measure)
    errors = abs(scores - ANSWERS["scores"][measure])
    assert errors.mean() < (0.1 if measure.startswith("my-") else 1e-6)


def test_the_network_opens_as_it_is(stored):
    net = lexpath.open()
    assert net.provenance.id == ANSWERS["id"]
    assert_whole(net, stored)


@pytest.mark.parametrize("damaged", ["nothing", "cells.npy", "recipe.json"])
def test_a_build_migrates_it_from_its_snapshot_or_its_recipe(stored, damaged):
    for file in stored.glob(f"home/networks/default/*/{damaged}"):
        file.write_text("{")
    assert_whole(lexpath.build(wordnet=stored / "wordnet"), stored)


def test_it_can_be_changed_without_its_wordnet(stored):
    (stored / "weights.toml").write_text("[relations]\nantonym = 3\n")
    net = lexpath.build(weights=stored / "weights.toml")
    assert_whole(net, stored)
    assert net.senses("smith, jones & co")[0].synset.lemmas == ("smith, jones & co",)
