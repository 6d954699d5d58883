"""The supplement and the everyday facts: small ones on the miniature wordnet, and the real ones."""

import pytest

import lexpath
from lexpath.graph.relations import FACTS
from lexpath.graph.snapshot import make_snapshot
from lexpath.graph.tables import complete, merged
from lexpath.loader.sources import shipped
from lexpath.loader.sources.wordnet import read_wordnet
from lexpath.queries.stores.embedded.store import SnapshotStore
from tests.miniature import synset

SUPPLEMENT = """word\trelation\ttarget\tdefinition
app\tis a\tprogram#n#7\ta small program that buys food
Chatter\tinstance of\tapp\tan app for a cat
applet\tsynonym\tapp\t
java\tis a\tprogram#n#7\ta language for a computer
drone\tis a\taircraft#n#1\ta small aircraft
quadcopter\tis a\tdrone\ta drone with four rotors
"""
EVERYDAY = """source\trelation\ttarget\ttext
cat#n#1\tfound_at\tsofa#n#1\tA cat can be found on a sofa
cat#n#1\tfound_at\taircraft#n#1\tA cat can be found in an aircraft
"""
PINS = {"program#n#7": "program", "cat#n#1": "cat", "sofa#n#1": "lounge"}


@pytest.fixture
def small(own_home, mini_wordnet, tmp_path, monkeypatch):
    """Ships the files above. Their pins are those of a larger wordnet, which has aircraft."""
    nodes = read_wordnet(mini_wordnet).tables.nodes.set_index("id")
    digests = shipped.digests(nodes)
    anchors = [f"{pin}\t0-n\t{digests[synset(key)]}" for pin, key in PINS.items()]
    anchors = "\n".join(["pin\tid\tdigest", *anchors, "aircraft#n#1\t1-n\tnone"])
    for name, text in {"supplement": SUPPLEMENT, "facts": EVERYDAY, "anchors": anchors}.items():
        (tmp_path / f"{name}.tsv").write_text(text)
    monkeypatch.setattr(shipped, "SHIPPED", tmp_path)
    for name in ("_table", "supplement_rows"):
        monkeypatch.setattr(shipped, name, getattr(shipped, name).__wrapped__)
    return lexpath.build(wordnet=mini_wordnet)


def senses(net, word):
    return [(sense.synset.id, sense.rank, sense.synset.source) for sense in net.senses(word)]


def targets(net, node, relation):
    return [step.target.id for step in net.around(node, 99).steps if step.relation == relation]


def test_the_supplement_loads_as_far_as_the_wordnet_has_its_targets(small):
    assert senses(small, "applet") == [("supplement-app-n", 1, "supplement")]
    assert senses(small, "java")[1] == ("supplement-java-n", 2, "supplement")
    assert small.senses("chatter")[0].synset.lemmas == ("Chatter",)
    assert targets(small, "supplement-app-n", "hypernym") == [synset("program")]
    for word in ("drone", "quadcopter"):
        with pytest.raises(lexpath.UnknownWord):
            small.senses(word)


def test_a_path_enters_the_supplement_from_above_and_not_by_a_definition(small, mini):
    pairs = [("food", "small"), ("cat", "sofa"), ("monk", "oracle")]
    assert small.score(pairs).tolist() == mini.score(pairs).tolist()
    assert small.relate("app", "food").cost == pytest.approx(4 / 3 + 1.5)
    assert small.relate("program", "food").cost == pytest.approx(4 / 3 + 2.5 + 1.5)


def test_a_fact_shows_from_both_ends_with_its_sentence(small):
    for end, relation, other in (("cat", "found_at", "lounge"), ("lounge", "location_of", "cat")):
        steps = small.around(synset(end), 99).steps
        facts = [(step.relation, step.target.id, step.text) for step in steps if step.text]
        assert facts == [(relation, synset(other), "A cat can be found on a sofa")]


def test_bare_stays_until_it_is_undone(small, mini, cli):
    assert cli("build", "--bare").code == 0
    assert lexpath.open().provenance.id == lexpath.build().provenance.id == mini.provenance.id
    assert lexpath.build(bare=False).provenance.id == small.provenance.id


