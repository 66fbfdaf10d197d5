"""Every bundled game is played to its end on a phone's screen, by clicking on what is lit."""

from random import Random
from typing import NamedTuple

import pytest
from playwright.sync_api import expect

from browser.screens import PHONE, UNPAINTED, Screen
from kibitz.engine.rules.setups import configure, editions_of, player_range, usual_edition
from kibitz.engine.state.outcomes import HORIZON, STOPPED, UNFINISHED
from kibitz.folder.catalogue import bundled_ids
from kibitz.folder.loading import load_game

FIRST_CLICKS, MOST_CLICKS = 6, 300


class Short(NamedTuple):
    """How to keep a game short.

    Clicks are at random, unless `spaces` names them. After the first few, the button that says
    `favourite` is taken whenever it is there.
    """

    options: dict = {}
    seed: int = 1
    rival: str = "random"
    favourite: str | None = None
    spaces: str = ""


SLOW_HAND = "random@0.1"  # On a sped-up clock, a bot would win every race before the first click.
SHORT = {
    "chef-check": Short({"target": 10, "hand_size": 4, "card_penalty": 0}, rival="eager"),
    "chip-duel": Short({"target": 2}),
    "countryside": Short({"start_food": 2, "start_plots": 2, "consumption_die": 20}),
    "crazy-climber": Short(
        {"start_grip": 100, "hand_size": 30, "hand_limit": 80, "hand_to_play": 0},
        rival="careful",
        favourite="Done",
    ),
    "crazy-eights": Short({"hand_size": 2}),
    "deadline": Short({"terms": 1, "days": 2}, rival="keen"),
    "diez": Short({"numbers_to_win": 2, "grab_ms": 60_000}, rival=SLOW_HAND),
    "four-in-a-row": Short({"line": 3}),
    "getout": Short({"target": 3}, rival="keen"),
    "goofspiel": Short({"cards": 4}),
    "kitty-quest": Short({"die_sides": 50, "extra_need": -10}, favourite="Done"),
    "manga-monopoly": Short({"laps": 1}),
    "melting-mystery": Short({"rounds": 2}),
    "mow-masters": Short(
        {"lawn_width": 3, "lawn_height": 2, "setbacks": 2, "roll_ms": 0}, rival=SLOW_HAND
    ),
    "pig": Short({"target": 12}),
    "poker-for-kids": Short({"hands": 2}),
    "quads": Short({"rounds": 1}),
    "quantum-orcas": Short({"rounds": 2}),
    "rule-ball": Short({"playtime": 4, "rule_limit": 1}),
    "rules-of-war": Short(rival="me", spaces="f2 f3 e7 e5 g2 g4 d8 h4"),
    "scoop-speed": Short({"stack_size": 6}, rival=SLOW_HAND),
    "shock-duel": Short({"pain_limit": 5, "beat_ms": 60_000}, rival=SLOW_HAND),
    "witchs-brew": Short({"target": 2, "lone_harvest": 9}, rival="wise", favourite="Roll"),
}


def editions_to_play():
    """The one that the lobby offers first and, if another is endless, that one too."""
    for game in bundled_ids():
        folder = load_game(game)
        usual, rules = usual_edition(folder.rules), folder.rules
        endless = [name for name in editions_of(rules) if configure(rules, edition=name).endless]
        yield game, usual, usual in endless
        if endless and usual not in endless:
            yield game, endless[-1], True


@pytest.fixture(scope="module")
def phone(chromium, shared_server):
    screen = Screen(chromium, shared_server, host=False, size=PHONE, motion=False, stranger=False)
    screen.context.add_init_script(UNPAINTED)
    yield screen
    screen.close()


@pytest.fixture
def screen(phone):
    """The games share one page, which saves starting a browser process for each."""
    phone.chance, phone.faults = Random(0).random, []
    yield phone
    assert not phone.faults


@pytest.mark.parametrize(("game", "edition", "is_endless"), list(editions_to_play()))
def test_a_game_is_played_to_its_end_by_clicking(server, screen, game, edition, is_endless):
    short, (fewest, most) = SHORT.get(game, Short()), player_range(load_game(game).rules)
    seats = ["me", *[short.rival] * (min(max(fewest, 2), most) - 1)]
    server.lobby.settings.seeds.start_at(short.seed)
    table = screen.sit_down(game, seats, edition=edition, options=short.options)
    if is_endless:
        assert screen.play(FIRST_CLICKS) == FIRST_CLICKS
        screen.end_the_game()
    elif short.spaces:
        for space in short.spaces.split():
            screen.lit(space).click()
    else:
        clicks = screen.play(FIRST_CLICKS) + screen.play(
            MOST_CLICKS - FIRST_CLICKS, short.favourite
        )
        assert clicks < MOST_CLICKS, "Give this game an entry in SHORT."
    expect(screen.page.get_by_role("region", name="The result")).to_be_visible()
    assert screen.broken_pictures() == []
    summary, record = (
        screen.summary(table),
        screen.person.http.get(f"/api/tables/{table}/record.json"),
    )
    assert any(seat in summary["seats"] for seat, *_ in record.json()["answers"])
    ending = summary["table"]["result"]["ending"]
    assert ending == STOPPED if is_endless else ending not in (*UNFINISHED, HORIZON, STOPPED)
