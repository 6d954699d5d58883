import io
import logging
import os
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

import lexpath
from lexpath.api.cli import main
from lexpath.compiler import Kernel
from tests.miniature import write_wordnet

DATA = Path(os.environ.get("LEXPATH_DATA", Path(__file__).parents[2] / "shared" / "data"))

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def home(tmp_path_factory):
    """Tests never touch the user's own home. LEXPATH_TEST_HOME keeps downloads between runs."""
    folder = Path(os.environ.get("LEXPATH_TEST_HOME") or tmp_path_factory.mktemp("a home"))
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
            patch.setattr(Kernel, "one_question", False)
            main([str(argument) for argument in arguments])
        out, err = capfd.readouterr()
        code = stop.value.code or 0
        return Run(1, out, f"{err}{code}\n") if isinstance(code, str) else Run(code, out, err)

    return run
