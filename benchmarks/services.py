"""Homes and servers that last for one benchmark, so that a user's own stay untouched."""

import os
import re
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
    command = [sys.executable, "-m", "lexpath", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield int(re.search(r":(\d+)", process.stdout.readline())[1])
        finally:
            process.terminate()
