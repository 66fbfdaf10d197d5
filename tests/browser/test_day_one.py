"""A spreadsheet and no Python: the free table, and the Cards page."""

import re

import pytest
from designing import card_rows, save_workbook
from playwright.sync_api import expect
from serving import Server

from browser.screens import UPRIGHT


@pytest.fixture
def sheet(tmp_path):
    (tmp_path / "design").mkdir()
    return save_workbook(tmp_path / "design/cards.xlsx", card_rows(40))


def labels(screen, selector):
    return screen.page.locator(selector).evaluate_all("all => all.map((each) => each.ariaLabel)")


def pile(screen, words):
    return screen.page.get_by_role("group", name="Piles").get_by_role("button", name=words)


def names_in(*texts):
    return set(re.findall(r"Card\d{4}", " ".join(texts)))


def test_two_play_a_spreadsheet_through_an_edit_and_a_restart(browse, sheet, tmp_path):
    with Server(tmp_path / "data", folders=[sheet]) as server:
        ann, ben = browse(server, host=True), browse(server, size=UPRIGHT, touch=True)
        sent = {ann: [], ben: []}
        for screen, frames in sent.items():
            screen.page.on("websocket", lambda s, to=frames: s.on("framereceived", to.append))
        ben.join(ann.sit_down(sheet.name, ["me", "friend"]), "Ben")
        expect(ann.page.locator(".free-plate").last).to_contain_text("Ben")
        ann.page.locator(".free-pile").click()
        ann.button("Deal").click()
        for screen in (ann, ben):
            expect(screen.page.locator(".free-held")).to_have_count(5)
        dealt = {screen: names_in(*labels(screen, ".free-held")) for screen in (ann, ben)}

        (played,) = names_in(labels(ann, ".free-held")[0])
        ann.page.locator(".free-held").first.drag_to(ann.page.locator(".free-cloth"))
        expect(pile(ben, played)).to_be_visible()
        (flipped,) = names_in(labels(ben, ".free-held")[0])
        ben.page.locator(".free-held").first.tap()
        ben.button("Play face down").tap()
        expect(ann.page.locator(".free-pile")).to_have_count(3)
        assert names_in(*sent[ann]) == dealt[ann]
        ann.page.locator(".free-pile").last.press("Enter")
        ann.page.keyboard.press("f")
        card = pile(ben, flipped)
        card.tap()
        ben.button("+ counter").tap()
        expect(ann.page.locator(".free-counters")).to_have_text("1")
        ann.button("A point more for Ben").click()
        expect(ben.page.get_by_label("Ben's score")).to_have_text("1")

        rows, drawn = card_rows(40), card.locator("img").get_attribute("src")
        rows[int(flipped[4:])][4] = "Steal the moon."
        save_workbook(sheet, rows)
        expect(card).to_have_accessible_name(re.compile("Steal the moon"))
        assert card.locator("img").get_attribute("src")[-16:] != drawn[-16:]
        expect(pile(ann, "Steal the moon")).to_be_visible()
        assert not ben.broken_pictures()
        ann.audit()
        assert names_in(*sent[ann]) == dealt[ann] | {flipped}
        assert names_in(*sent[ben]) == dealt[ben] | {played}
        before = {screen: labels(screen, ".free-pile, .free-held") for screen in (ann, ben)}
        address = ann.page.url
        for screen in (ann, ben):
            screen.page.wait_for_load_state("networkidle")
            screen.page.goto("about:blank")
    with Server(tmp_path / "data", server.port, folders=[sheet]):
        for screen in (ann, ben):
            screen.page.goto(address)
            expect(screen.page.get_by_label("Ben's score")).to_have_text("1")
            assert sorted(labels(screen, ".free-pile, .free-held")) == sorted(before[screen])
            assert not screen.broken_pictures()
            screen.page.goto("about:blank")


def test_the_cards_page_follows_the_sheet_and_sets_the_look(browse, serve, sheet):
    save_workbook(sheet, rows := card_rows(4))
    host = browse(serve(folders=[sheet]), host=True)
    page = host.page
    page.goto("/cards")
    expect(page.get_by_text("Every card is ready to print.")).to_be_visible()
    page.get_by_role("button", name="Creature").click()
    expect(page.get_by_role("button", name="Creature", pressed=True)).to_be_visible()
    page.get_by_text("Columns", exact=True).click()
    page.get_by_role("combobox", name="Attack").select_option("Not printed")
    first = page.get_by_role("region", name="Cards").get_by_role("img").first
    expect(first).not_to_have_accessible_name(re.compile("Attack"))
    written = 'layout = "creature"\n\n[columns]\nhide = ["Attack"]\n'
    assert sheet.with_suffix(".toml").read_text() == written

    rows[2][4] = "<b>Far</b> too long. " * 90
    save_workbook(sheet, rows)
    host.button("1 card with a problem").click()
    marked = page.get_by_role("region", name="Cards").get_by_role("listitem")
    expect(marked).to_contain_text([re.compile("Card0002.*does not fit.*row 4")])
    host.audit()
    host.button("Download").click()
    with page.expect_download() as download:
        host.button("Go ahead").click()
    assert download.value.suggested_filename == "cards.pdf"
    assert download.value.path().read_bytes().startswith(b"%PDF")
