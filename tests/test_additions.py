"""A user's own words."""

import shutil

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import lexpath
from lexpath.graph.tables import Tables
from lexpath.loader.build import save_pulled
from tests.miniature import synset

FILE = """word,relation,target,weight,definition
k8s,synonym,Kubernetes,,
helm chart,part of,kubernetes,0.3,
Kubernetes,is a kind of,software,,"a program that runs containers, on many a computer"
"""


@pytest.fixture
def base(own_home, mini_wordnet):
    return lexpath.build(wordnet=mini_wordnet)


def add(tmp_path, text):
    (tmp_path / "words.csv").write_text(text, encoding="utf-8")
    return lexpath.build(add=tmp_path / "words.csv")


def edges_from(net, node):
    return {(step.relation, step.target.id): step.cost for step in net.around(node, 99).steps}


def test_rows_become_words_senses_and_edges(base, tmp_path):
    net = add(tmp_path, FILE)
    assert net.relate("kubernetes", "program").path
    assert net.relate("k8s", "kubernetes").cost == pytest.approx(2 * (1 + 1 / 3))
    assert edges_from(net, "user-kubernetes-n") == {
        ("hypernym", synset("software")): 0.5,
        ("part_meronym", "user-helm_chart-n"): 2,
        ("sense", "kubernetes"): 4 / 3,
        ("sense", "k8s"): 4 / 3,
        **{("gloss", word): 1.5 for word in ("program", "run", "computer")},
    }
    assert edges_from(net, "user-helm_chart-n")["part_holonym", "user-kubernetes-n"] == 0.3


def test_adding_again_or_rebuilding_changes_nothing(base, tmp_path):
    id = add(tmp_path, FILE).provenance.id
    assert base.provenance.id != id == add(tmp_path, FILE).provenance.id
    assert lexpath.build().provenance.id == id


@pytest.mark.parametrize(
    "text",
    [
        "helm,hypernym,software,,a program\n",
        "helm\thypernym\tsoftware\ta program\n",
        "My words\n\nDefinition;Word;Relation;Word or synset\na program;Helm;IS_A;software\n",
        f"helm,hypernym,{synset('software')},0.5,a program\n",
    ],
)
def test_files_as_people_save_them(base, tmp_path, text):
    edges = edges_from(add(tmp_path, text), "user-helm-n")
    assert set(edges) == {("hypernym", synset("software")), ("gloss", "program"), ("sense", "helm")}


def test_a_new_kind_is_a_new_sense_and_other_relations_use_the_first(base):
    frame = pd.DataFrame(
        [["java", "hypernym", "software"], ["car", "has part", "computer"], ["jog", "is a", "run"]],
        columns=["word", "relation", "target"],
    )
    net = lexpath.build(add=frame)
    assert [s.synset.id for s in net.senses("java")] == [synset("coffee"), "user-java-n"]
    assert ("part_meronym", synset("computer")) in edges_from(net, synset("car"))
    assert net.senses("jogs")[0].synset.id == "user-jog-v"


def test_a_new_definition_replaces_the_old(base):
    lexpath.build(add=[["helm", "hypernym", "software", None, "a program"]])
    net = lexpath.build(add=[["helm", None, None, None, "a wheel"]])
    assert net.context.store.gloss_words(["user-helm-n"]) == {"user-helm-n": ["wheel"]}
    assert ("inverse_gloss", "user-helm-n") not in edges_from(net, "program")


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("helm,sibling,software,,", "Unknown relation"),
        ("helm,hypernym,sofware,,", "Did you mean: software"),
        ("helm,hypernym,small software,,", "Unknown word"),
        ("helm,hypernym,99999999-n,,", "Unknown word"),
        ("helm,hypernym,software,-1,", "weight"),
        ("helm,hypernym,software,nan,", "weight"),
        ("helm,hypernym,software,0,", "weight"),
        ("helm,hypernym,,,", "needs"),
        (",hypernym,software,,", "missing"),
        ("helm,hypernym,helm,,", "itself"),
        ("kubernetes,hypernym,program,,another definition", "line 4"),
    ],
)
def test_a_bad_row_is_refused_by_its_line_before_anything_changes(base, tmp_path, row, cause):
    with pytest.raises(lexpath.InputError, match=f"words.csv, line 5: .*{cause}"):
        add(tmp_path, FILE + row)
    assert lexpath.open().provenance == base.provenance


@settings(max_examples=15)
@given(word=st.text(min_size=1, max_size=8), definition=st.text(max_size=20))
def test_any_row_is_refused_or_can_be_queried(mini_wordnet, word, definition):
    row = [word, "hypernym", "software", None, definition]
    try:
        net = lexpath.build("fuzzed", wordnet=mini_wordnet, add=[row])
    except lexpath.InputError as error:
        assert "line 1" in str(error)
    else:
        assert net.relate(word, "software").score > 0


def test_additions_follow_their_synsets_into_another_wordnet(base, tmp_path, mini_wordnet):
    add(tmp_path, FILE)
    other = shutil.copytree(mini_wordnet, tmp_path / "other")
    swapped = [synset(key)[:8] for key in ("software", "computer")]
    for name in ("data.noun", "index.noun"):
        text = (other / name).read_text().replace(swapped[0], "?").replace(*swapped[::-1])
        lines = text.replace("?", swapped[1]).splitlines(keepends=True)
        (other / name).write_bytes("".join(sorted(lines)).encode())
    assert ("hypernym", synset("computer")) in edges_from(
        lexpath.build(wordnet=other), "user-kubernetes-n"
    )
    for name in ("data.noun", "index.noun"):
        text = (other / name).read_text().replace("software", "firmware")
        (other / name).write_bytes(text.replace("programs that", "circuits that").encode())
    with pytest.raises(lexpath.InputError, match=r"software.*which this wordnet lacks"):
        lexpath.build(wordnet=other)


def test_a_pull_keeps_what_was_added_here_since_the_load(base):
    loaded = base.context.store.snapshot()
    lexpath.build(add=[["helm", "hypernym", "software"]])
    nodes, edges = loaded.tables()
    edges.loc[edges["relation"] == "antonym", ["weight", "origin"]] = 0.1, "yours"
    save_pulled("default", Tables(nodes, edges), loaded.manifest)
    for net in (lexpath.open(), lexpath.build()):
        assert net.relate("helm", "software").path
        assert edges_from(net, synset("good"))["antonym", synset("bad")] == 0.1
