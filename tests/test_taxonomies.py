"""Users' taxonomies, on the miniature wordnet or with none."""

import gzip
import random
import re
from itertools import combinations, compress, product
from zipfile import ZIP_DEFLATED, ZipFile

import networkx as nx
import pandas as pd
import pytest

import lexpath
from lexpath.drawing import to_svg
from lexpath.errors import InputError
from lexpath.loader.build import save_pulled
from lexpath.loader.sources.taxonomy.reading import read_taxonomy
from lexpath.queries.tasks import shortlist
from tests.processes import served
from tests.test_drawing import texts_in

pytestmark = pytest.mark.usefixtures("own_home")

TURTLE = """
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix : <http://example.org/> .
: owl:imports <other.ttl> .
:home a skos:Concept; skos:prefLabel "Maison"@fr, "Home"@en-GB; skos:narrower :old .
:old a skos:Concept; skos:prefLabel "Scullery"; owl:deprecated true .
:ware a skos:Concept; skos:prefLabel "Pots, lids"; skos:broader :old .
:pan a skos:Concept; skos:altLabel "Skillet"; skos:prefLabel "Pans"; skos:broader :ware, :home;
    skos:definition "for frying food"; skos:related :oven .
:oven a skos:Concept; skos:prefLabel "Ovens"; skos:broader :home; :warmsUp :pan .
"""
XML = """<?xml version="1.0"?>
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:x="http://example.org/"
    xmlns="http://www.w3.org/2004/02/skos/core#" xml:base="http://example.org/">
  <Concept rdf:about="home"><prefLabel xml:lang="en">Home</prefLabel></Concept>
  <Concept rdf:about="ware"><prefLabel>Pots, lids</prefLabel><broader rdf:resource="home"/>
  </Concept>
  <Concept rdf:about="pan"><prefLabel>Pans</prefLabel><altLabel>Skillet</altLabel>
    <broader rdf:resource="ware"/><broader rdf:resource="home"/><related rdf:resource="oven"/>
    <definition>for frying food</definition></Concept>
  <Concept rdf:about="oven"><prefLabel>Ovens</prefLabel><broader rdf:resource="home"/>
    <x:warmsUp rdf:resource="pan"/></Concept>
</rdf:RDF>
"""
OBO = """format-version: 1.2
import: other.obo

[Term]
id: K:1
name: Home

[Term]
id: K:2
name: Pots, lids
is_a: K:1

[Term]
id: K:3
name: Pans ! a comment
def: "for frying food" [book:1]
synonym: "Skillet" EXACT []
synonym: "Ovens" RELATED []
is_a: K:2
is_a: K:1
relationship: related K:4

[Term]
id: K:4
name: Ovens
is_a: K:1
relationship: RO:1 K:3

[Term]
id: K:5
name: Scullery
is_obsolete: true

[Typedef]
id: RO:1
name: warms up"""
IDS = """id,name,parent_id,synonyms,description,obsolete
1,Home,,,,
2,"Pots, lids",1.0,,,
3,Pans,2|1,Skillet,for frying food,
4,Ovens,Home,,,
5,Scullery,1,,,yes
"""
FULL = {
    "k.ttl": (TURTLE, "http://example.org/pan"),
    "k.rdf": (XML, "http://example.org/pan"),
    "k.obo": (OBO, "K:3"),
    "k.csv": (IDS, "3"),
}
SHOP = "Shop > Pets > Dogs\nShop > Pets > Cat toys\nShop > Tools > Knives\nShop > Tools > Mouse\n"


@pytest.fixture
def saved(tmp_path):
    def save(name, text):
        (tmp_path / name).write_text(text, "utf-8")
        return tmp_path / name

    return save


@pytest.fixture
def encoder(home, own_home):
    (home / "downloads").mkdir(parents=True, exist_ok=True)
    own_home.mkdir()
    (own_home / "downloads").symlink_to(home / "downloads")


def parents(taxonomy):
    """Each child's label with its parent's."""
    labels = taxonomy.concepts.set_index("id")["lemmas"].str.split("\t").str[0]
    links = taxonomy.links[taxonomy.links["relation"] == "hypernym"]
    return set(zip(links["source"].map(labels), links["target"].map(labels), strict=True))


