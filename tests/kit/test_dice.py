from collections import Counter

import pytest

from kibitz import Game, Player, zone
from kibitz.engine.base.errors import RulesError
from kibitz.kit import SecretDice
from kibitz.testing import Scenario


class Shaker(Player):
    cup = zone(seen_by="owner")


class Cups(Game[Shaker]):
    def setup(self):
        self.dice = SecretDice(self, 3, sides=3)
        self.dice.roll(2, into=self.players[0].cup)
        self.dice.roll(1, into=self.players[1].cup)

    def turn(self, player):
        self.say("{cup}", cup=list(self.players[0].cup))
        self.ask(player, "Go on?", ["yes"])


def test_dice_fall_independently_and_only_their_owner_sees_them():
    table = Scenario(Cups)
    cup, pairs = table.players[0].cup, Counter()
    for _ in range(1800):
        table.game.dice.roll(2, into=cup)
        pairs[tuple(die.pips for die in cup)] += 1
    assert len(pairs) == 9 and all(150 < count < 250 for count in pairs.values())
    table.start()
    assert "card" not in table.log(table.players[0])[-1]
    assert not any(
        sign.isdigit() for sign in table.log(table.players[1])[-1].replace("2 cards", "")
    )


def test_dice_in_another_cup_are_not_free():
    table = Scenario(Cups)
    with pytest.raises(RulesError, match="only 2 are free"):
        table.game.dice.roll(3, into=table.players[0].cup)
