"""The server beside clients that are slow, gone or too many. It runs in this process."""

import json
import socket
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack, suppress
from itertools import islice
from threading import Event, Thread

import httpx
import pytest
from uvicorn import Config, Server

import lexpath
from lexpath import limits
from lexpath.api.http import guards
from lexpath.api.http.app import create_app
from lexpath.api.http.server import address_of, listen
from lexpath.queries.measures.context import Context

BATCH = {"pairs": [["dog", "cat"]] * 201, "measure": "wup"}


@pytest.fixture(scope="module")
def api(mini):
    server = Server(
        Config(create_app(mini), http=guards.TimedConnection, ws="none", log_config=None)
    )
    with listen("127.0.0.1", 0) as listener:
        address, thread = address_of(listener), Thread(target=server.run, args=[[listener]])
        thread.start()
        with httpx.Client(base_url=address, timeout=60, trust_env=False) as client:
            yield client
        server.should_exit = True
        thread.join()


@pytest.fixture
def slow_wup(monkeypatch):
    """Holds each use of `wup`, as a cold cache would, until this event is set."""
    ready, measure = Event(), Context.measure
    ready.waiting = []

    def slowly(context, name):
        if name == "wup":
            ready.waiting.append(name)
            ready.wait(60)
        return measure(context, name)

    monkeypatch.setattr(Context, "measure", slowly)
    yield ready
    ready.set()


def posting(api, content, route="score", length=None):
    """A connection on which a request has been sent, or begun."""
    connection = socket.create_connection((api.base_url.host, api.base_url.port), 60)
    head = f"POST /v1/{route} HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
    connection.sendall(f"{head}Content-Length: {length or len(content)}\r\n\r\n{content}".encode())
    return connection


def until(condition):
    for _ in range(6_000):
        if condition():
            return
        time.sleep(0.01)
    pytest.fail("It never came true.")


def test_a_cold_measure_holds_up_only_its_own_requests(api, slow_wup):
    with ThreadPoolExecutor(60) as pool:
        cold = [pool.submit(api.get, "/v1/relate?a=dog&b=cat&measure=wup") for _ in range(60)]
        until(lambda: len(slow_wup.waiting) >= 8)
        for address in ("/healthz", "/v1/relate?a=dog&b=cat", "/v1/senses?word=dog", "/") * 5:
            assert api.get(address).status_code == 200
        assert not any(request.done() for request in cold)
        slow_wup.set()
    assert {request.result().status_code for request in cold} == {200}


def test_batches_past_the_queue_are_refused_while_the_rest_wait(api, slow_wup):
    taken = 2 + limits.WAITING_BATCHES.most
    with ThreadPoolExecutor(taken + 3) as pool:
        batches = [pool.submit(api.post, "/v1/score", json=BATCH) for _ in range(taken + 3)]
        for refused in islice(as_completed(batches), 3):
            assert refused.result().status_code == 503
            assert refused.result().headers["Retry-After"].isdecimal()
        assert api.post("/v1/score", json={"pairs": [["dog", "dog"]]}).json()["scores"] == [1]
        slow_wup.set()
    assert [batch.result().status_code for batch in batches].count(200) == taken


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("score", BATCH),
        ("matrix", {"words": ["dog", "cat"] * 20, "measure": "wup"}),
        ("match", {"queries": ["dog"] * 20, "candidates": ["cat"] * 20, "measure": "wup"}),
    ],
)
def test_batches_whose_clients_have_gone_stop(api, slow_wup, monkeypatch, route, body):
    report, finished = getattr(lexpath.Network, f"{route}_report"), []
    monkeypatch.setattr(
        lexpath.Network, f"{route}_report", lambda *a, **k: finished.append(report(*a, **k))
    )
    with ExitStack() as clients:
        for _ in range(6):
            clients.enter_context(posting(api, json.dumps(body), route))
        until(lambda: len(slow_wup.waiting) == 2)
    for _ in range(5):  # by now the server has seen them go
        api.get("/healthz")
    slow_wup.set()
    assert api.post("/v1/choose", json={"stem": "dog", "options": ["cat"] * 201}).is_success
    assert (len(slow_wup.waiting), finished) == (2, [])


@pytest.mark.parametrize("trickles", [False, True])
def test_an_upload_that_stalls_or_trickles_times_out(api, monkeypatch, trickles):
    monkeypatch.setattr(guards, "UPLOAD_SECONDS", limits.Limit(0.2, "seconds"))
    with posting(api, '{"pairs": [', length=1_000_000) as connection:
        connection.settimeout(0.05 if trickles else 60)
        for _ in range(1_000):
            with suppress(TimeoutError):
                assert connection.recv(12) == b"HTTP/1.1 408"
                return
            connection.sendall(b" ")
    pytest.fail("The server is still waiting.")


@pytest.mark.parametrize("before", [b"", b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n"])
@pytest.mark.parametrize("sent", [b"", b"GET /healthz HTTP/1.1\r\nHo"])
def test_a_connection_whose_headers_do_not_come_is_closed(api, monkeypatch, before, sent):
    monkeypatch.setattr(guards, "UPLOAD_SECONDS", limits.Limit(1, "seconds"))
    with socket.create_connection((api.base_url.host, api.base_url.port), 60) as connection:
        if before:
            connection.sendall(before)
            assert connection.recv(12) == b"HTTP/1.1 200"
        connection.sendall(sent)
        assert b"HTTP" not in connection.makefile("rb").read()


def test_a_slow_answer_is_not_taken_for_slow_headers(api, slow_wup, monkeypatch):
    monkeypatch.setattr(guards, "UPLOAD_SECONDS", limits.Limit(1, "seconds"))
    with posting(api, json.dumps(BATCH)) as connection:
        until(lambda: slow_wup.waiting)
        time.sleep(1.2)
        slow_wup.set()
        assert connection.recv(12) == b"HTTP/1.1 200"


def test_the_quotes_in_a_file_are_not_counted_as_jsons(api):
    lines = ['5" nails', *["a box of brass screws for wood"] * 50_000]
    reply = api.post("/v1/view/list?name=parts.txt", content="\n".join(lines))
    assert reply.json() == {"items": lines}


def test_the_bodies_that_are_held_at_once_are_bounded(api, slow_wup, monkeypatch):
    monkeypatch.setattr(guards, "HELD_BYTES", limits.Limit(500_000, "bytes"))
    body = json.dumps(BATCH).ljust(300_000)
    with posting(api, body) as first:
        until(lambda: slow_wup.waiting)
        with posting(api, body) as second:
            assert second.recv(12) == b"HTTP/1.1 503"
        slow_wup.set()
        assert first.recv(12) == b"HTTP/1.1 200"
