"""Fitting a measure to a user's ratings."""

import json
import random
import re
import shutil
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest

import lexpath
from lexpath.queries.measures import encoder
from lexpath.queries.measures.model import saved_model, shipped_model
from lexpath.queries.measures.regression import fit_model, targets_of
from lexpath.storage.cache import cache_folder


@pytest.fixture
def rated(mini, twin_home):
    """Ratings that `blend` can learn, since they are one of its parts."""
    pairs = random.Random(0).sample(list(combinations(mini.context.store.words(), 2)), 200)
    likeness = mini.context.measure("blend").evidence(pairs)[:, 2]
    return [(*pair, 10 * value) for pair, value in zip(pairs, likeness.tolist(), strict=True)]


def test_fit_reports_a_gain_and_saves_a_measure(rated, mini, cli, twin_home):
    file = twin_home / "my ratings.csv"
    file.write_text("\n".join(",".join(map(str, row)) for row in [*rated, ("zzyzxq", "dog", 1)]))
    fit = json.loads(cli("fit", file, "--network", "mini", "--json").out)
    assert (fit["name"], fit["rows"], fit["used"]) == ("my-ratings", 201, 200)
    assert fit["gain"]["low"] > 0
    assert mini.evaluate(rated, measure="my-ratings").spearman.value > 0.98
    saved = (twin_home / "measures" / "my-ratings.json").read_text()
    assert "Replaced" in cli("fit", file, "--network", "mini").out
    assert (twin_home / "measures" / "my-ratings.json").read_text() == saved


def test_a_file_of_the_same_name_gets_a_measure_of_its_own(rated, mini, cli, twin_home):
    names = []
    for folder, sign in [("a", 1), ("b", -1), ("b", -1)]:
        file = twin_home / folder / "ratings.csv"
        file.parent.mkdir(exist_ok=True)
        file.write_text("\n".join(f"{a},{b},{sign * rating}" for a, b, rating in rated))
        names.append(json.loads(cli("fit", file, "--network", "mini", "--json").out)["name"])
    assert names == ["ratings", "ratings-2", "ratings-2"]
    first, second = (mini.relate("car", "auto", measure=name).score for name in names[:2])
    assert second < 0.5 < first


def test_a_fit_may_weigh_what_the_shipped_model_skips(rated, mini):
    mini.fit(rated, "mine", like="best")
    parts = {
        name: {part.name for part in mini.relate("car", "cat", measure=name).parts}
        for name in ("best", "mine")
    }
    assert "likeness" in parts["mine"] - parts["best"]
    assert saved_model("mine").encoder == encoder.NAME


def test_a_measure_keeps_working_when_its_name_becomes_built_in(rated, mini, twin_home):
    mini.fit(rated, "mine")
    score = mini.relate("dog", "cat", measure="mine").score
    (twin_home / "measures" / "mine.json").rename(twin_home / "measures" / "best.json")
    assert mini.relate("dog", "cat", measure="best-fitted").score == score


def test_an_open_network_uses_the_latest_fit(rated, mini):
    mini.fit(rated, "mine")
    before = mini.relate("car", "auto", measure="mine").score
    mini.fit([(a, b, -rating) for a, b, rating in rated], "mine")
    assert mini.relate("car", "auto", measure="mine").score < 0.5 < before


def test_noise_shows_no_gain(rated, mini):
    chance = random.Random(0)
    assert mini.fit([(a, b, chance.random()) for a, b, _ in rated], "noise").gain.low <= 0


def test_tuned_and_align_can_be_fitted_too(rated, mini):
    assert mini.fit(rated, "costs", like="tuned").used == 200
    assert mini.relate("dog", "cat", measure="costs").path
    texts = [(f"I saw the {a} there", f"I saw a {b} here", rating) for a, b, rating in rated]
    assert mini.fit(texts, "sentences").like == "align"
    assert mini.compare("a big dog", "a small cat", measure="sentences").alignment


@pytest.mark.parametrize(
    ("name", "change", "cause"),
    [
        ("blend", list, "built-in"),
        ("../mine", list, "cannot name"),
        ("mine", lambda rows: rows[:5], "needs 20"),
        ("mine", lambda rows: [(a, b, 1) for a, b, _ in rows], "same rating"),
    ],
)
def test_bad_requests_save_nothing(rated, mini, twin_home, name, change, cause):
    with pytest.raises(lexpath.InputError, match=cause):
        mini.fit(change(rated), name)
    assert not (twin_home / "measures").exists()


@pytest.mark.parametrize(
    ("change", "error"),
    [
        ({"version": 3}, "Upgrade"),
        ({"weights": {"x": 1}}, "Fit it again"),
        ({"version": 1, "weights": {"x": 1}}, "Fit it again"),
        ({"encoder": "another"}, "encoder another"),
    ],
)
def test_a_file_that_cannot_be_used_is_named(rated, mini, twin_home, change, error):
    mini.fit(rated, "mine")
    file = twin_home / "measures" / "mine.json"
    file.write_text(json.dumps(json.loads(file.read_text()) | change))
    with pytest.raises(lexpath.LexpathError, match=error):
        mini.relate("dog", "cat", measure="mine")


def test_the_shipped_parameters_are_what_the_script_gives(net, data):
    from scripts.fit_measures import TUNING_SETS, learner_of, ratings

    learner = learner_of(net.context, "blend", *ratings(data, TUNING_SETS["blend"]))
    fitted, shipped = learner.fit(learner.rows).weights, shipped_model("blend").weights
    assert {part: fitted[part] for part in shipped} == pytest.approx(shipped, abs=0.05)


def test_a_few_ratings_leave_alone_what_they_say_little_about(net, twin_home):
    page = (Path(__file__).parents[1] / "docs" / "learned.md").read_text(encoding="utf-8")
    rows = re.findall(r"^(\w+),(\w+),(\d+)$", page, re.MULTILINE)
    pairs, ratings = [row[:2] for row in rows], np.array([float(row[2]) for row in rows])
    measure = net.context.measure("similar")
    fitted = fit_model(measure.model, measure.evidence(pairs), targets_of(ratings)).weights
    for part in ("opposition", "vectors alone", "no entry"):
        assert fitted[part] == pytest.approx(measure.model.weights[part], abs=0.5)
    assert net.fit([(a, b, float(r)) for a, b, r in rows], "clinic", like="similar").gain.value >= 0
    assert net.relate("hot", "cold", measure="clinic").score < 0.5


def test_a_fit_that_gains_nothing_keeps_the_weights(rated, mini):
    pairs = [row[:2] for row in rated]
    scores = mini.score(pairs, measure="blend")
    fit = mini.fit([(*pair, s) for pair, s in zip(pairs, scores, strict=True)], "same")
    assert fit.gain.value == 0
    assert saved_model("same").weights == shipped_model("blend").weights


def test_the_cache_keeps_one_graph_for_each_measure(rated, mini, twin_home):
    folder = cache_folder(mini.context.store.manifest.id)
    shutil.rmtree(folder, ignore_errors=True)
    (outdated := folder / f"graph-tuned-{'0' * 16}-{'1' * 16}").mkdir(parents=True)
    net = lexpath.open(network="mini")
    for some in (rated[:100], rated[100:]):
        net.fit(some, "tuned-2", like="tuned")
        assert net.relate("dog", "cat", measure="tuned-2").path
    assert not outdated.exists()
    names = sorted(graph.name.rsplit("-", 2)[0] for graph in folder.glob("graph-*/"))
    assert names == ["graph-tuned", "graph-tuned-2"]
