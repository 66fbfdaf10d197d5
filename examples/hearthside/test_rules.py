from pathlib import Path

from kibitz.testing import Scenario

GAME = Path(__file__).parent


def test_a_place_gives_its_heap_and_is_then_taken():
    table = Scenario(GAME)
    table.start()
    table.answer("Coppice")
    assert table.players[0].goods["wood"] == 2 + 3
    assert "Coppice" not in table.labels()


def test_a_yard_is_open_only_to_one_who_can_pay_for_a_building():
    table = Scenario(GAME)
    table.arrange(
        table.game.market, "Woodshed", "Gilded Gate", "Long Barn", "Bell Tower", "Cottage"
    )
    table.players[1].goods.lose("2 wood")
    table.start()
    assert "Builder's Yard" in table.labels()
    table.answer("Common")
    assert "Builder's Yard" not in table.labels()
