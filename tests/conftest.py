import io
import logging
import os
import shutil
import signal
import sys
from contextlib import nullcontext
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

import lexpath
from lexpath.api.cli import main
from lexpath.runtime.compiler import one_question
from tests.miniature import write_wordnet

DATA = Path(os.environ.get("LEXPATH_DATA", Path(__file__).parents[2] / "shared" / "data"))
CHROMIUM = ["chromium", "chromium-browser", "google-chrome"]

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# A shell's background job ignores Ctrl-C, and so would the commands that tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A file's tests share fixtures, so one worker runs them. One runs all that start Neo4j."""
    for item in items:
        group = "neo4j" if item.path.parent.name == "neo4j" else item.path.stem
        item.add_marker(pytest.mark.xdist_group(group))


@pytest.fixture(scope="session", autouse=True)
def home(tmp_path_factory, worker_id):
    """Tests never touch the user's own home. LEXPATH_TEST_HOME keeps downloads between runs."""
    kept = os.environ.get("LEXPATH_TEST_HOME")
    folder = Path(kept, worker_id) if kept else tmp_path_factory.mktemp("a home")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LEXPATH_HOME", str(folder))
        for name in ("NEO4J_USERNAME", "NEO4J_PASSWORD", "LEXPATH_API_KEY", "LEXPATH_THREADS"):
            patch.delenv(name, raising=False)
        yield folder


@pytest.fixture
def own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("LEXPATH_HOME", str(tmp_path / "own home"))
    return tmp_path / "own home"


@pytest.fixture(scope="session")
def mini_wordnet(tmp_path_factory):
    return write_wordnet(tmp_path_factory.mktemp("wordnet"))


@pytest.fixture(scope="session")
def mini(home, mini_wordnet):
    """The miniature wordnet's network, which commands reach with `--network mini`."""
    return lexpath.build("mini", wordnet=mini_wordnet)


@pytest.fixture(scope="session")
def net(home):
    """The network of WordNet 3.1."""
    return lexpath.open()


@pytest.fixture(scope="session")
def data():
    if not DATA.is_dir():
        pytest.skip("LEXPATH_DATA does not name the folder of benchmark data")
    return DATA


@pytest.fixture
def twin_home(net, home, tmp_path, monkeypatch):
    """A home that starts with all that the session's has, and may be changed."""
    monkeypatch.setenv("LEXPATH_HOME", str(copy_home(home, tmp_path / "twin home")))
    return tmp_path / "twin home"


@pytest.fixture(params=[nullcontext, one_question], ids=["compiled", "interpreted"])
def either_way(request):
    with request.param():
        yield


def copy_home(home, target):
    """Stored files never change in place, so links will do."""
    leave_out = shutil.ignore_patterns("neo4j*", "*lock")
    return shutil.copytree(home, target, copy_function=os.link, ignore=leave_out)


@pytest.fixture(scope="module")
def chromium():
    from playwright.sync_api import sync_playwright

    program = next(filter(None, map(shutil.which, CHROMIUM)), None)
    if not program:
        pytest.skip("Chromium is not on the PATH")
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=quiet)


class Run(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def cli(capfd, monkeypatch):
    """Runs a command in this process."""

    def run(*arguments, input=None):
        given = input.encode() if isinstance(input, str) else input or b""
        capfd.readouterr()
        with monkeypatch.context() as patch, pytest.raises(SystemExit) as stop:
            patch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(given)))
            patch.setattr(logging.root, "handlers", [])
            main([str(argument) for argument in arguments])
        out, err = capfd.readouterr()
        code = stop.value.code or 0
        return Run(1, out, f"{err}{code}\n") if isinstance(code, str) else Run(code, out, err)

    return run
