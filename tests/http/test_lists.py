"""The routes for lists, and their view on the page."""

import json
from pathlib import Path

import pandas as pd
import pytest
from playwright.sync_api import expect

from tests.processes import served

MARKUP = "=1+1 <img src=x onerror=alert(1)>"
DROP = """([bytes, name]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
  const event = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
  document.getElementById("candidates").dispatchEvent(event);
}"""


@pytest.fixture(scope="module")
def api(net):
    with served() as client:
        yield client


def test_the_server_follows_a_saved_index(api, net):
    def matched(**fields):
        return api.post("/v1/match", json={"queries": ["puppy"], "index": "served"} | fields)

    index = net.index(["car", "cat"])
    index.save("served")
    assert matched().json()["results"][0]["matches"][0]["candidate"] == "cat"
    index.add(["dog"], {"id": [3]}).save("served")
    assert matched().json()["results"][0]["matches"][0]["columns"] == {"id": 3}
    assert matched(min_score=1).json()["results"][0]["status"] == "no match"
    for wrong in ({"index": "../served"}, {"index": "other"}, {"candidates": ["dog"]}):
        assert matched(**wrong).status_code == 422


def test_routes_return_what_json_prints(api, cli, tmp_path):
    words = ["apple", "pear", "hammer", "wrench"]
    (tmp_path / "labels.txt").write_text("fruit\ntool")
    for route, fields, more in (
        ("cluster", {}, []),
        ("classify", {"examples": {"fruit": [], "tool": []}}, [tmp_path / "labels.txt"]),
    ):
        printed = cli(route, "-", *more, "--json", input="\n".join(words)).out
        assert api.post(f"/v1/{route}", json={"texts": words} | fields).json() == json.loads(
            printed
        )


def test_the_page_matches_groups_and_downloads(api, chromium, tmp_path):
    page, faults = chromium.new_page(), []
    page.set_default_timeout(120_000)
    expect.set_options(timeout=120_000)
    page.on("pageerror", lambda error: faults.append(error))
    page.on("dialog", lambda dialog: faults.append(dialog) or dialog.dismiss())
    page.goto(str(api.base_url))
    page.get_by_role("link", name="Lists").click()

    faq = ["How do I reset my password?", "When will my parcel arrive?"]
    pd.DataFrame({"id": [1, 2], "question": faq}).to_excel(tmp_path / "faq.xlsx", index=False)
    page.fill("#texts", f"I forgot my password\n\nWhere is my parcel?\n{MARKUP}")
    page.evaluate(DROP, [list((tmp_path / "faq.xlsx").read_bytes()), "faq.xlsx"])
    expect(page.locator("#candidates")).to_have_value("\n".join(faq))
    page.get_by_role("button", name="Run").click()
    expect(page.locator("#table tr").nth(2)).to_contain_text(faq[1])
    expect(page.locator("#table")).to_contain_text(MARKUP)
    page.screenshot(path=tmp_path / "lists.png")
    with page.expect_download() as download:
        page.click("#download")
    saved = pd.read_csv(Path(download.value.path()))
    assert (saved["match"][:2].tolist(), saved["text"][2]) == (faq, f"'{MARKUP}")

    page.get_by_label("Group", exact=True).check()
    (tmp_path / "two.csv").write_text("x,y\neagle,oak\nowl,elm\ncar,ash\ntruck,fir\n")
    page.set_input_files("#texts-file", tmp_path / "two.csv")
    expect(page.locator("#problem")).to_contain_text("two.csv: the list could be")
    page.get_by_label("Column").fill("x")
    page.get_by_role("button", name="Read it").click()
    expect(page.locator("#texts")).to_have_value("eagle\nowl\ncar\ntruck")
    page.get_by_role("button", name="Run").click()
    expect(page.locator("#summary")).to_have_text("4 texts in 2 groups.")
    expect(page.locator("#table")).to_contain_text("It is a kind of bird")
    assert faults == []
