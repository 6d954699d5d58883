"""The miniature wordnet in Neo4j: questions, edits, loads, and what can go wrong."""

import json
import os
import random
import re
import shlex
import socket
import stat
from concurrent.futures import ThreadPoolExecutor
from itertools import count, product
from pathlib import Path

import pytest

import lexpath
from lexpath.api import neo4j
from lexpath.api.browser import cypher_for
from lexpath.loader.neo4j import writer
from lexpath.loader.neo4j.server import LocalServer
from lexpath.storage.home import home
from tests.miniature import synset
from tests.neo4j.conftest import PASSWORD
from tests.processes import killed_at, on_a_full_disk, posix, python, served

ADD_HELM = """
MATCH (software:Synset {id: $software})
CREATE (word:Concept:Word {id: 'helm'})-[:SENSE]->(own:Concept:Synset {id: 'user-helm-n'}),
       (own)-[:SENSE]->(word), (own)-[:HYPERNYM {weight: 0.75}]->(software),
       (:Note {text: 'mine'})-[:ABOUT]->(software)
"""
EVERYTHING = """
MATCH (a:Concept) OPTIONAL MATCH (a)-[edge]->(b)
RETURN a.id AS a, type(edge) AS type, b.id AS b, edge.weight AS weight ORDER BY a, type, b
"""
HOSTILE = "x'}) detach delete (n) // \\u0027 \"&#;` $id"


def test_every_question_has_the_snapshots_answer(run):
    embedded, remote = lexpath.open(), lexpath.open("local")
    words = [*embedded.context.store.words(), "bank#v", "bank#n#2", "mice", "big dog"]
    pairs = random.Random(0).sample(list(product(words, words)), 25)

    def answers(net):
        yield net.provenance, net.info().edges, net.complete("c"), net.around("dog")
        yield net.senses("bank"), net.depth("london"), net.ssi("dog", "car")
        yield net.matrix(words[-30:]).to_numpy().tolist(), net.choose("dog", ["car", "cat"]).answer
        yield net.match(["dog", "car"], ["vehicle", "animal"])["candidate"].tolist()
        for a, b in pairs:
            yield [route.cost for route in net.relate(a, b, paths=4).paths]
            yield [(near.word, near.cost) for near in net.near(a, 8, pos="n", avoid=["gloss"])]
            for use in ("hypernym", "gloss,hyponym"):
                yield [(near.word, near.cost) for near in net.near(a, 30, use=use)]
        for measure in ("epmi", "icgr", "wup", "lesk"):
            yield net.score(pairs, measure=measure).round(9).tolist()

    assert list(answers(remote)) == list(answers(embedded))


def test_loading_twice_changes_nothing(run):
    before = run(EVERYTHING)
    assert neo4j.load().changes == 0
    assert run(EVERYTHING) == before


def test_an_edit_is_seen_at_once_and_outlives_every_load_pull_and_build(run, tmp_path):
    remote = lexpath.open("local")
    before = remote.relate("dog", "cat")
    run(ADD_HELM, software=synset("software"))
    run("MATCH (:Word {id: 'dog'})-[edge:SENSE]->() SET edge.weight = 0.1")
    assert remote.relate("dog", "cat").cost < before.cost
    assert remote.relate("helm", "software").path[1].cost == 0.75
    assert remote.provenance.id != before.network.id

    (tmp_path / "weights.toml").write_text("alpha = 0.2")
    lexpath.build(weights=tmp_path / "weights.toml", add=[["istio", "is a", "software"]])
    assert neo4j.load().changes > 0
    costs = [remote.relate(a, b).cost for a, b in (("helm", "istio"), ("dog", "cat"))]
    neo4j.pull()
    for net in (lexpath.open(), lexpath.build()):
        assert [net.relate("helm", "istio").cost, net.relate("dog", "cat").cost] == costs
    neo4j.load()
    assert len(run("MATCH (:Note {text: 'mine'})-[edge:ABOUT]->() RETURN edge")) == 1


def test_users_text_stays_text(run):
    lexpath.build(add=[[HOSTILE, "is a", "software", None, HOSTILE]])
    neo4j.load()
    before, result = run(EVERYTHING), lexpath.open("local").relate(HOSTILE, "software")
    assert result.path[0].target.gloss == HOSTILE
    rows = run(cypher_for(result))
    assert [row["source"]["id"] for row in rows] == [step.source.id for step in result.path]
    assert all(row["edge"] is not None for row in rows)
    assert run(cypher_for(lexpath.open().compare(HOSTILE, "dog", measure="epmi")))
    assert run(EVERYTHING) == before


@pytest.mark.parametrize("writes", [0, 1, 5])
def test_an_interrupted_load_is_never_served_and_can_be_run_again(run, writes):
    whole, remote = run(EVERYTHING), lexpath.open("local")
    run("MATCH (node) DETACH DELETE node")
    with pytest.raises(lexpath.Unavailable, match="is empty"):
        remote.relate("dog", "cat")
    write, done = writer.BatchWriter.write, count()

    def interrupted(*arguments, **parameters):
        if next(done) == writes:
            raise KeyboardInterrupt
        return write(*arguments, **parameters)

    with pytest.MonkeyPatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(writer.BatchWriter, "write", interrupted)
        neo4j.load()
    with pytest.raises(lexpath.Unavailable, match="interrupted"):
        remote.relate("dog", "cat")
    neo4j.load()
    assert run(EVERYTHING) == whole


