"""Reading and writing users' tables."""

import datetime
import gzip
import json
import lzma
import os
import re
import zipfile
from contextlib import suppress

import openpyxl
import pandas as pd
import pytest
import xlwt
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from odf import config

from lexpath.errors import InputError, LimitExceeded
from lexpath.tables import (
    Layout,
    check_output,
    list_column,
    open_table,
    pair_columns,
    questions,
    rated_pairs,
    read_list,
    read_lists,
    text,
    write_table,
)

PAIRS = [("café", "coffee", 3.5), ("null", "nan", 0.25), ("NA", "true", 1.0)]
BODY = "café,coffee,3.5\nnull,nan,0.25\nNA,true,1\n"
CLEAN = "word1,word2,score\n" + BODY
FRAME = pd.DataFrame(PAIRS, columns=["word1", "word2", "score"])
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
    "json records": FRAME.to_json(orient="records", indent=2),
    "json under a key": json.dumps({"version": 2, "pairs": FRAME.to_dict("records")}),
    "json of lists": json.dumps(FRAME.to_dict("list")),
    **{
        f"pandas' {orient}, {name}": frame.to_json(orient=orient)
        for orient in ("columns", "index", "split", "table", "values")
        for name, frame in (("named", FRAME), ("unnamed", pd.DataFrame(PAIRS)))
    },
    "pandas' csv": pd.DataFrame(PAIRS).to_csv(),
    "pandas' csv, no index": pd.DataFrame(PAIRS).to_csv(index=False),
    "r's rows": '"V1" "V2" "V3"\n"1" "café" "coffee" 3.5\n"2" null nan .25\n"3" NA true 1',
    "gzip": gzip.compress(CLEAN.encode()),
    "xz": lzma.compress(FRAME.to_json().encode()),
    "a note beside": CLEAN.replace("0.25", "0.25,,see the log"),
    "a note against": CLEAN.replace("0.25", "0.25,see the log"),
    "a note beside the header": CLEAN.replace("\n", ",,\n").replace("score,,", "score,,Out of 4"),
    "no rating": CLEAN + "cat,dog,\nsun,moon,NA\nSource: the lab\n",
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
        ("a.txt", "C\nC++\nJava\n", ["C", "C++", "Java"]),
        ("a.csv", "R\nGo\n", ["R", "Go"]),
        ("a.csv", "score\ngoal\n", ["score", "goal"]),
        ("a.txt", "label\nsticker\n", ["label", "sticker"]),
        ("a.csv", "name\ntitle\ndate\n", ["name", "title", "date"]),
        ("a.txt", "I paid 1,000 dollars", ["I paid 1,000 dollars"]),
        ("a.csv", "I paid 1,000 dollars", ["I paid 1,000 dollars"]),
        ("a.csv", "Hello, my card is lost", ["Hello, my card is lost"]),
        ("a.txt", "1,000 dollars\n2,500 euros\n", ["1,000 dollars", "2,500 euros"]),
        ("a.csv", 'text\nYes, it is.\n"No, not ""so""."\n', ["Yes, it is.", 'No, not "so".']),
        ("a.csv", "id, text\n1, cat\n2, dog\n", ["cat", "dog"]),
        ("a.csv", "category,question,answer\npay,How much?,It is free.\n", ["How much?"]),
        ("a.csv", "pay,How much?,It is free.\nlog,Who?,You are you.\n", ["How much?", "Who?"]),
        ("a.csv", "ticket_id,description\nT-1,No sound\nT-2,Slow\n", ["No sound", "Slow"]),
        ("a.csv", "Ticket No,Problem\nT-1,No sound\nT-2,Slow\n", ["No sound", "Slow"]),
        ("a.csv", "T-1,2024-01-02 10:00,a@b.org,No sound\n", ["No sound"]),
        ("a.csv", "question,intent\nWhere is it?,delivery\n", ["Where is it?"]),
        ("a.csv", "intent,utterance\ndelivery,track it\n", ["track it"]),
        ("a.csv", "sku,productName,price\nA1,sofa,3\nB2,bed,4\n", ["sofa", "bed"]),
        ("a.csv", "pet,dog\npet,cat\ntool,saw\ntool,axe\n", ["dog", "cat", "saw", "axe"]),
        ("a.csv", pd.Series(["cat", "dog"]).to_csv(), ["cat", "dog"]),
        ("a.csv", pd.Series(["cat", "dog"]).to_csv(index=False), ["cat", "dog"]),
        ("a.json", pd.Series(["cat", "dog"]).to_json(), ["cat", "dog"]),
        ("a.json", '["word", "dog"]', ["word", "dog"]),
        ("a.txt", '[\n  "cat",\n  "dog"\n]', ["cat", "dog"]),
        ("a.json", '{"labels": ["cat", "dog"]}', ["cat", "dog"]),
        ("a.jsonl", '"cat"\n"dog"\n', ["cat", "dog"]),
        ("a.txt", "dog\n1984\n2001\n", ["dog", "1984", "2001"]),
        ("a.txt", "It costs 3,50 euros", ["It costs 3,50 euros"]),
        ("a.txt", "status\nWhere is my card?\n", ["status", "Where is my card?"]),
        ("a.csv", "customer_name,complaint\nAnn Lee,No sound\n", ["No sound"]),
        (
            "a.csv",
            "said,klass\nI lost my card,x\nIt is late again,y\n",
            ["I lost my card", "It is late again"],
        ),
        ("a.json", '{"q1": "How much?", "q2": "When?"}', ["How much?", "When?"]),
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
        pytest.param('{"a": ' + "[" * 900 + "]" * 900 + "}\n{}", "line 1.*nesting", id="deep"),
        ('{"a": ["x", "y"], "b": ["z"]}', "differ in length"),
        ('{"train": [{"a": "x"}], "test": [{"a": "y"}]}', "'train' and 'test'"),
        ("word1,word2,score\na,b,\n", "no rating in 'score'"),
        ("Hi there,hello,1\nGood day,hello,2\nYes, it is,indeed,3\n", "line 3.*4 cells"),
        (gzip.compress(CLEAN.encode(), mtime=0)[:-9], "compressed"),
        (b"PAR1 cut off", "Parquet"),
        (b"PK\x03\x04 cut off", "Excel"),
        (b"\xd0\xcf\x11\xe0", "Excel.*password"),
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
    write_table(path, ["id", "text1", "text2"], rows, exact_cells=True)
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


