import pytest

from kibitz import Card, Game, Player, number, persona, some, stat, zone

from helpers import bot_match


class Holder(Player):
    hand = zone(seen_by="owner")

    def first_name(self):
        return self.hand[0].name


class Peek(Game[Holder]):
    deck = zone(seen_by="nobody")
    tally = stat()

    def setup(self):
        self.deck.add([Card(name) for name in "ABCDEF"])
        for player in self.players:
            self.deck.deal(2, to=player.hand)
        self.marked = [self.deck.top]

    def turn(self, player):
        self.kept = self.ask(player, "Keep", some(player.hand, 1))
        self.bid = self.ask(player, "Bid", number(1, 5))
        self.stolen = self.ask(player, "Steal", self.after(player).hand)
        self.end("done")

    def top_name(self):
        return self.deck.top.name


def play(decide):
    match = bot_match(Peek, ["it", "random"], personas={"it": persona(decide)})
    match.play()
    return match


def test_a_persona_answers_every_shape_from_what_its_seat_sees():
    def decide(game, me, choice):
        assert (me.first_name(), len(game.deck), game.players[0]) == ("F", 2, me)
        if choice.prompt == "Steal":
            assert list(map(str, choice.options)) == ["a card", "a card"]
            return choice.options[1]
        return [me.hand.top] if choice.prompt == "Keep" else choice.limits[1]

    game = play(decide).game
    assert (game.kept[0].name, game.bid, game.stolen.name) == ("E", 5, "C")


@pytest.mark.parametrize(
    "peek",
    [
        lambda game, me: game.deck.top.name,
        lambda game, me: game.top_name(),
        lambda game, me: game.marked[0].name,
        lambda game, me: game.after(me).first_name(),
        lambda game, me: game.players[1].hand[0].name,
    ],
)
def test_a_persona_cannot_read_a_hidden_card(peek):
    outcome = play(lambda game, me, choice: peek(game, me)).outcome
    assert outcome.ending == "crashed" and "cannot see that card" in outcome.fault.message


@pytest.mark.parametrize(
    "meddle",
    [
        lambda game, me: game.roll(6),
        lambda game, me: game._match,
        lambda game, me: game.tally,
        lambda game, me: setattr(me, "score", 9),
    ],
)
def test_a_persona_cannot_touch_the_game(meddle):
    match = play(lambda game, me, choice: meddle(game, me))
    assert "only looks and chooses" in match.outcome.fault.message and match.scores == [0, 0]


def test_an_illegal_answer_names_the_persona_and_the_options():
    def stubborn(game, me, choice):
        return "all"

    fault = play(stubborn).outcome.fault
    assert "stubborn answered 'all' to 'Keep', where the options are F and E" in fault.message
    assert fault.place.source.startswith("def stubborn")
