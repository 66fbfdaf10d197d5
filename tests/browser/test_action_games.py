"""The games that run in the browser: their ticks match the rules', and their controls work."""

import json
from pathlib import Path
from random import Random

import pytest
from playwright.sync_api import expect

from browser.screens import DESKTOP, PHONE
from kibitz.engine.components.widget_json import plain
from kibitz.engine.replay.sessions import Session
from kibitz.engine.rules.setups import configure
from kibitz.folder.loading import load_game
from kibitz.testing import Scenario

STEPPING = Path(__file__).with_name("stepping.js").read_text().rstrip(";\n")
FIRST_DIFFERENCE = """async ([module, cases]) => {
  const { tick } = await import(module);
  const text = (value) => JSON.stringify(value, (_, part) =>
    part.constructor === Object ? Object.entries(part).sort() : part);
  for (const { settings, start, ticks } of JSON.parse(cases)) {
    let [state, wanted] = [start, start];
    for (const [pressed, changes] of ticks) {
      [state, wanted] = [tick(settings, state, pressed), { ...wanted, ...changes }];
      if (text(state) !== text(wanted)) return { settings, pressed, state, wanted };
    }
  }
}"""
PERFECT = 1000  # A bot of this speed is never late and never misses.
TO_THE_END = 100_000
RUNS, LONGEST_RUN = 10, 1200


def traced(game, options, seed):
    """Every tick of a bot's attempt. In odd runs, stray inputs are mixed in."""
    random, session = Random(seed), Session(configure(load_game(game).rules, options=options), seed)
    session.advance()
    shape, ticks = session.pending[0].shape, []
    pilot = Scenario(game).rules.think_again if seed == 0 and game != "chewy" else shape.pilot
    inputs = shape.value(shape.picks_of(pilot, random.random, random.uniform(0.5, 2))).inputs
    state = shape.start
    while not state.over and len(ticks) < LONGEST_RUN:
        pressed = {name: numbers for tick, name, *numbers in inputs if tick == len(ticks)}
        for name, spans in shape.controls.items():
            if seed % 2 and random.random() < 0.003 * seed:
                pressed[name] = [random.choice(span) for span in spans]
        before, state = state, shape.tick(state, pressed)
        changes = {k: plain(v) for k, v in state._asdict().items() if v != getattr(before, k)}
        ticks.append((pressed, changes))
    settings = plain(shape.data) or dict(session.match.setup.options)
    return {"settings": settings, "start": plain(shape.start), "ticks": ticks}


@pytest.mark.parametrize(
    ("game", "module", "variants"),
    [
        ("flappy-bird-cage", "flight.js", [{}, {"two_pipes": True}, {"gap": 333, "spacing": 281}]),
        ("chewy", "hands.js", [{"bot_height": 4}, {"eat": False, "hand_speed": 11, "hang": 9}]),
    ],
)
def test_the_widget_and_the_rules_agree_tick_for_tick(server, browse, game, module, variants):
    cases = [traced(game, options, seed) for options in variants for seed in range(RUNS)]
    assert sum(len(case["ticks"]) for case in cases) > 6000
    screen = browse(server)
    visit = screen.person.visit(screen.person.open(game, ["me"]))
    address = f"/boxes/{visit.state['table']['box']['copy']}/files/{module}"
    visit.close()
    screen.page.goto("/static/index.html")
    assert screen.page.evaluate(FIRST_DIFFERENCE, [address, json.dumps(cases)]) is None


class Cabinet:
    """An action game whose frames are stepped, and whose keys, mouse and touches are real."""

    def __init__(self, server, browse, game, size, **settings):
        self.screen = browse(server, size=size)
        self.page = self.screen.page
        self.table = self.screen.sit_down(game, ["me"], **settings)
        self.page.locator(".playfield").wait_for()
        self.page.evaluate("new Promise(requestAnimationFrame)")
        self.page.evaluate(STEPPING)
        self.shape = server.game_at(self.table).pending[0].shape
        self.box = self.page.locator(".playfield").bounding_box()
        self._devices = self.screen.context.new_cdp_session(self.page)

    def perfect_inputs(self, pilot):
        return self.shape.value(self.shape.picks_of(pilot, Random(1).random, PERFECT)).inputs

    def step_to(self, tick):
        return self.page.evaluate(f"stepTo({tick})")

    def _spot(self, x, y):
        """The games are 600 high, and x is in their middle 400."""
        box, scale = self.box, self.box["height"] / 600
        return {"x": box["x"] + box["width"] / 2 + (x - 200) * scale, "y": box["y"] + y * scale}

    def click(self, x, y):
        self.page.mouse.click(**self._spot(x, y))

    def touch(self, x, y):
        for kind, points in (("touchStart", [self._spot(x, y)]), ("touchEnd", [])):
            self._devices.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def ending(self):
        self.step_to(TO_THE_END)
        expect(self.page.get_by_role("region", name="The result")).to_be_visible()
        result = self.screen.summary(self.table)["table"]["result"]
        return result["ending"], result["turns"]


