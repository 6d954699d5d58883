"""The local Neo4j server: its folder, password, ports and process."""

import json
import os
import re
import secrets
import shutil
import socket
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import partial
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import NamedTuple

import psutil
from filelock import FileLock

from lexpath.errors import InputError, Unavailable
from lexpath.graphdb.connection import DEFAULT_USER, Connection, Unreachable
from lexpath.loader.neo4j import java
from lexpath.loader.neo4j.browser import style_sheet, with_guide
from lexpath.runtime.progress import progress
from lexpath.storage.atomic import replacing
from lexpath.storage.home import home

ENTRY_POINT = "org.neo4j.server.CommunityEntryPoint"
PATIENCE_SECONDS = 180
START_ATTEMPTS = 3
SHORTEST_PASSWORD = 8


class Ports(NamedTuple):
    bolt: int = 7687
    http: int = 7474

    @property
    def uri(self) -> str:
        return f"bolt://127.0.0.1:{self.bolt}"

    @property
    def browser(self) -> str:
        # Browser plays guides only from the host that it knows as localhost.
        return f"http://localhost:{self.http}/browser/?dbms=bolt://neo4j@127.0.0.1:{self.bolt}"


class LocalServer:
    """Each lexpath home has one, and they can run side by side."""

    def __init__(self) -> None:
        self.folder = (home() / "neo4j").resolve()
        self.data = self.folder / "data"
        self.password_file = self.folder / "password"
        self._ports_file = self.folder / "ports.json"
        self._home_option = f"--home-dir={self.folder}"

    @contextmanager
    def locked(self) -> Iterator[None]:
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(self.folder / "lock"):
            yield

    def process(self) -> psutil.Process | None:
        """Found by its command line: a stored process id could come to be another's."""
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                if {ENTRY_POINT, self._home_option} <= set(process.cmdline()):
                    return process
        return None

    def ports(self) -> Ports:
        """Those of the last start, which the next one takes again if it can."""
        try:
            return Ports(**json.loads(self._ports_file.read_bytes()))
        except (FileNotFoundError, ValueError, TypeError):
            return Ports()

    def answers_at(self, uri: str) -> bool:
        """Whether `uri` names this server and it is running, so that it may have the password."""
        pattern = rf"(bolt|neo4j)://(127\.0\.0\.1|localhost):{self.ports().bolt}/?"
        return bool(re.fullmatch(pattern, uri) and self.process())

    def password(self) -> str:
        try:
            return self.password_file.read_text(encoding="utf-8").rstrip("\r\n")
        except FileNotFoundError:
            raise Unavailable(
                f"The local server's password is gone. Write it to {self.password_file}."
            ) from None

    def choose_password(self) -> str:
        """Keep NEO4J_PASSWORD, or a random one, where only this user can read it."""
        password = os.environ.get("NEO4J_PASSWORD") or secrets.token_hex(12)
        if len(password) < SHORTEST_PASSWORD or not password.isprintable():
            raise InputError(f"NEO4J_PASSWORD needs {SHORTEST_PASSWORD} or more plain characters.")
        with replacing(self.password_file) as draft:
            draft.touch(mode=0o600)
            draft.write_text(password, encoding="utf-8")
        return password

    def connect(self) -> Connection:
        return Connection(self.ports().uri, DEFAULT_USER, self.password())

    def start(self) -> None:
        """Return once the server answers, whether or not it was running."""
        if self.process() and self._comes_up(lambda: self.process() is None):
            return
        jars = self._install(java.fetch_jars())
        arguments = [ENTRY_POINT, self._home_option, "--config-dir=conf", "--console-mode"]
        with progress("Starting Neo4j"):
            for _ in range(START_ATTEMPTS):  # a free port may be taken before Java gets to it
                self._configure(Ports(*map(_free_port, self.ports())))
                child = java.launch(self.folder, jars, arguments, detached=True)
                # Java has no command line for a moment as it starts, so ask the child itself.
                if self._comes_up(partial(_has_ended, child)):
                    return
                error = java.failure(self.folder, "Neo4j did not start")
                if "in use" not in str(error):
                    break
        raise error

    def stop(self) -> bool:
        """Whether there was a server to stop."""
        process = self.process()
        if process is None:
            return False
        with suppress(psutil.NoSuchProcess):
            java.ask_to_end(process)
            for _ in self._waiting("stop"):
                if not process.is_running() or process.status() == psutil.STATUS_ZOMBIE:
                    break
        return True

    def _comes_up(self, has_ended: Callable[[], bool]) -> bool:
        """Wait until the server answers or ends."""
        with closing(self.connect()) as connection:
            for _ in self._waiting("start"):
                if has_ended():
                    break
                # Until it says so, whatever answers on the port may be someone else's server.
                if b"Started." in java.output_of(self.folder).read_bytes():
                    with suppress(Unreachable):
                        connection.rows("RETURN 1")
                        return True
        return False

    def _waiting(self, to: str) -> Iterator[None]:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            yield
            time.sleep(0.2)
        raise Unavailable(
            f"Neo4j did not {to} within {PATIENCE_SECONDS} s. See {java.output_of(self.folder)}."
        )

    def _install(self, jars: Sequence[Path]) -> list[Path]:
        """The class path. Neo4j looks for procedures only in its `plugins` folder."""
        plugins = self.folder / "plugins"
        plugins.mkdir(exist_ok=True)
        for earlier in plugins.glob("org.neo4j.gds-*"):
            earlier.unlink()
        installed = []
        for jar in jars:
            if jar.name.startswith("org.neo4j.gds-"):
                installed.append(Path(shutil.copy(jar, plugins)))
            elif "neo4j-browser" in jar.name:
                installed.append(with_guide(jar, self.folder / "browser"))
            else:
                installed.append(jar)
        return installed

    def _configure(self, ports: Ports) -> None:
        settings = Template((files(__package__) / "neo4j.conf").read_text(encoding="utf-8"))
        conf = self.folder / "conf" / "neo4j.conf"
        conf.parent.mkdir(exist_ok=True)
        conf.write_text(settings.substitute(ports._asdict(), style=style_sheet()), encoding="utf-8")
        conf.with_name("user-logs.xml").write_bytes(
            (files(__package__) / "user-logs.xml").read_bytes()
        )
        with replacing(self._ports_file) as draft:
            draft.write_text(json.dumps(ports._asdict()), encoding="utf-8")


def _has_ended(child: subprocess.Popen[bytes]) -> bool:
    return child.poll() is not None


def _free_port(usual: int) -> int:
    try:
        probe = socket.create_server(("127.0.0.1", usual))
    except OSError:
        probe = socket.create_server(("127.0.0.1", 0))
    with probe:
        return int(probe.getsockname()[1])
