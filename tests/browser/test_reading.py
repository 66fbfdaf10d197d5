"""On a phone: reading cards and boards, going back, and being told what has happened."""

from pathlib import Path

import pytest
from playwright.sync_api import expect
from serving import Clock

from browser.screens import SIDEWAYS, UPRIGHT

from helpers import write_game

RULES = """
class Works(Card):
    wear = state(0)

class Seat(Player):
    hand = zone(seen_by="owner")
    town = zone(in_play=True)

class Trial(Game[Seat]):
    player_count = 1, 2
    market = zone()

    def setup(self):
        self.market.add([Works("Mill"), Works("Forge")])
        self.players[0].hand.add([Works("Mill")])
        self.players[-1].town.add([Works("Keep")])

    @action("Build {card}", card=lambda self, me: [*self.market, *me.hand], paint=["red", "blue"])
    def build(self, me, card, paint):
        place = self.market if card in self.market else me.hand
        self.say("{card} from {place} in {paint}", card=card, place=place.name, paint=paint)

    def showdown(self):
        self.players[0].hand.reveal()
        self.say("The hand is shown")
        self.then(self.sweep)

    def sweep(self):
        self.players[0].hand.move_all(to=self.market)
        self.say("It is swept away")

    def turn(self, me):
LINES
"""
BUILD = "self.act(me, 'Your move', [self.build, 'pass'])"


@pytest.fixture
def phone(serve, browse, tmp_path):
    """The first player's phone, in a game whose turn is these lines. No time passes by itself."""

    def sit(*lines, seats=("me",), files=None, pace=1):
        body = "\n".join(" " * 8 + line for line in lines)
        folder = Path(write_game(tmp_path, RULES.replace("LINES", body)))
        for name, text in (files or {}).items():
            (folder / name).write_text(text)
        screen = browse(
            serve(folders=[folder], seconds=Clock(), pace=pace), size=UPRIGHT, touch=True
        )
        screen.sit_down("game", [*seats])
        return screen

    return sit


