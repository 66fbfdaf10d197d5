"""Search with a learned policy: it looks ahead, reads its rivals, and cannot peek."""

import time
from dataclasses import replace

import pytest

from kibitz import Card, Game, Player, zone
from kibitz.bots.base.bot import Bot
from kibitz.bots.base.director import BotDirector
from kibitz.bots.learning.play.learned import LearnedBot
from kibitz.bots.search.expert import ExpertBot
from kibitz.engine.replay.sessions import Session
from kibitz.engine.rules.setups import configure
from kibitz.folder.loading import load_game

from helpers import policy_for


class Holder(Player):
    hand = zone(seen_by="owner")


class Tell(Game[Holder]):
    """One seat is paid for naming its own card. The other is paid for naming it too."""

    deck = zone(seen_by="nobody")
    prompt, is_private, in_one_step = "Which?", False, False

    def setup(self):
        self.deck.add([Card(name) for name in "ABCD"])
        self.deck.shuffle()
        self.deck.draw(to=self.players[0].hand)

    def turn(self, teller):
        word = self.ask(teller, "Say", list("ABCD"), private=self.is_private)
        if self.prompt == "Which?":
            teller.score = int(word == teller.hand.top.name)
            self.end("said")
        self.guess() if self.in_one_step else self.then(self.guess)

    def guess(self):
        teller, guesser = self.players
        guesser.score = int(self.ask(guesser, self.prompt, list("ABCD")) == teller.hand.top.name)
        self.end("guessed", winners=self.players[guesser.score])


@pytest.fixture(scope="module")
def telling():
    """A policy that names its own card, and has never been asked to guess."""
    return policy_for(configure(Tell), 50_000)


def guessed(policy, kind, games=100, **ways):
    setup = configure(type("Variant", (Tell,), {"prompt": "Guess", **ways}))
    matches = [
        BotDirector(setup, [LearnedBot(policy), kind(policy)], s).match for s in range(games)
    ]
    return sum(match.run() and match.scores[1] for match in matches) / games


@pytest.mark.parametrize("in_one_step", [True, False])
def test_it_infers_a_card_from_what_its_holder_did(telling, in_one_step):
    assert guessed(telling, ExpertBot, 40, in_one_step=in_one_step) > 0.9
    assert guessed(telling, LearnedBot, in_one_step=in_one_step) < 0.45


@pytest.mark.parametrize("in_one_step", [True, False])
def test_it_infers_nothing_from_a_private_answer(telling, in_one_step):
    assert guessed(telling, ExpertBot, is_private=True, in_one_step=in_one_step) < 0.4


def test_it_cannot_see_a_sealed_answer_or_a_die():
    class Pennies(Game):
        def turn(self):
            sides = self.ask_all("Side?", dict.fromkeys(self.players, (1, 2)))
            self.players[1].score = len(set(sides.values()))
            self.players[1].called = self.ask(self.players[1], "Call", (1, 2)) == self.roll(2)
            self.end("shown", winners=self.players[self.players[1].called])

    setup = configure(Pennies)
    bots = [Bot(), ExpertBot(policy_for(setup, 5000), 16)]
    matches = [BotDirector(setup, bots, seed).match for seed in range(200)]
    assert 75 < sum(match.run().winners == (1,) for match in matches) < 125
    assert 75 < sum(match.scores[1] == 1 for match in matches) < 125


def test_it_beats_the_policy_that_it_searches_with():
    setup = configure(load_game("four-in-a-row").rules)
    policy = replace(policy_for(setup, 40_000), sharpness=2)
    seats = [ExpertBot(policy), LearnedBot(policy)]
    outcomes = [
        BotDirector(setup, seats[:: 1 - seed % 2 * 2], seed).match.run() for seed in range(40)
    ]
    assert sum(outcome.winners == (seed % 2,) for seed, outcome in enumerate(outcomes)) >= 30


def test_it_stops_thinking_when_its_time_is_up(monkeypatch):
    setup = configure(load_game("crazy-eights").rules)
    bot, ticks = ExpertBot(policy_for(setup, 5000), 1_000_000), iter(range(10**9))
    bot.seconds = 50
    (session := Session(setup, 1)).advance()
    while len(session.pending[0].shape.options) < 3:
        session.give(session.pending[0].player.seat, (0,))
    monkeypatch.setattr(time, "monotonic", lambda: next(ticks))
    picks = bot.choose(session.match, session.pending[0], session.bot_random)
    assert session.pending[0].shape.allows(picks) and 50 < next(ticks) < 120
