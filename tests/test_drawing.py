"""Results as pictures, outside the page."""

import random
from dataclasses import replace
from xml.etree import ElementTree

from hypothesis import given, settings
from hypothesis import strategies as st

from lexpath.drawing import NARROWEST, WIDEST, to_svg


def texts_in(svg):
    return [text.text for text in ElementTree.fromstring(svg).findall(".//{*}text")]


def test_draw_writes_svg_or_html_that_stands_alone(cli, net, tmp_path):
    for name in ("paths.svg", "paths.html"):
        assert cli("relate", "monk", "oracle", "--paths", 3, "--draw", tmp_path / name).code == 0
    svg, page = ((tmp_path / f"paths.{kind}").read_text("utf-8") for kind in ("svg", "html"))
    assert {"0.33", "augur, auspex", "tonsure", "hypernym 0.50"} <= set(texts_in(svg))
    assert svg in page
    assert svg == net.relate("monk", "oracle", paths=3)._repr_svg_()
    assert page.count("http") == 1  # SVG's namespace
    assert ".svg or .html" in cli("relate", "monk", "oracle", "--draw", tmp_path / "a.png").err


@settings(max_examples=150)
@given(data=st.data(), width=st.integers(NARROWEST, WIDEST), text=st.text())
def test_any_result_is_drawn_with_every_node_and_no_foreign_markup(mini, data, width, text):
    a, b = (data.draw(st.sampled_from(mini.context.store.words())) for _ in "ab")
    measure = data.draw(st.sampled_from(["weighted", "wup", "lesk", "icgr"]))
    result = mini.relate(a, b, measure=measure, paths=data.draw(st.integers(0, 8)))
    drawing = ElementTree.fromstring(to_svg(replace(result, a=f"<script>{text}"), width))
    assert drawing.find(".//{*}script") is None
    steps = [*result.path, *(step for route in result.paths for step in route.path)]
    assert {step.target.id for step in steps} <= {g.get("data-node") for g in drawing.iter()}
    assert a.replace("_", " ") in texts_in(to_svg(mini.around(a), width))


def test_every_shared_word_of_long_texts_has_a_line_from_each_side(net):
    words = random.Random(0).sample(net.context.store.words(), 600)
    result = net.compare(" ".join(words[:300]), " ".join(words[300:]), measure="epmi")
    drawing = ElementTree.fromstring(to_svg(result, 1000))
    lines = [path.get("d").split()[-2:] for path in drawing.iterfind("{*}path")]
    ends = {(float(x), round(float(y))) for x, y in lines}
    shared = drawing.findall("{*}g/{*}rect[@class='shared']")
    assert len(shared) == 16
    for box in shared:
        x, y, width, height = (float(box.get(name)) for name in ("x", "y", "width", "height"))
        assert {(x, round(y + height / 2)), (x + width, round(y + height / 2))} <= ends


def test_icgrs_terms_are_explained(net):
    explained = " ".join(texts_in(to_svg(net.compare("shore", "coast", measure="icgr"))))
    assert "relatedness vector set" in explained
    assert "GSSI and LSSI are the global and local semantic structural information" in explained