@pytest.mark.parametrize(
    "content",
    [
        "news\tweb\t2012test\t0024\t1\t{a}\t{b}\nnews\tweb\t2014\t0033\t0\t{c}\t{d}\n",
        "news\tweb\t2016\t24\t1\t{a}\t{b}\nforum\tqa\t2016\t33\t0\t{c}\t{d}\tby A\tby B\n",
        "id,qid1,qid2,question1,question2,is_duplicate\n0,1,2,{a},{b},1\n1,3,4,{c},{d},0\n",
        "Quality,#1 ID,#2 ID,#1 String,#2 String\n1,70,71,{a},{b}\n0,21,22,{c},{d}\n",
        "participant,word1,word2,response\n7,{a},{b},1\n3,{c},{d},0\n",
        "subject,trial,prime,target,rt,rating\n7,1,{a},{b},512,1\n3,2,{c},{d},480,0\n",
        "item1,item2,text1,text2,same\nA1,B7,{a},{b},true\nA2,B9,{c},{d},false\n",
        "pair_ID,sentence_A,sentence_B,relatedness_score,entailment_judgment\n"
        "1,{a},{b},1,NEUTRAL\n4,{c},{d},0,ENTAILMENT\n",
        "word1,word2,rater1,rater2,mean,sd\n{a},{b},2,0,1,1\n{c},{d},0,0,0,0\n",
        "category,original,rewrite,fit\npets,{a},{b},1\nfood,{c},{d},0\n",
        "source,text,paraphrase,gold\nweb,{a},{b},1\nnews,{c},{d},0\n",
        "17,{a},{b},1\n12,{c},{d},0\n",
        "1|{a}|--|{b}\n0|{c}|--|{d}\n",
    ],
)
def test_columns_are_chosen_by_their_names_and_what_they_hold(saved, content):
    a, b, c, d = "A dog is barking.", "The dog barks loudly.", "I like red apples.", "So do we all."
    assert ratings(saved(content.format(a=a, b=b, c=c, d=d))) == [(a, b, 1), (c, d, 0)]


