"""`match` and indexes, beside sentence-transformers with the same model on as many threads.

LEXPATH_PEER names a Python that has sentence-transformers; by default, this one.
"""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

import numpy as np

import lexpath
from benchmarks.harness import LEXPATH, command
from benchmarks.intents import banking77
from benchmarks.services import scratch_home
from lexpath.queries.tasks.shortlist import text_vectors
from lexpath.runtime.parallel import thread_count
from lexpath.storage.home import home

SIZES = 10_000, 100_000
STEP, PEER_STEP = 1, 4  # the peer's time is linear in the texts, so it gets every fourth
SINGLES, CHECKED = 200, 100
CLOCK = "perf_counter"


def run(report):
    train, test = (banking77(name)["text"].tolist()[::STEP] for name in ("train", "test"))
    report.section(f"Routing, on {thread_count()} threads")
    with scratch_home("networks", "cache"):
        net = lexpath.open()
        net.index(["Warm up.", "dog"]).match(["Is it warm?", "cat"] * 40)
        batch = _timed(net.match, test, train)
        job = {"queries": test[::PEER_STEP], "candidates": train[::PEER_STEP], "singles": {}}
        # Short definitions and the messages, to make up the larger index.
        glosses = sorted(set(net.context.store.snapshot().glosses.tolist()) - {""}, key=len)
        ours = {}
        for size in SIZES:
            candidates = [*train, *glosses][:size]
            # Each size has its own queries, which no cache has seen.
            singles = [f"{text} {'Thanks' if ours else 'Hi'}" for text in test]
            job["singles"][size] = singles = report.random.sample(singles, SINGLES)
            ours[size] = _indexed(net, candidates, singles)
        theirs = _peer(job | {"sizes": list(map(str, SIZES))})
    peer = "sentence-transformers"
    what = f"{len(test):,} raw texts matched to {len(train):,}"
    report.ratio(what, batch, peer, theirs["batch"] * PEER_STEP, 2)
    for size, (seconds, recall, peak) in ours.items():
        peer_seconds, peer_peak = theirs[str(size)]
        report.ratio(f"one query against {size:,}", seconds, peer, peer_seconds, 2)
        report.value("exact best matches found", f"{recall:.1%}", "99%", recall >= 0.99)
        report.value("peak memory", f"{peak:,.0f} MB ({peer}: {peer_peak:,.0f} MB)")


def _timed(call, *arguments):
    clock = getattr(time, CLOCK)
    start = clock()
    call(*arguments)
    return clock() - start


def _indexed(net, candidates, queries):
    """The median time of one query, the share of exact best matches, and a command's memory."""
    net.index(candidates).save("timed")
    np.save(home() / f"{len(candidates)}.npy", text_vectors(candidates))
    index = net.open_index("timed")
    seconds = np.median([_timed(index.match, [query]) for query in queries])
    exact = net.matrix(queries[:CHECKED], candidates, measure="best").to_numpy().max(axis=1)
    recall = np.isclose(index.match(queries[:CHECKED])["score"], exact).mean()
    (file := home() / "queries.json").write_text(json.dumps(queries[:20]))
    return seconds, recall, command([*LEXPATH, "match", file, "--index", "timed"])[1]


def _peer(job):
    (home() / "job.json").write_text(json.dumps(job | {"threads": thread_count(), "clock": CLOCK}))
    script = Path(__file__).with_name("sentence_transformer.py")
    # -P keeps this folder, whose http.py would hide Python's own, off the path.
    arguments = [os.environ.get("LEXPATH_PEER", sys.executable), "-P", script, home()]
    return json.loads(subprocess.run(arguments, stdout=subprocess.PIPE, check=True).stdout)