def concept(net, text):
    return next(sense.synset for sense in net.senses(text) if sense.synset.source == "yours")


@pytest.mark.parametrize("name", FULL)
def test_each_format_keeps_all_but_the_obsolete(saved, name):
    text, id = FULL[name]
    net = lexpath.build(taxonomy=[saved(name, text)], no_wordnet=True)
    pan = concept(net, id)
    assert pan.id.removeprefix("concept:") == id
    assert (pan.lemmas, pan.gloss) == (("Pans", "Skillet"), "for frying food")
    assert {concept(net, text) for text in ("pan", "PANS", "skillets", pan.id)} == {pan}
    assert concept(net, f"Pans#{pan.id}") == concept(net, f"skillet#{pan.id}") == pan
    assert not any(net.context.lexicon.entries([f"oven#{pan.id}"]).values())
    steps = {(step.relation, step.target.name) for step in net.around(pan.id).steps}
    assert steps >= {("hypernym", "Pots, lids"), ("hypernym", "Home")}
    assert net.relate("pots, lids", "oven", measure="path").value == 1 / 3
    assert net.info().synsets == 4
    if name != "k.csv":
        assert ("also_see", "Ovens") in steps
        said = [step.text for step in net.around(concept(net, "oven").id).steps]
        assert "Ovens warms up Pans" in said


@pytest.mark.parametrize(
    "text",
    [
        'child,parent\n"Pots, lids",Home\nPans,"pots, lids"\n',
        "Parent;Child\n;Home\nHome;Pots, lids\nPots, lids;Pans\n",
        "Pots, lids\tHome\nPans\tPots, lids\n",
        "Home > Pots, lids > Pans\n",
        "# version 2\n1 - Home\n7 - Home > Pots, lids\n9 - Home > Pots, lids > Pans\n",
        'path\nHome\n"Home > Pots, lids"\n"Home > Pots, lids > Pans"\n',
        'id,path\nA,"Home/Pots, lids/Pans"\n',
        'Level 1,Level 2,Level 3\nHome,,\nHome,"Pots, lids",Pans\n',
        "Level 10;Level 1;Level 2\nPans;Home;Pots, lids\n",
        "Subcategory;Category;Department\nPans;Pots, lids;Home\n",
        "Level 1;Level 2;Level 3\nHome;;\n;Pots, lids;\n;;Pans\n",
        "Category;Subcategory;Item;Description\nHome;Pots, lids;Pans;<p>a > b</p>\n",
        "Home>Pots, lids\nHome>Pots, lids>Pans\n",
        "Our tree\n\nHome > Pots, lids > Pans\n",
        "product_category\nHome > Pots, lids > Pans\n",
        "gid://a/1   : Home\ngid://a/1-1 : Home > Pots, lids > Pans\n",
        "id;name;path\n1;Home;1\n2;Pots, lids;1/2\n3;Pans;1/2/3\n",
        "child_id;child_name;parent_id;parent_name\n2;Pots, lids;1;Home\n3;Pans;2;Pots, lids\n",
        "Unique ID;Parent;Name\n1;\\N;Home\n2;1;Pots, lids\n3;2;Pans\n",
        "id;name;parents\n1;Home;[]\n2;Pots, lids;[1]\n3;Pans;['Pots, lids']\n",
        "child;parent\nPots, lids;Home\nPans;Pots, lids.\n",
        "Home > Pots, lids\nHome. > Pots, lids. > Pans\n",
    ],
)
def test_tables_as_people_write_them(saved, text):
    found = parents(read_taxonomy(saved("k.txt", text)))
    assert found == {("Pots, lids", "Home"), ("Pans", "Pots, lids")}


def test_rows_that_share_a_path_lie_under_it_and_unread_columns_are_named(saved, caplog):
    text = 'name,path,status,synonyms\nPans,Home,old,"wok, skillet"\nPots,Home,,\n'
    assert parents(read_taxonomy(saved("k.csv", text))) == {("Pans", "Home"), ("Pots", "Home")}
    assert "nothing was taken from 'status'." in caplog.text
    assert "a comma is part of a synonym" in caplog.text