def test_the_bird_is_flown_out_by_key_mouse_and_touch(server, browse):
    cabinet, rules = (
        Cabinet(server, browse, "flappy-bird-cage", PHONE),
        Scenario("flappy-bird-cage").rules,
    )

    def pilot(bird, choice):
        is_rested = bird.glide > 8
        return {"flap": ()} if bird.x == 0 else is_rested and rules.think_again(bird, choice)

    flaps = [
        lambda: cabinet.page.keyboard.press("Space"),
        lambda: cabinet.click(200, 300),
        lambda: cabinet.touch(200, 300),
    ]
    for count, (tick, _) in enumerate(cabinet.perfect_inputs(pilot)):
        cabinet.step_to(tick)
        flaps[count % len(flaps)]()
    assert cabinet.ending() == ("escape", 1)


def test_every_bear_is_eaten_by_touch(server, browse):
    cabinet = Cabinet(server, browse, "chewy", PHONE, options={"bot_height": 3})
    for tick, control, *numbers in cabinet.perfect_inputs(cabinet.shape.pilot):
        cabinet.step_to(tick)
        spots = {"reach": numbers, "throw": (245, 470 - 42 * 3), "other": (66, 528)}
        cabinet.touch(*spots[control])
    assert cabinet.ending() == ("colours", 1)


def test_a_bear_is_fetched_by_keys_and_the_clock_runs_on_after_a_miss(server, browse):
    cabinet = Cabinet(server, browse, "chewy", DESKTOP)
    keys, tick = cabinet.page.keyboard, 1

    def steer_to(x, y):
        nonlocal tick
        for axis, to, names in (("x", x, ("Left", "Right")), ("y", y, ("Up", "Down"))):
            far = to - cabinet.step_to(tick)["hand"][axis]
            keys.down(arrow := f"Arrow{names[far > 0]}")
            cabinet.step_to(tick := tick + abs(far) // 7)
            keys.up(arrow)
            now = cabinet.step_to(tick := tick + 1)
        return now

    keys.press("8")
    bear = cabinet.shape.start.bears[0]
    bag = steer_to(bear.x, bear.y)["bag"]
    steer_to(bag["x"], bag["y"])
    assert cabinet.step_to(220)["other"]["bear"] == bear.colour
    keys.press("Space")
    assert cabinet.step_to(TO_THE_END)["dropped"] == "bear"
    expect(cabinet.page.locator(".latest")).to_contain_text("drops the bear")
    cabinet.page.wait_for_function(
        "() => document.querySelector('.widget').attempt?.phase === 'running'", polling=50
    )


def test_a_duel_is_fought_on_the_machine_by_mouse_and_keys(serve, browse):
    server = serve(pace=5)
    screen = browse(server, size=PHONE)
    options = {"pain_limit": 5, "beat_ms": 60_000, "scramble_ms": 60_000}
    table, page = screen.sit_down("shock-duel", ["me", "friend"], options=options), screen.page
    rival = server.person().visit(table)
    assert rival.ask("join", name="Ben") is None
    expect(page.locator("#prompt")).to_contain_text("The needle is at")
    page.keyboard.press("Space")
    expect(page.locator("#prompt")).to_contain_text("Hit the lit switch")
    lit = ["left", "middle", "right"].index(page.inner_text("#prompt").split(": ")[1].strip("! "))
    box = page.locator(".playfield").bounding_box()
    spot = {"x": box["width"] * (0.21 + 0.29 * lit), "y": box["height"] * 0.89}
    page.locator(".playfield").click(position=spot)
    expect(page.get_by_role("region", name="The result")).to_be_visible()
    assert any("gets there first" in line for line in rival.catch_up().log)
    rival.close()
