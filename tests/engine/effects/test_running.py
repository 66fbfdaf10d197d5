"""What effects do."""

import pytest

from kibitz import Card, Effect, Game, Player, Price, persona, resources, state, verb, zone
from kibitz.bots.base.personas import PersonaBot
from kibitz.engine.base.errors import RulesError
from kibitz.testing import Scenario, names


class Works(Card):
    type: str = "mine"
    size: int = 1
    cost: Price = ""
    effect: Effect = ""
    tired = state(False)
    wear = state(0)


class Baron(Player):
    hand = zone(seen_by="owner")
    town = zone(in_play=True)
    purse = resources("gear", ore=3, coin=1)
    life = 5


class Town(Game[Baron]):
    player_count = 3
    deck = zone(seen_by="nobody", reshuffle="heap")
    heap = zone()
    market = zone()
    weather = zone(in_play=True)
    notes = []

    def setup(self):
        self.deck.add(Works("Filler"), copies=5)
        self.market.add([Works("Cheap", cost="3 ore"), Works("Dear", cost="2 coin")])
        for player in self.players:
            player.town.add([Works("Pit"), Works("Big Forge", "forge, hot", 4)])

    def turn(self, player):
        self.ask(player, "Go on?", ["yes"])

    def use(self, player, card, effect):
        self.resolve(player, card, effect)

    def happen(self, player, card):
        self.trigger(player, "build", card)

    def ring(self, player):
        self.trigger(player, "ring")

    def finish(self):
        self.end("done")

    @verb
    def note(self, player, word: str, source):
        self.notes.append((word, player.seat, source.name))

    @verb("ring the bell")
    def bell(self, player):
        self.trigger(player, "ring")

    @verb("tax {rival} by {price}")
    def tax(self, player, rival, price: Price):
        rival.purse.give(price, to=player.purse)


def run(effect, *answers):
    table = Scenario(Town)
    me = table.players[0]
    table.start(table.game.use, me, me.town[0], effect)
    for answer in answers:
        table.answer(answer)
    assert table.prompt == "Go on?"
    return table


def figures(player):
    return *map(player.purse.get, ("ore", "coin", "gear")), player.score, len(player.hand)


@pytest.mark.parametrize(
    ("effect", "answers", "expected"),
    [
        ("gain 2 ores and a coin; draw 2", [], (5, 2, 0, 0, 2)),
        ("+1 card, +2 vp, -1 ore", [], (2, 1, 0, 2, 1)),
        ("lose 9 ore and 2 points", [], (0, 1, 0, -2, 0)),
        ("pay 2 ore and 1 coin: gain 2 gear", [], (1, 0, 2, 0, 0)),
        ("pay 2 ore and 2 ore: gain 2 gear. gain 1 coin", [], (3, 2, 0, 0, 0)),
        ("gain 1 ore or 2 coin", ["gain 2 coin"], (3, 3, 0, 0, 0)),
        ("you may pay 1 ore: gain 3 points", ["yes"], (2, 1, 0, 3, 0)),
        ("you may pay 1 ore: gain 3 points", ["no"], (3, 1, 0, 0, 0)),
        ("if you have 3 or more ore: gain 1 gear else gain 1 coin", [], (3, 1, 1, 0, 0)),
        ("if you have at most 2 ore, gain 1 gear; otherwise gain 1 coin", [], (3, 2, 0, 0, 0)),
        ("if no hot cards: gain 1 gear. if this is not tired: gain 1 coin", [], (3, 2, 0, 0, 0)),
        ("gain 2 points for each forge", [], (3, 1, 0, 2, 0)),
        ("gain 1 point for each rival card with size 2 or more", [], (3, 1, 0, 2, 0)),
        ("gain 1 point for every 2 ore; gain 1 gear per rival", [], (3, 1, 2, 1, 0)),
        ("gain 1 point for each affordable card in the market", [], (3, 1, 0, 1, 0)),
        ("gain 1 point for each other non-mine card", [], (3, 1, 0, 1, 0)),
        ("add 3 wear to this; gain 1 gear for each wear on this", [], (3, 1, 3, 0, 0)),
        ("draw 3; discard 2: gain 1 gear", [["Filler", "Filler"]], (3, 1, 1, 0, 1)),
        ("discard 1: gain 1 gear", [], (3, 1, 0, 0, 0)),
        ("draw 2; discard a random card", [], (3, 1, 0, 0, 1)),
        ("move a card from the market to your hand", ["Dear"], (3, 1, 0, 0, 1)),
        ("tax each rival by 1 coin", [], (3, 3, 0, 0, 0)),
        ("tax a rival by 2 ore", ["Player 3"], (5, 1, 0, 0, 0)),
    ],
)
def test_an_effect_does_what_it_says(effect, answers, expected):
    assert figures(run(effect, *answers).players[0]) == expected