@pytest.mark.parametrize(
    ("name", "text"), [("k.ttl", TURTLE), ("k.rdf", XML), ("k.obo", OBO), ("k.txt", "A > B, c\n")]
)
def test_a_zip_or_utf_16_gives_the_same(saved, tmp_path, name, text):
    expected = parents(read_taxonomy(file := saved(name, text)))
    with ZipFile(tmp_path / "k.zip", "w", ZIP_DEFLATED) as archive:
        archive.write(file, name)
    file.write_text(text.replace('"1.0"?', '"1.0" encoding="UTF-16"?'), "utf-16")
    assert parents(read_taxonomy(tmp_path / "k.zip")) == parents(read_taxonomy(file)) == expected


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("k.obo", "\n", "\r"),
        ("k.obo", "import:", "date: 2020-01-31\nimport:"),
        ("k.obo", "name: Home", "name: Home\nxref: two words\ncreation_date: in May"),
        ("k.obo", '"Skillet" EXACT', '"Skillet"'),
        ("k.obo", "[Typedef]", "[Instance]\nid: I:1\nname: Mine\ninstance_of: K:3\n\n[Typedef]"),
        ("k.obo", "[Typedef]", "[Term]\nid: K:3\ncomment: its second stanza\n\n[Typedef]"),
        ("k.ttl", "<other.ttl>", "<http://example.org/a|100%>"),
        ("k.ttl", "skos:broader ", "<http://purl.org/iso25964/skos-thes#broaderGeneric> "),
        ("k.ttl", "deprecated true", 'deprecated "True"'),
    ],
)
def test_ontologies_as_they_are_published(saved, name, old, new):
    text = FULL[name][0]
    clean, found = (read_taxonomy(saved(name, each)) for each in (text, text.replace(old, new)))
    assert sorted(found.concepts.values.tolist()) == sorted(clean.concepts.values.tolist())
    assert parents(found) == parents(clean)


def test_a_concept_is_found_by_its_label_as_people_type_it():
    typed = {
        "Acme Inc.": "acme inc",
        "Men's T-shirts": "men\u2019s t shirt",
        "Crème brûlée": "creme brulees",
        "Boxes (cardboard)": "box (cardboard)",
        "Bills of lading": "bill of lading",
        "(+)-catechin": "(+)-Catechin",
        "3D printers": "3d printer",
        "MP3s": "mp3",
        "Skis": "ski",
        "Antibiotics": "antibiotic",
        "Onesies": "onesie",
        "Bacteria": "bacterium",
        "Cactus": "cacti",
        "Quiz": "quizzes",
    }
    net = lexpath.build(taxonomy=[[(label, "Physics") for label in typed]], no_wordnet=True)
    for label, text in typed.items():
        assert concept(net, label).label == concept(net, text).label == label
    assert net.context.lexicon.entries(["physic"]) == {"physic": None}