def test_a_users_entry_takes_the_place_of_the_supplements_until_it_is_removed(small, own_home):
    lexpath.build(add=[["todo", "is a", "app"]])
    net = lexpath.build(add=[["app", "is a", "software", None, "a thing of mine"]])
    assert senses(net, "app") == senses(net, "applet") == [("user-app-n", 1, "yours")]
    assert targets(net, "user-todo-n", "hypernym") == ["user-app-n"]
    assert targets(net, "supplement-chatter-n", "instance_hypernym") == ["user-app-n"]
    assert lexpath.build().provenance.id == net.provenance.id
    (recipe,) = own_home.glob("networks/default/*/recipe.json")
    assert "chatter" not in recipe.read_text()
    assert lexpath.build(remove=["app", "todo"]).provenance.id == small.provenance.id


def test_a_users_synonym_takes_its_place_too(small):
    net = lexpath.build(add=[["applet", "synonym", "software"], ["java", "synonym", "computer"]])
    assert senses(net, "applet") == [(synset("software"), 1, "WordNet")]
    assert [sense[:2] for sense in senses(net, "java")][1:] == [
        (synset("computer"), 2),
        ("supplement-java-n", 3),
    ]


def test_bare_is_refused_while_a_users_word_hangs_on_the_supplement(small):
    net = lexpath.build(add=[["todo", "is a", "app"], ["memo", "is a", "program", None, "an app"]])
    with pytest.raises(lexpath.InputError, match="supplement-app-n"):
        lexpath.build(bare=True)
    assert lexpath.open().provenance == net.provenance
    assert lexpath.build(bare=True, remove="todo").relate("memo", "program").score > 0


def test_the_next_build_of_any_kind_brings_a_new_supplement(small, tmp_path):
    (tmp_path / "supplement.tsv").write_text(SUPPLEMENT.replace("Chatter", "Purr"))
    net = lexpath.build(add=[["helm", "is a", "software"]])
    assert {"purr", "chatter"} & set(net.context.store.words()) == {"purr"}


def test_a_source_may_bring_its_own_relation(mini):
    snapshot, ends = mini.context.store.snapshot(), (synset("cat"), synset("mouse"))
    brought = complete(edges=[{"source": ends[0], "target": ends[1], "relation": "preys_on"}])
    brought.edges["weight"] = 8.0
    made = make_snapshot(merged(snapshot.tables(), brought), snapshot.manifest)
    assert made.manifest.relations == ["preys_on"]
    assert SnapshotStore(made).around(ends[0], 9).totals["preys_on"] == 1
    assert (made.graph.cells == snapshot.graph.cells).all()
    assert make_snapshot(made.tables(), made.manifest).manifest == made.manifest


def test_every_shipped_row_is_in_the_real_network(net):
    """If this fails after a change to either file, run scripts/anchor_senses.py."""
    nodes, edges = net.context.store.snapshot().tables()
    rows, new = shipped.supplement_rows(), edges[edges["origin"] == "supplement"]
    assert (new["rank"] > 0).sum() == len(rows)
    links = new["relation"].isin(["hypernym", "instance_hypernym", "similar_to", "pertainym"])
    defined = nodes["id"][(nodes["origin"] == "supplement") & (nodes["kind"] == "synset")]
    assert len(defined) == sum(bool(row.definition) for row in rows) >= 4_000
    assert set(defined) <= set(new["source"][links])
    facts = edges[edges["origin"] == "ConceptNet"]
    assert set(facts["relation"]) == set(FACTS)
    ids, listed = shipped.anchored_synsets(nodes, shipped.PINNED_IN), shipped._table("facts")
    wanted = zip(listed["source"], listed["relation"], listed["target"], strict=True)
    held = set(zip(facts["source"], facts["relation"], facts["target"], strict=True))
    assert {(ids[source], relation, ids[target]) for source, relation, target in wanted} <= held


def test_todays_words_and_everyday_facts_are_known(net):
    for word in ("smartphone", "app", "covid", "selfie", "emoji", "quinoa", "hoodie"):
        assert net.senses(word)[0].synset.source == "supplement"
    doctor, hospital = (net.senses(word)[0].synset.id for word in ("doctor", "hospital"))
    assert hospital in targets(net, doctor, "found_at")
