"""Homes and servers that last for one benchmark, so that a user's own stay untouched."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from lexpath.api import neo4j
from lexpath.loader.neo4j.java import fetch_jars
from lexpath.storage.home import home

# The product's server, with one more route that does nothing.
_SERVER = """
import lexpath
from lexpath.api.http import app, server

def create(network, key):
    made = app.create_app(network, key)

    @made.get("/empty")
    async def empty():
        return {}

    made.router.routes.insert(0, made.router.routes.pop())
    return made

listener = server.listen("127.0.0.1", 0)
print(listener.getsockname()[1], flush=True)
server.serve(lexpath.open(follow=True), listener, None, create=create)
"""


@contextmanager
def scratch_home(*parts):
    """A home with the downloads and these other parts of the current one."""
    with TemporaryDirectory() as name:
        for part in ("downloads", *parts):
            if (home() / part).exists():
                shutil.copytree(home() / part, Path(name, part))
        with patch.dict(os.environ, LEXPATH_HOME=name):
            yield Path(name)


@contextmanager
def neo4j_home():
    """A home in which Neo4j may be started."""
    fetch_jars()
    with scratch_home("networks", "cache") as folder:
        try:
            yield folder
        finally:
            neo4j.down()


@contextmanager
def http_port():
    with subprocess.Popen([sys.executable, "-c", _SERVER], stdout=subprocess.PIPE) as process:
        try:
            yield int(process.stdout.readline())
        finally:
            process.terminate()
