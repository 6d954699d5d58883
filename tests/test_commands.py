"""The command line, for the commands that take words."""

import json
import os
import subprocess
import sys

import pytest

from lexpath.api.cli import COMMANDS
from lexpath.api.cli.output import print_rows
from tests.miniature import synset

MINI = ["--network", "mini"]
pytestmark = pytest.mark.usefixtures("mini")


def test_relate_shows_each_step_with_its_cost_and_gloss(cli):
    out = cli("relate", "Good", "awful", *MINI).out
    assert out.startswith("Good ~ awful: 0.81")
    for shown in ("antonym 0.25", "similar to 0.25", "having undesirable qualities"):
        assert shown in out


def test_relate_as_json(cli, mini):
    result = json.loads(cli("relate", "mice", "cat", "--json", "--paths", 2, *MINI).out)
    assert result["score"] == mini.relate("mice", "cat").score
    assert result["used"] == ["mouse", "cat"]
    assert len(result["paths"]) == 2
    assert result["path"][0]["target"]["id"] == synset("cat")
    assert set(result["path"][0]) == {"source", "relation", "target", "cost", "text"}


def test_near_filters(cli):
    def near(*options):
        found = json.loads(cli("near", "good", "--json", "-m", "weighted", *options, *MINI).out)[
            "neighbours"
        ]
        return [neighbour["word"] for neighbour in found]

    assert near("-n", 3) == ["well", "bad", "fine"]
    assert "bad" not in near("--avoid", "antonym,gloss", "--avoid", "inverse gloss")
    assert near("--use", "similar_to") == ["fine"]
    assert near("--pos", "adverb") == ["well"]


def test_choose_senses_and_info(cli):
    assert cli("choose", "car", "dog", "auto", *MINI).out.startswith("auto\n")
    assert "land beside a river" in cli("senses", "banks", *MINI).out
    assert json.loads(cli("info", "--json", *MINI).out)["network"]["wordnet"] == "WordNet 0.1"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["relate", "monk", "oracel"], "Did you mean: oracle"),
        (["relate", "monk", "oracel"], "The measure `best` scores any word"),
        (["relate", "monk", "\udcff", "-m", "weighted"], "Unknown word"),
        (["relate", "monk", "oracle", "--measure", "x"], "weighted"),
        (["relate", "monk", "oracle", "--paths", 99], "The limit is 20"),
        (["build", "--weights", "nowhere.toml"], "nowhere.toml"),
        (["build", "--add", "nowhere.csv"], "nowhere.csv"),
    ],
)
def test_an_error_is_one_line_that_names_the_cause(cli, arguments, message):
    code, out, error = cli(*arguments, *MINI)
    assert (code, out, error.count("\n")) == (1, "", 1)
    assert message in error


def test_a_definition_cannot_steer_the_terminal(cli, own_home, mini_wordnet, tmp_path):
    (tmp_path / "add.csv").write_text("helm,hypernym,software,,[bold]a[/] \x1b[2J {x} tool\n")
    assert cli("build", "--wordnet", mini_wordnet, "--add", tmp_path / "add.csv").code == 0
    assert "[bold]a[/]  [2J {x} tool" in cli("relate", "helm", "software").out


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_help(cli, name):
    help = cli(name, "--help").out
    assert f"lexpath {name}" in help
    assert "<bool>" not in help


def test_quick_commands_import_nothing_heavy():
    for arguments, heavy in ((["--help"], "numpy"), (["relate", "dog", "cat", *MINI], "numba")):
        command = [sys.executable, "-X", "importtime", "-m", "lexpath", *arguments]
        imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr
        assert heavy not in imported
        assert "pandas" not in imported


def test_a_closed_pipe_ends_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "lexpath", "near", "dog", *MINI]
    assert subprocess.run(command, stdout=writer, stderr=subprocess.PIPE).stderr == b""
    os.close(writer)


def test_no_figure_is_a_negative_zero(capsys):
    print_rows([], [[-0.001, -0.0, -0.01]])
    assert capsys.readouterr().out == "0.00  0.00  -0.01\n"
