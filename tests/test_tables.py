"""Reading and writing users' tables."""

import datetime
import json
import os
from contextlib import suppress

import openpyxl
import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from lexpath.errors import InputError, LimitExceeded
from lexpath.tables import (
    Layout,
    check_output,
    list_column,
    open_table,
    pair_columns,
    questions,
    rated_pairs,
    text,
    write_table,
)

PAIRS = [("café", "coffee", 3.5), ("null", "nan", 0.25), ("NA", "true", 1.0)]
BODY = "café,coffee,3.5\nnull,nan,0.25\nNA,true,1\n"
CLEAN = "word1,word2,score\n" + BODY
FORMATS = ["csv", "tsv", "jsonl", "parquet", "xlsx"]
fuzz = settings(
    derandomize=True, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture]
)


@pytest.fixture
def saved(tmp_path):
    def save(content, name="table.csv"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


def ratings(source, **layout):
    with open_table(source, Layout(**layout)) as table:
        return rated_pairs(table)


def cells(source, **layout):
    with open_table(source, Layout(**layout)) as table:
        return [row.cells for row in table]


def workbook(path, **sheets):
    book = openpyxl.Workbook(write_only=True)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


SAME_TABLE = {
    "clean": CLEAN,
    "no header": BODY,
    "unfamiliar header": "Animal,Thing,Likeness\n" + BODY,
    "tabs": CLEAN.replace(",", "\t"),
    "colons": BODY.replace(",", ":"),
    "spaces": BODY.replace(",", "  "),
    "bars": BODY.replace(",", " | "),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "decimal commas, no header": BODY.replace(",", ";").replace(".", ",").replace(";1", ";1,0"),
    "quoted decimal commas": CLEAN.replace("3.5", '"3,5"'),
    "space after separator": CLEAN.replace("café,coffee", 'café,"coffee"').replace(",", ", "),
    "space after quote": CLEAN.replace("café", '"café" '),
    "quoted tabs": '"word1"\t"word2"\t"score"\n' + BODY.replace(",", "\t").replace("NA", '"NA"'),
    "windows": ("\ufeff" + CLEAN).replace("\n", "\r\n"),
    "old mac": CLEAN.replace("\n", "\r"),
    "utf-16": CLEAN.encode("utf-16"),
    "excel's hint": "sep=;\n" + CLEAN.replace(",", ";"),
    "title": "Ratings of 2024\n\n" + CLEAN,
    "title, no header": "Ratings of 2024\n\n" + BODY,
    "export details": "Exported by,Lab 3\nDate,2024-01-02\n\nAnimal,Thing,Likeness\n" + BODY,
    "comments": '# a "set, of pairs\n# a,b,c\n' + BODY.replace("null", "# more\nnull"),
    "empty rows": CLEAN.replace("null", "\n  \n,,\nnull") + ",,\n\n",
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "row numbers": "".join(f"{n},{line}\n" for n, line in enumerate(BODY.splitlines(), 1)),
    "reordered": "Score,id,Word 2,WORD_1\n3.5,a,coffee,café\n.25,b,nan,null\n1e0,c,true,NA",
    "json objects": "".join(json.dumps({"a": a, "b": b, "gold": r}) + "\n" for a, b, r in PAIRS),
    "json lists": "".join(json.dumps(pair) + "\n" for pair in PAIRS),
}


@pytest.mark.parametrize("content", SAME_TABLE.values(), ids=SAME_TABLE)
def test_every_way_to_save_a_table_gives_the_same_pairs(saved, content):
    assert ratings(saved(content)) == PAIRS


def test_frames_and_rows_are_tables():
    assert ratings(pd.DataFrame(PAIRS, columns=["x", "y", "z"])) == ratings(PAIRS) == PAIRS


@pytest.mark.parametrize(
    ("content", "rows", "note"),
    [
        ("cat,dog\ncar,bus\n", 2, "--header"),
        ("Animal,Thing\ncar,bus\n", 2, "--header"),
        ("source,target\ncar,bus\n", 1, "--no-header"),
        ("word,term,3\ncar,bus,2\n", 2, ""),
        ("cat,dog,n/a\ncar,bus,2\n", 2, "--header"),
        ("cat,\ncar,bus\nsun,moon\n", 3, "--header"),
        ("word1,word2\ncar,bus\n", 1, ""),
        ("cat,dog\nword1,word2\ncar,bus\n", 3, "--header"),
    ],
)
def test_a_doubtful_first_row_is_never_settled_silently(saved, caplog, content, rows, note):
    assert len(cells(saved(content))) == rows
    assert note in caplog.text if note else not caplog.text


def test_options_settle_the_header_and_the_columns(saved):
    path = saved("Animal,Note,Thing\ncat,x,bus\n")
    assert len(cells(path, header=True)) == 1
    assert len(cells(saved(CLEAN, "clean.csv"), header=False)) == 4
    with open_table(path, Layout(columns=["thing", "1"])) as table:
        assert (table.has_header, pair_columns(table)) == (True, (2, 0))


def test_known_names_alone_make_a_header_when_asked(saved):
    path = saved("k8s,hypernym,software,heavy\npod,hypernym,unit,0.5,a group, of things\n")
    with open_table(path, header_names=("word", "relation")) as table:
        assert [row.line for row in table] == [1, 2]


def test_rows_keep_their_line_numbers(saved):
    with open_table(saved('# note\ntext1,text2\n\n"one\n# two",b\nc,d\n')) as table:
        assert list(table) == [(4, ["one\n# two", "b"]), (6, ["c", "d"])]


def test_quotes_in_plain_tsv_are_text(saved):
    rows = [['"Open quote', "b"], ['"Whole"', 'say "hi"'], ["c", 'close"']]
    assert cells(saved("".join("\t".join(row) + "\n" for row in rows))) == rows


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("a.txt", "ice cream\nhot dog\n", ["ice cream", "hot dog"]),
        ("a.txt", 'Yes, it is.\n"No," he said, twice.\n', ["Yes, it is.", '"No," he said, twice.']),
        ("a.txt", "Well, why?\nSo, how?\n", ["Well, why?", "So, how?"]),
        ("a.csv", 'text\n"Yes, it is."\nNo.\n', ["Yes, it is.", "No."]),
        ("a.csv", "id,topic,question\nq1,pay,How much?\nq2,pay,When?\n", ["How much?", "When?"]),
        ("a.tsv", "1\tcat\n2\tdog\n", ["cat", "dog"]),
    ],
)
def test_lists(saved, name, content, expected):
    with open_table(saved(content, name), is_list=True) as table:
        column = list_column(table)
        assert [text(row.cells[column]) for row in table] == expected


