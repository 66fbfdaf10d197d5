from pathlib import Path

from kibitz.testing import Scenario


def test_a_pair_beats_a_higher_card():
    table = Scenario(Path(__file__).parent)
    table.stack(table.game.deck, "Jack", "King", "Jack")
    table.start()
    for move in ("raise", "call", "check", "raise", "raise"):
        table.answer(move)
    assert table.labels() == ["fold", "call"]
    table.answer("call")
    assert table.scores == [11, -11]
