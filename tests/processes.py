"""lexpath in processes of its own."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager

import httpx
import pytest

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and limits")


def python(script, *arguments):
    command = [sys.executable, "-c", script, *map(str, arguments)]
    return subprocess.Popen(command, stderr=subprocess.PIPE, text=True)


def on_a_full_disk(*arguments, room=4_000):
    """Run a command that can write no file larger than `room`, and return its one message."""
    script = f"""
import resource, sys
from lexpath.api.cli import main
resource.setrlimit(resource.RLIMIT_FSIZE, ({room}, {room}))
main(sys.argv[1:])
"""
    process = python(script, *arguments)
    error = process.communicate()[1]
    assert (process.returncode, "Traceback" in error) == (1, False), error
    return error


def killed_at(event, place, count, *arguments):
    """Run a command, and end it at once on the `count`th audit event that mentions `place`."""
    script = f"""
import os, sys
from lexpath.api.cli import main
left = [{count}]
def kill(name, arguments):
    if name == {event!r} and {place!r} in str(arguments[0]):
        left[0] -= 1
        if not left[0]:
            os._exit(9)
sys.addaudithook(kill)
main(sys.argv[1:])
"""
    assert python(script, *arguments).wait() == 9


@contextmanager
def served(*arguments, **environment):
    """A client of `lexpath serve`, which must end with no traceback."""
    process = subprocess.Popen(
        [sys.executable, "-m", "lexpath", "serve", "--port", "0", *arguments],
        env=os.environ | environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )
    try:
        address = re.search(r"http://\S+", process.stdout.readline())
        assert address, process.stderr.read()
        with httpx.Client(base_url=address[0], timeout=120, trust_env=False) as client:
            client.get("/healthz")
            client.process = process
            yield client
    finally:
        process.terminate()
        error = process.communicate(timeout=30)[1]
    assert "Traceback" not in error
