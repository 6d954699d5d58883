"""The page, in Chromium."""

from pathlib import Path
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

import lexpath
from tests.processes import served

MARKUP = "<img src=x onerror=alert(1)> \"&'</text><script>alert(2)</script>"


@pytest.fixture(scope="module")
def address(net):
    with served(LEXPATH_BROWSER="http://localhost:7474/browser/") as api:
        yield str(api.base_url)


@pytest.fixture
def visit(chromium, address):
    """Opens the page, and fails the test on a script's error, an alert, or a call to elsewhere."""
    contexts, faults = [], []

    def open_page(query, at=address, **options):
        permissions = ["clipboard-read", "clipboard-write"]
        contexts.append(chromium.new_context(permissions=permissions, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(90_000)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: faults.append(dialog) or dialog.dismiss())
        page.on("request", lambda request: at in request.url or faults.append(request.url))
        page.goto(f"{at}/?{urlencode(query)}")
        return page

    expect.set_options(timeout=90_000)
    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


def test_by_keyboard_alone(visit):
    page = visit({})
    expect(page.locator("#measure option").first).to_be_attached()
    page.keyboard.type("monk")
    page.keyboard.press("Enter")
    page.keyboard.type("oracl")
    expect(page.locator("#b-words li").first).to_have_text("oracle")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    for text in ("0.33", "Other direction", "Path 3", "inverse gloss 2.00", "is defined using"):
        expect(page.locator("#drawing")).to_contain_text(text)
    assert page.url.endswith("?a=monk&b=oracle")

    node = page.locator('#drawing [data-node="priest"]')
    node.press("Enter")
    expect(page.locator("#around-title")).to_have_text("Around priest")
    page.keyboard.press("Escape")
    expect(node).to_be_focused()


def test_a_hub_shows_a_few_edges_and_then_more(visit):
    page = visit({"a": "car", "node": "car"})
    expect(page.locator("#around-drawing")).to_contain_text("inverse gloss · 8 of")
    page.click("#around-more")
    expect(page.locator("#around-drawing")).to_contain_text("inverse gloss · 40 of")


def test_pinning_a_sense_switching_the_measure_and_going_back(visit, net):
    def shows(**asked):
        score = net.relate("bank#n#2", "river", **asked).score
        expect(page).to_have_title(f"bank#n#2 and river: {score:.2f} · lexpath")

    page = visit({"a": "bank", "b": "river"})
    page.select_option("#a-sense", "bank#n#2")
    shows()
    page.select_option("#measure", "wup")
    shows(measure="wup")
    page.go_back()
    shows()


def test_a_misspelt_word_offers_its_correction(visit):
    page = visit({"a": "monk", "b": "oracel"})
    page.locator("#problem").get_by_role("button", name="oracle", exact=True).click()
    expect(page.locator("#drawing")).to_contain_text("0.33")


def test_saving_and_copying(visit):
    page = visit({"a": "monk", "b": "oracle"})
    for kind, start in (("svg", b"<svg"), ("png", b"\x89PNG")):
        with page.expect_download() as download:
            page.click(f"#result [data-save={kind}]")
        assert Path(download.value.path()).read_bytes().startswith(start)
    for button, text in (("#share", "?a=monk&b=oracle"), ("#copy-cypher", "'monk', 'SENSE'")):
        page.click(button)
        expect(page.locator(button)).to_have_text("Copied")
        assert text in page.evaluate("navigator.clipboard.readText()")
    assert "/browser/?cmd=edit&arg=UNWIND" in page.get_attribute("#browser", "href")


@pytest.mark.parametrize(
    ("measure", "heading"), [("align", "Alignment"), ("icgr", "Overlap"), ("blend", "Parts of")]
)
def test_each_kind_of_reason_fits_a_phone_in_the_dark(visit, measure, heading):
    query = {"a": "small boats", "b": "a little ship", "measure": measure}
    page = visit(query, viewport={"width": 360, "height": 700}, color_scheme="dark")
    expect(page.locator("#drawing")).to_contain_text(heading)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    expect(page.locator("#drawing .paper").first).to_have_css("fill", "rgb(23, 27, 36)")


def test_users_text_stays_text_behind_a_key(visit, own_home, mini_wordnet):
    lexpath.build(wordnet=mini_wordnet, add=[["<b>helm", "is a", "software", None, MARKUP]])
    with served(LEXPATH_API_KEY="a key") as api:
        page = visit({"a": "<b>helm", "b": "program"}, at=str(api.base_url))
        page.fill("#key", "a key")
        page.keyboard.press("Enter")
        expect(page.locator("#drawing")).to_contain_text(MARKUP)
        page.fill("#b", MARKUP)
        page.keyboard.press("Enter")
        expect(page.locator("#problem")).to_contain_text("Unknown word")
        assert page.locator("main img, main script, #drawing b").count() == 0