def test_compressed_files_and_data_frames(tmp_path):
    (tmp_path / "k.obo.gz").write_bytes(gzip.compress(OBO.encode()))
    assert len(read_taxonomy(tmp_path / "k.obo.gz").concepts) == 4
    frame = pd.DataFrame({"id": [1, 2], "label": ["Home", "Pans"], "parent": [None, 1]})
    net = lexpath.build(taxonomy=frame, no_wordnet=True)
    assert net.relate("2", "home", measure="path").value == 1 / 2


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("k.csv", "child,parent\nA,B\nB,C\nC,A\nD,A\n", "line 4: a cycle.*'C', 'A', 'B', 'C'\\."),
        ("k.csv", "child,parent\nA,A\n", "line 2: a cycle"),
        ("k.csv", "child,parent\nA,\nB,A\nC,Z\n", "line 4: the parent 'Z' of 'C' is missing"),
        ("k.csv", "id,name,parent\n1,A,\n2,B,9\n", "line 3: the parent '9' of 'B' \\(2\\)"),
        ("k.csv", "id,name,parent\n1,A,\n1,B,\n", "line 3: the id '1' is already"),
        ("k.csv", "id,name,parent\n1,A,\n2,A,1\n3,B,A\n", "line 4: the parent 'A' could be 1 or 2"),
        ("k.csv", "a,b,c\nd,e,f\n", "needs columns named child and parent"),
        ("k.txt", " > ".join(f"w{n}" for n in range(102)), "past the limit of 100 levels"),
        ("k.obo", OBO.replace("is_a: K:2", "is_a: K:9"), "line 19: the parent 'K:9' of 'Pans'"),
        ("k.obo", OBO.replace("name: Home", "name: Home\nis_a: K:2"), "line 12: a cycle"),
        ("k.obo", OBO.replace("name: Home", "Home"), "line 6: 'Home' is not valid OBO"),
        ("k.obo", OBO.replace("id: K:4", "id: K:3"), "'Pans' and 'Ovens' both have the id K:3"),
        ("k.ttl", TURTLE.replace(":ware, ", ":x, "), "example.org/pan>: the parent .*/x'"),
        ("k.ttl", TURTLE.replace("true .", "true"), "not valid Turtle.*line 8"),
        ("k.rdf", XML.replace("</altLabel>", ""), "not valid RDF/XML.*line 9"),
    ],
)
def test_a_fault_is_named_before_anything_changes(saved, own_home, name, text, message):
    with pytest.raises(InputError, match=message):
        lexpath.build(taxonomy=saved(name, text), no_wordnet=True)
    assert not own_home.exists()


def test_xml_entities_read_no_other_file_and_do_not_multiply(saved):
    def with_entities(entities):
        text = XML.replace("?>", f"?><!DOCTYPE rdf:RDF [{entities}]>").replace("Skillet", "&e9;")
        return read_taxonomy(saved("k.rdf", text))

    assert "Pans\tWok" in with_entities('<!ENTITY e9 "Wok">').concepts["lemmas"].tolist()
    growing = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 5}">' for n in range(9))
    other = saved("other.txt", "Wok").as_uri()
    for entities in (f'<!ENTITY e9 SYSTEM "{other}">', f'<!ENTITY e0 "Wok Wok">{growing}'):
        with pytest.raises(InputError, match="not valid RDF/XML"):
            with_entities(entities)


def test_beside_a_wordnet_words_reach_concepts_and_keep_their_values(saved, mini_wordnet):
    before = lexpath.build(wordnet=mini_wordnet)
    net = lexpath.build(taxonomy=saved("shop.txt", SHOP))
    assert [sense.synset.source for sense in net.senses("dog")] == ["WordNet", "yours"]
    assert "Cat toys" in [step.target.label for step in net.relate("cat", "cat toy").path]
    assert concept(net, "knife").label == "Knives"
    for measure in ("wup", "lch", "res", "lin", "jcn"):
        old, new = (each.relate("monk", "priest", measure=measure) for each in (before, net))
        assert old.value == new.value
    shared = net.relate("dogs", "cat toys", measure="res")
    assert (shared.ancestor.label, shared.value) == ("Pets", pytest.approx(0.8472978))  # log(7/3)


def test_alone_irregular_plurals_are_found_and_the_wordnet_can_return(saved, mini_wordnet):
    lexpath.build(wordnet=mini_wordnet)
    net = lexpath.build(taxonomy=saved("shop.txt", SHOP), no_wordnet=True)
    assert concept(net, "mice").label == "Mouse"
    assert net.relate("knife", "knives").score == 1
    assert net.info().synsets == 7
    with pytest.raises(InputError, match="needs a --taxonomy"):
        lexpath.build(remove="shop.txt")
    assert lexpath.build(no_wordnet=False).senses("monk")
    assert len(lexpath.build(remove="shop.txt").senses("dog")) == 1