@pytest.mark.parametrize(
    "content",
    [
        "big | large | red | wet\n",
        "stem,answer,option1,option2,option3\nbig,large,red,large,wet\n",
        "question,answer,0,1,2\nbig,large,red,wet,large\n",
        "stem,a,b,c,answer\nbig,red,large,wet,B\n",
    ],
)
def test_questions(saved, content):
    with open_table(saved(content)) as table:
        assert questions(table) == [("big", "large", ["large", "red", "wet"])]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("cat\ndog\n", "two columns.*--separator"),
        ("word2,rating\ndog,3\nmouse,2\n", "two columns.*--columns"),
        ("cat,dog\n", "no column of ratings.*--columns"),
        (CLEAN + "a,b,high\n", "line 5.*'high'"),
        (CLEAN + "a,b,inf\n", "line 5"),
        (CLEAN + "Total,,4.75\n", "line 5.*empty"),
        (CLEAN + "a,b,3,5\n", "line 5.*4 cells"),
        (CLEAN + '"a,b,1\nc,d,2\n', "line 5.*quote"),
        (CLEAN.encode("cp1252"), "--encoding"),
        ('{"a": "x"}\n{"a": \n', "line 2.*JSON"),
        (b"PAR1 cut off", "Parquet"),
        (b"PK\x03\x04 cut off", "Excel"),
        (b"\xd0\xcf\x11\xe0", "Save it as .xlsx"),
    ],
)
def test_a_bad_file_is_named_with_its_cause(saved, content, message):
    with pytest.raises(InputError, match=f"table.csv.*{message}"):
        ratings(saved(content))


