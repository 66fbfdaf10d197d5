"""Every bundled game and example in mid-game, by touch, on a phone held upright and sideways."""

from pathlib import Path

import pytest
from serving import Clock, Server

from browser.midgame import EXAMPLES, GAMES, reach_midgame
from browser.screens import SIDEWAYS, UNPAINTED, UPRIGHT, Screen

IN_SIGHT = Path(__file__).with_name("in_sight.js").read_text().rstrip(";\n")
NOTE_ANSWERS = """() => {
  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = function (text) {
    window.hasAnswered ||= JSON.parse(text).type === "answer";
    send.call(this, text);
  };
}"""
HAS_RESPONDED = """() =>
  window.hasAnswered || document.querySelector('main [aria-pressed=true], dialog')"""
FULL_TABLES = {"cinderworks": 4, "hearthside": 4, "poker-for-kids": 6, "saltmarket": 4}


@pytest.fixture(scope="module")
def still_server(tmp_path_factory):
    data = tmp_path_factory.mktemp("tables")
    with Server(data, folders=EXAMPLES, seconds=Clock(), seeds=lambda: 1) as server:
        yield server


@pytest.fixture(scope="module")
def phone(chromium, still_server):
    screen = Screen(chromium, still_server, True, UPRIGHT, False, False, touch=True)
    screen.context.add_init_script(UNPAINTED)
    yield screen
    screen.close()


def faults_at(screen, size):
    screen.page.set_viewport_size(size)
    screen.page.wait_for_function("(width) => innerWidth === width", arg=size["width"])
    return [f"At {size['width']} wide. {fault}" for fault in screen.page.evaluate(IN_SIGHT)]


def sit_in_midgame(server, phone, game, players=None):
    phone.faults = []
    table = reach_midgame(server, phone.person, game, players=players)
    phone.page.goto(f"/tables/{table}")
    phone.page.locator(".actions.called, .actions .go-on").first.wait_for()
    if phone.page.locator(".widget").count():
        phone.page.locator(".widget > *").first.wait_for(state="attached")


@pytest.mark.parametrize(
    ("game", "players"), [*[(game, None) for game in GAMES], *FULL_TABLES.items()]
)
def test_all_that_matters_is_in_sight_and_can_be_pressed(still_server, phone, game, players):
    sit_in_midgame(still_server, phone, game, players)
    assert faults_at(phone, UPRIGHT) + faults_at(phone, SIDEWAYS) + phone.faults == []
    phone.page.evaluate(NOTE_ANSWERS)
    phone.page.touchscreen.tap(*phone.aim())
    phone.page.wait_for_function(HAS_RESPONDED)


def test_the_check_finds_what_is_covered_small_or_off_the_screen(still_server, phone):
    sit_in_midgame(still_server, phone, "crazy-eights")
    phone.page.evaluate("""() => {
      const spoil = (part, style) => Object.assign(document.querySelector(part).style, style);
      spoil(".mine", { position: "fixed", inset: "150px 0 200px", zIndex: 9 });
      spoil("#prompt", { translate: "0 400px" });
      spoil(".aids button", { width: "30px" });
    }""")
    faults = "\n".join(faults_at(phone, UPRIGHT))
    for fault in ("covered: Play a card", "covered: pile", "30 by 44 pixels: Undo"):
        assert fault in faults
