"""The HTTP API under load, from this process to one worker."""

import asyncio
import json
import re
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from itertools import cycle

import lexpath
from benchmarks.harness import each, random_pairs, random_texts, timed, vocabulary
from benchmarks.services import http_port

CLIENTS = 64


class Client:
    def __init__(self, port):
        self._connection = HTTPConnection("127.0.0.1", port)

    def ask(self, address, body=None):
        method, content = ("POST", json.dumps(body)) if body else ("GET", None)
        self._connection.request(method, address, content, {"Content-Type": "application/json"})
        reply = self._connection.getresponse()
        content = reply.read()
        assert reply.status == 200, content


def run(report):
    net = lexpath.open()
    words = vocabulary(net)
    relating = [f"/v1/relate?a={a}&b={b}" for a, b in random_pairs(report, words, 50_000)]
    report.section("HTTP")
    with http_port() as port:
        Client(port).ask(relating[0])
        seconds, errors = asyncio.run(_load(port, relating, 15))
        report.time(f"`/v1/relate`, {CLIENTS} clients, per request", seconds)
        report.value("errors in those 15 seconds", str(errors), "none", not errors)
        _routes(report, Client(port), words, random_texts(report, net, 11_000))

        body, client, waits = {"pairs": random_pairs(report, words, 100_000)}, Client(port), []
        with ThreadPoolExecutor(1) as pool:
            batch, addresses = pool.submit(Client(port).ask, "/v1/score", body), iter(relating)
            while not batch.done():
                waits.append(timed(lambda: client.ask(next(addresses))))
        report.time(
            "`/v1/relate` beside a batch of 100,000: median", sorted(waits)[len(waits) // 2]
        )
        report.time("the same: slowest", max(waits))


def _routes(report, client, words, texts):
    for route in ("relate?b=car&a=", "near?word=", "complete?prefix=", "view/around?node="):
        addresses = [(f"/v1/{route}{word}",) for word in report.random.sample(words, 201)]
        client.ask(*addresses.pop())
        report.time(f"`/v1/{route.partition('?')[0]}`, one client", each(client.ask, addresses))
    client.ask("/v1/match", {"queries": texts[:5], "candidates": texts[:50]})
    client.ask("/v1/matrix", {"words": words[:200]})
    for what, body in {
        "`/v1/score`, 10,000 pairs": {"pairs": random_pairs(report, words, 10_000)},
        "`/v1/score`, 100,000 pairs": {"pairs": random_pairs(report, words, 100_000)},
        "`/v1/matrix`, 1,000 words": {"words": report.random.sample(words, 1_000)},
        "`/v1/match`, 1,000 x 10,000 texts": {
            "queries": texts[:1_000],
            "candidates": texts[1_000:],
        },
    }.items():
        report.time(what, each(client.ask, [(what.split("`")[1], body)]))


async def _load(port, addresses, seconds):
    """The time per request, and how many failed. A general client would be the bottleneck."""
    requests = cycle([f"GET {a} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode() for a in addresses])
    statuses, end = [], time.perf_counter() + seconds

    async def client():
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        while time.perf_counter() < end:
            writer.write(next(requests))
            head = await reader.readuntil(b"\r\n\r\n")
            await reader.readexactly(int(re.search(rb"content-length: (\d+)", head)[1]))
            statuses.append(head[9:12])
        writer.close()

    await asyncio.gather(*(client() for _ in range(CLIENTS)))
    return seconds / len(statuses), len(statuses) - statuses.count(b"200")
