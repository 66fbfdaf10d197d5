"""Actions, and that the engine's new names take nothing from a game."""

import pytest

from kibitz import Card, Game, Player, action, number, persona, resources, some, zone
from kibitz.engine.base.errors import RulesError
from kibitz.engine.components.values import to_json
from kibitz.engine.rules.setups import configure
from kibitz.table.base.messages import Event
from kibitz.table.game_host.live_game import LiveGame
from kibitz.testing import Scenario, names

from helpers import bot_match


class Tool(Card):
    cost: int


class Smith(Player):
    hand = zone(seen_by="owner")
    bench = zone()
    purse = resources(coin=3)


class Forge(Game[Smith]):
    deck = zone(seen_by="nobody")

    def setup(self):
        for player in self.players:
            player.hand.add([Tool("Awl", 1), Tool("Saw", 3), Tool("Lathe", 4)])
        self.deck.add(Tool("File", 2), copies=3)

    def turn(self, player):
        actions = [self.fit, self.save, self.scrap, self.dig, "rest"]
        self.result = self.act(player, "Your move", actions)

    @action(
        "Fit {card} for {rival}",
        card="hand",
        rival=lambda self, player, card: [] if card.name == "Awl" else self.others(player),
        cost=lambda self, player, card: {"coin": card.cost},
        say="{player} fits {card}",
    )
    def fit(self, player, card, rival):
        player.hand.move(card, to=rival.bench)
        self.say("Done")
        return "fitted"

    @action("Save {count} coins", count=("How many?", lambda self, player: number(1, 2)))
    def save(self, player, count):
        player.purse.gain(coin=count)

    @action("Scrap {cards}", cards=lambda self, player: some(player.bench, 1))
    def scrap(self, player, cards):
        player.bench.move(cards, to=self.deck)

    @action("Dig", when=lambda self, player: self.deck, cost="1 coin")
    def dig(self, player):
        self.deck.draw(to=player.hand)


def test_only_what_can_be_paid_for_and_finished_is_offered():
    table = Scenario(Forge)
    table.start()
    assert table.labels() == ["Fit Saw for …", "Save … coins", "Dig", "rest"]
    table.answer("Fit Saw for …")
    me, rival = table.players
    assert (table.prompt, me.purse["coin"]) == ("Fit Saw for which rival?", 3)
    table.answer(rival)
    assert (table.game.result, me.purse["coin"], names(rival.bench)) == ("fitted", 0, ["Saw"])
    assert table.log() == ["Player 1 fits Saw", "Player 1 pays 3 coin", "Done"]
    assert "Scrap …" in table.labels()
    table.answer("Save … coins")
    table.answer(2)
    table.answer("rest")
    assert (table.game.result, rival.purse["coin"]) == ("rest", 5)


def test_a_person_can_go_back_a_step_until_something_is_revealed():
    play = LiveGame(configure(Forge), 0)

    def choose(at):
        play.apply(Event("answer", 0, [to_json(play.pending[0].shape.options[at])], None))

    choose(0)
    assert play.can_undo(0) and play.pending[0].prompt == "Fit {card} for which rival?"
    play.apply(Event("undo", 0, [], None))
    assert play.pending[0].prompt == "Your move" and play.match.players[0].purse["coin"] == 3
    choose(2)
    assert not play.can_undo(0)


@pytest.mark.parametrize(
    ("declare", "why"),
    [
        (lambda: action("Go {there}")(lambda self, player: 0), "no target for {there}"),
        (lambda: action("Go", card="hand")(lambda self, player: 0), "must take self, player, card"),
        (lambda: action("Go", when=lambda self: 1)(lambda self, player: 0), "lambda self, player:"),
        (lambda: action(lambda self, player: 0), "Give an action a label"),
    ],
)
def test_a_wrong_declaration_says_how_to_write_it(declare, why):
    with pytest.raises(RulesError, match=why):
        declare()


class Helpers:
    def trigger(self):
        return "the mixin's"


class OwnNames(Game, Helpers):
    act = 1
    value_of = {}

    def resolve(self):
        return "the game's"

    def turn(self, player):
        self.act += 1
        self.can_resolve = self.trigger(), self.resolve()
        self.end(self.ask(player, "Which?", ["a", "the game's 2"]))


def test_a_game_keeps_its_own_use_of_the_new_names():
    own = {"own": persona(lambda game, me, choice: f"{game.resolve()} {game.act}")}
    match = bot_match(OwnNames, ["own", "own"], personas=own)
    assert match.run().ending == "the game's 2"
    assert match.game.can_resolve == ("the mixin's", "the game's")
