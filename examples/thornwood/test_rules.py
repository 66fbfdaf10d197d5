from pathlib import Path

from kibitz.testing import Scenario, names

GAME = Path(__file__).parent


def test_a_death_takes_away_the_health_that_kept_another_alive():
    table = Scenario(GAME)
    me, rival = table.players
    table.arrange(me.field, "Bear")
    _, stoat, _ = table.arrange(rival.field, "Stag King", "Stoat", "Grave Moth")
    stoat.damage = 1
    table.start()
    table.answer("Attack … with Bear")
    table.answer("Stag King")
    assert names(rival.field) == ["Grave Moth"]
    assert me.life == 18


def test_a_charm_strengthens_its_host_and_leaves_with_it():
    table = Scenario(GAME)
    me, rival = table.players
    table.arrange(rival.hand, "Thorn Crown")
    [wisp] = table.arrange(rival.field, "Wisp")
    table.arrange(me.field, "Bear")
    table.start()
    table.answer("end turn")
    table.answer("Cast Thorn Crown")
    assert table.game.value_of(wisp, "attack") == 3
    table.answer("Attack … with Wisp")
    table.answer("Bear")
    assert sorted(names(rival.discard)) == ["Thorn Crown", "Wisp"]
