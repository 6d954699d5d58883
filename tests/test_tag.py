"""Senses in context."""

import csv
import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import lexpath
from benchmarks.tag import accuracy
from lexpath import limits
from lexpath.errors import InputError, LimitExceeded
from lexpath.queries.measures.learned.evidence.definition_senses import DefinitionSenses

BIRD_FOR_MEAT = pytest.mark.xfail(reason="the bird is likelier than its meat")


def meanings(net, text):
    return {tag.text: tag.sense.synset.gloss for tag in net.tag(text)}


@pytest.mark.parametrize(
    ("text", "word", "part_of_definition"),
    [
        ("We fished from the bank", "bank", "sloping land"),
        ("I paid it into the bank", "bank", "financial institution"),
        ("I caught a bass in the lake", "bass", "fish"),
        ("The cat chased a mouse", "mouse", "rodents"),
        ("Click the left button of the mouse", "mouse", "electronic device"),
        ("She cut the plank with a saw", "saw", "tool"),
        ("She saw a deer", "saw", "sight"),
        ("We flew to Turkey", "Turkey", "republic"),
        pytest.param("We roasted a turkey", "turkey", "roasted", marks=BIRD_FOR_MEAT),
    ],
)
def test_context_chooses_the_sense(net, text, word, part_of_definition):
    assert part_of_definition in meanings(net, text)[word]


def test_entries_are_found_whole_and_grammar_is_left_out(net):
    text = "I think that he gave up his job in New York, and the dog's field mice ate ice cream."
    found = ["think", "gave up", "job", "New York", "dog", "field mice", "ate", "ice cream"]
    assert [tag.text for tag in net.tag(text)] == found


def test_a_tag_has_a_sense_as_senses_gives_it(mini):
    (tag,) = mini.tag("the banks")
    found = [tag, *tag.runners_up]
    assert {each.sense for each in found} == set(mini.senses("banks"))
    chances = [each.confidence for each in found]
    assert chances == sorted(chances, reverse=True)
    assert sum(chances) == pytest.approx(1, abs=1e-3)


def test_each_target_gets_one_item(mini):
    text = "Dogs bank by the zebra"
    targets = [(5, 9, "bank#v"), (17, 22, "zebra#n"), (0, 4, "dog"), (5, 9, "bank#n#2")]
    verb, unknown, dog, pinned = mini.tag(text, targets)
    assert (verb.sense.pos, verb.confidence, dog.text, pinned.sense.rank) == ("v", 1, "Dogs", 2)
    assert (unknown.text, unknown.sense, unknown.confidence) == ("zebra", None, 0)
    assert mini.tag(text, []) == []


@pytest.mark.parametrize(
    "target",
    [(0, 9, "dog"), (2, 1, "dog"), (1, 2, "a"), (0, 1), "dog", (0.0, 1, "a"), (0, 1, None)],
)
def test_a_bad_target_is_named(mini, target):
    with pytest.raises(InputError, match="Target 1 is"):
        mini.tag("a dog", [target])


def test_too_long_a_text_is_refused(mini):
    with pytest.raises(LimitExceeded):
        mini.tag("x" * (limits.TEXT_LENGTH.most + 1))


PIECES = ["dog", "ice", "cream", "bank#n", "mice", "'s", "-", ".", " ", " ", "\n\n", "\u200b", "é"]


@settings(max_examples=40)
@given(st.lists(st.lists(st.sampled_from(PIECES) | st.text(max_size=3)).map("".join), max_size=3))
def test_tags_lie_in_order_and_are_the_same_in_a_batch(mini, texts):
    for text, tags in zip(texts, mini.tag_each(texts), strict=True):
        assert tags == mini.tag(text)
        assert all(tag.text == text[tag.start : tag.end] != "" for tag in tags)
        bounds = [offset for tag in tags for offset in (tag.start, tag.end)]
        assert bounds == sorted(bounds)


def test_added_senses_are_told_apart_by_their_definitions(mini_wordnet, tmp_path):
    added = tmp_path / "added.csv"
    added.write_text(
        "word,relation,target,definition\n"
        "mouse,is_a,artifact,a pointing device that moves the cursor on a computer screen\n"
        "flat white,is_a,coffee,espresso with steamed milk\n"
    )
    own = lexpath.build("tagged", wordnet=mini_wordnet, add=added)
    assert "pointing" in meanings(own, "Click on the icon with your mouse")["mouse"]
    assert "tail" in meanings(own, "The cat caught a furry mouse in the barn")["mouse"]
    assert "espresso" in meanings(own, "Two flat whites, please")["flat whites"]


def test_the_command_tags_a_text_or_a_column(cli, mini):
    assert "ice_cream#n#1" in cli("tag", "Dogs like ice cream", "--network", "mini").out
    printed = cli("tag", "a dog", "--json", "--network", "mini").out
    assert [tag["sense"]["word"] for tag in json.loads(printed)] == ["dog"]
    table = "id;text\n7;The dog ran.\n8;Of the\n9;A cat\n"
    rows = csv.DictReader(
        io.StringIO(cli("tag", "--file", "-", "--network", "mini", input=table).out)
    )
    found = [(row["id"], row["lexpath_word"]) for row in rows]
    assert found == [("7", "dog"), ("7", "ran"), ("8", ""), ("9", "cat")]
    assert "either a text" in cli("tag").err


def test_the_words_of_a_definition_have_their_senses(net):
    snapshot = net.context.store.snapshot()
    teller, bank = (snapshot.number(id) for id in (net.senses("banker")[0].synset.id, "bank"))
    senses = DefinitionSenses(snapshot)
    assert "financial institution" in snapshot.glosses[senses.sense(teller, bank)]
    assert senses.sense(teller, snapshot.number("zebra")) is None


def test_accuracy_and_calibration(net, data):
    first, given, raw, error = accuracy(net, data / "senses" / "semeval2007.jsonl")
    assert given > first + 10
    assert raw > given - 6
    assert error < 0.07


def test_a_mark_that_has_no_plain_form_is_passed_over(mini):
    assert [tag.text for tag in mini.tag("a dog \u00af")] == ["dog"]
