"""A user's own words."""

import shutil
from itertools import pairwise

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import lexpath
from lexpath.graph.tables import EDGE_KEY, Tables, complete, without
from lexpath.loader.build import removed_ids, save_pulled
from lexpath.loader.sources.addition_file import read_additions
from lexpath.tables import Layout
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


@pytest.mark.parametrize(
    ("text", "unread"),
    [
        ("term,definition,source\nhelm,a program,dog\n", "source"),
        ("term,source,description\nhelm,dog,a program\n", "source"),
        ("id,word,type,meaning\n1,helm,noun,a program\n", "'id', 'type'"),
        ("word,relation,target,description,source\nhelm,is a,software,a program,dog\n", "source"),
        ("helm,is a,software,,a program,mine\n", "column6"),
        ("source,relation,target,definition,notes\nhelm,is a,software,a program,\n", None),
    ],
)
def test_a_glossary_defines_its_terms_and_names_the_columns_left(tmp_path, caplog, text, unread):
    (tmp_path / "words.csv").write_text(text)
    (row,) = read_additions(tmp_path / "words.csv")
    assert (row.word, row.definition) == ("helm", "a program")
    assert unread in caplog.text if unread else not caplog.text


def test_columns_that_give_neither_a_link_nor_a_definition_are_refused(tmp_path):
    (tmp_path / "words.csv").write_text("term,blurb\nhelm,a program\n")
    with pytest.raises(lexpath.InputError, match=r"or a definition.*--columns"):
        read_additions(tmp_path / "words.csv")
    (row,) = read_additions(tmp_path / "words.csv", Layout(columns=["term", "blurb"]))
    assert (row.word, row.definition) == ("helm", "a program")


def test_a_stated_weight_stays_even_if_it_was_the_default(base, tmp_path):
    lexpath.build(add=[["helm", "is a", "software", 0.5], ["istio", "is a", "software", None]])
    (tmp_path / "weights.toml").write_text("alpha = 0.5")
    net = lexpath.build(weights=tmp_path / "weights.toml")
    up = "hypernym", synset("software")
    assert [edges_from(net, f"user-{word}-n")[up] for word in ("helm", "istio")] == [0.5, 1]


def test_removing_every_added_word_gives_the_network_as_it_was(base, tmp_path, cli):
    add(tmp_path, FILE + "java,is a,software,,\ncar,has part,wheel,0.1,\nmotor,synonym,car,,\n")
    words = ["Kubernetes", "k8s", "helm-chart", "java", "car", "motor"]
    assert cli("build", *(f"--remove={word}" for word in words)).code == 0
    assert lexpath.open().provenance == base.provenance
    assert removed_ids("default") >= {"k8s", "user-kubernetes-n", "user-java-n"}
    assert not removed_ids("default") & {"java", "car"}


def test_a_removed_word_leaves_its_sense_to_its_synonym(base, tmp_path):
    add(tmp_path, FILE)
    net = lexpath.build(remove="kubernetes")
    assert net.senses("k8s")[0].synset.lemmas == ("k8s",)
    assert net.relate("k8s", "software").cost == pytest.approx(2 * 4 / 3 + 0.5)
    for word in ("kubernetes", "dog", "software"):
        with pytest.raises(lexpath.InputError, match="not a word that you added"):
            lexpath.build(remove=["k8s", word])
    assert lexpath.open().provenance == net.provenance


def chain(links, top="entity"):
    names = [top, *(f"level{n}" for n in range(links))]
    return [[below, "is a", above] for above, below in pairwise(names)]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([["foo", "is a", "bar"], ["bar", "is a", "foo"]], "line 2: .*circle"),
        ([["animal#n#1", "is a", "dog"]], "line 1: .*circle"),
        ([["dog#n#1", "hyponym", "entity"]], "line 1: .*circle"),
        (chain(100), "line 100: .*limit of 100"),
    ],
)
def test_a_circle_or_too_long_a_chain_is_refused(base, rows, cause):
    with pytest.raises(lexpath.InputError, match=cause):
        lexpath.build(add=rows)
    assert lexpath.open().provenance == base.provenance


def test_a_chain_cannot_pass_the_limit_a_little_at_a_time(base):
    assert lexpath.build(add=chain(99)).relate("level98", "dog", measure="wup").score > 0
    for row in (["deeper", "is a", "level98"], ["level0#n#1", "is a", "dog"]):
        with pytest.raises(lexpath.InputError, match="limit of 100"):
            lexpath.build(add=[row])


def test_too_long_a_chain_that_is_there_already_harms_nothing_else(base, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("lexpath.loader.sources.additions.check_hierarchy", lambda *_: None)
        lexpath.build(add=chain(120))
    net = lexpath.build(add=[["helm", "is a", "software"]])
    assert net.relate("dog", "cat", measure="wup").score == pytest.approx(2 * 2 / (3 + 3))


def rows_of(net):
    edges = net.context.store.snapshot().tables().edges
    return set(map(tuple, edges[[*EDGE_KEY, "weight", "rank"]].to_numpy().tolist()))


def test_pulled_edits_and_deletions_outlive_every_build(base, tmp_path, mini_wordnet):
    loaded = add(tmp_path, FILE).context.store.snapshot()
    deleted = complete(
        {"id": ["k8s", synset("cloister"), "cloister"]},
        pd.DataFrame(
            [
                (synset("good"), synset("bad"), "antonym"),
                ("bank", synset("deposit"), "sense"),  # no word has more senses, and beta stays
            ],
            columns=EDGE_KEY,
        ),
    )
    nodes, edges = without(loaded.tables(), deleted)
    swapped = (edges["source"] == "oracle") & (edges["rank"] > 0)
    edges.loc[swapped, "rank"], edges.loc[swapped, "origin"] = 3 - edges["rank"][swapped], "yours"
    nodes.loc[nodes["id"] == synset("dog"), ["gloss", "origin"]] = "a hound", "yours"
    lexpath.build(add=[["istio", "is a", "software"]])
    save_pulled("default", Tables(nodes, edges), loaded.manifest, deleted)
    pulled = lexpath.open()
    assert {"k8s", "cloister", "istio"} & set(pulled.context.store.words()) == {"istio"}
    assert pulled.senses("oracle")[0].synset.id == synset("oracle")
    (tmp_path / "same.toml").touch()
    for net in (lexpath.build(weights=tmp_path / "same.toml"), lexpath.build()):
        assert rows_of(net) == rows_of(pulled)
        assert net.senses("dog")[0].synset.gloss == "a hound"
    assert lexpath.build(add=[["k8s", "synonym", "kubernetes"]]).senses("k8s")