@pytest.mark.parametrize("mark", ["--", "-", "->", "vs", "~"])
def test_a_mark_between_two_words_is_no_word(saved, mark):
    assert ratings(saved(f"3.9 car {mark} automobile")) == [("car", "automobile", 3.9)]


def test_a_sorted_table_is_judged_by_rows_from_all_over_it(saved):
    words = [a + b + c for a in "bcdfghjklm" for b in "aeiouy" for c in "nprstvwxz"]
    rows = [("set", words[at // 270], word, 0.5) for at, word in enumerate(words)]
    content = "".join(",".join(map(str, row)) + "\n" for row in rows)
    assert ratings(saved(content)) == [row[1:] for row in rows]


@pytest.mark.parametrize(
    ("read", "content", "readings"),
    [
        (ratings, "word1,word2,similarity,relatedness\na,b,1,2\n", ["1,2,3", "1,2,4"]),
        (ratings, "car,auto,3.5,0.9\ncat,dog,2.5,0.8\n", ["1,2,3", "1,2,4"]),
        (ratings, "word1,word2,sentence1,sentence2,score\nw,x,y,z,1\n", ["1,2", "3,4"]),
        (ratings, "car,auto,bus,1\ncat,dog,cow,2\n", ["1,2", "1,3", "2,3"]),
        (read_list, "title,description\nSofa,A seat for three people\n", ["1", "2"]),
        (read_list, "dog,animal\nsaw,tool\n", ["1", "2"]),
    ],
)
def test_two_readings_are_refused_and_both_are_named(saved, read, content, readings):
    with pytest.raises(InputError) as refusal:
        read(saved(content))
    assert re.findall(r"\(--columns ([\d,]+)\)", str(refusal.value)) == readings


@pytest.mark.parametrize(
    "content",
    [
        "id,word1,word2\n5,a,b\n",
        "1,car,bus\n2,cat,dog\n",
        "car,bus,2019\ncat,dog,2021\n",
        "who,word1,word2\n1,a,b\n1,c,d\n2,a,b\n",
    ],
)
def test_an_identifier_is_never_the_rating(saved, content):
    with pytest.raises(InputError, match="no column of ratings"):
        ratings(saved(content))


def test_another_column_does_not_stand_in_for_an_empty_one(saved):
    with pytest.raises(InputError, match="'question' is empty"):
        read_list(saved("category,question,answer\npay,,By card.\n"))


def test_a_quoted_cell_counts_however_late_it_comes(saved):
    content = "text1\ttext2\n" + f"{'a' * 999}\tb\n" * 600 + '"say ""hi""\nnow"\tc\n'
    assert cells(saved(content))[600:] == [['say "hi"\nnow', "c"]]


def test_cells_beside_a_table_are_kept_however_late_they_come(saved):
    found = cells(saved("word1,word2\n" + "a,b\n" * 300 + "c,d,,,note\n"))
    assert (found[0], found[-1]) == (["a", "b", None], ["c", "d", "note"])


def test_the_active_sheet_is_read_and_a_hidden_one_is_not(tmp_path):
    old, new = [["old", "data", 1]] * 5, [list(FRAME), *PAIRS]
    book = openpyxl.load_workbook(workbook(tmp_path / "a.xlsx", Hidden=old, Old=old, New=new))
    book["Hidden"].sheet_state, book.active = "hidden", 2
    book["New"]["XFD2"] = "a note far away"
    book.save(tmp_path / "a.xlsx")
    assert ratings(tmp_path / "a.xlsx") == PAIRS
    assert len(ratings(tmp_path / "a.xlsx", sheet="Hidden")) == 5


def test_old_and_open_workbooks_and_zipped_files_are_read(tmp_path):
    book = xlwt.Workbook()
    hidden, sheet = book.add_sheet("Hidden"), book.add_sheet("Data")
    hidden.visibility = 1
    for line, row in enumerate(PAIRS):
        for at, cell in enumerate(row):
            hidden.write(line, at, "old")
            sheet.write(line + 2, at + 1, cell)
    book.save(tmp_path / "a.xls")
    with pd.ExcelWriter(tmp_path / "a.ods", engine="odf") as sheets:
        FRAME[::-1].to_excel(sheets, sheet_name="Old")
        FRAME.to_excel(sheets, sheet_name="New")
        view = config.ConfigItemSet(name="ooo:view-settings")
        view.addElement(config.ConfigItem(name="ActiveTable", type="string", text="New"))
        sheets.book.settings.addElement(view)
    FRAME.to_csv(tmp_path / "a.csv.zip")
    for name in ("a.xls", "a.ods", "a.csv.zip"):
        assert ratings(tmp_path / name) == PAIRS
    assert text(cells(tmp_path / "a.ods")[2][0]) == "2"


@pytest.mark.parametrize(
    ("sheet", "expected"), [(None, ["dog", "pet"]), ("B,A", ["pet", "dog"]), ("B", ["pet", "pet"])]
)
def test_two_lists_may_be_two_sheets(tmp_path, sheet, expected):
    path = workbook(tmp_path / "a.xlsx", A=[["dog"]], B=[["pet"]], Empty=[])
    assert [each.items[0] for each in read_lists(path, path, Layout(sheet=sheet))] == expected


def test_a_workbook_that_unpacks_to_far_more_is_refused_unread(tmp_path):
    with zipfile.ZipFile(workbook(tmp_path / "a.xlsx", A=PAIRS), "a", zipfile.ZIP_DEFLATED) as book:
        book.writestr("xl/more.xml", b" " * 21_000_000)
    with pytest.raises(LimitExceeded, match="unpacked"):
        cells(tmp_path / "a.xlsx")


@pytest.mark.parametrize("suffix", ["csv", "tsv"])
def test_only_formulas_get_an_apostrophe(tmp_path, caplog, suffix):
    formulas = ["=1+1", " =A1", "\t=A1", "+A1", "-2+3", "-5-3", "@SUM(1)", "-cmd|'x'!A0", "+F (1)"]
    ordinary = ["-5", "+1.5e-3", "-5%", "@name", "@name thanks (a lot)!", "-ing", "- a point", "--"]
    path = tmp_path / f"out.{suffix}"
    write_table(path, ["id", "=name"], enumerate([*formulas, *ordinary, -0.5]))
    written = pd.read_csv(path, sep="," if suffix == "csv" else "\t", dtype=str)["'=name"]
    assert written.tolist() == [*(f"'{cell}" for cell in formulas), *ordinary, "-0.5"]
    assert f"apostrophe: {len(formulas) + 1}." in caplog.text


@pytest.mark.parametrize("suffix", ["xlsx", "parquet"])
def test_half_an_emoji_is_written_as_the_replacement_character(tmp_path, suffix):
    write_table(tmp_path / f"out.{suffix}", ["id", "a\ud83d"], [["x", "hi \ud83d"]], {1: "string"})
    assert cells(tmp_path / f"out.{suffix}") == [["x", "hi \ufffd"]]
