"""Labels for texts: in Python, from files, under evaluation and in scikit-learn."""

import io
import json
import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import lexpath
from lexpath.errors import InputError
from lexpath.queries.tasks import ridge
from lexpath.tables.labels import read_examples

EXAMPLES = {
    "lost_card": ["I lost my card", "My card was stolen", "I cannot find my card anywhere"],
    "refund": ["I want my money back", "How do I get a refund?", "Please refund this purchase"],
    "blocked_pin": ["My PIN is blocked", "I typed the wrong PIN too often", "Unblock my PIN"],
}
TABLE = pd.DataFrame(
    [(text, label) for label, texts in EXAMPLES.items() for text in texts],
    columns=["text", "label"],
)
ASKED = ["Someone stole my card", "Can you refund me?", "My PIN does not work any more"]


def test_a_label_a_confidence_and_a_reason(net):
    found = net.classify([*ASKED, "Volcanoes erupt in Iceland", " "], EXAMPLES)
    assert found["label"][:3].tolist() == list(EXAMPLES)
    assert found["status"].tolist() == ["ok"] * 3 + ["none"] * 2
    assert found["confidence"][:3].between(0.7, 1).all()
    assert "My card was stolen" in found["reason"][0]
    assert "card" in found["reason"][0].rpartition("points")[2]
    assert found["reason"][3].startswith("Nothing fits")
    assert net.classify(["Volcanoes erupt"], EXAMPLES, cutoff=0)["status"][0] == "ok"
    pd.testing.assert_frame_equal(net.classify(ASKED[:1], TABLE), found[:1], atol=1e-4)
    assert net.classify([], EXAMPLES).empty


def test_labels_need_no_examples(net):
    asked = ["banana", "wrench", "The striker scored twice in the final", "giraffe"]
    found = net.classify(asked, ["fruit", "tool", "sport", "animal"])
    assert found["label"].tolist() == ["fruit", "tool", "sport", "animal"]
    assert set(found["status"]) == {"ok"}


@pytest.mark.parametrize(
    ("examples", "cause"),
    [({}, "no labels"), ({1: []}, "needs examples"), ({"a": "one text"}, "must be a list")],
)
def test_bad_examples_are_refused(net, examples, cause):
    with pytest.raises(InputError, match=cause):
        net.classify(["dog"], examples)


def test_shards_learn_and_held_out_rows_are_not_seen(monkeypatch):
    labels, every = np.arange(300) // 100, np.arange(300)
    noise = np.random.default_rng(0).normal(size=(300, 200)).astype("f4") / 200**0.5
    places, scores = next(ridge.Ridge(noise, labels, every).held_out())
    assert (scores.argmax(axis=1) == labels[places]).mean() < 0.5
    monkeypatch.setattr(ridge, "_SHARD", 100)
    rows = (noise + np.eye(200, dtype="f4")[labels]) / 2**0.5
    learned = ridge.Ridge(rows[::2], labels[::2], every[:150])
    assert (learned.scores(rows[1::2]).argmax(axis=1) == labels[1::2]).all()


def test_banking77_with_ten_examples(net, data):
    """A fifth of the labels, and some later rows of the tuning set."""
    every = read_examples(data / "intents" / "banking77-train.tsv")
    labels = list(every)[::5]
    asked = [(text, label) for label in labels for text in every[label][-6:]]
    classifier = net.classifier({label: every[label][:10] for label in labels})
    found = classifier.classify([text for text, _ in asked])
    right = found["label"] == [label for _, label in asked]
    assert right.mean() > 0.87
    assert found["confidence"].mean() == pytest.approx(right.mean(), abs=0.07)
    assert (found["status"][right] == "ok").mean() > 0.9
    others = ["My sink is blocked", "Play some jazz", "Will it rain tomorrow?", "A man is dancing"]
    assert set(classifier.classify(others)["status"]) == {"none"}


