"""Downloads are checked, against a Maven repository on this machine."""

import hashlib
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

import lexpath
from lexpath.loader.maven import Artifact, fetch

CONTENT = b"a jar" * 1_000
JAR = Artifact("org.example:words:1.0", hashlib.sha256(CONTENT).hexdigest())


@pytest.fixture
def repository(own_home, monkeypatch):
    """Serves its `reply`: a status, a stated length and a body."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            status, length, body = server.reply
            self.send_response(status)
            self.send_header("Content-Length", str(length))
            self.end_headers()
            self.wfile.write(body)

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever).start()
        monkeypatch.setenv(
            "LEXPATH_MAVEN_MIRROR", f"http://me:secret@127.0.0.1:{server.server_port}"
        )
        yield server
        server.shutdown()


@pytest.mark.parametrize(
    "reply",
    [(200, len(CONTENT), CONTENT[:99]), (200, 99, CONTENT[:99]), (404, 0, b"")],
    ids=["cut off", "altered", "missing"],
)
def test_a_bad_download_is_named_and_never_kept(repository, reply, caplog):
    repository.reply = reply
    with pytest.raises(lexpath.LexpathError, match=JAR.path.name) as error:
        fetch([JAR], "Downloading")
    assert not JAR.path.exists()
    assert "secret" not in str(error.value) + caplog.text
    repository.reply = 200, len(CONTENT), CONTENT
    assert fetch([JAR], "Downloading")[0].read_bytes() == CONTENT


def test_a_jar_is_fetched_once_unless_it_is_damaged(repository):
    repository.reply = 200, len(CONTENT), CONTENT
    fetch([JAR], "Downloading")[0].write_bytes(CONTENT[:99])
    assert fetch([JAR], "Downloading")[0].read_bytes() == CONTENT
    repository.reply = 404, 0, b""
    assert fetch([JAR], "Downloading") == [JAR.path]
