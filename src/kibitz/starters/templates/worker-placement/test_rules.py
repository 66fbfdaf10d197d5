"""Scenario tests: arrange a position, answer, and assert the result. `kibitz check` runs them."""

from pathlib import Path

from kibitz.testing import Scenario

GAME = Path(__file__).parent


def test_a_place_takes_its_cost_and_holds_one_worker():
    table = Scenario(GAME, players=2)
    me, rival = table.players
    me.hold.gain("1 coin")
    rival.hold.gain("1 coin")
    table.start()
    table.answer("Inn")
    assert (me.score, me.hold["coin"]) == (3, 0)
    assert "Inn" not in table.labels()
