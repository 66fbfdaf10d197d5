"""One person at a table: each shape of question, undo, the keyboard and motion."""

from playwright.sync_api import expect

from browser.screens import PHONE

from helpers import write_game

SAMPLER = """
class Sampler(Game):
    '''One question of each shape.'''

    player_count = 1

    def turn(self, player):
        self.say("Bid {n}", n=self.ask(player, "How much?", number(2, 9)))
        fruit = self.ask(player, "Which fruit?", some(["fig", "lime", "plum"], 2))
        self.say("Took {fruit}", fruit="+".join(sorted(fruit)))
        order = self.ask(player, "In what order?", ordering(["soup", "fish", "pie"]))
        self.say("Served {order}", order=">".join(order))
        while self.window("Shout?", {player: ["shout"]}):
            self.say("A shout")
        self.ask(player, "Ready?", ["crash", "burn"])
        raise ValueError("<b>planted</b>")
"""
COUNT_GLIDES = """
window.glides = 0;
const animate = Element.prototype.animate;
Element.prototype.animate = function (...how) { window.glides++; return animate.apply(this, how); };
addEventListener("animationstart", () => window.glides++, true);
"""


def test_each_shape_of_question_is_answered_and_a_crash_is_explained(serve, browse, tmp_path):
    folders = [tmp_path / write_game(tmp_path, SAMPLER)]
    screen = browse(serve(folders=folders, seconds=lambda: 0))  # No window closes by itself.
    page, log = screen.page, screen.page.get_by_role("region", name="Log")
    screen.sit_down("game", ["me"])
    page.get_by_role("spinbutton").fill("7")
    expect(page.get_by_role("slider")).to_have_value("7")
    screen.audit([PHONE])
    screen.button("Confirm").click()
    expect(log).to_contain_text("Bid 7")
    screen.button("Plum").click()
    expect(screen.button("Confirm 1")).to_be_disabled()
    for name in ("Fig", "Confirm 2", "Pie", "Soup", "Fish", "Confirm 3"):
        page.get_by_role("button", name=name).click()
    expect(log).to_contain_text("Took fig+plum")
    expect(log).to_contain_text("Served pie>soup>fish")
    screen.button("Hold on").click()
    expect(page.get_by_text("Held by Player 1")).to_be_visible()
    screen.button("Shout").click()
    expect(log).to_contain_text("A shout")
    screen.button("Go on").click()
    screen.button("Crash").click()
    expect(page.locator("#prompt")).to_have_text("The game's rules broke")
    expect(page.locator(".fault")).to_contain_text("<b>planted</b>")


def test_a_move_can_be_undone_but_not_a_roll(server, browse):
    screen = browse(server)
    lit = screen.page.locator("[data-lit]")
    screen.sit_down("tic-tac-toe", ["me", "me"])
    expect(lit).to_have_count(9)
    expect(screen.page.get_by_role("button", name="Undo")).to_be_disabled()
    screen.click_a_move()
    expect(lit).to_have_count(8)
    screen.button("Undo Player 1's move").click()
    expect(lit).to_have_count(9)
    expect(screen.page.get_by_role("region", name="Log")).to_contain_text("Nothing has happened")

    screen.sit_down("pig", ["me", "me"])
    screen.button("Roll").click()
    expect(screen.page.locator(".log")).to_contain_text("rolls")
    expect(screen.button("Roll")).to_be_visible()
    expect(screen.page.get_by_role("button", name="Undo")).to_be_disabled()


def tab_to(page, target):
    expect(target).to_be_visible()
    for _ in range(100):
        if target.evaluate("(element) => element === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {target}")


def test_a_game_is_opened_played_and_replayed_by_keyboard_alone(server, browse):
    screen = browse(server)
    page, keys = screen.page, screen.page.keyboard
    page.goto("/")
    tab_to(page, page.get_by_label("Find a game"))
    keys.type("tic-tac")
    tab_to(page, screen.button("Tic-Tac-Toe"))
    keys.press("Enter")
    tab_to(page, page.get_by_label("Seat 2", exact=True))
    keys.type("Bot: p")
    tab_to(page, screen.button("Open the table"))
    keys.press("Enter")
    page.wait_for_url("**/tables/*")
    while screen.aim():
        keys.press("ArrowRight")
        expect(page.locator("[data-lit]:focus")).to_have_count(1)
        keys.press("Enter")
        expect(page.locator("#prompt")).to_be_focused()
    expect(page.locator("#spoken")).to_contain_text("Player 1")
    tab_to(page, page.get_by_role("link", name="Replay"))
    keys.press("Enter")
    expect(page.get_by_text("Step 0 of")).to_be_visible()
    keys.press("ArrowRight")
    expect(page.get_by_text("Step 1 of")).to_be_visible()


def test_cards_move_unless_motion_is_reduced(server, browse):
    glides = {}
    for motion in (True, False):
        screen = browse(server, size=PHONE, motion=motion)
        screen.page.add_init_script(COUNT_GLIDES)
        screen.sit_down("goofspiel", ["me", "random"], options={"cards": 3})
        screen.click_a_move()
        expect(screen.page.locator(".mine [data-lit]")).to_have_count(2)
        glides[motion] = screen.page.evaluate("glides")
    assert glides[True] > 0 and glides[False] == 0


def test_the_rules_and_a_closer_look_are_at_hand_on_a_phone(server, browse):
    screen = browse(server, size=PHONE)
    page = screen.page
    screen.sit_down("chef-check", ["me", "random", "random"])
    screen.aim()
    screen.audit()
    page.locator(".mine .card").last.click()
    expect(page.get_by_role("dialog")).to_contain_text("A closer look")
    screen.audit()
    screen.button("Close").click()
    rules = screen.panel("Rules")
    expect(rules).to_contain_text("You are rival chefs")
    screen.audit()
    page.mouse.click(20, 800)
    expect(rules).to_be_hidden()
