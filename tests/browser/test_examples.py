"""Each mid-weight example is played to its end by clicks on a phone's screen."""

from random import Random

import pytest
from playwright.sync_api import expect
from serving import Server

from browser.conftest import PACE
from browser.midgame import EXAMPLES
from browser.screens import UNPAINTED, UPRIGHT, Screen
from kibitz.engine.state.outcomes import CUT_OFF

from helpers import ROOT

MOST_CLICKS = 400
# The rivals, and options that keep the game short.
TABLES = {
    "cinderworks": (["random"], {"rounds": 3}),
    "fenland": (["random"] * 3, {}),
    "hearthside": (["random"], {"rounds": 2}),
    "saltmarket": (["money"], {}),
    "thornwood": (["random"], {}),
}


@pytest.fixture(scope="module")
def phone(chromium, tmp_path_factory):
    data = tmp_path_factory.mktemp("tables")
    with Server(data, folders=EXAMPLES, pace=3 * PACE, seeds=lambda: 1) as server:
        screen = Screen(chromium, server, False, UPRIGHT, False, False, touch=True)
        screen.context.add_init_script(UNPAINTED)
        yield screen
        screen.close()


@pytest.mark.parametrize("game", TABLES)
def test_an_example_is_played_to_its_end_and_its_scores_add_up(phone, game):
    assert not [*(ROOT / "examples" / game).glob("widget.*")]
    phone.chance, phone.faults = Random(0).random, []
    rivals, options = TABLES[game]
    table = phone.sit_down(game, ["me", *rivals], options=options)
    assert 3 < phone.play(MOST_CLICKS) < MOST_CLICKS
    result = phone.summary(table)["table"]["result"]
    assert result["ending"] not in CUT_OFF
    phone.button("How it ended").tap()
    afterword = phone.page.get_by_role("dialog")
    expect(afterword).to_contain_text(f"“{result['ending']}”")
    expect(afterword.get_by_role("group", name="How to win")).to_contain_text("Winning")
    points = afterword.locator(".scoring").first.locator("td:last-child").all_inner_texts()
    assert sum(int(each.replace("\N{MINUS SIGN}", "-")) for each in points) == result["scores"][0]
    assert phone.broken_pictures() + phone.faults == []
