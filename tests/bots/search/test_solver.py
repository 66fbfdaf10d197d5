"""Where nothing is left to luck, `expert` proves who wins, and it proves nothing else."""

import pytest

from kibitz import Game
from kibitz.bots.search.expert import ExpertBot
from kibitz.bots.search.solver import Line, Proof
from kibitz.engine.replay.sessions import Session
from kibitz.engine.rules.setups import configure

from helpers import policy_for

FIRST, SECOND, DRAW = (Proof(wins, wins) for wins in ([1, 0], [0, 1], [0.5, 0.5]))


def position(seat, count, parent=None, pick=0):
    line = parent.after(pick) if parent else Line()
    line.seat, line.count = seat, count
    return line


def test_one_winning_pick_settles_a_position():
    top = position(0, 3)
    assert top.after(2).prove(FIRST) is top
    assert (top.proof, top.proved(1)) == (FIRST, [2])


def test_a_position_is_lost_or_drawn_only_when_every_pick_is_settled():
    reply = position(1, 2, top := position(0, 2))
    reply.after(0).prove(FIRST)
    assert (reply.proof, reply.proved(0)) == (None, [0])
    assert reply.after(1).prove(DRAW) is reply
    assert (reply.proof, top.proof) == (DRAW, None)
    assert top.after(1).prove(SECOND) is top
    assert top.proof == DRAW


class Takeaway(Game):
    """Taking the last stone wins, so the best move leaves a multiple of four."""

    stones = 40

    def turn(self, player):
        self.stones -= self.ask(player, "Take", range(1, min(self.stones, 3) + 1))
        if not self.stones:
            self.end("last stone", winners=player)


def first_choices(game, policy, playouts, deals):
    choices = []
    for seed in range(deals):
        (session := Session(configure(game), seed)).advance()
        question = session.pending[0]
        picks = ExpertBot(policy, playouts).choose(session.match, question, session.bot_random)
        choices.append(question.shape.options[picks[0]])
    return choices


@pytest.mark.parametrize("stones", [10, 11, 13])
def test_it_plays_an_ending_perfectly_with_a_policy_that_knows_little(stones):
    policy = policy_for(configure(Takeaway), 500)
    ending = type("Ending", (Takeaway,), {"stones": stones})
    assert first_choices(ending, policy, 400, 10) == [stones % 4] * 10


@pytest.mark.parametrize("luck", ["die", "sealed"])
def test_a_lucky_win_is_no_proof(luck):
    class Gamble(Game):
        def turn(self):
            one, other = self.players
            if self.ask(one, "Play", ["safe", "wild"]) == "safe":
                self.end("drawn", winners=self.players)
            if luck == "die":
                is_lucky = self.roll(6) == 6
            else:
                calls = self.ask_all("Call", dict.fromkeys((other, one), range(6)))
                is_lucky = calls[one] == calls[other]
            self.end("gambled", winners=one if is_lucky else other)

    policy = policy_for(configure(Gamble), 200)
    assert first_choices(Gamble, policy, 200, 10) == ["safe"] * 10
