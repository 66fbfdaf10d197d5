from pathlib import Path

from kibitz.testing import Scenario, names

GAME = Path(__file__).parent


def test_a_worn_out_card_breaks_and_feeds_the_scrapyard():
    table = Scenario(GAME)
    me = table.players[0]
    crew, _ = table.arrange(me.town, "Blast Crew", "Scrapyard")
    crew.wear = 1
    table.start()
    table.answer("Use Blast Crew")
    assert (me.purse["ore"], me.purse["gear"], names(me.town)) == (3, 2, ["Scrapyard"])


def test_building_sets_off_a_rivals_toll_gate():
    table = Scenario(GAME)
    me, rival, _ = table.players
    table.arrange(rival.town, "Toll Gate")
    table.arrange(me.hand, "Statue")
    table.start()
    table.answer("Build Statue")
    table.answer(0)
    assert (me.score, me.purse["coin"], rival.purse["coin"]) == (5, 0, 3)
