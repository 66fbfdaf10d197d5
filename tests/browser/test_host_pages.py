"""The host's feedback and lab pages, by clicking."""

from pathlib import Path

import pytest
from bazaar import write_bazaar
from crown import SLIP, play_crown, write_crown
from playwright.sync_api import expect

from kibitz.notebook import load

from helpers import blamed_line


@pytest.fixture
def crown_server(serve, tmp_path):
    return serve(folders=[Path(write_crown(tmp_path))])


def test_the_host_reads_feedback_and_follows_a_flag(crown_server, browse):
    guest = browse(crown_server)
    table = play_crown(guest.person, "wait", "<i>why?</i>", "take", answers=["<b>Yes</b>"])
    guest.page.goto("/feedback")
    expect(guest.page.get_by_text("That is for the host")).to_be_visible()
    guest.forgive("status of 403")

    host = browse(crown_server, host=True)
    page = host.page
    page.goto("/feedback")
    expect(page.locator("blockquote")).to_have_text("<b>Yes</b>")
    expect(page.get_by_role("columnheader", name="Only people: 1 game")).to_be_visible()
    host.audit()
    with page.expect_download() as saved:
        host.button("Answers as CSV").click()
    assert ',"<b>Yes</b>",' in saved.value.path().read_text("utf-8-sig")
    page.get_by_role("listitem").filter(has_text="<i>why?</i>").get_by_role("link").click()
    expect(page.get_by_text("Step 1 of 2")).to_be_visible()
    assert f"/replays/{table}?" in page.url


def test_the_host_runs_the_lab_and_watches_a_witness(crown_server, browse, tmp_path):
    host = browse(crown_server, host=True)
    page = host.page
    page.goto("/lab")
    expect(page.get_by_text("No reports of Crown yet")).to_be_visible()
    page.get_by_label("Job").select_option("compare")
    expect(page.get_by_role("textbox", name="Values")).to_have_value("2, 1, 3")
    host.button("Run").click()
    host.button("Cancel").click()
    expect(page.get_by_text("The run was cancelled.")).to_be_visible()

    line = blamed_line(write_crown(tmp_path, *SLIP))[1]
    page.get_by_label("Job").select_option("playtest")
    page.route("**/api/lab/run", shorten)
    host.button("Run").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(page.locator("pre.fault")).to_contain_text(f"rules.py, line {line}")
    host.audit()
    page.get_by_role("link", name="Open the full report").click()
    expect(page.locator("article").first).to_have_css("border-left-width", "6px")
    page.get_by_role("link", name="Watch this game at the table").first.click()
    expect(page.get_by_text("Step 1 of 1")).to_be_visible()
    expect(page.locator("pre.fault")).to_contain_text("self.best")
    page.goto("/lab")
    host.button("Delete").click()
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(page.get_by_text("No reports of Crown yet")).to_be_visible()


def test_a_balance_table_sorts_by_any_heading(crown_server, browse, tmp_path):
    (tmp_path / "shop").mkdir()
    plan = "random/explore=2,training=1000,learned/explore=2,census=20,screening-1=100"
    load(write_bazaar(tmp_path / "shop")).balance(plan=plan).save(tmp_path / "balance.html")
    page = browse(crown_server).page
    page.set_content((tmp_path / "balance.html").read_text("utf-8"))
    page.get_by_role("button", name="Name").click()
    expect(page.locator("td.subject b").first).to_have_text("Crown")
    page.get_by_role("button", name="Name").click()
    expect(page.locator("td.subject b").first).to_have_text("Vase")


def shorten(route):
    """The form's shortest time is longer than a test can spare."""
    order = route.request.post_data_json
    route.continue_(post_data=order and order | {"seconds": 1})