def test_others_do_what_is_said_of_them_and_no_more():
    table = run("each rival loses 2 life and 1 ore and draws 1, and gain 1 coin")
    assert [(p.life, *figures(p)) for p in table.players] == [
        (5, 3, 2, 0, 0, 0),
        *[(3, 2, 1, 0, 0, 1)] * 2,
    ]
    assert table.log()[0] == "Player 2 loses 2 life to Pit" and "draws a card" in table.log()[2]
    table = run("each rival loses 1 ore or 1 coin", "loses 1 ore", "loses 1 coin")
    assert [figures(player)[:2] for player in table.players] == [(3, 1), (2, 1), (3, 0)]


def test_a_target_is_chosen_and_is_then_it():
    table = run("mark a rival's forge as tired; add 2 wear to it", "Big Forge")
    forge = table.players[1].town[1]
    assert (forge.tired, forge.wear, table.players[2].town[1].tired) == (True, 2, False)


@pytest.mark.parametrize(
    ("effect", "can"),
    [
        ("pay 3 ore: draw 1", True),
        ("pay 4 ore: draw 1", False),
        ("if you have 2 coin: draw 1", False),
        ("remove 1 wear from a tired card", False),
        ("remove 1 wear from a tired card and draw 1", True),
        ("when you build: draw 1", False),
        ("", False),
    ],
)
def test_whether_any_of_it_can_be_done(effect, can):
    table = Scenario(Town)
    assert table.game.can_resolve(table.players[0], None, effect) is can


def with_cards(*effects_by_seat, shared=()):
    table = Scenario(Town)
    zones = [*(player.town for player in table.players), table.game.weather]
    for place, effects in zip(zones, [*effects_by_seat, shared], strict=True):
        place.add([Works(name, "odd", effect=effect) for name, effect in effects])
    return table


def test_triggers_go_in_turn_order_and_those_that_they_set_off_wait():
    table = with_cards(
        [("A", "when anyone builds: note built"), ("B", "when you build: note never")],
        [("C", "when you build a mine: ring the bell; note built. when anyone rings: note rung")],
        [
            ("D", "when a rival builds: note built"),
            ("E", "when a rival builds a forge: note never"),
        ],
        shared=[("F", "when you build: note built")],
    )
    second = table.players[1]
    table.start(table.game.happen, second, second.town[0])
    assert [(word, name) for word, _, name in table.game.notes] == [
        *(("built", name) for name in "CDAF"),
        ("rung", "C"),
    ]
    assert [seat for _, seat, _ in table.game.notes] == [1, 2, 0, 1, 1]


def test_the_end_is_scored_before_the_winner_is_found():
    late = [("Guild", "at the end: gain 2 points for each of your cards")]
    table = with_cards([], [], late, shared=[("Prize", "when the game ends: gain 1 point per ore")])
    table.players[0].hand.add(Works("Unplayed", effect="at the end: gain 99 points"))
    table.start(table.game.finish)
    assert (table.scores, table.winners) == ([3, 3, 9], [table.players[2]])


def test_triggers_that_never_stop_name_their_cards():
    echo = [("Echo", "when a rival rings: ring the bell")]
    table = with_cards([("Bell", echo[0][1])], echo, [("Ear", "when you build: draw 1")])
    with pytest.raises(RulesError, match=r"^Bell and Echo set one another off for ever"):
        table.start(table.game.ring, table.players[0])


def test_lasting_effects_add_up_while_their_cards_are_in_play():
    own = [("Boss", "your mines have +2 size. you have +1 life for each forge")]
    table = with_cards(own, [("Blight", "if you have 3 ore: rival cards have -3 size")], [])
    game, (me, rival, third) = table.game, table.players
    pits = [player.town[0] for player in table.players]
    assert [game.value_of(pit, "size") for pit in pits] == [0, 1, 0]
    rival.purse.pay("1 ore")
    assert [game.value_of(pit, "size") for pit in pits] == [3, 1, 1]
    on_sale = game.market[0]
    assert [game.value_of(on_sale, "size", by) for by in (None, me, third)] == [1, 3, 1]
    assert [game.value_of(player, "life") for player in table.players] == [6, 5, 5]
    table.start()
    asks = persona(lambda game, me, choice: game.value_of(me.town[0], "size") == 3 and "yes")
    assert PersonaBot(asks).choose(table._match, table._session.pending[0], float) == (0,)
    me.town.move(me.town[-1], to=game.heap)
    assert game.value_of(pits[0], "size") == 1 and names(game.heap) == ["Boss"]
