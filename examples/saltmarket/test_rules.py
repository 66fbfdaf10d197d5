from pathlib import Path

from kibitz.testing import Scenario, names

GAME = Path(__file__).parent


def test_the_sea_hag_draws_two_and_fouls_each_rival():
    table = Scenario(GAME, players=3)
    me, *rivals = table.players
    table.arrange(me.hand, "Sea Hag", "Regatta")
    table.start()
    table.answer("Regatta")
    table.answer("Sea Hag")
    assert len(me.hand) == 2
    assert (table.game.actions, table.game.buys, table.game.coins) == (1, 2, 2)
    assert [names(rival.discards) for rival in rivals] == [["Barnacle"], ["Barnacle"]]
    assert table.scores == [3, 2, 2]
