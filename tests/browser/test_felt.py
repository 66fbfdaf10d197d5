"""The things on the table: how they are clicked, where they stay, and how they move."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect
from serving import Clock

from browser.screens import PHONE

from helpers import ROOT, write_game
from manual import blocks_of, write

RULES = """
from typing import NamedTuple

class Build(NamedTuple):
    card: Card
    on: Cell

class Bid(NamedTuple):
    count: int
    face: int

class Seat(Player):
    hand = zone(seen_by="owner")

class Solo(Game[Seat]):
    player_count = 1
    row = zone()

    def setup(self):
        self.players[0].hand.add([Card(name) for name in "ABC"])

    def turn(self, me):
{}
        self.ask(me, "Done", ["done"])
"""


@pytest.fixture
def alone(serve, browse, tmp_path):
    """The page of the only player of a game whose turn is these lines."""

    def sit(*lines, **how):
        folder = write_game(tmp_path, RULES.format("\n".join(" " * 8 + line for line in lines)))
        screen = browse(serve(folders=[Path(folder)]), **how)
        screen.sit_down("game", ["me"])
        return screen

    return sit


def test_a_card_then_a_space_is_two_clicks_and_a_long_list_is_two_buttons(alone):
    screen = alone(
        "self.land = Grid(2, 1)",
        "built = self.ask(me, 'Build', [Build(c, at) for c in me.hand for at in self.land])",
        "bid = self.ask(me, 'Bid', [Bid(a, b) for a in range(1, 6) for b in range(1, 7)])",
        "self.say('{card} on {at}, {bid}', card=built.card, at=built.on, bid=bid)",
    )
    screen.button("A").click()
    screen.page.get_by_role("img", name="B", exact=True).click()  # A change of mind.
    screen.button("b1").click()
    screen.button("Count 4…").click()
    expect(screen.page.locator("[data-move]")).to_have_count(6)
    screen.button("Bid: 4 and 2").click()
    expect(screen.page.locator(".latest")).to_have_text("B on b1, bid: 4 and 2")
    expect(screen.page.locator("[data-mark=moved]")).to_have_attribute("title", "b1")


def test_in_a_race_nothing_moves_when_a_card_or_a_button_goes(alone):
    screen = alone(
        "me.hand.move_all(to=self.row)",
        "first = self.race('Grab', {me: [*self.row, 'peek', 'stop']})",
        "self.row.move(first.choice, to=me.hand)",
        "self.race('Grab', {me: [*self.row, 'stop']})",
        size=PHONE,
    )
    others = [screen.button(name) for name in ("B", "C", "Stop")]
    before = [each.bounding_box() for each in others]
    screen.button("A").click()
    expect(screen.button("Peek")).to_be_disabled()
    assert [each.bounding_box() for each in others] == before


@pytest.mark.parametrize("motion", [True, False])
def test_dice_roll_and_cards_glide_unless_motion_is_reduced(alone, motion):
    lines = ("me.hand.move(self.ask(me, 'Play', me.hand), to=self.row)", "self.roll(6)")
    screen = alone(*lines, motion=motion)
    screen.button("A").wait_for()
    screen.page.evaluate("""() => {
      window.moved = new Set();
      new MutationObserver(() => document.getAnimations().forEach(({ effect }) =>
        moved.add(effect.target.matches(".row img") ? "card" : effect.target.classList[0]),
      )).observe(document.body, { subtree: true, childList: true });
    }""")
    screen.button("A").click()
    screen.button("Done").wait_for()
    moved = set(screen.page.evaluate("[...moved]"))
    assert moved >= {"card", "die"} if motion else not moved


def test_on_a_phone_a_hand_and_its_board_are_both_in_sight(server, browse):
    screen = browse(server, size=PHONE)
    screen.sit_down("quantum-orcas", ["me", "random"])
    for part in (".mine .fan .cards", ".board"):
        expect(screen.page.locator(part)).to_be_in_viewport(ratio=0.99)
    screen.page.locator(".space[title^=c3]").click()  # The square stands for its card.
    expect(screen.page.locator(".mine .pile .card")).to_have_accessible_name(re.compile("c3"))


def test_on_a_phone_three_rivals_words_fit_beside_their_scores(serve, browse):
    screen = browse(serve(folders=[ROOT / "examples/hearts"], seconds=Clock()), size=PHONE)
    screen.sit_down("hearts", ["me", "random", "random", "random"])
    rivals = screen.page.locator(".rivals .to-play .who")
    expect(rivals).to_have_count(3)
    assert rivals.evaluate_all("""(all) => all.flatMap((who) => [who, ...who.children])
      .every((each) => each.scrollWidth <= each.clientWidth)""")


def test_the_manuals_look_and_template_work_together(serve, browse, tmp_path, caplog):
    for block in blocks_of("docs/looks.md"):
        write(block, tmp_path)
    screen = browse(serve(folders=[tmp_path / "beasts"]))
    screen.sit_down("beasts", ["me", "random"])
    screen.click_a_move()
    expect(screen.page.get_by_role("group", name="played so far, 2 cards")).to_be_visible()
    screen.page.wait_for_function("() => [...document.images].every((each) => each.naturalWidth)")
    assert "card.typ" not in caplog.text and screen.page.locator(".banner").count() == 0
