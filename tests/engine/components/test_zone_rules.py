"""Zones that look after themselves."""

import pytest

from kibitz import Card, Game, Player, option, pass_round, zone
from kibitz.engine.base.errors import RulesError
from kibitz.engine.rules.setups import configure
from kibitz.testing import Scenario, names

from helpers import ROOT


class Keeper(Player):
    hand = zone(seen_by="owner", size=3, overflow="discard")
    shelf = zone(size=2)
    open_hand = zone(seen_by="team")


class Shop(Game[Keeper]):
    player_count = 4
    stalls = option(3)
    deck = zone(seen_by="nobody", reshuffle="discard")
    market = zone(refill="deck", size="stalls")
    news = zone(size=2, overflow="discard")
    discard = zone()

    def team(self, player):
        return "odd" if player.seat % 2 else "even"

    def setup(self):
        self.deck.add([Card(str(number)) for number in range(20)])
        for player in self.players:
            self.deck.deal(1, to=player.open_hand)

    def turn(self, player):
        self.deck.deal(self.ask(player, "Draw", [0, 5]), to=player.hand)


def test_a_market_fills_after_setup_and_whenever_a_card_leaves():
    game = Scenario(Shop, stalls=2).game
    assert names(game.market) == ["15", "14"]
    game.market.move(game.market[0], to=game.discard)
    assert names(game.market) == ["14", "13"]
    game.market.move_all(to=game.discard)
    assert names(game.market) == ["12", "11"] and game.market.is_full


def test_a_deck_takes_its_discards_only_once_it_has_run_out():
    table = Scenario(Shop)
    game, loose = table.game, table.game.new_zone("loose")
    game.deck.deal(11, to=game.discard)
    drawn = game.deck.deal(4, to=loose)
    assert names(drawn[:2]) == ["1", "0"] and (len(drawn), len(game.deck), len(game.discard)) == (
        4,
        9,
        0,
    )
    assert len(game.deck.deal(99, to=loose)) == 9 and "deck" in table._match.shortages
    with pytest.raises(RulesError, match="no card in the deck"):
        game.deck.draw(to=loose)
    loose.move(drawn[0], to=game.discard)
    assert game.deck.top is drawn[0]


def test_a_full_zone_takes_no_more_or_sheds_the_excess():
    table = Scenario(Shop)
    game, me = table.game, table.players[0]
    assert len(game.deck.deal(5, to=me.shelf)) == 2
    game.deck.deal(3, to=game.news)
    assert (names(game.news), names(game.discard)) == (["9", "8"], ["10"])
    table.start()
    table.answer(5)
    assert table.prompt == "Your hand holds only 3: give up 2"
    table.answer(["7", "3"])
    assert names(me.hand) == ["6", "5", "4"]
    with pytest.raises(RulesError, match="room for only 2"):
        game.deck.draw(to=me.shelf)


def cards_seen(table, reader, name):
    zones = [each for each in table.view(reader)["zones"] if each["zone"] == name]
    return [sum("card" in card for card in each["cards"]) for each in zones]


def test_a_team_sees_its_zones_and_nobody_else_does():
    table = Scenario(Shop)
    assert cards_seen(table, table.players[2], "open hand") == [1, 0, 1, 0]
    assert cards_seen(table, None, "open hand") == [0, 0, 0, 0]
    table = Scenario(ROOT / "tests/cases/faults/team-zone")
    assert [cards_seen(table, each, "store") for each in table.players] == [[2, 0], [0, 2]] * 2


def test_a_game_with_a_teams_zone_passes_its_checks(cli, brief_checks):
    assert cli("check", ROOT / "tests/cases/faults/team-zone", "--jobs", 1).status == 0


def test_hands_are_passed_all_at_once_and_only_the_two_players_know_each():
    table = Scenario(Shop)
    for player in table.players:
        table.game.deck.deal(2, to=player.hand)
    before = [names(player.hand) for player in table.players]
    pass_round((player.hand for player in table.players), places=-1)
    assert [names(player.hand) for player in table.players] == [*before[1:], before[0]]
    assert cards_seen(table, table.players[1], "hand") == [2, 2, 0, 0]


@pytest.mark.parametrize(
    ("plan", "why"),
    [
        ({"reshuffle": "discrad"}, "Did you mean 'discard'"),
        ({"refill": "deck"}, "needs a size"),
        ({"size": "stals"}, "Did you mean 'stalls'"),
        ({"size": -1}, "whole number"),
        ({"seen_by": "team"}, "belongs to no team"),
    ],
)
def test_a_zone_that_cannot_work_is_refused(plan, why):
    with pytest.raises(RulesError, match=why):
        configure(type("Odd", (Shop,), {"odd": zone(**plan)}))


@pytest.mark.parametrize("size", [None, 9])
@pytest.mark.parametrize(
    ("gets_the_rest", "rest", "is_short"), [(0, 2, False), (0, 0, True), (0, 9, True), (1, 2, True)]
)
def test_a_deal_that_is_finished_after_a_reshuffle_is_no_shortage(
    gets_the_rest, rest, is_short, size
):
    class Kennel(Game):
        deck = zone(seen_by="nobody")
        rested = zone(size=size)

        def setup(self):
            self.deck.add(Card("Dog"))
            self.rested.add(Card("Dog"), copies=4)
            teams = [self.new_zone(name) for name in ("mine", "yours")]
            self.deck.deal(3, to=teams[0])
            self.rested.move_all(to=self.deck)
            self.deck.deal(rest, to=teams[gets_the_rest])

        def turn(self, player):
            self.ask(player, "Go on?", ["yes", "no"])

    assert ("deck" in Scenario(Kennel)._match.shortages) == is_short
