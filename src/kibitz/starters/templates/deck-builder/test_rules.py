"""Scenario tests: arrange a position, answer, and assert the result. `kibitz check` runs them."""

from pathlib import Path

from kibitz.testing import Scenario

GAME = Path(__file__).parent


def test_the_magician_gives_coins_or_points():
    table = Scenario(GAME, players=2)
    me = table.players[0]
    table.arrange(me.hand, "Magician")
    table.start()
    table.answer("Magician")
    table.answer("gain 2 points")
    assert (me.score, me.coins) == (2, 0)