@pytest.mark.parametrize(
    "saved",
    [
        TABLE.to_csv(index=False),
        TABLE.to_csv(index=False, header=False, sep="\t"),
        TABLE[["label", "text"]].to_csv(index=False, header=False, sep=";"),
        TABLE.set_axis(["Message", "Intent"], axis=1).rename_axis("id").to_csv(),
        TABLE.set_axis(["utterance", "queue"], axis=1).to_csv(index=False),
        TABLE.to_json(orient="records", lines=True),
        json.dumps(EXAMPLES),
        json.dumps(TABLE.to_dict("list")),
    ],
    ids=["csv", "no header", "label first", "ids", "other names", "jsonl", "dict", "columns"],
)
def test_examples_are_read_as_users_save_them(saved, tmp_path):
    file = tmp_path / ("examples.json" if saved.startswith("{") else "examples")
    file.write_text(saved)
    assert read_examples(file) == EXAMPLES


def test_the_commands(net, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    TABLE.to_csv("examples.csv", index=False)
    run = cli("classify", "-", "examples.csv", input="\n".join([*ASKED, "Volcanoes erupt"]))
    assert pd.read_csv(io.StringIO(run.out))["lexpath_label"][:3].tolist() == list(EXAMPLES)
    assert "No label fits: 1 of 4 texts" in run.err
    (tmp_path / "labels.txt").write_text("fruit\ntool\n")
    assert "wrench,tool" in cli("classify", "-", "labels.txt", input="wrench").out
    assert "(default)" in cli("evaluate", "examples.csv").out


def test_evaluation_counts_confusions_and_refusals(net):
    labels = ["lost_card", "refund", "refund", "weather"]
    tested = pd.DataFrame({"text": [*ASKED, "Will it rain tomorrow?"], "label": labels})
    result = net.evaluate(tested, examples=EXAMPLES)
    assert (result.kind, result.coverage, result.accuracy.value) == ("labels", 3 / 4, 2 / 3)
    assert [(c.label, c.taken_for, c.count) for c in result.confusions] == [
        ("refund", "blocked_pin", 1)
    ]
    (default,) = (cutoff for cutoff in result.cutoffs if cutoff.is_default)
    assert (default.right_kept, default.others_refused) == (1, 1)
    assert result.cutoffs[0].others_refused == 0
    assert net.evaluate(TABLE).rows == 9


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
def test_scikit_learn(net):
    from sklearn.base import clone
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import cross_val_score
    from sklearn.pipeline import make_pipeline
    from sklearn.utils import estimator_checks as checks

    from lexpath.api.sklearn import TextClassifier, TextEmbedder

    for estimator in (TextEmbedder(), TextClassifier()):
        checks.check_estimator(estimator)
        # For an estimator of texts it leaves out these, which need no data.
        for check in (
            checks.check_no_attributes_set_in_init,
            checks.check_parameters_default_constructible,
            checks.check_get_params_invariance,
            checks.check_set_params,
            checks.check_mixin_order,
            checks.check_valid_tag_types,
        ):
            check(type(estimator).__name__, estimator)
    for model in (make_pipeline(TextEmbedder(net), LogisticRegression()), TextClassifier()):
        fitted = clone(model).fit(TABLE[["text"]], TABLE["label"])
        assert pickle.loads(pickle.dumps(fitted)).predict(ASKED).tolist() == list(EXAMPLES)
    numbers = np.arange(9) // 3
    assert cross_val_score(TextClassifier(), TABLE["text"], numbers, cv=3).mean() > 0.8


def test_an_estimator_follows_the_network_that_it_names(mini, mini_wordnet, twin_home):
    from lexpath.api.sklearn import TextEmbedder

    lexpath.build("rebuilt", wordnet=mini_wordnet)
    before = TextEmbedder("rebuilt").transform(["zorb"])
    rebuilt = lexpath.build("rebuilt", add=[["zorb", "is a", "dog"]])
    after = TextEmbedder("rebuilt").transform(["zorb"])
    assert after.tolist() == rebuilt.embed(["zorb"]).tolist() != before.tolist()


def test_the_libraries_for_lists_are_not_loaded_at_the_start():
    script = "import sys, lexpath.api.http.app; assert not {'sklearn', 'faiss'} & {*sys.modules}"
    subprocess.run([sys.executable, "-c", script], check=True)
