"""A hand's pairs and runs are features, whichever cards make them up."""

from random import Random

import pytest

from kibitz import Game, Player, zone
from kibitz.bots.base.director import BotDirector
from kibitz.bots.learning.encoding.encoder import Encoder
from kibitz.bots.learning.play.learned import LearnedBot
from kibitz.bots.learning.play.policies import Policy
from kibitz.engine.observation.observation import observation_of
from kibitz.engine.rules.setups import configure
from kibitz.kit import STANDARD_DECK


class Holder(Player):
    hand = zone(seen_by="owner")


class Showing(Game[Holder]):
    player_count = 2
    cards = ()

    def turn(self):
        self.players[0].hand.add(self.cards)
        self.end("shown")


def shape(cards, seat=0, encoder=None):
    setup = configure(Showing)
    match = BotDirector(setup, [LearnedBot(Policy())] * 2, 0).match
    match.game.cards = cards
    match.run()
    encoder = encoder or Encoder(setup)
    facts = encoder.read(seat, observation_of(match, seat), None)
    named = [[*encoder.states.bags][fact] for fact in facts]
    return sorted((name[0].name, name[1]) for name in named if "in hand)" in name[0].name)


def hand(text):
    deck = {card.rank + card.suit[0]: card for card in STANDARD_DECK}
    return [deck[name] for name in text.split()]


@pytest.mark.parametrize("cards", ["3h 3s 3c 9d 9s", "5d 5s Kh Kc Ks"])
def test_any_full_house_has_a_pair_and_a_triple(cards):
    assert [n for name, n in shape(hand(cards)) if name == "(alike in hand) by rank"] == [2, 3]


def test_a_run_is_counted_within_a_suit_and_across_suits():
    found = shape(hand("4h 5h 6h 7s 9h"))
    assert ("(run in hand) by one suit", 3) in found and ("(alike in hand) by suit", 4) in found
    assert ("(run in hand) by any suit", 4) in found


def test_a_rival_sees_no_shape():
    assert shape(hand("3h 3s 3c 4c"), seat=1) == []


def test_a_shape_does_not_depend_on_the_hands_that_came_before():
    random, used = Random(1), Encoder(configure(Showing))
    for _ in range(30):
        cards = random.sample(STANDARD_DECK, 7)
        assert shape(cards, encoder=used) == shape(cards)
