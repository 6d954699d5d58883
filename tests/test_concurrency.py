"""One open network in many threads and processes."""

import multiprocessing
import pickle
import random
from concurrent.futures import ThreadPoolExecutor
from operator import methodcaller

import numpy as np
import pytest

import lexpath


@pytest.fixture(scope="module")
def pairs(net):
    words = random.Random(0).sample(net.context.store.words(), 1_200)
    return list(zip(words[::2], words[1::2], strict=True))


def test_32_threads_give_the_serial_results(net, pairs, monkeypatch):
    calls = [
        *(methodcaller("relate", a, b, paths=number % 3) for number, (a, b) in enumerate(pairs)),
        *(methodcaller("near", a) for a, _ in pairs[:100]),
        *[lambda net: net.score(pairs).tolist()] * 8,
    ]
    random.Random(0).shuffle(calls)
    fresh = lexpath.open()
    with ThreadPoolExecutor(32) as pool:
        together = list(pool.map(lambda call: call(fresh), calls))
    monkeypatch.setenv("LEXPATH_THREADS", "1")
    assert together == [call(net) for call in calls]


def test_every_way_of_asking_gives_one_symmetric_score(net, pairs):
    scores = net.score(pairs)
    assert ((scores >= 0) & (scores <= 1)).all()
    assert scores.tolist() == net.score([pair[::-1] for pair in pairs]).tolist()
    assert scores.tolist() == [net.relate(a, b).score for a, b in pairs]
    assert scores[:128].tolist() == np.diag(net.matrix(*zip(*pairs[:128], strict=True))).tolist()


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize(
    "method", sorted({"fork", "spawn"} & {*multiprocessing.get_all_start_methods()})
)
def test_processes_after_use(net, pairs, method):
    expected = net.score(pairs)
    with multiprocessing.get_context(method).Pool(1) as pool:
        assert pool.apply_async(net.score, [pairs]).get(120).tolist() == expected.tolist()


def test_dask(net, pairs):
    from distributed import Client

    with Client(n_workers=2, threads_per_worker=1, dashboard_address=None) as client:
        parts = client.gather(client.map(net.score, [pairs[:300], pairs[300:]]))
    assert np.concatenate(parts).tolist() == net.score(pairs).tolist()


def test_a_pickle_is_a_reference_to_one_build(own_home, mini_wordnet):
    reference = pickle.dumps(lexpath.build(wordnet=mini_wordnet))
    assert len(reference) < 500
    lexpath.build(add=[["helm", "hypernym", "software"]])
    with pytest.raises(lexpath.Unavailable, match="no longer the one"):
        pickle.loads(reference).relate("dog", "cat")
