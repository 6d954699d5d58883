"""`lexpath serve` as a process."""

import random
import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest

import lexpath
from tests.processes import posix, served

KEY = "a-key-for-this-test"


def test_other_addresses_need_a_key(cli):
    code, _, error = cli("serve", "--host", "0.0.0.0")
    assert code == 1
    assert "LEXPATH_API_KEY" in error


def test_a_key_guards_the_api(mini):
    with served("--network", "mini", LEXPATH_API_KEY=KEY) as api:
        sent = [{}, {"X-API-Key": "no"}, {"X-API-Key": KEY}, {"Authorization": f"Bearer {KEY}"}]
        assert [api.get("/v1/info", headers=h).status_code for h in sent] == [401, 401, 200, 200]
        assert api.get("/healthz").status_code == 200
        assert KEY not in api.get("/openapi.json").text


def test_a_taken_port_is_named(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        code, _, error = cli("serve", "--port", taken.getsockname()[1])
    assert code == 1
    assert "is taken" in error


def test_a_rebuild_is_served_with_no_failed_request(own_home, mini_wordnet):
    before = lexpath.build(wordnet=mini_wordnet).relate("dog", "cat").score
    with served() as api, ThreadPoolExecutor(1) as pool:
        rebuild, scores = pool.submit(lexpath.build, add=[["helm", "is a", "software"]]), set()
        while not rebuild.done():
            scores.add(api.get("/v1/relate?a=dog&b=cat").json()["score"])
        assert scores == {before}
        after = api.get("/v1/relate?a=helm&b=program").json()
        assert after["network"]["id"] == rebuild.result().provenance.id


@posix
def test_a_large_batch_stalls_no_small_request_and_ctrl_c_ends_it(net):
    words = random.Random(0).choices(net.context.store.words(), k=200_000)
    body = {"pairs": list(zip(words[::2], words[1::2], strict=True))}
    with ThreadPoolExecutor(4) as pool, served() as api:
        batches = [pool.submit(api.post, "/v1/score", json=body) for _ in range(4)]
        for _ in range(100):
            assert api.get("/v1/relate?a=monk&b=oracle").json()["score"] == pytest.approx(
                0.33, 0.01
            )
        assert not any(batch.done() for batch in batches)
        api.process.send_signal(signal.SIGINT)
        assert api.process.wait(60) == 130


@pytest.mark.skipif(not hasattr(psutil.Process, "memory_maps"), reason="needs memory maps")
def test_workers_map_one_snapshot(mini):
    def mapped(process):
        return {m.path for m in process.memory_maps() if Path(m.path).name == "cells.npy"}

    with served("--network", "mini", "--workers", "2") as api:
        found = []
        while len(found) < 2:
            assert api.get("/v1/relate?a=dog&b=cat").status_code == 200
            found = [*filter(None, map(mapped, psutil.Process(api.process.pid).children()))]
    assert found[0] == found[1]
