from pathlib import Path

from kibitz.testing import Scenario

GAME = Path(__file__).parent


def test_a_tile_goes_beside_the_fen_and_scores_for_its_like():
    table = Scenario(GAME)
    fen = table.game.fen
    [twin] = table.arrange(table.game.row, fen[fen.centre].name)
    table.start()
    table.answer(twin)
    assert sorted(table.labels()) == ["c4", "d3", "d5", "e4"]
    table.answer("d5")
    table.answer("d5")
    assert table.scores == [1, 0]
    fen = table.game.fen
    assert fen.pieces_on(*fen.region(fen.centre, "terrain")) == [table.players[0]]