def test_a_new_version_replaces_the_old_and_keeps_the_rest(saved, mini_wordnet):
    files = [saved("shop-1.txt", SHOP), saved("k.csv", IDS)]
    lexpath.build(wordnet=mini_wordnet, taxonomy=files)
    rows = [("blade", "synonym", "knives"), ("puppy", "is a", "concept:shop>pets>dogs")]
    first = lexpath.build(add=rows)
    for file in files:
        file.unlink()
    assert lexpath.build().info().network.id == first.info().network.id

    net = lexpath.build(taxonomy=saved("shop-2.txt", SHOP.replace("Cat toys", "Leads")))
    assert net.context.lexicon.entries(["cat toys"]) == {"cat toys": None}
    assert net.relate("puppy", "leads", measure="path").value == 1 / 4
    assert (concept(net, "blade").label, concept(net, "skillet").label) == ("Knives", "Pans")
    with pytest.raises(InputError, match=r"Your additions refer to .*knives"):
        lexpath.build(taxonomy=saved("shop-2.txt", "Shop > Pets > Dogs\n"))


def test_additions_follow_a_concept_that_a_new_version_moves(saved):
    lexpath.build(taxonomy=saved("shop.txt", SHOP), no_wordnet=True, add=[("pup", "is a", "dogs")])
    moved = SHOP.replace("Pets > Dogs", "Pets > Furry > Dogs")
    for text, links in ((moved, 4), (SHOP, 3)):
        net = lexpath.build(taxonomy=saved("shop.txt", text))
        assert net.relate("pup", "cat toys", measure="path").value == 1 / (1 + links)
    with pytest.raises(InputError, match=r"Your additions refer to .*Dogs"):
        lexpath.build(taxonomy=saved("shop.txt", SHOP.replace("Dogs", "Hounds")))


def test_a_new_version_may_not_close_a_cycle_with_additions(saved):
    text = "child,parent\nPans,Home\nWoks,Home\n"
    link = [("concept:woks", "is a", "concept:pans")]
    before = lexpath.build(taxonomy=saved("k.csv", text), no_wordnet=True, add=link)
    with pytest.raises(InputError, match=r"k.csv, the link .* 'Woks' to 'Pans' closes a circle"):
        lexpath.build(taxonomy=saved("k.csv", text + "Pans,Woks\n"))
    assert lexpath.open().provenance.id == before.provenance.id
    net = lexpath.build(taxonomy=saved("k.csv", text + "Pans,Woks\n"), remove="woks")
    assert net.relate("pans", "woks", measure="path").ancestor.label == "Woks"


def test_tables_that_number_their_rows_alike_stay_apart(saved):
    other = saved("zoo.csv", "id,name,parent\n1,Zoo,\n2,Lions,1\n")
    net = lexpath.build(taxonomy=[saved("k.csv", IDS), other], no_wordnet=True)
    assert [concept(net, text).id for text in ("home", "zoo")] == ["concept:1", "concept:zoo:1"]
    assert net.relate("lion", "home", measure="path").value == 0


@pytest.mark.parametrize("lost", ["*[0-9a-f].parquet", "*.parquet", "recipe*", "cells.npy"])
def test_the_recipe_and_the_snapshot_stand_in_for_each_other(saved, own_home, lost):
    id = lexpath.build(taxonomy=saved("k.obo", OBO), no_wordnet=True).info().network.id
    for file in own_home.glob(f"networks/default/*/{lost}"):
        file.unlink()
    assert lexpath.build().info().network.id == id


def test_an_edit_that_was_pulled_outlives_a_new_version(saved):
    snapshot = lexpath.build(taxonomy=saved("k.obo", OBO), no_wordnet=True).context.store.snapshot()
    tables = snapshot.tables()
    tables.nodes.loc[tables.nodes["id"] == "K:3", ["gloss", "origin"]] = "flat", "yours"
    tables.edges.loc[tables.edges["relation"] == "also_see", "weight"] = 0.25
    save_pulled("default", tables, snapshot.manifest)
    net = lexpath.build(taxonomy=saved("k.obo", OBO.replace("Home", "House")))
    assert concept(net, "pan").gloss == "flat"
    steps = {(step.target.name, step.cost) for step in net.around("K:3").steps}
    assert steps >= {("Ovens", 0.25), ("House", 0.5)}


