"""Real servers, started by the code of `lexpath neo4j up`."""

import shutil
from contextlib import closing, contextmanager

import pytest

import lexpath
from lexpath.api import neo4j
from lexpath.loader.neo4j.java import fetch_jars
from lexpath.storage.home import network_folder
from tests.conftest import copy_home

PASSWORD = '@a "pass" \\ wörd'


@contextmanager
def running(folder, **environment):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LEXPATH_HOME", str(folder))
        for name, value in environment.items():
            patch.setenv(name, value)
        try:
            yield neo4j.up()
        finally:
            patch.setenv("LEXPATH_HOME", str(folder))
            neo4j.down()


@pytest.fixture(scope="module")
def whole(home, net, tmp_path_factory):
    """A server with all of WordNet 3.1, in the home that is current."""
    fetch_jars()
    with running(copy_home(home, tmp_path_factory.mktemp("whole") / "a home")) as server:
        yield server


@pytest.fixture(scope="module")
def small(home, mini_wordnet, tmp_path_factory):
    """A server with the miniature wordnet, in the home that is current."""
    fetch_jars()
    folder = copy_home(home, tmp_path_factory.mktemp("small") / "a home")
    shutil.rmtree(folder / "networks", ignore_errors=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LEXPATH_HOME", str(folder))
        lexpath.build(wordnet=mini_wordnet)
    with running(folder, NEO4J_PASSWORD=PASSWORD) as server:
        yield server


@pytest.fixture
def run(small, mini_wordnet):
    """Runs Cypher on the small server. It and the default network start as the miniature."""
    with closing(neo4j.connect("local")) as connection:
        connection.rows("MATCH (node) DETACH DELETE node")
        shutil.rmtree(network_folder("default"))
        lexpath.build(wordnet=mini_wordnet)
        neo4j.load()
        yield connection.rows
