from collections import Counter
from dataclasses import dataclass

import pytest

from kibitz import Card, Game, Grid, zone
from kibitz.engine.components.walker import Unsupported
from kibitz.engine.state.snapshots import position_key, restore, take_snapshot

from helpers import bot_match


@dataclass
class Camp:
    owner: object
    stores: list


class Rich(Game):
    deck = zone()

    def setup(self):
        self.deck.add([Card("A"), Card("B")])
        self.piles = [self.new_zone("pile", "nobody")]
        self.coins = self.new_supply("coins", 5)
        self.first = self.second = [1]
        self.board = Grid(2, 2)
        self.board[0, 0] = self.camp = Camp(self.players[1], self.first)
        self.counts = Counter({self.players[0]: 2})

    def turn(self, player):
        self.deck.draw(to=self.piles[0])
        self.coins.take()
        self.first.append(self.turns)
        self.counts[player] += 1


@pytest.fixture
def match():
    match = bot_match(Rich, ["random"] * 2)
    match.run(until_turn=1)
    return match


def test_a_snapshot_can_be_restored_again_and_again(match):
    snapshot, position = take_snapshot(match), position_key(match)
    for _ in range(2):
        match.run(until_turn=2)
        assert position_key(match) != position
        restore(match, snapshot)
        assert position_key(match) == position
        assert (match.game.first, match.game.coins.left, len(match.game.deck)) == ([1, 1], 4, 1)


def test_shared_values_stay_shared_and_belong_to_the_new_match(match):
    other = bot_match(Rich, ["random"] * 2)
    restore(other, take_snapshot(match))
    game = other.game
    assert game.first is game.second is game.camp.stores is not match.game.first
    assert game.board[0, 0] is game.camp and game.camp.owner is other.players[1]
    assert game.piles[0] is other.zones[1] and game.piles[0].seen_by == "nobody"
    assert game.counts[other.players[0]] == 3 and game.counts[other.players[1]] == 0


@pytest.mark.parametrize("value", [{1}, [object()], iter([]), len])
def test_other_values_are_refused_by_attribute(match, value):
    match.game.oddity = value
    with pytest.raises(Unsupported, match="`oddity` holds"):
        take_snapshot(match)
