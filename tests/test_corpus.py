"""Counting a corpus."""

import bz2
import gzip
import json
import lzma
import random
from collections import Counter
from itertools import combinations

import pytest

import lexpath
from lexpath.graph.manifest import SHIPPED_CORPUS
from lexpath.loader.counting import count_corpus, pairs, readers
from lexpath.storage.counts import corpus_file, open_corpus
from tests.processes import killed_at, on_a_full_disk, posix

TEXT = "The dogs chased a cat. Mr. Monk's dog sat by the river!\nToo short."
DUMP = """<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.10/">
<page><ns>0</ns><revision><text>{{Infobox|car=wheel}}
== Money ==
The '''dogs''' chased a [[Felis|cat]].&lt;ref&gt;A priest said so.&lt;/ref&gt; Mr. Monk's dog sat by the [[river]]!
[[File:Dog.png|thumb|A small coffee shop]]</text></revision></page>
<page><ns>0</ns><redirect title="Dog"/><revision><text>See the big dog.</text></revision></page>
<page><ns>1</ns><revision><text>Talk about a big car.</text></revision></page>
</mediawiki>"""  # noqa: E501
FORMS = {
    "plain": TEXT.encode(),
    "windows": TEXT.replace("\n", "\r\n").encode("utf-16"),
    "wrapped": TEXT.replace(" chased", "\nchased").encode("utf-8-sig"),
    "web": TEXT.replace(" ", "\u00a0").encode(),
    "json": json.dumps({"title": "Money and cars", "text": TEXT}).encode(),
    "extractor": f'<doc id="1" title="Cars">\n{TEXT}\n</doc>\n'.encode(),
    "dump": DUMP.encode(),
}


@pytest.fixture
def count(mini, own_home, tmp_path):
    """Counts some bytes, and gives the sentences that hold each word and each pair."""

    def run(content, **options):
        (tmp_path / "corpus").write_bytes(content)
        corpus = open_corpus(count_corpus([tmp_path / "corpus"], mini.context.lexicon, **options))
        found = Counter(dict(zip(corpus.words, corpus.frequencies.tolist(), strict=True)))
        for (a, b), together in corpus.pairs().todok().items():
            found[frozenset([corpus.words[a], corpus.words[b]])] = together
        return found

    return run


def by_hand(sentences):
    sets = [set(sentence.split()) for sentence in sentences]
    return Counter(item for s in sets for item in (*s, *map(frozenset, combinations(s, 2))))


def random_corpus(seed, lines=300):
    chance, words = random.Random(seed), [f"w{letter}x" for letter in "abcdefghijklmnopqrstuvwxyz"]
    return [" ".join(chance.choices(words, k=chance.randint(3, 25))) for _ in range(lines)]


def as_json(sentences):
    return "\n".join(json.dumps({"text": sentence}) for sentence in sentences).encode()


@pytest.mark.parametrize("pack", [bytes, gzip.compress, bz2.compress, lzma.compress])
@pytest.mark.parametrize("form", FORMS)
def test_equations_1_to_3_from_every_format(count, form, pack):
    assert count(pack(FORMS[form])) == by_hand(["dog chased cat", "mr monk dog sit river"])


def test_a_long_sentence_is_cut_into_equal_parts(count):
    words = [f"w{first}{second}x" for first in "abc" for second in "abcdefghij"]
    assert count(" ".join(words).encode()) == by_hand(map(" ".join, (words[:15], words[15:])))


def test_shards_merge_into_the_counts_of_the_whole(count, monkeypatch):
    monkeypatch.setattr(readers, "BATCH_BYTES", 2_000)
    monkeypatch.setattr("lexpath.loader.counting.merge.RUN_WORDS", 700)
    monkeypatch.setattr(pairs, "BAND", 1_500)
    assert count(as_json(random_corpus(1))) == by_hand(random_corpus(1))


def test_dask_counts_the_same(count, monkeypatch):
    from distributed import Client

    monkeypatch.setattr(readers, "BATCH_BYTES", 5_000)
    with Client(n_workers=2, threads_per_worker=1, dashboard_address=None) as client:
        found = count(as_json(random_corpus(2)), executor=client.get_executor())
    assert found == by_hand(random_corpus(2))