def test_a_named_encoding_is_used(saved):
    assert ratings(saved(CLEAN.encode("cp1252")), encoding="windows-1252") == PAIRS


def test_an_endless_line_is_refused(saved):
    with pytest.raises(LimitExceeded, match="line 1"):
        cells(saved("a" * 2_000_000))


def test_a_key_may_first_appear_on_a_late_line(saved):
    path = saved('{"a": "x"}\n' * 500 + '{"b": [1], "a": "y"}\n')
    assert cells(path)[-2:] == [["x", None], ["y", [1]]]


def test_a_workbook_is_read_from_the_sheet_with_the_data(tmp_path):
    table = [[], [None, "Ratings"], [None, "w1", "w2", "mean"], *([None, *row] for row in PAIRS)]
    path = workbook(tmp_path / "book.xlsx", Notes=[["Read me"]], Data=table, More=[[True, "b", 1]])
    assert ratings(path) == PAIRS
    assert ratings(path, sheet="More") == [("true", "b", 1)]
    with pytest.raises(InputError, match="Notes"):
        ratings(path, sheet="Missing")


@pytest.mark.parametrize("suffix", FORMATS)
@settings(fuzz, max_examples=25)
@given(st.lists(st.lists(st.text('ab,;"\t\n é=|#', max_size=6), min_size=2, max_size=2)))
def test_what_is_written_is_read_back(tmp_path, suffix, rows):
    rows = [["first", "x", "y"], *(["row", *row] for row in rows)]
    path = tmp_path / f"table.{suffix}"
    write_table(path, ["id", "text1", "text2"], rows)
    assert [[cell or "" for cell in row] for row in cells(path)] == rows


@settings(fuzz, max_examples=400)
@given(
    st.binary(max_size=40)
    | st.lists(st.sampled_from([*'a1,;:|"#\t\r\n \0[]{}.', "word1", "word2", "answer", "sep="]))
    .map("".join)
    .map(str.encode),
    st.sampled_from([rated_pairs, questions, list_column]),
    st.sampled_from([None, True, False]),
)
def test_any_bytes_give_a_table_or_an_input_error(saved, content, use, header):
    with (
        suppress(InputError),
        open_table(saved(content), Layout(header=header), is_list=use is list_column) as table,
    ):
        assert all(len(row.cells) == len(table.names) for row in table.head)
        use(table)


@pytest.mark.parametrize("suffix", ["parquet", "xlsx", "jsonl"])
@settings(fuzz, max_examples=40)
@given(place=st.floats(0, 1), junk=st.binary(min_size=1, max_size=4))
def test_a_damaged_file_gives_a_table_or_an_input_error(tmp_path, saved, suffix, place, junk):
    path = tmp_path / f"table.{suffix}"
    write_table(path, ["a", "b", "score"], PAIRS)
    content = path.read_bytes()
    at = int(place * len(content))
    with suppress(InputError):
        rows = cells(saved(content[:at] + junk + content[at + len(junk) :], path.name))
        assert len(rows) <= len(PAIRS) + 1


def test_cells_in_a_workbook_stay_text(tmp_path):
    row = ["=1+1", "007", "http://example.org", "1/2", 0.5, datetime.datetime(2024, 1, 2)]
    write_table(tmp_path / "out.xlsx", list("abcdef"), [row])
    written = openpyxl.load_workbook(tmp_path / "out.xlsx").active[2]
    assert [cell.value for cell in written] == row
    assert [cell.data_type for cell in written] == list("ssssnd")


@pytest.mark.parametrize("suffix", FORMATS)
def test_an_interrupted_write_leaves_the_earlier_file(tmp_path, saved, suffix):
    def rows():
        yield ["a"]
        raise KeyboardInterrupt

    path = saved("earlier", f"out.{suffix}")
    with pytest.raises(KeyboardInterrupt):
        write_table(path, ["word"], rows())
    assert [(file, file.read_text()) for file in tmp_path.iterdir()] == [(path, "earlier")]


def test_an_input_is_not_an_output_under_any_name(tmp_path, saved):
    os.link(saved(CLEAN), tmp_path / "other.csv")
    with pytest.raises(InputError, match="never overwritten"):
        check_output(tmp_path / "other.csv", [tmp_path / "table.csv"])
