"""Real servers, started by the code of `lexpath neo4j up`."""

import json
import os
import shutil
from contextlib import closing, contextmanager

import pytest

import lexpath
from lexpath.api import neo4j
from lexpath.loader.neo4j import bulk, java
from lexpath.storage.home import network_folder
from tests.conftest import copy_home

PASSWORD = '@a "pass" \\ wörd'
# Beside LEXPATH_TEST_HOME, this leaves the small server running for the next run to use.
KEEP = bool(os.environ.get("LEXPATH_TEST_KEEP_NEO4J"))
# Such as "2026.01.4 2.26.0": the small server then runs those versions of Neo4j and GDS.
VERSIONS = os.environ.get("LEXPATH_TEST_NEO4J_VERSIONS", "").split()


@contextmanager
def running(folder, keep=False, **environment):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LEXPATH_HOME", str(folder))
        for name, value in environment.items():
            patch.setenv(name, value)
        try:
            yield neo4j.up()
        finally:
            patch.setenv("LEXPATH_HOME", str(folder))
            if not keep:
                neo4j.down()


@pytest.fixture(scope="module")
def whole(home, net, tmp_path_factory):
    """A server with all of WordNet 3.1, in the home that is current."""
    java.fetch_jars()
    with running(copy_home(home, tmp_path_factory.mktemp("whole") / "José")) as server:
        yield server


@pytest.fixture(scope="session")
def small_server(home, mini_wordnet, tmp_path_factory):
    """One server for all files, as Java takes long to start. Yields its home."""
    java.fetch_jars()
    folder = (home.parent if KEEP else tmp_path_factory.mktemp("small")) / " ".join(
        ["a home", *VERSIONS]
    )
    if not folder.exists():
        shutil.copytree(home / "downloads", folder / "downloads", copy_function=os.link)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LEXPATH_HOME", str(folder))
        shutil.rmtree(folder / "networks", ignore_errors=True)
        lexpath.build(wordnet=mini_wordnet)
    yield folder
    if not KEEP:
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("LEXPATH_HOME", str(folder))
            choose_versions(patch, folder)
            neo4j.down()


@pytest.fixture(scope="module")
def small(small_server):
    """A server with the miniature wordnet, in the home that is current."""
    with pytest.MonkeyPatch.context() as patch:
        choose_versions(patch, small_server)
        with running(small_server, keep=True, NEO4J_PASSWORD=PASSWORD) as server:
            if VERSIONS:
                with closing(neo4j.connect("local")) as connection:
                    connection.write("ALTER DATABASE neo4j SET DEFAULT LANGUAGE CYPHER 25")
            yield server


def choose_versions(patch, folder):
    if VERSIONS:
        patch.setattr(java, "fetch_jars", lambda: other_jars(folder / "jars", *VERSIONS))
        patch.setattr("lexpath.loader.neo4j.server.ENTRY_POINT", "org.neo4j.server.Neo4jCommunity")
        patch.setattr(bulk, "IMPORT", ["--version"])  # users load such a server over Bolt


def other_jars(folder, server, gds):
    import jgo

    if not folder.exists():
        plugin = [f"org.neo4j.gds:{name}:{gds}" for name in ("proc", "opengds-extension")]
        found = jgo.resolve("+".join([f"org.neo4j:neo4j:{server}", *plugin]))
        jars = {jar: jar.resolve() for jar in found if jar.packaging == "jar"}
        folder.mkdir()
        for jar, path in jars.items():
            shutil.copy(path, folder / f"{jar.groupId}-{path.name}")
    return sorted(folder.iterdir())


@pytest.fixture
def empty(small, mini_wordnet):
    """Runs Cypher on the small server, which starts empty. The default network is the miniature."""
    with closing(neo4j.connect("local")) as connection:
        connection.write("MATCH (node) DETACH DELETE node")
        shutil.rmtree(network_folder("default"))
        lexpath.build(wordnet=mini_wordnet)
        yield connection.write


@pytest.fixture
def run(empty):
    """Runs Cypher on the small server. It and the default network start as the miniature."""
    neo4j.load()
    return empty


def dump(run, where="true"):
    """All nodes and relationships, in a form that can be compared."""
    nodes = run(f"MATCH (a) WHERE {where} RETURN labels(a), properties(a)")
    edges = run(f"MATCH (a)-[e]->(b) WHERE {where} RETURN a.id, type(e), b.id, properties(e)")
    rows = [[sorted(labels), has] for labels, has in nodes] + list(map(list, edges))
    return sorted(json.dumps(row, sort_keys=True, default=str) for row in rows)


def graph(run):
    return dump(run, "a:Concept")
