"""score, matrix, match and evaluate, on users' files."""

import csv
import io
import json
import os
import signal
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import openpyxl
import pandas as pd
import pytest

import lexpath
from lexpath.errors import InputError
from lexpath.queries.tasks import batches
from lexpath.tables import open_table, write_table

PAIRS = 'id,word1,word2,note\n007,dog,cat,"1+1, or so"\n8,monk,Oracles,NA\n'
LEXPATH = [sys.executable, "-m", "lexpath"]
posix = pytest.mark.skipif(os.name != "posix", reason="signals and resource limits")


@pytest.fixture
def run(cli, mini, tmp_path, monkeypatch):
    """Runs a command on the miniature network, after writing files: pairs_csv is pairs.csv."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, input=None, **files):
        for name, content in files.items():
            (tmp_path / name.replace("_", ".")).write_text(content)
        return cli(*arguments, "--network", "mini", input=input)

    return run


def rows(printed):
    return list(csv.reader(io.StringIO(printed)))


def test_score_adds_two_columns_and_touches_no_other(run, mini):
    done = run("score", "pairs.csv", pairs_csv=PAIRS)
    assert [row[:-2] for row in rows(done.out)] == rows(PAIRS)
    first, second = mini.score([("dog", "cat"), ("monk", "oracle")])
    added = [["lexpath_score", "lexpath_status"], [str(first), "ok"], [str(second), "ok"]]
    assert ([row[-2:] for row in rows(done.out)], done.err) == (added, "")


def test_each_row_says_what_became_of_it(run):
    done = run(
        "score",
        "-m",
        "weighted",
        input="word1,word2\ndog,=dgo\n,cat\nsmall dog,cat\nice creams,food\n",
    )
    found = [(bool(score), status) for *_, score, status in rows(done.out)[1:]]
    assert found == [
        (False, "unknown: =dgo"),
        (False, "empty"),
        (True, "content words: small dog"),
        (True, "ok"),
    ]
    assert (done.code, done.err.count("1 of 4 pairs")) == (0, 3)


def test_scoring_a_scored_file_keeps_the_earlier_scores(run):
    once = run("score", input=PAIRS).out
    twice = rows(run("score", "-m", "path", input=once).out)
    assert [row[:-2] for row in twice] == rows(once)
    assert twice[0][-2:] == ["lexpath_score_2", "lexpath_status_2"]


def test_many_batches_give_what_one_call_gives(run, mini):
    words = ["dog", "cat", "car", "zzz", "monk", "river", "bank"] * 4
    pairs = [(a, b) for a in words for b in words]
    content = "".join(f"{a}\t{b}\n" for a, b in pairs)
    expected = mini.score(pairs)
    printed = pd.read_csv(io.StringIO(run("score", input=content).out))
    assert printed["lexpath_score"].tolist() == pytest.approx(expected, nan_ok=True)
    answer = json.loads(run("score", "--json", input=content).out)
    assert np.array(answer["scores"], float) == pytest.approx(expected, nan_ok=True)
    assert (answer["unscored"], answer["unknown"]) == (np.isnan(expected).sum(), ["zzz"])


@pytest.mark.parametrize("source", ["xlsx", "jsonl", "parquet"])
@pytest.mark.parametrize("target", ["xlsx", "jsonl", "parquet"])
def test_cells_keep_their_types_from_format_to_format(run, mini, tmp_path, source, target):
    names, row = ["word1", "word2", "code", "count", "share"], ["dog", "cat", "=007", 3, 0.5]
    write_table(tmp_path / f"in.{source}", names, [row], {3: "int64", 4: "float64"})
    assert run("score", f"in.{source}", "-o", f"out.{target}") == (0, "", "")
    with open_table(tmp_path / f"out.{target}") as table:
        assert table.head[0].cells == [*row, pytest.approx(mini.relate("dog", "cat").score), "ok"]


@pytest.mark.parametrize("command", ["score", "matrix", "match"])
def test_no_command_writes_a_formula_into_a_workbook(run, tmp_path, command):
    files = ["in.csv"] * (2 if command == "match" else 1) + ["--columns", "1,2"]
    done = run(command, *files, "-o", "out.xlsx", in_csv="word1,word2,=A1\n=dog,=cat,=1+1\n")
    cells = [cell for row in openpyxl.load_workbook(tmp_path / "out.xlsx").active for cell in row]
    assert done.code == 0
    assert "=dog" in [cell.value for cell in cells]
    assert "f" not in [cell.data_type for cell in cells]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["score", "in.csv", "-o", "in.csv"], "never overwritten"),
        (["match", "-", "in.csv", "-o", "./in.csv"], "never overwritten"),
        (["evaluate", "in.csv", "-o", "in.csv"], "never overwritten"),
        (["score", "in.csv", "-o", "out.docx"], ".xlsx"),
        (["score", "in.csv", "-o", "nowhere/out.csv"], "folder that exists"),
        (["score", "in.csv", "-o", "out.csv", "--json"], "--json"),
        (["score", "in.csv", "--columns", "word1,word3"], "no column 'word3'"),
        (["score", "missing.csv"], "Cannot read missing.csv"),
        (["matrix", "in.csv", "--columns", "word1", "--heatmap", "map.gif"], "png"),
        (["match", "-", "-"], "Only one"),
        (["match", "in.csv", "in.csv", "-n", "0"], "whole number"),
    ],
)
def test_a_bad_request_changes_nothing(run, tmp_path, arguments, message):
    done = run(*arguments, in_csv=PAIRS)
    assert (done.code, done.out) == (1, "")
    assert message in done.err
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("in.csv", PAIRS)]


@pytest.mark.parametrize("last", ["dog,cat,more", "dog," + "long " * 30_000])
def test_a_bad_last_row_is_named_and_nothing_is_printed(run, last):
    done = run("score", input="word1,word2\n" + "dog,cat\n" * 1_000 + last)
    assert (done.code, done.out) == (1, "")
    assert "line 1002" in done.err


def test_tags_on_every_word_are_left_out_and_that_is_said(run):
    tagged = run("score", input="bank-v river-n\ndog-n good-j\n")
    bare = run("score", input="bank river\ndog good\n")
    assert [row[2:] for row in rows(tagged.out)] == [row[2:] for row in rows(bare.out)]
    assert "bank#n" in tagged.err


def test_matrix_prints_what_python_returns(run, mini, monkeypatch):
    monkeypatch.setattr(batches, "_BLOCK_CELLS", 1)
    files = {"a_txt": "dog\nzzz\nice cream\n", "b_csv": "id,label\n1,food\n2,animal\n"}
    expected = mini.matrix(["dog", "zzz", "ice cream"], ["food", "animal"])
    done = run("matrix", "a.txt", "b.csv", **files)
    pd.testing.assert_frame_equal(pd.read_csv(io.StringIO(done.out), index_col=0), expected)
    assert "zzz" in done.err
    answer = json.loads(run("matrix", "a.txt", "b.csv", "--json").out)
    assert (answer["columns"], answer["scores"][1]) == (["food", "animal"], [None, None])


def test_a_heat_map_puts_alike_words_side_by_side(run, tmp_path):
    words = ["dog", "car", "<b>$x^$", "cat", "auto"]
    assert run("matrix", "--heatmap", "map.svg", input="\n".join(words)).code == 0
    labels = ElementTree.parse(tmp_path / "map.svg").iter("{http://www.w3.org/2000/svg}text")
    order = [label.text for label in labels if label.text in words][: len(words)]
    assert sorted(order) == sorted(words)
    assert abs(order.index("dog") - order.index("cat")) == 1
    assert abs(order.index("car") - order.index("auto")) == 1


@pytest.mark.parametrize("words", ["dog", "dog\n" * 1_200])
def test_a_heat_map_takes_one_word_or_many_equal_ones(run, tmp_path, words):
    done = run("matrix", "a.txt", "b.txt", "--heatmap", "map.png", a_txt=words, b_txt="cat")
    assert done.code == 0
    assert (tmp_path / "map.png").read_bytes().startswith(b"\x89PNG")


def test_match_keeps_the_other_columns_of_both_files(run):
    files = {"a_csv": "id,item\n1,sofa\n2,zzz\n", "b_csv": "shelf,kind\nA,animal\nB,artifact\n"}
    done = run("match", "a.csv", "b.csv", "--columns", "item,kind", "-m", "weighted", **files)
    sofa, unknown = csv.DictReader(io.StringIO(done.out))
    assert (sofa["id"], sofa["lexpath_match"], sofa["match_shelf"]) == ("1", "artifact", "B")
    assert "artifact" in sofa["lexpath_reason"]
    assert (unknown["lexpath_match"], unknown["lexpath_status"]) == ("", "unknown: zzz")
    options = ["--columns", "2", "--header", "-m", "weighted", "--json"]
    answer = json.loads(run("match", "a.csv", "b.csv", *options).out)
    best = answer["results"][0]["matches"][0]
    assert (best["index"], best["score"]) == (1, float(sofa["lexpath_score"]))
    assert best["explanation"]["path"]


def test_embed_writes_what_python_returns(run, mini, tmp_path, monkeypatch):
    monkeypatch.setattr("lexpath.api.cli.embed._BATCH", 2)
    expected = mini.embed(["dog", "", "car"])
    printed = pd.read_csv(
        io.StringIO(run("embed", "a.csv", a_csv="id,word\n1,dog\n2,\n3,car\n").out)
    )
    assert list(printed)[:3] == ["id", "word", "lexpath_1"]
    assert run("embed", "a.csv", "-o", "a.npy").code == 0
    assert run("embed", "a.csv", "-o", "a.parquet").code == 0
    written = np.load(tmp_path / "a.npy"), pd.read_parquet(tmp_path / "a.parquet").iloc[:, 2:]
    answer = json.loads(run("embed", "a.csv", "--json").out)
    for found in (printed.iloc[:, 2:], *written, answer["vectors"]):
        np.testing.assert_allclose(found, expected, atol=1e-6)


def test_evaluate_sets_files_and_measures_side_by_side(run, tmp_path):
    files = {
        "a_csv": "car,auto,4\ndog,cat,3\ndog,river,1\nzzz,cat,0\n",
        "b_csv": "stem,answer,option1,option2\ncar,auto,dog,river\n",
    }
    done = run("evaluate", "a.csv", "b.csv", "-m", "weighted,path", **files)
    assert [line.split()[:4] for line in done.out.splitlines()[1:]] == [
        [name, measure, count, coverage]
        for name, count, coverage in (("a.csv", "4", "75.0%"), ("b.csv", "1", "100.0%"))
        for measure in ("weighted", "path")
    ]
    assert "Unknown in a.csv: zzz." in done.err
    answer = json.loads(run("evaluate", "a.csv", "-m", "path", "--json").out)
    run("evaluate", "a.csv", "-m", "path", "-o", "out.parquet")
    written = pd.read_parquet(tmp_path / "out.parquet")
    assert written["spearman"].item() == answer["spearman"]["value"] == pytest.approx(1)


def test_with_no_measure_each_row_gets_the_one_that_suits_it(run, mini):
    done = run("score", input="a,b\ndog,cat\nthe dog ate food,a cat ate food\n")
    words, texts = (row[-2:] for row in rows(done.out)[1:])
    assert words == [str(mini.relate("dog", "cat", measure="weighted").score), "ok"]
    assert texts[1].startswith("as texts")
    assert "as texts: 1 of 2 pairs" in done.err


def test_evaluate_counts_the_rows_with_no_rating(run):
    done = run("evaluate", "-", "--json", input="car,auto,4\ndog,cat,\ndog,river,1\ndog,car,n/a\n")
    assert [json.loads(done.out)[key] for key in ("rows", "unrated")] == [2, 2]
    assert "2 of 4" in done.err


@pytest.mark.parametrize("command", ["score", "matrix", "match"])
def test_formulas_are_counted_and_can_be_asked_for(run, command):
    arguments = [command, *["in.csv"] * (2 if command == "match" else 1), "-m", "path"]
    arguments += ["--columns", "1,2" if command == "score" else "1"]
    safe = run(*arguments, in_csv="word1,word2\n=A1,dog\n")
    assert (rows(safe.out)[1][0], "--exact-cells" in safe.err) == ("'=A1", True)
    assert rows(run(*arguments, "--exact-cells").out)[1][0] == "=A1"


@posix
@pytest.mark.parametrize("more", [[], ["--exact-cells"], ["--json"]])
def test_no_escape_reaches_a_terminal(run, monkeypatch, more):
    screen, terminal = os.openpty()
    with os.fdopen(terminal, "w") as stdout, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", stdout)
        done = run("score", "-m", "path", *more, input="a,b\ndog,zz\x1b]0;title\x07\x9b2J\n")
        shown = os.read(screen, 10_000).decode()
    os.close(screen)
    assert "title" in shown
    assert not set("\x1b\x07\x9b") & set(shown + done.err)


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "parquet", "jsonl"])
def test_half_an_emoji_is_scored_and_written(run, suffix):
    line = '{"a": "dog \\ud83d", "b": "cat", "tags": ["\\udc00"]}\n'
    assert run("score", "-o", f"out.{suffix}", input=line * 2).code == 0


def test_a_dict_is_not_taken_for_its_keys(mini):
    faq = {"dog": "cat", "car": "auto"}
    for call in (mini.score, mini.matrix, mini.evaluate, lambda d: mini.match(["dog"], d)):
        with pytest.raises(InputError, match="dict"):
            call(faq)
    assert list(mini.matrix(faq.values())) == ["cat", "auto"]


@pytest.fixture
def long_job(mini, tmp_path):
    (tmp_path / "in.csv").write_text("word1,word2\n" + "dog,river\n" * 200_000)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return lambda *more: subprocess.Popen(
        [*LEXPATH, "score", "in.csv", "--network", "mini", *more], cwd=tmp_path, **pipes
    )


def test_a_closed_pipe_ends_a_long_batch_quietly(long_job):
    with long_job() as job:
        assert job.stdout.readline().startswith(b"word1")
        job.stdout.close()
        assert job.stderr.read() == b""
    assert job.returncode != 0


@posix
def test_ctrl_c_in_a_long_batch_leaves_the_earlier_output(long_job, tmp_path):
    (tmp_path / "out.csv").write_text("earlier")
    with long_job("-o", "out.csv") as job:
        while not any(draft.stat().st_size for draft in tmp_path.glob(".out.csv.*")):
            with pytest.raises(subprocess.TimeoutExpired):
                job.wait(0.005)
        job.send_signal(signal.SIGINT)
        assert b"Traceback" not in job.stderr.read()
    assert job.returncode == 130
    assert sorted(file.name for file in tmp_path.iterdir()) == ["in.csv", "out.csv"]
    assert (tmp_path / "out.csv").read_text() == "earlier"


def under_limit(name, most, *arguments, **options):
    import resource

    return subprocess.run(
        [*LEXPATH, *arguments, "--network", "mini"],
        preexec_fn=lambda: resource.setrlimit(getattr(resource, name), (most, most)),
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        capture_output=True,
        text=True,
        **options,
    )


@posix
@pytest.mark.parametrize(("suffix", "words"), [("csv", 50), ("xlsx", 50), ("xlsx", 1)])
def test_a_full_disk_leaves_no_output(mini, tmp_path, suffix, words):
    mini.matrix(["dog"], ["cat"])  # so that compiling has nothing left to write
    arguments = ["matrix", "-o", tmp_path / f"out.{suffix}"]
    done = under_limit("RLIMIT_FSIZE", 4_000, *arguments, input="dog\nriver\n" * words)
    assert (done.returncode, list(tmp_path.iterdir())) == (1, [])
    assert done.stderr.startswith("Error: Cannot write")
    assert "Traceback" not in done.stderr


@posix
@pytest.mark.parametrize(
    ("arguments", "content", "limit"),
    [
        (["score"], "x" * 30_000_000, "characters in a line"),
        (["score"], "x," * 100_000, "columns"),
        (["matrix"], "dog\n" * 10_001, "cells in a matrix"),
        (["matrix", "--heatmap", "map.png"], "dog\n" * 2_001, "heat map"),
        (["matrix"], "x\n" * 3_000_000, "items in a list"),
    ],
    ids=["line", "columns", "cells", "heat map", "items"],
)
def test_input_past_a_limit_is_refused_in_little_memory(mini, tmp_path, arguments, content, limit):
    done = under_limit("RLIMIT_DATA", 600 * 2**20, *arguments, input=content, cwd=tmp_path)
    assert done.returncode == 1
    assert limit in done.stderr


def test_export_hands_a_spreadsheet_no_formula(own_home, mini_wordnet, cli, tmp_path):
    added = pd.DataFrame({"word": ["zorb"], "definition": ["=1+1"]})
    lexpath.build("mini", wordnet=mini_wordnet, add=added)
    for more, expected in (([], "'=1+1"), (["--exact-cells"], "=1+1")):
        assert cli("export", tmp_path, "--network", "mini", *more).code == 0
        assert expected in set(pd.read_csv(tmp_path / "nodes.csv")["gloss"])