def by_networkx(graph, a, b):
    """`path`, and the values that `wup` may have, on a graph whose edges lead up."""

    def up(node):
        return nx.single_source_shortest_path_length(graph, node)

    def links(one, other):
        one, other = up(one), up(other)
        return min(one[top] + other[top] for top in one.keys() & other.keys())

    def wup(top):
        depth = nx.dag_longest_path_length(graph.subgraph(up(top))) + 1
        return 2 * depth / (2 * depth + links(a, top) + links(b, top))

    shared = up(a).keys() & up(b).keys()
    depths = {top: min(n for r, n in up(top).items() if not graph[r]) for top in shared}
    if not depths:
        return 0, [0]
    lowest = [top for top in shared if depths[top] == max(depths.values())]
    return 1 / (1 + links(a, b)), [1] if a == b else list(map(wup, lowest))


def assert_as_networkx(net, graph, pairs):
    found = (net.score(pairs, measure=measure) for measure in ("path", "wup"))
    for pair, path, wup in zip(pairs, *found, strict=True):
        their_path, their_wups = by_networkx(graph, *pair)
        assert path == pytest.approx(their_path)
        assert wup in map(pytest.approx, their_wups)


def test_path_and_wup_equal_networkx():
    chance = random.Random(1)
    links = [(f"C{n}", f"C{chance.randrange(n)}") for n in [*range(2, 30), *range(4, 30, 3)]]
    net = lexpath.build(taxonomy=[links], no_wordnet=True)
    graph = nx.DiGraph(links)
    assert_as_networkx(net, graph, list(combinations(sorted(graph), 2)))


def test_physh_equals_networkx(data):
    file = data / "taxonomies" / "physh.ttl"
    graph = nx.DiGraph()
    for block in file.read_text("utf-8").split(" .\n\n"):
        if "skos:broader" in block and "deprecated true" not in block:
            above = re.search(r"skos:broader([^;]+)", block)[1].replace(",", " ").split()
            graph.add_edges_from((block.split()[0], parent) for parent in above)
    prefix = "https://doi.org/10.29172/"
    graph = nx.relabel_nodes(graph, lambda id: id.strip("<>").replace("physh:", prefix))
    chance, ids = random.Random(1), sorted(graph)
    pairs = []
    for a in chance.sample(ids, 200):  # most pairs share no root, so each is given a relative
        above = chance.choice([a, *sorted(nx.descendants(graph, a))])
        pairs.append((a, chance.choice([above, *sorted(nx.ancestors(graph, above))])))
    assert_as_networkx(lexpath.build(taxonomy=file, no_wordnet=True), graph, pairs)


@pytest.mark.parametrize("measure", ["blend", "similar"])
def test_cousins_score_above_strangers_with_no_definitions(saved, measure):
    families = {
        "Electronics > Mobile": ("Smartphones", "Smartwatches", "Zorvex Q7"),
        "Garden > Plants": ("Tulips", "Ferns", "Quillabra"),
    }
    lines = [f"Shop > {path} > {name}\n" for path, names in families.items() for name in names]
    net = lexpath.build(taxonomy=saved("shop.txt", "".join(lines)), no_wordnet=True)
    cousins = [pair for names in families.values() for pair in combinations(names, 2)]
    strangers = list(product(*families.values()))
    close, far = (net.score(pairs, measure=measure) for pairs in (cousins, strangers))
    assert close.min() > far.max() + 0.1
    result = net.relate("smartphone", "smartwatch", measure=measure)
    assert "mobile" in result.reason.lower()
    assert {fact.source for fact in result.facts} <= {"yours", "Wikipedia"}


@pytest.mark.usefixtures("encoder")
def test_tag_prefers_a_concept_to_its_twin(saved, mini_wordnet):
    net = lexpath.build(wordnet=mini_wordnet, taxonomy=saved("shop.txt", SHOP))
    tags = net.tag("The dog barks at the cat toys.")
    found = [tag.sense.synset.label for tag in tags if tag.sense.synset.source == "yours"]
    assert found == ["Dogs", "Cat toys"]


SIGNS = """id,label,parent,synonyms,definition
S:1,Sign,,,
S:2,Microcephaly,S:1,Small head,
S:3,Tachycardia,S:1,,a heart that beats too fast
S:4,Small forehead,S:1,,
S:5,Heart murmur,S:1,,
"""


