"""The manual's examples run as written, and the manual leaves nothing out.

A page's `python` blocks and the `lexpath` lines of its `sh` blocks run in order, in one folder. A
block with title="NAME" is saved as that file. A block marked `skip` needs what a test lacks.
Those marked `server` are run by the tests of HTTP and Neo4j. A second network is built from the
miniature wordnet, which takes no time.
"""

import re
import shlex
from pathlib import Path

import pytest

from lexpath.api.cli import COMMANDS
from lexpath.queries.measures import MEASURES
from scripts import write_reference

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
NOTES = [ROOT / "CHANGELOG.md", ROOT / "NOTICE.md"]
BLOCK = re.compile(r"^```(\w*)([^\n]*)\n(.*?)^```", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"(?:^|bin/)lexpath (.*)", re.MULTILINE)
NOT_HERE = re.compile("skip|server")
CHANGES_THE_HOME = re.compile(r"lexpath[ .]build|[ .]fit\b")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_run(page, net, mini_wordnet, request, cli, tmp_path, monkeypatch):
    blocks = [
        block for block in BLOCK.findall(page.read_text("utf-8")) if not NOT_HERE.search(block[1])
    ]
    if any(CHANGES_THE_HOME.search(code) for _, _, code in blocks):
        request.getfixturevalue("twin_home")
    monkeypatch.chdir(tmp_path)
    names, printed = {"__name__": "__main__"}, ""
    for language, options, code in blocks:
        if title := re.search(r'title="(.+)"', options):
            Path(title[1]).write_text(code, "utf-8")
        elif language == "python":
            exec(compile(code, page.name, "exec"), names)
        elif language == "sh":
            for line in re.findall(COMMAND, code.replace("\\\n", "")):
                arguments = shlex.split(line, comments=True)
                if arguments[:2] == ["build", "--network"] and "--taxonomy" not in arguments:
                    arguments += ["--wordnet", mini_wordnet]
                exit_code, printed, error = cli(*arguments[: (*arguments, ">").index(">")])
                assert exit_code == 0, f"lexpath {line}: {error}"
        elif "output" in options:
            assert code.split() == printed.split()


def anchors(page):
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", page.read_text("utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES + NOTES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = BLOCK.sub("", page.read_text("utf-8"))
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"


def test_every_command_measure_and_page_is_documented():
    manual = "".join(page.read_text("utf-8") for page in PAGES)
    readme = PAGES[0].read_text("utf-8")
    assert [name for name in COMMANDS if f"lexpath {name}" not in manual] == []
    assert [name for name in MEASURES if f"`{name}`" not in readme] == []
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []


@pytest.mark.parametrize("name", write_reference.PAGES)
def test_the_references_follow_the_source(name):
    made = "\n".join(write_reference.PAGES[name]())
    assert (ROOT / "docs" / name).read_text("utf-8") == made, "Run scripts/write_reference.py"
