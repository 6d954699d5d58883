"""Building: sources, weights, named networks, and what happens when it goes wrong."""

import json
import os
import shutil

import pandas as pd
import pytest

import lexpath
from lexpath.storage.networks import builds
from tests.miniature import synset
from tests.processes import killed_at, on_a_full_disk, posix, python

KUBERNETES = [["kubernetes", "hypernym", "software", None, "a program that runs containers"]]


@pytest.fixture
def built(own_home, mini_wordnet):
    """The default network of a home of its own, with one addition."""
    return lexpath.build(wordnet=mini_wordnet, add=KUBERNETES)


def last_build(home):
    return builds(home / "networks" / "default")[-1]


def test_a_zip_gives_the_same_network_as_its_folder(mini, own_home, mini_wordnet, tmp_path):
    shutil.copytree(mini_wordnet, tmp_path / "outer" / "corpora" / "wordnet")
    zipped = shutil.make_archive(tmp_path / "my wordnet", "zip", tmp_path / "outer")
    for source in (zipped, tmp_path / "outer"):
        assert lexpath.build(wordnet=source).provenance.id == mini.provenance.id


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda folder: (folder / "index.verb").unlink(), "lacks index.verb"),
        (lambda folder: os.truncate(folder / "data.noun", 5_030), "damaged"),
        (lambda folder: os.truncate(folder / "data.noun", 5_000), "damaged"),
        (lambda folder: os.truncate(folder / "index.noun", 100), "damaged"),
        (lambda folder: (folder / "data.adj").write_bytes(b"\xff" * 100), "damaged"),
        (lambda folder: (folder / "data.noun").unlink(), "holds no wordnet"),
        (shutil.rmtree, "no such file"),
    ],
)
def test_a_bad_wordnet_changes_nothing(built, mini_wordnet, tmp_path, spoil, message):
    spoil(shutil.copytree(mini_wordnet, tmp_path / "bad"))
    with pytest.raises(lexpath.InputError, match=message):
        lexpath.build(wordnet=tmp_path / "bad")
    assert lexpath.open().provenance == built.provenance


def test_weights_come_from_toml_and_stay(built, tmp_path, mini_wordnet):
    file = tmp_path / "weights.toml"
    file.write_text("alpha = 0.5\nbeta = 0\n[relations]\nantonym = 3\n", encoding="utf-8-sig")
    lexpath.build(weights=file)
    net = lexpath.build()
    result = net.relate("good", "bad")
    assert (result.cost, result.score) == (2 + 3 + 2, (12 - (7 - 4)) / 12)
    assert net.relate("kubernetes", "software").cost == 2 + 1 + 2
    assert result.network.weights != "published" == built.provenance.weights
    assert lexpath.build(wordnet=mini_wordnet, defaults=True).provenance == built.provenance


@pytest.mark.parametrize(
    "text", ["alpha = -1", "alpha = nan", "gamma = 1", "alpha = 'x'", "[relations]\nfoe = 1", "= 1"]
)
def test_bad_weights_name_their_file(own_home, tmp_path, text):
    (tmp_path / "weights.toml").write_text(text)
    with pytest.raises(lexpath.InputError, match=r"weights\.toml"):
        lexpath.build(weights=tmp_path / "weights.toml")


def test_named_networks_live_side_by_side(built, mini_wordnet):
    other = lexpath.build("other", wordnet=mini_wordnet)
    assert other.relate("dog", "cat").network.name == "other"
    assert lexpath.open().relate("kubernetes", "program").score > 0
    with pytest.raises(lexpath.UnknownWord):
        other.relate("kubernetes", "program")
    with pytest.raises(lexpath.InputError, match="default, other"):
        lexpath.open(network="othre")
    with pytest.raises(lexpath.InputError, match="cannot name"):
        lexpath.open(network="../other")


def test_every_kind_of_damage_is_named_and_a_build_mends_it(built, own_home):
    id = built.provenance.id
    for name in ("cells.npy", "index.json"):
        for spoil in (lambda data: data[:-9], lambda data: b"", lambda data: data[:-3] + b"999"):
            file = last_build(own_home) / name
            data = file.read_bytes()
            file.unlink()
            file.write_bytes(spoil(data))
            with pytest.raises(lexpath.DamagedData, match="damaged"):
                lexpath.open()
            assert lexpath.build().provenance.id == id
    (last_build(own_home) / "recipe.json").write_text("{")
    assert lexpath.build().provenance.id == id


def test_a_later_format_is_never_replaced(built, own_home):
    index = last_build(own_home) / "index.json"
    index.write_text(json.dumps(json.loads(index.read_text()) | {"version": 3}))
    for call in (lexpath.open, lexpath.build):
        with pytest.raises(lexpath.UnknownFormat, match="Upgrade"):
            call()
    assert index.exists()


@pytest.mark.parametrize(
    ("event", "count", "finished"),
    [("open", 80, False), ("os.rename", 1, False), ("shutil.rmtree", 3, True)],
)
def test_a_killed_build_leaves_a_whole_network(built, own_home, event, count, finished, tmp_path):
    (tmp_path / "add.csv").write_text("helm,hypernym,software")
    killed_at(event, "networks", count, "build", "--add", tmp_path / "add.csv")
    scores = lexpath.open().score([("kubernetes", "program"), ("helm", "program")])
    assert (scores > 0).tolist() == [True, finished]
    lexpath.build()
    assert len(list((own_home / "networks" / "default").glob("*/"))) == 1


@posix
def test_a_full_disk_leaves_the_earlier_network(built):
    assert "Nothing was changed" in on_a_full_disk("build", "--weights", os.devnull)
    assert lexpath.open().provenance == built.provenance


def test_builds_started_at_once_lose_nothing(built):
    script = "import sys, lexpath; lexpath.build(add=[[sys.argv[1], 'hypernym', 'software']])"
    assert [run.wait() for run in [python(script, "helm"), python(script, "istio")]] == [0, 0]
    assert (lexpath.open().score([("helm", "istio"), ("kubernetes", "helm")]) > 0).all()


def test_a_rebuild_disturbs_no_open_network(built):
    following, before = lexpath.open(follow=True), built.relate("kubernetes", "program")
    lexpath.build(add=[["helm", "hypernym", "software"]])
    assert built.relate("kubernetes", "program") == before
    assert following.relate("helm", "program").network.id != before.network.id


def test_a_home_that_cannot_be_written_is_named(tmp_path, monkeypatch, cli):
    (tmp_path / "file").touch()
    monkeypatch.setenv("LEXPATH_HOME", str(tmp_path / "file"))
    code, _, error = cli("relate", "monk", "oracle")
    assert code == 1
    assert "LEXPATH_HOME" in error


def test_export(built, cli, tmp_path):
    assert cli("export", tmp_path / "out").code == 0
    nodes, edges = (pd.read_csv(tmp_path / "out" / f"{name}.csv") for name in ("nodes", "edges"))
    assert (len(nodes), len(edges)) == (built.info().nodes, built.info().edges)
    assert list(nodes) == ["id", "kind", "label", "gloss"]
    assert list(edges) == ["source", "target", "relation", "weight"]
    assert [synset("good"), synset("bad"), "antonym", 0.25] in edges.to_numpy().tolist()