@pytest.mark.usefixtures("encoder")
@pytest.mark.parametrize("many", [1, 1_000], ids=["short list", "every pair"])
@pytest.mark.parametrize("column", [0, 1], ids=["ids", "labels"])
def test_free_text_is_matched_by_any_label_or_the_definition(saved, monkeypatch, many, column):
    monkeypatch.setattr(shortlist, "_MANY", many)
    net = lexpath.build(taxonomy=saved("signs.csv", SIGNS), no_wordnet=True)
    concepts = [line.split(",")[column] for line in SIGNS.splitlines()[1:]]
    texts = ["a very small head", "my heart beats too fast"]
    found = net.match(texts, concepts)
    assert found["candidate"].tolist() == concepts[1:3]
    assert found["reason"][0].startswith(f"“{concepts[1]}” is read as “Small head”")
    assert found.equals(net.index(concepts).match(texts))
    scores = net.matrix(texts, concepts).to_numpy()
    assert scores.ravel() == pytest.approx(net.score(list(product(texts, concepts))))
    assert scores.max(axis=1) == pytest.approx(found["score"].to_numpy())


@pytest.mark.usefixtures("encoder")
def test_physh_is_tagged_and_matched(data):
    net = lexpath.build(taxonomy=data / "taxonomies" / "physh.ttl", no_wordnet=True)
    tags = net.tag("Topological insulators and graphene show the quantum Hall effect.")
    names = [tag.sense.synset.name for tag in tags]
    assert names == ["Topological insulators", "Graphene", "Quantum Hall effect"]
    snapshot = net.context.store.snapshot()
    ids = list(compress(snapshot.ids.tolist(), ~snapshot.is_word))
    found = net.match(["waves of gravity from merging stars"], ids, n=3)["candidate"]
    assert any("Gravitational wave" in concept(net, id).name for id in found)


@pytest.mark.usefixtures("encoder")
def test_concepts_are_served_and_drawn(saved):
    file = saved("k.ttl", TURTLE.replace('"Ovens"', '"<Ovens> & co"'))
    net = lexpath.build(taxonomy=file, no_wordnet=True)
    pair = {"a": "http://example.org/oven", "b": "skillets"}
    with served() as api:
        for measure in ("weighted", "wup", "best"):
            answer = api.get("/v1/relate", params=pair | {"measure": measure}).json()
            result = net.relate(*pair.values(), measure=measure)
            assert (answer["score"], answer["reason"]) == (result.score, result.reason)
        assert api.get("/v1/around", params={"node": pair["a"]}).json()["node"]["id"] == pair["a"]
    assert "<Ovens> & co" in texts_in(to_svg(net.relate(*pair.values(), measure="wup")))


@pytest.mark.usefixtures("encoder")
@pytest.mark.parametrize(
    "lines", ["Zorv > Quib", "Tools > Knives\nПилы > 鋸", "A > 1\nA > 2 > The"]
)
def test_every_measure_and_task_works_on_the_least_of_taxonomies(saved, lines):
    net = lexpath.build(taxonomy=saved("least.txt", lines), no_wordnet=True)
    labels = list(dict.fromkeys(re.split(r" > |\n", lines)))
    for measure in (info.name for info in net.measures()):
        result = net.relate(*labels[:2], measure=measure, paths=2)
        scores = net.matrix(labels, measure=measure).to_numpy()
        assert scores[0, 1] == pytest.approx(result.score), measure
        assert f"{result.score:.2f}" in texts_in(to_svg(result))
        assert net.choose(labels[0], labels[1:], measure=measure).answer in labels
        assert net.match(labels, labels, measure=measure)["candidate"].tolist() == labels
    for measure in ("weighted", "tuned", "best"):
        assert len(net.near(labels[0], measure=measure, rare=True)) < 2 * len(labels)
    assert [tag.text for tag in net.tag(labels[1])] == labels[1:2]
    assert net.classify(labels, {label: [label] for label in labels})["label"].tolist() == labels
    assert len(net.cluster(labels)) == len(labels)
    assert (net.embed(labels) ** 2).sum(axis=1) == pytest.approx(1, abs=1e-5)
    assert net.depth(labels[1]).senses[0].depth > net.depth(labels[0]).senses[0].depth
