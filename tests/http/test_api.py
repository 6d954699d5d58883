"""The routes, on a running server."""

import json
import re
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

from lexpath import limits
from tests.processes import served


@pytest.fixture(scope="module")
def api(mini):
    with served("--network", "mini") as client:
        yield client


@pytest.mark.parametrize(
    ("route", "fields", "command"),
    [
        ("relate", {"a": "monk", "b": "oracle", "paths": 3}, "relate monk oracle --paths 3"),
        ("relate", {"a": "dog", "b": "cat", "measure": "wup"}, "relate dog cat -m wup"),
        ("relate", {"a": "Dogs", "b": "monk#n"}, "relate Dogs monk#n"),
        ("near", {"word": "good", "avoid": "antonym"}, "near good --avoid antonym"),
        ("near", {"word": ["dog", "cat"], "rare": True}, "near dog cat --rare"),
        ("senses", {"word": "bank"}, "senses bank"),
        ("depth", {"word": "dog"}, "depth dog"),
        ("ssi", {"a": "dog", "b": "car"}, "ssi dog car"),
        ("info", {}, "info"),
        ("compare", {"a": "dogs", "b": "cat", "measure": "icgr"}, "compare dogs cat -m icgr"),
        ("choose", {"stem": "dog", "options": ["car", "cat"]}, "choose dog car cat"),
        ("score", {"pairs": [["dog", "cat"], ["dgo", "cat"]]}, "score pairs.csv"),
        ("matrix", {"words": ["dog", "dgo"]}, "matrix words.txt"),
        ("match", {"queries": ["dog", "dgo"], "candidates": ["cat"]}, "match words.txt cat.txt"),
    ],
)
def test_a_route_returns_what_json_prints(api, cli, tmp_path, monkeypatch, route, fields, command):
    monkeypatch.chdir(tmp_path)
    files = {"pairs.csv": "dog,cat\ndgo,cat", "words.txt": "dog\ndgo", "cat.txt": "cat"}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    if route in ("compare", "choose", "score", "matrix", "match"):
        reply = api.post(f"/v1/{route}", json=fields)
    else:
        reply = api.get(f"/v1/{route}", params=fields)
    assert reply.json() == json.loads(cli(*command.split(), "--json", "--network", "mini").out)


def test_tag_gives_what_the_command_prints(api, cli):
    printed = json.loads(cli("tag", "Dogs bank", "--json", "--network", "mini").out)
    assert api.post("/v1/tag", json={"text": "Dogs bank"}).json() == printed
    assert api.post("/v1/tag/each", json={"texts": ["", "Dogs bank"]}).json() == [[], printed]
    (verb,) = api.post("/v1/tag", json={"text": "Dogs bank", "targets": [[5, 9, "bank#v"]]}).json()
    assert (verb["sense"]["pos"], verb["confidence"]) == ("v", 1)


def test_embed_gives_the_librarys_vectors(api, mini):
    vectors = api.post("/v1/embed", json={"texts": ["dog", "ice cream"]}).json()["vectors"]
    np.testing.assert_allclose(vectors, mini.embed(["dog", "ice cream"]), atol=1e-6)


def test_the_manuals_requests_are_answered(api):
    manual = (Path(__file__).parents[2] / "docs" / "http.md").read_text("utf-8")
    requests = re.findall(r"""^curl "?http://[^/]+([^\s"]+)"?(?: --json '(.+)')?$""", manual, re.M)
    assert len(requests) == manual.count("\ncurl ") > 0
    for address, body in requests:
        reply = api.post(address, json=json.loads(body)) if body else api.get(address)
        assert reply.status_code == 200, reply.text


def test_an_unknown_word_is_a_404_alone_and_null_in_a_batch(api):
    reply = api.get("/v1/relate?a=mnok&b=dog")
    assert (reply.status_code, reply.json()["suggestions"][0]) == (404, "monk")
    batch = api.post("/v1/score", json={"pairs": [["mnok", "dog"], ["dog", "dog"]]}).json()
    assert (batch["scores"], batch["unknown"]) == ([None, 1], ["mnok"])


@pytest.mark.parametrize(
    ("route", "body", "status", "cause"),
    [
        ("score", '{"pairs": [["a"]]}', 422, "pairs.0"),
        ("score", '{"pairs": [], "mesure": "wup"}', 422, "mesure"),
        ("score", '{"pairs": [], "measure": "../x"}', 422, "Unknown measure"),
        ("score", '{"pairs": ', 422, "not JSON"),
        ("compare", r'{"a": "\ud800", "b": "dog"}', 422, "not JSON"),
        ("compare", json.dumps({"a": "a" * 100_001, "b": "", "measure": "epmi"}), 413, "100,000"),
        ("matrix", json.dumps({"words": ["dog"] * 2_001}), 413, "cells"),
    ],
    ids=range(7),
)
def test_bad_input_is_named(api, route, body, status, cause):
    reply = api.post(f"/v1/{route}", content=body, headers={"Content-Type": "application/json"})
    assert reply.status_code == status
    assert cause in reply.json()["detail"]


@pytest.mark.parametrize(
    ("length", "start"),
    [
        (limits.BODY_BYTES.most + 1, b""),
        (limits.BODY_BYTES.most, b'{"pairs": [' + b'["a","b"],' * (limits.REQUEST_PAIRS.most + 9)),
        (limits.BODY_BYTES.most, b'{"pairs": [["' + b"a" * 1_300_000),
    ],
    ids=["body", "batch", "text"],
)
def test_input_past_a_limit_is_refused_before_it_has_all_come(api, length, start):
    head = "POST /v1/score HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
    with socket.create_connection((api.base_url.host, api.base_url.port), 30) as connection:
        connection.sendall(f"{head}Content-Length: {length}\r\n\r\n".encode() + start)
        assert connection.recv(12) == b"HTTP/1.1 413"


def test_an_address_past_the_limit_is_named(api):
    reply = api.get("/v1/info", headers={"X-Padding": "a" * 70_000})
    assert (reply.status_code, "65,000" in reply.json()["detail"]) == (413, True)


def test_another_sites_name_for_this_machine_is_refused(api):
    assert api.get("/v1/info", headers={"Host": "words.example"}).status_code == 400
    assert api.get("/v1/info", headers={"Host": "localhost:1"}).status_code == 200


def test_many_clients_get_the_serial_answers(api, mini):
    pairs = [(word, "dog") for word in mini.context.store.words()] * 4
    with ThreadPoolExecutor(32) as pool:
        replies = pool.map(lambda p: api.get("/v1/relate", params={"a": p[0], "b": p[1]}), pairs)
    assert [reply.json()["score"] for reply in replies] == mini.score(pairs).tolist()


def test_the_openapi_page_needs_no_other_site(api):
    page = api.get("/docs").text
    assert "swagger" in page
    assert "https://" not in page


def test_schemathesis_finds_no_server_error(api, tmp_path):
    program = [sys.executable, "-c", "from schemathesis.cli import schemathesis; schemathesis()"]
    options = "--checks not_a_server_error,response_schema_conformance --max-examples 25 --seed 1"
    options += " --request-timeout 120"  # a measure's first use may be slow
    address = str(api.base_url.join("/openapi.json"))
    done = subprocess.run(
        [*program, "run", address, *options.split(), "--phases", "examples,coverage,fuzzing"],
        cwd=tmp_path,
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stdout
