"""Groups of words and texts, and duplicates."""

from xml.etree import ElementTree

import numpy as np
import pytest

from lexpath.errors import InputError
from lexpath.queries.tasks import clustering
from lexpath.queries.tasks.spectral import spectral_groups

KINDS = {
    "bird": ["sparrow", "eagle", "robin", "owl", "pigeon"],
    "fruit": ["apple", "banana", "pear", "mango"],
    "vehicle": ["car", "truck", "bicycle"],
}
WORDS = [word for words in KINDS.values() for word in words]


def test_words_are_grouped_and_named_by_their_concept(net, monkeypatch):
    found = net.cluster([*WORDS, "", "owl"])
    assert found["cluster"].fillna(-1).tolist() == [0] * 5 + [1] * 4 + [2] * 3 + [-1, 0]
    for kind, name in zip(KINDS, found["name"].dropna().unique(), strict=True):
        assert kind in name
    assert net.cluster(WORDS[::-1])["name"].tolist() == found["name"][:12].tolist()[::-1]
    monkeypatch.setattr(clustering, "_SAMPLE", 10)
    assert net.cluster(WORDS, 3)["cluster"].tolist() == found["cluster"][:12].tolist()


def test_texts_are_named_by_a_member(net):
    texts = ["I lost my card", "My card was stolen", "Will it rain today?", "Is it sunny outside?"]
    found = net.cluster(texts, 2)
    assert found["cluster"].tolist() == [0, 0, 1, 1]
    assert found["name"][0] in texts[:2]


@pytest.mark.parametrize(("count", "size"), [(2, 2), (4, 8), (3, 60), (12, 20), (5, 220)])
def test_the_number_of_groups_is_found(count, size):
    truth = np.arange(count * size) % count
    rows = np.random.default_rng(count).normal(size=(len(truth), 32)) + 8 * np.eye(32)[truth]
    rows /= np.linalg.norm(rows, axis=1, keepdims=True)
    for n in (None, count):
        found = spectral_groups(rows, n)
        assert len(set(found)) == len(set(zip(found, truth, strict=True))) == count


@pytest.mark.parametrize("count", range(4))
def test_a_few_items(net, count):
    assert len(net.cluster(WORDS[:count])) == len(net.cluster(WORDS[:count], duplicates=True))
    with pytest.raises(InputError, match="cannot make"):
        net.cluster(WORDS[:count], count + 1)


def test_duplicates_never_hold_a_denial(net):
    groups = [
        ["My card is working", "my card is working!", "My card is working."],
        ["My card is not working", "My card isn't working"],
        ["Turn the alerts on"],
        ["Turn the alerts off"],
        ["Send 20 euros to my savings account"],
        ["Send 50 euros to my savings account"],
        ["The dog chased the man"],
        ["The man chased the dog"],
        ["How do I reset my password?", "How can I reset my password?"],
        ["How do I reset my router?"],
        ["After a long talk with the manager of the branch, I want to close my old account"],
        ["After a long talk with the manager of the branch, I never want to close my old account"],
        ["The payment was authorised"],
        ["The payment was unauthorised"],
    ]
    report = net.cluster_report([text for group in groups for text in group], duplicates=True)
    assert sorted([m.text for m in group.members] for group in report.groups) == sorted(groups)


def test_the_command_draws(net, cli, tmp_path):
    run = cli("cluster", "--draw", tmp_path / "a.svg", input="\n".join([*WORDS, "<b>&"]))
    assert run.out.splitlines()[0].endswith("lexpath_cluster,lexpath_name,lexpath_reason")
    assert {"sparrow", "<b>&"} <= set(ElementTree.parse(tmp_path / "a.svg").getroot().itertext())
