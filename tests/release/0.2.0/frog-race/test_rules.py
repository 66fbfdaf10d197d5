"""Scenario tests: arrange a position, answer, and assert the result. `kibitz check` runs them."""

from pathlib import Path

from kibitz.testing import Scenario

GAME = Path(__file__).parent


def test_the_frog_at_the_back_picks_first_and_can_catch_a_duck():
    table = Scenario(GAME, players=2)
    ahead, behind = table.players
    ahead.position = 5
    table.stack(table.game.deck, "Skip", "Hop", "Crawl")
    table.start()
    assert table.asked is behind
    table.answer("Skip")
    assert behind.position == 8
