"""Scenario tests: arrange a position, answer, and assert the result. `kibitz check` runs them."""

from pathlib import Path

from kibitz.testing import Scenario

GAME = Path(__file__).parent


def test_butterflies_add_a_point_to_a_flower():
    table = Scenario(GAME, players=2)
    me = table.players[0]
    table.arrange(me.bed, "Clover", "Butterflies")
    table.start()
    table.answer("Work Clover")
    assert me.score == 2