def test_an_interrupted_count_resumes(count, monkeypatch):
    from concurrent.futures import Executor, Future

    class Interrupted(Executor):
        def __init__(self, after):
            self.after, self.done = after, 0

        def submit(self, work, batch):
            if self.done == self.after:
                raise KeyboardInterrupt
            self.done += 1
            (future := Future()).set_result(work(batch))
            return future

    monkeypatch.setattr(readers, "BATCH_BYTES", 2_000)
    content, whole, rest = as_json(random_corpus(3)), Interrupted(None), Interrupted(None)
    expected = count(content, executor=whole)
    with pytest.raises(KeyboardInterrupt):
        count(content, executor=Interrupted(after=4))
    assert count(content, executor=rest) == expected
    assert rest.done == whole.done - 4


@pytest.fixture
def counted(own_home, mini_wordnet, tmp_path):
    """The default network, with counts of its own, and a second corpus beside them."""
    (tmp_path / "first.txt").write_text(TEXT)
    (tmp_path / "second.jsonl").write_bytes(as_json(random_corpus(4)))
    return lexpath.build(wordnet=mini_wordnet, corpus=tmp_path / "first.txt").provenance


@pytest.mark.parametrize(
    "content",
    [
        lzma.compress(TEXT.encode())[:-9],
        bz2.compress(TEXT.encode())[:-9],
        gzip.compress(TEXT.encode())[:-9],
        FORMS["dump"][:-9],
        FORMS["json"][:-9],
        FORMS["extractor"][:-9],
        b'{"body": "no text here"}',
        "a café in London".encode("latin-1"),
    ],
    ids=range(8),
)
def test_a_bad_file_is_named_and_the_earlier_counts_stay(counted, cli, tmp_path, content):
    (tmp_path / "bad file").write_bytes(content)
    code, _, error = cli("build", "--corpus", tmp_path / "first.txt", tmp_path / "bad file")
    assert code == 1
    assert "bad file" in error
    assert lexpath.open().provenance == counted


def test_json_behind_a_comment_is_not_counted_as_prose(mini, own_home, tmp_path):
    (tmp_path / "texts.jsonl").write_bytes(b"# exported today\n" + FORMS["json"])
    with pytest.raises(lexpath.InputError, match="line 1"):
        count_corpus([tmp_path / "texts.jsonl"], mini.context.lexicon)


def test_any_damage_gives_counts_or_an_input_error(count):
    chance, refused = random.Random(0), 0
    for _ in range(120):
        content = bytearray(chance.choice([bytes, gzip.compress])(chance.choice([*FORMS.values()])))
        at = chance.randrange(len(content))
        content[at : at + chance.randrange(9)] = chance.randbytes(chance.randrange(3))
        try:
            assert count(bytes(content))
        except lexpath.InputError:
            refused += 1
    assert 0 < refused < 120


@pytest.mark.parametrize(
    ("event", "place"),
    [("os.rename", "unfinished"), ("open", "meetings"), ("os.rename", "parquet")],
)
def test_a_killed_count_changes_nothing_and_can_be_run_again(counted, tmp_path, event, place):
    killed_at(event, place, 1, "build", "--corpus", tmp_path / "second.jsonl")
    assert lexpath.open().provenance == counted
    assert (
        open_corpus(lexpath.build(corpus=tmp_path / "second.jsonl").provenance.corpus).sentences
        == 300
    )


@posix
@pytest.mark.parametrize("room", [4_000, 40_000])
def test_a_full_disk_changes_nothing(counted, tmp_path, room):
    assert "too large" in on_a_full_disk("build", "--corpus", tmp_path / "second.jsonl", room=room)
    assert lexpath.open().provenance == counted


def test_damaged_counts_are_named(counted):
    file = corpus_file(counted.corpus)
    file.write_bytes(file.read_bytes()[:-20])
    with pytest.raises(lexpath.DamagedData, match="damaged"):
        open_corpus(counted.corpus)


def test_real_samples_leave_no_markup(count, data):
    samples = sorted((data / "wikipedia" / "samples").iterdir(), key=lambda f: f.stat().st_size)
    for sample in samples[:3]:
        found = count(sample.read_bytes())
        assert sum(isinstance(item, str) for item in found) > 1_000
        assert not {"ref", "nbsp", "colspan", "infobox", "accessdate", "doc"} & found.keys()


def test_the_shipped_table_is_small():
    assert corpus_file(SHIPPED_CORPUS).stat().st_size <= 15_000_000
