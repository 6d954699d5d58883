"""The page, in Chromium."""

from pathlib import Path
from urllib.parse import urlencode
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

import lexpath
from tests.processes import served

PHONE = {"viewport": {"width": 360, "height": 700}}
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
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: faults.append(dialog) or dialog.dismiss())
        page.on("request", lambda request: at in request.url or faults.append(request.url))
        page.goto(f"{at}/?{urlencode(query)}")
        return page

    expect.set_options(timeout=60_000)
    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


def test_by_keyboard_alone(visit):
    page = visit({})
    expect(page.locator("#measure optgroup").first).to_be_attached()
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


def test_tab_goes_to_the_second_word(visit):
    page = visit({})
    page.keyboard.type("monk")
    page.keyboard.press("Tab")
    page.keyboard.type("oracle\n")
    expect(page.locator("#drawing")).to_contain_text("0.33")


def test_the_sense_menu_takes_the_first_click_and_recovers_from_a_failure(visit):
    page = visit({})
    page.route("**/v1/senses*", lambda route: route.abort())
    with page.expect_event("requestfailed", lambda request: "word=bank" in request.url):
        page.keyboard.type("bank")
    expect(page.locator("#a-words li").first).to_have_text("bank")
    page.unroute("**/v1/senses*")
    page.click("#a-sense")
    expect(page.locator("#a-sense")).to_be_focused()
    expect(page.locator("#a-sense:open option[value='bank#n#2']")).to_be_attached()


@pytest.mark.parametrize("options", [{}, PHONE], ids=["desktop", "phone"])
def test_completions_cover_and_move_no_control(visit, options):
    page = visit({}, **options)
    expect(page.locator("#measure optgroup").first).to_be_attached()
    reachable = """controls => controls.map((control) => {
        const { x, y, width, height } = control.getBoundingClientRect();
        return document.elementFromPoint(x + width / 2, y + height / 2) === control && y;
    })"""
    controls = page.locator("#ask :is(textarea, input, select, button)")
    before = controls.evaluate_all(reachable)
    for side in "ab":
        page.fill(f"#{side}", "inter")
        expect(page.locator(f"#{side}-words li")).to_have_count(8)
        assert controls.evaluate_all(reachable) == before
    assert all(before)


def test_the_measures_come_at_a_second_try_and_lead_with_the_common_ones(visit):
    page = visit({})
    page.route("**/v1/measures*", lambda route: route.abort())
    page.reload()
    page.fill("#a", "monk")
    expect(page.locator("#problem")).to_contain_text("does not answer")
    page.unroute("**/v1/measures*")
    page.get_by_role("button", name="Try again").click()
    leading = page.locator("#measure optgroup").first.locator("option")
    expect(leading).to_contain_text(["best:", "weighted:", "similar:", "align:"])
    expect(page.locator("#a")).to_have_value("monk")


def test_an_invalid_number_of_paths_blocks_no_texts(visit):
    page = visit({"measure": "epmi", "takes": "words"})
    page.fill("#paths", "99")
    page.get_by_label("Texts", exact=True).check()
    page.fill("#a", "Small boats\nsail.")
    page.fill("#b", "A ship sails.")
    page.keyboard.press("Control+Enter")
    expect(page.locator("#drawing")).to_contain_text("Overlap")
    expect(page.locator("#a")).to_have_value("Small boats\nsail.")


def test_long_texts_survive_a_reload_and_their_words_can_be_opened(visit):
    page, text = visit({"measure": "icgr"}), "The café sells coffee, naturally. " * 2_500 + "Tea."
    expect(page.locator("#ask.texts")).to_be_visible()
    page.locator("#a").evaluate("(field, text) => field.value = text", text)
    page.fill("#b", "We drank espresso.")
    page.click("#ask .primary")
    expect(page.locator("#drawing")).to_contain_text("relatedness vector set")
    page.reload()
    expect(page.locator("#a")).to_have_value(text)
    page.locator('#drawing [data-node="espresso"]').first.click()
    expect(page.locator("#around-title")).to_have_text("Around espresso")


def test_every_edge_of_a_hub_can_be_reached_and_back_returns_to_the_place(visit, net):
    total = net.around("house").totals["inverse_gloss"]
    page = visit({"a": "house", "node": "house"})
    for shown in ("8 of", "40 of", "200 of"):
        expect(page.locator("#around-drawing")).to_contain_text(f"inverse gloss · {shown} {total}")
        page.click("#around-more")
    expect(page.locator("#around-drawing")).to_contain_text(f"inverse gloss · {total}")
    expect(page.locator("#around-more")).to_be_hidden()

    node = page.locator("#around-drawing [data-node]").nth(total - 20)
    node.scroll_into_view_if_needed()
    place = node.bounding_box()
    node.click()
    expect(page.locator("#around-title")).not_to_have_text("Around house")
    page.click("#around-back")
    expect(node).to_be_focused()
    assert node.bounding_box() == place


