"""Several people at one screen: nobody sees another's hand, move or form."""

import pytest
from playwright.sync_api import expect
from serving import write_games

from browser.screens import DESKTOP, PHONE
from kibitz.kit.looks import QUESTIONS

SECRETS = """
    class Keeper(Player):
        hand = zone(seen_by="owner")

    class Secrets(Game[Keeper]):
        def setup(self):
            for player in self.players:
                player.hand.add([Card(name=f"Secret {player.seat + 1}")])

        def turn(self, player):
            self.ask(player, "What now?", ["Wait", "Think"])
"""


@pytest.fixture
def passing(serve, browse, tmp_path):
    """The first player's turn, at the pace at which people play."""
    screen = browse(serve(pace=1, folders=write_games(tmp_path, secrets=SECRETS)), size=PHONE)
    screen.sit_down("secrets", ["me", "me"])
    screen.button("I am Player 1: show my cards").click()
    expect(screen.page.get_by_label("Secret 1")).to_be_visible()
    return screen


def assert_covered_for_the_second_player(screen):
    reveal = screen.button("I am Player 2: show my cards")
    expect(reveal).to_be_enabled()
    assert "Secret" not in screen.page.locator("body").inner_html().replace("Secrets", "")
    reveal.click()
    expect(screen.page.get_by_label("Secret 2")).to_be_visible()


def test_taps_that_go_on_after_a_move_do_not_lift_the_cover(passing):
    page = passing.page
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 1"))
    passing.button("Wait").click()
    reveal = passing.button("I am Player 2: show my cards")
    for _ in range(5):
        reveal.click(force=True)
        page.clock.run_for(400)
    page.clock.resume()
    assert_covered_for_the_second_player(passing)


def test_holding_enter_makes_one_move_and_does_not_lift_the_cover(passing):
    page = passing.page
    passing.button("Wait").focus()
    page.keyboard.down("Enter")
    heading = page.get_by_role("heading", name="Pass the screen to Player 2")
    expect(heading).to_be_focused()
    passing.button("I am Player 2: show my cards").focus()
    for _ in range(10):
        page.keyboard.down("Enter")  # Each is a repeat.
        page.wait_for_timeout(100)
    page.keyboard.up("Enter")
    assert_covered_for_the_second_player(passing)


def test_the_cover_can_be_called_back(passing):
    passing.button("Hide my cards").click()
    expect(passing.page.locator(".card")).to_have_count(0)
    passing.button("I am Player 1: show my cards").click()
    expect(passing.page.get_by_label("Secret 1")).to_be_visible()


def test_undo_never_cancels_the_last_players_secret_choice(server, browse):
    screen = browse(server)
    page = screen.page
    screen.sit_down("quantum-orcas", ["me", "me"])
    screen.button("I am Player 1: show my cards").click()
    expect(page.locator(".cover")).to_have_count(0)
    while screen.aim() and not page.locator(".cover").count():
        screen.click_a_move()
    expect(screen.button("Undo Player 1's move")).to_be_visible()
    screen.button("I am Player 2: show my cards").click()
    expect(page.locator(".mine")).to_contain_text("Player 2")
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()


@pytest.mark.parametrize("size", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_each_gets_a_blank_form_that_says_whose_it_is(server, browse, size):
    screen = browse(server, size=size)
    page, table = screen.page, screen.sit_down("tic-tac-toe", ["me", "me"])
    screen.play()
    answer = page.get_by_label(QUESTIONS[0])
    screen.button("Give feedback").click()
    expect(answer).to_have_count(0)
    page.get_by_label("Who is answering?").select_option(label="Player 1")
    answer.fill("The first one's")
    screen.button("Send Player 1's answers").click()
    expect(answer).to_have_count(0)

    page.keyboard.press("Escape")
    screen.button("Give feedback").click()
    expect(page.get_by_role("heading", name="How was it, Player 2?")).to_be_visible()
    expect(answer).to_have_value("")
    answer.fill("The second one's")
    screen.audit()
    screen.button("Send Player 2's answers").click()
    expect(answer).to_have_count(0)
    forms = screen.summary(table)["forms"]
    assert [(form["name"], form["answers"][0]) for form in forms] == [
        ("Player 1", "The first one's"),
        ("Player 2", "The second one's"),
    ]
