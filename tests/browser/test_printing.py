"""Print and play gives the setup that its button names, and the cards as they are now."""

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader
from serving import write_games

RULES = """
    CARDS = read_cards("cards.csv")

    class Dragons(Game):
        draws = option(2, "Draws", between=(1, 9))
        editions = {"long": {"draws": 7}}
        deck = zone(seen_by="everyone")

        def setup(self):
            self.deck.add(CARDS)

        def turn(self, player):
            self.ask(player, "What now?", ["Wait", "Think"])
"""


@pytest.fixture
def folder(tmp_path):
    [folder] = write_games(tmp_path, dragons={"rules": RULES, "cards_csv": "name\nWyvern\n"})
    (folder / "rulebook.md").write_text("# Dragons\n\nDraw {{ draws }} cards.\n")
    return folder


@pytest.fixture
def screen(serve, browse, folder):
    return browse(serve(folders=[folder]), host=True)


def printed(screen, within):
    with screen.page.expect_download() as download:
        within.get_by_role("button", name="Print and play: Dragons").click()
    return " ".join(page.extract_text() for page in PdfReader(download.value.path()).pages)


def test_the_setup_that_was_played_is_named_and_printed(screen):
    page = screen.page
    page.goto("/")
    screen.button("Dragons").click()
    page.get_by_label("Edition").select_option("long")
    expect(page.locator("dialog .print")).to_contain_text("Long edition")
    page.locator("summary", has_text="Options").click()
    page.get_by_label("Draws").fill("5")
    screen.button("Open the table").click()
    rules = screen.panel("Rules")
    expect(rules.locator(".print")).to_contain_text("Long edition, draws 5")
    assert "Draw 5 cards" in printed(screen, rules)

    page.goto("/")
    card = page.locator(".game", has_text="Dragons")
    expect(card.locator(".print")).to_contain_text("Long edition, draws 5")
    assert "Draw 5 cards" in printed(screen, card)


def test_an_edit_made_with_the_lobby_open_is_printed_and_played(screen, folder):
    page = screen.page
    page.goto("/")
    assert "Wyvern" in printed(screen, page)
    (folder / "cards.csv").write_text("name\nBasilisk\n")
    now = printed(screen, page)
    assert "Basilisk" in now and "Wyvern" not in now

    screen.button("Dragons").click()
    expect(page.get_by_label("Edition")).to_be_visible()
    rules = folder / "rules.py"
    rules.write_text(rules.read_text().replace("option(2", "option(3"))
    screen.button("Open the table").click()
    expect(page.get_by_label("Basilisk")).to_be_visible()
    expect(screen.panel("Rules")).to_contain_text("Draw 3 cards")