def test_a_synsets_neighbourhood_has_everyday_facts(visit, net):
    knife = net.senses("knife")[0].synset.id
    fact = next(step for step in net.around(knife).steps if step.relation == "used_for")
    page = visit({"node": knife})
    for text in ("used for ·", fact.text):
        expect(page.locator("#around-drawing")).to_contain_text(text)


def test_a_model_written_entry_is_marked(visit):
    page = visit({"a": "selfie", "node": "selfie"})
    expect(page.locator("#around-drawing")).to_contain_text("model-written")
    expect(page.locator("#a-sense")).to_contain_text("(model-written)")
    page.locator("#around-drawing [data-node]", has_text="model-written").first.click()
    page.get_by_role("button", name="Use as second word").click()
    expect(page).to_have_title("selfie and selfie#supplement-selfie-n: 1.00 · lexpath")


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


@pytest.mark.parametrize(
    ("typed", "offer", "corrected"),
    [
        ("oracel", "oracle", "oracle"),
        ("piña colda", "pina colada", "pina colada"),
        ("Ice Creem", "ice cream", "ice cream"),
        ("red MÖNKK", "monk", "red monk"),
    ],
)
def test_a_misspelt_word_offers_its_correction(visit, typed, offer, corrected):
    page = visit({"a": "monk", "b": typed, "measure": "weighted"})
    page.locator("#problem").get_by_role("button", name=offer).first.click()
    expect(page.locator("#b")).to_have_value(corrected)
    expect(page.locator("#result")).to_be_visible()


def test_save_gives_what_is_shown_and_never_the_pair_before(visit):
    page, held = visit({"a": "monk", "b": "oracle"}), []
    page.click("[data-key='1']")
    with page.expect_download() as download:
        page.click("#result [data-save=svg]")
    groups = ElementTree.parse(download.value.path()).iterfind(".//*[@data-node]")
    faint = {group.get("data-node"): group.get("class") == "faint" for group in groups}
    assert (faint["religious"], faint["priest"]) == (True, False)

    page.route("**/v1/view/pair*", lambda route: held.append(route))
    page.fill("#b", "nun")
    with page.expect_request("**/v1/view/pair*"):
        page.keyboard.press("Enter")
    expect(page.locator("#result :is([data-save], #copy-cypher):enabled")).to_have_count(0)
    held[0].continue_()
    with page.expect_download() as download:
        page.click("#result [data-save=png]")
    assert download.value.suggested_filename == "monk-and-nun.png"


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
    page = visit(query, color_scheme="dark", **PHONE)
    expect(page.locator("#drawing")).to_contain_text(heading)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    expect(page.locator("#drawing .paper").first).to_have_css("fill", "rgb(23, 27, 36)")


def test_users_text_stays_text_behind_a_key(visit, own_home, mini_wordnet):
    lexpath.build(wordnet=mini_wordnet, add=[["<b>helm", "is a", "software", None, MARKUP]])
    with served(LEXPATH_API_KEY="a key") as api:
        page = visit({"a": "<b>helm", "b": "program", "measure": "weighted"}, at=str(api.base_url))
        page.fill("#key", "half a k")
        page.keyboard.press("Escape")
        page.get_by_role("button", name="Enter the key").click()
        page.fill("#key", "a key")
        page.keyboard.press("Enter")
        expect(page.locator("#measure option[value=icgr]")).to_be_attached()
        expect(page.locator("#drawing")).to_contain_text(MARKUP)
        page.fill("#b", MARKUP)
        page.keyboard.press("Enter")
        expect(page.locator("#problem")).to_contain_text("Unknown word")
        assert page.locator("main img, main script, #drawing b").count() == 0


def test_a_word_of_a_text_shows_its_sense_and_the_runners_up(visit):
    page = visit({"a": f"\U0001f3a3 We fished from the bank {MARKUP}", "takes": "texts"})
    words, senses = page.locator("#tagged"), page.locator("#tag li")
    words.get_by_role("button", name="fished").click()
    expect(senses.first).to_contain_text("fish")
    words.get_by_role("button", name="bank").click()
    expect(senses).to_have_count(4)
    expect(senses.filter(has_text="sloping land")).to_have_count(1)
    expect(words.locator("[aria-current]")).to_have_text(["bank"])
    words.get_by_role("button", name="from").click()
    expect(page.locator("#tag")).to_contain_text("no content word")