def touches(screen, *moments):
    """Each moment is a list of the points that fingers are on. They stay down."""
    session = screen.context.new_cdp_session(screen.page)
    for at, points in enumerate(moments):
        fingers = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(points)]
        kind = "touchMove" if at else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    return lambda: session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def middle_of(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_an_action_has_a_way_back_and_alike_cards_are_told_apart(phone):
    screen = phone(BUILD)
    listed = screen.page.get_by_role("dialog", name="All moves")
    screen.button("All moves").click()
    screen.audit([UPRIGHT])
    listed.get_by_role("button", name="Build Mill (market)").click()
    screen.button("← Back").click()
    expect(screen.page.locator("#prompt")).to_contain_text("Your move")
    screen.button("All moves").click()
    listed.get_by_role("button", name="Build Mill (hand)").click()
    screen.button("Blue").click()
    expect(screen.page.locator(".latest")).to_have_text("Mill from hand in blue")
    expect(screen.button("← Back")).to_have_count(0)


def test_a_lit_card_is_read_by_holding_it_and_a_rivals_place_by_a_tap(phone):
    screen = phone("self.ask(me, 'Take', self.market)", "self.say('Taken')", seats=["me", "random"])
    closer = screen.page.get_by_role("dialog")
    screen.aim()
    lift = touches(screen, [middle_of(screen.lit("Forge"))])
    expect(closer).to_have_accessible_name("A closer look: market")
    lift()
    assert closer.get_by_role("button", name="Forge").bounding_box()["width"] > 150
    screen.audit([UPRIGHT])
    screen.button("Close").click()
    screen.page.locator(".rivals .plate").tap()
    expect(closer.get_by_role("img", name="Keep")).to_be_visible()
    screen.button("Close").click()
    expect(screen.page.locator(".latest")).to_have_text("The game begins")
    screen.button("Look closer").click()
    closer.get_by_role("button", name="Forge").click()
    expect(screen.page.locator(".latest")).to_have_text("Taken")
    expect(closer).to_have_count(0)


def test_a_big_board_closes_in_on_its_moves_and_can_be_pinched_and_panned(phone):
    screen = phone(
        "self.land = Grid(24, 24)",
        "self.ask(me, 'Where?', [Cell(20, 2), Cell(21, 3)])",
    )
    page, board, space = screen.page, screen.page.locator(".board"), screen.lit("u3")
    screen.aim()
    expect(space).to_be_in_viewport(ratio=0.99)
    assert space.bounding_box()["width"] > 39
    for _ in range(3):
        screen.button("Zoom out").click()
    expect(board).to_be_in_viewport(ratio=0.99)
    whole, (x, y) = board.bounding_box(), middle_of(board)
    touches(screen, *[[(x - spread, y), (x + spread, y)] for spread in range(30, 91, 20)])()
    width_is_over = "(least) => document.querySelector('.board').offsetWidth > least"
    page.wait_for_function(width_is_over, arg=2 * whole["width"])
    before = page.locator(".pan").evaluate("(pan) => pan.scrollLeft")
    touches(screen, *[[(x - step, y)] for step in range(0, 121, 30)])()
    page.wait_for_function(
        "(at) => document.querySelector('.pan').scrollLeft > at", arg=before + 40
    )
    assert page.evaluate("visualViewport.scale") == 1


def test_buttons_keep_their_places_from_one_turn_to_the_next(phone):
    screen = phone(
        "self.ask(me, 'Well?', [['go', 'stay', 'wait'], ['wait', 'go']][self.turns > 1])"
    )
    screen.aim()
    before = [screen.button(name).bounding_box() for name in ("Go", "Wait")]
    screen.button("Stay").click()
    expect(screen.button("Stay")).to_be_disabled()
    assert [screen.button(name).bounding_box() for name in ("Go", "Wait")] == before


def test_a_text_box_is_wide_enough_to_read_either_way_up(phone):
    screen = phone("self.ask(me, 'Say something', compose(str, stand_in=['Hi']))")
    for size in (UPRIGHT, SIDEWAYS):
        screen.page.set_viewport_size(size)
        assert screen.page.locator(".writing input").bounding_box()["width"] > 150


def test_a_reveal_can_be_watched_again_and_then_stays_until_it_is_moved_on(phone):
    screen = phone("self.ask(me, 'Well?', ['call'])", "self.then(self.showdown)", pace=50)
    page, hand = screen.page, screen.page.locator(".mine .fan .card img")
    screen.button("Call").click()
    expect(page.locator(".latest")).to_have_text("It is swept away")
    expect(hand).to_have_count(0)
    page.locator(".news").click()
    expect(page.locator(".log .fresh")).to_have_text(["The hand is shown", "It is swept away"])
    screen.button("Watch it again").click()
    page.wait_for_timeout(300)  # Ten times as long as it was first shown.
    expect(page.locator(".latest")).to_have_text("The hand is shown")
    expect(hand).to_have_count(1)
    screen.button("Next").click()
    expect(hand).to_have_count(0)


def test_the_news_is_not_a_bare_roll_or_a_pass(phone):
    screen = phone(
        "self.say('A storm breaks')",
        "self.ask(me, 'Well?', ['done'])",
        "self.roll(6)",
        "self.ask(me, 'And now?', ['more'])",
    )
    screen.button("Done").click()
    screen.button("More").wait_for()
    expect(screen.page.locator(".latest")).to_have_text("A storm breaks")


WIDGET = """
export function render(element, view, table) {
  const button = Object.assign(document.createElement("button"), { className: "plate" });
  button.textContent = `Bell ${view.turn}`;
  button.onclick = () => table.answer([view.question.options[0].key]);
  element.replaceChildren(button);
}
"""
STYLES = """
:root { --tone: rgb(1, 2, 3); }
@media (min-width: 1px) { .plate, h2::after, :is(h2, .zone) { color: var(--tone); } }
"""


def test_a_widgets_styles_and_the_tables_do_not_reach_each_other(phone):
    screen = phone(BUILD, files={"widget.js": WIDGET, "widget.css": STYLES})
    expect(screen.button("Bell 1")).to_have_css("color", "rgb(1, 2, 3)")
    expect(screen.button("Bell 1")).to_have_css("position", "static")
    expect(screen.page.locator(".mine .plate")).to_have_css("position", "relative")
    expect(screen.page.locator(".mine .plate")).to_have_css("color", "rgb(255, 255, 255)")
    expect(screen.page.locator("#prompt")).to_have_css("color", "rgb(255, 210, 94)")


def test_a_double_tap_in_a_widget_is_one_move_though_the_next_question_has_come(phone):
    screen = phone("self.ask(me, 'Ring?', ['ring'])", files={"widget.js": WIDGET})
    # The taps' own times are given, so that a busy computer cannot stretch the gap between them.
    tap = """(button, time) => {
      button.dispatchEvent(new PointerEvent("pointerdown", { pointerType: "touch" }));
      const click = new MouseEvent("click", { detail: 1, bubbles: true });
      button.dispatchEvent(Object.defineProperty(click, "timeStamp", { value: time }));
    }"""
    sent = "() => document.querySelector('.actions').matches('.called')"
    screen.button("Bell 1").evaluate(tap, 1000)
    screen.button("Bell 2").wait_for()
    screen.page.wait_for_function(sent)
    screen.button("Bell 2").evaluate(tap, 1200)
    screen.button("Bell 2").evaluate(tap, 3000)
    screen.button("Bell 3").wait_for()
    screen.page.wait_for_function(sent)
    assert screen.button("Bell 3").evaluate(f"(b) => (({tap})(b, 3200), ({sent})())")