@posix
def test_a_pull_that_is_killed_or_finds_the_disk_full_changes_nothing(run):
    before = lexpath.open().provenance
    run(ADD_HELM, software=synset("software"))
    killed_at("os.rename", "networks", 1, "neo4j", "pull")
    assert "Nothing was changed" in on_a_full_disk("neo4j", "pull")
    assert lexpath.open().provenance == before
    assert neo4j.pull() == lexpath.open().provenance != before


def test_clients_race_to_project(run):
    clients = [lexpath.open("local") for _ in range(6)]
    with ThreadPoolExecutor(6) as pool:
        costs = set(pool.map(lambda net: net.relate("monk", "oracle").cost, clients))
    assert costs == {lexpath.open().relate("monk", "oracle").cost}


@posix
def test_a_fork_has_its_own_connection(run):
    script = """
import multiprocessing, lexpath
net = lexpath.open("local")
cost = net.relate("dog", "cat").cost
with multiprocessing.get_context("fork").Pool(2) as pool:
    assert {found.cost for found in pool.starmap(net.relate, [("dog", "cat")] * 20)} == {cost}
assert net.relate("dog", "cat").cost == cost
"""
    assert python(script).wait(120) == 0


def test_a_later_format_is_left_alone(run):
    run("MATCH (holder:LexpathManifest) SET holder.lexpath_format = 3")
    for call in (neo4j.load, lambda: lexpath.open("local")):
        with pytest.raises(lexpath.UnknownFormat, match="Upgrade"):
            call()


def test_the_manuals_commands_run(run, small, cli):
    manual = (Path(__file__).parents[2] / "docs" / "neo4j.md").read_text("utf-8")
    blocks = "".join(re.findall(r"```sh server\n(.*?)```", manual, re.DOTALL))
    lines = re.findall(r"^lexpath (.*)", blocks.replace("bolt://example.org:7687", small.uri), re.M)
    assert len(lines) > 3
    for line in sorted(lines, key=lambda line: "unload" in line):
        done = cli(*shlex.split(line, comments=True))
        assert done.code == 0, f"lexpath {line}: {done.err}"


def test_the_server_is_private(run, small, cli, monkeypatch):
    process, printed = LocalServer().process(), cli("neo4j", "up", "--json").out
    assert json.loads(printed)["uri"] == small.uri
    listening = {c.laddr.ip for c in process.net_connections() if c.status == "LISTEN"}
    assert {address.removeprefix("::ffff:") for address in listening} == {"127.0.0.1"}
    if os.name == "posix":
        assert stat.S_IMODE(Path(small.password_file).stat().st_mode) == 0o600
    logs = [file.read_text(errors="replace") for file in (home() / "neo4j").rglob("*.log")]
    assert not any(PASSWORD in text for text in (printed, *process.cmdline(), *logs))

    monkeypatch.setenv("NEO4J_PASSWORD", "not the one")
    assert "refused the user name or password" in cli("info", "--neo4j", small.uri).err
    assert "secret" not in cli("info", "--neo4j", small.uri.replace("//", "//neo4j:secret@")).err


def test_a_wrong_address_or_network_is_named(small, cli):
    http = small.uri.replace(str(LocalServer().ports().bolt), str(LocalServer().ports().http))
    assert "does not answer in TLS" in cli("info", "--neo4j", small.uri.replace(":", "+s:", 1)).err
    assert "HTTP port" in cli("info", "--neo4j", http).err
    assert "no network 'nosuch'" in cli("neo4j", "up", "--network", "nosuch").err
    assert (LocalServer().folder / "java.options").read_bytes().count(b"a home") == 0


def test_the_commands_of_docker_compose(run, small, cli):
    import yaml

    services = yaml.safe_load((Path(__file__).parents[2] / "docker-compose.yml").read_text())
    here = {"bolt://neo4j:7687": small.uri, "0.0.0.0": "127.0.0.1", "8000": "0"}
    load, serve = (
        [here.get(part, part) for part in services["services"][name]["command"]]
        for name in ("load", "api")
    )
    run("MATCH (node) DETACH DELETE node")
    assert cli(*load).code == 0
    with served(*serve[1:], LEXPATH_API_KEY="key") as api:
        assert api.get("/v1/relate?a=dog&b=cat", headers={"X-API-Key": "key"}).json()["score"] > 0


def test_a_restart_under_load_gives_503s_and_no_wrong_answer(run, small, cli):
    expected, replies, asking = lexpath.open().relate("monk", "oracle").cost, [], True

    def ask():
        reply = api.get("/v1/relate?a=monk&b=oracle")
        replies.append((reply.status_code, reply.json().get("cost")))
        return reply

    def keep_asking():
        while asking:
            ask()

    with served("--neo4j", small.uri) as api, ThreadPoolExecutor(2) as pool:
        clients = [pool.submit(keep_asking) for _ in range(2)]
        try:
            assert ask().status_code == 200
            LocalServer().process().kill()
            neo4j.down()
            assert "Cannot reach" in ask().json()["detail"]
            assert api.get("/healthz").status_code == 503
        finally:
            asking = False
        assert [client.result() for client in clients] == [None, None]
        assert "not running" in cli("info", "--neo4j", "local").err
        neo4j.up()
        assert ask().status_code == 200
    assert set(replies) == {(200, expected), (503, None)}


def test_a_taken_port_is_left_alone(run, small):
    assert neo4j.down()
    assert not neo4j.down()
    with socket.create_server(("127.0.0.1", LocalServer().ports().bolt)):
        assert neo4j.up().uri != small.uri
