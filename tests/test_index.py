"""Indexes, and the short lists that they and `match` score in full."""

import json
import random
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest

from lexpath.api import index as index_module
from lexpath.errors import DamagedData, InputError, UnknownFormat
from lexpath.queries.tasks import encoding, matching, shortlist
from lexpath.storage import indexes

FAQ = pd.DataFrame(
    {
        "id": [7, 8, 9],
        "question": ["When will my order arrive?", "How do I reset my password?", "Is it free?"],
        "answer": ["In two days", "Use the link", None],
    }
)
FORGOT = "I forgot my password"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(indexes, "indexes_folder", lambda: tmp_path / "indexes")
    monkeypatch.setattr(encoding, "cache_folder", lambda name: tmp_path / name)
    return tmp_path / "indexes"


@pytest.fixture(scope="module")
def definitions(net):
    glosses = net.context.store.snapshot().glosses.tolist()
    return random.Random(1).sample([text for text in glosses if 3 < text.count(" ") < 8], 130)


def test_short_lists_find_the_best_with_the_scores_of_compare(net, definitions, monkeypatch):
    queries = [text.partition(" ")[2] for text in definitions[:12]] + ["puppy", "fast car"]
    candidates = [*definitions, "dog", "cat", "automobile", "", *definitions[:5]]
    exact = net.matrix(queries, candidates, measure="best").to_numpy()
    indexed = net.index(candidates).match(queries)
    assert indexed["candidate_index"].tolist() == exact.argmax(axis=1).tolist()
    pairs = zip(queries, indexed["candidate"], strict=True)
    assert indexed["score"].tolist() == [net.compare(*pair).score for pair in pairs]
    monkeypatch.setattr(shortlist, "_MANY", 10)
    monkeypatch.setattr(matching, "best_of_all", None)
    pd.testing.assert_frame_equal(net.match(queries, candidates), indexed)


def test_nearest_rows_are_those_of_an_exact_search():
    rows = np.random.default_rng(0).normal(size=(3000, 64)).astype(np.float32)
    rows /= np.linalg.norm(rows, axis=1, keepdims=True)
    places = np.arange(0, 3000, 2)
    found = shortlist.Nearest(rows, places)(rows[:100], 20)
    assert found[:, 0].tolist() == places[(rows[:100] @ rows[places].T).argmax(axis=1)].tolist()
    assert shortlist.Nearest(rows, places[:1])(rows[:2], 5).tolist() == [[0], [0]]


def test_it_is_saved_with_its_columns_and_changed(net):
    net.index(FAQ).save("faq")
    index = net.open_index("faq")
    found = index.match([FORGOT, ""])
    assert found.loc[0, ["match_id", "match_answer"]].tolist() == [8, "Use the link"]
    assert found["status"].tolist() == ["ok", "empty"]
    index.remove(["How do I reset my password?"]).add(["Lost password"], {"team": ["IT"]})
    index.save("faq")
    again = net.open_index("faq")
    assert again.columns["id"] == [7, 9, None]
    assert again.match([FORGOT]).loc[0, ["candidate_index", "match_team"]].tolist() == [2, "IT"]
    with pytest.raises(InputError, match="lacks 'zzz'"):
        again.remove(["Is it free?", "zzz"])
    assert len(again) == 3


def test_min_score_leaves_no_match(net):
    asked = [FORGOT, "Volcanoes erupt in Iceland"]
    for found in (
        net.index(FAQ).match(asked, 3, min_score=0.3),
        net.match(asked, FAQ, 3, min_score=0.3),
    ):
        assert found["status"].tolist() == ["ok", "no match"]
    with pytest.raises(InputError, match="from 0 to 1"):
        net.match(asked, FAQ, min_score=30)


def test_a_save_never_loses_another(net):
    net.index(FAQ).save("faq")
    one, other = net.open_index("faq"), net.open_index("faq")
    one.add(["dog"]).save("faq")
    with pytest.raises(InputError, match="has changed since"):
        other.add(["cat"]).save("faq")
    assert net.open_index("faq").candidates[-1] == "dog"


def test_damage_and_later_formats_are_refused(net, folder):
    with pytest.raises(InputError, match="no index 'faq'"):
        net.open_index("faq")
    with pytest.raises(InputError, match="cannot name"):
        net.open_index("../faq")
    net.index(FAQ).save("faq")
    (save,) = folder.glob("faq/0*")
    (save / "encoded.npy").write_bytes(b"cut")
    with pytest.raises(DamagedData, match="made again"):
        net.open_index("faq")
    described = json.loads((save / "index.json").read_text())
    assert described["version"] == 1
    (save / "index.json").write_text(json.dumps(described | {"version": 2}))
    for use in (net.open_index, net.index(FAQ).save):
        with pytest.raises(UnknownFormat):
            use("faq")


@pytest.mark.parametrize("maker", ["network", "encoder"])
def test_vectors_from_another_maker_are_made_again(net, maker, caplog):
    index = net.index(["automobile", *FAQ["question"]])
    stale = {"network": "embedded", "encoder": "encoded"}[maker]
    rows = index._rows._replace(**{stale: getattr(index._rows, stale)[::-1]})
    makers = index_module._makers(index._best, rows) | {maker: "another"}
    indexes.write_candidates("old", rows, makers, None)
    opened = net.open_index("old")
    assert f"another {maker}" in caplog.text
    assert np.array_equal(getattr(opened._rows, stale), getattr(index._rows, stale))


def test_an_interrupted_build_resumes(net, definitions, monkeypatch, tmp_path):
    class Executor(ThreadPoolExecutor):
        def submit(self, work, part):
            given.append(part)
            return super().submit(interrupted if len(given) == 3 else work, part)

    def interrupted(_):
        raise KeyboardInterrupt

    monkeypatch.setattr(encoding, "_PART", 10)
    texts, given = definitions[:30], []
    with Executor(1) as executor:
        with pytest.raises(KeyboardInterrupt):
            net.index(texts, executor=executor)
        index = net.index(texts, executor=executor)
    assert given[3:] == [texts[20:]]
    assert index.match(texts)["candidate"].tolist() == texts
    assert list((tmp_path / "encoding").iterdir()) == []


def test_dask_can_build_one(net, definitions):
    from distributed import Client

    with Client(processes=False, n_workers=1, dashboard_address=None) as client:
        index = net.index(definitions[:20], executor=client)
    assert index.match(definitions[3:4])["candidate_index"].tolist() == [3]


def test_the_commands(net, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    FAQ.to_excel("faq.xlsx", index=False)
    assert cli("index", "faq.xlsx", "--name", "faq").out == "Candidates in the index faq: 3.\n"
    plain = cli("match", "-", "faq.xlsx", "-n", 2, input=FORGOT).out
    assert "Use the link" in plain
    assert cli("match", "-", "--index", "faq", "-n", 2, input=FORGOT).out == plain
    assert "4." in cli("index", "-", "--name", "faq", "--add", input=FORGOT).out
    assert "3." in cli("index", "-", "--name", "faq", "--remove", input=FORGOT).out
    assert "either" in cli("match", "-", input=FORGOT).err
    assert "`best`" in cli("match", "-", "--index", "faq", "-m", "wup", input=FORGOT).err
