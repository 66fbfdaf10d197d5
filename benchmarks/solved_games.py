"""The learned bot at two games whose best play is known exactly.

Usage: python benchmarks/solved_games.py [SECONDS]

Leduc poker: OpenSpiel's best response to the policy's exact chances, in chips a hand.
Pig: the share of wins against best play, which is a half less all that its slips cost.
"""

import sys
from itertools import pairwise
from pathlib import Path

import numpy as np
import pyspiel
from learned import trained
from open_spiel.python import policy as spiel_policy
from open_spiel.python.algorithms import exploitability

from kibitz.bots.base.bot import Bot
from kibitz.bots.base.director import BotDirector
from kibitz.bots.learning.play.learned import LearnedBot, running_odds
from kibitz.bots.learning.play.policies import Policy
from kibitz.engine.rules.setups import configure
from kibitz.folder.loading import load_game
from kibitz.testing import Scenario

LEDUC = Path(__file__).parent.parent / "examples/leduc"
RANKS, ACTIONS = ("Jack", "Queen", "King"), {"fold": 0, "call": 1, "check": 1, "raise": 2}
TARGET, PIG_GAMES = 100, 400


def leduc_exploitability(policy: Policy) -> float:
    game, bot, rules = pyspiel.load_game("leduc_poker"), LearnedBot(policy), load_game(str(LEDUC))
    table = spiel_policy.TabularPolicy(game)
    for state in table.states:
        history = [(each.player, each.action) for each in state.full_history()]
        hand = Scenario(rules.rules)
        hand.stack(hand.game.deck, *(RANKS[action // 2] for seat, action in history if seat < 0))
        hand.start()
        for action in (action for seat, action in history if seat >= 0):
            hand.answer(next(label for label in hand.labels() if ACTIONS[label] == action))
        question = hand._session.pending[0]
        scores = bot.weigh(hand._match, question, question.shape.options, ()).scores
        odds, row = (
            running_odds(scores, bot.sharpness),
            table.policy_for_key(state.information_state_string()),
        )
        for label, (low, high) in zip(hand.labels(), pairwise([0, *odds]), strict=True):
            row[ACTIONS[label]] = (high - low) / odds[-1]
    return exploitability.exploitability(game, table)


def solve_pig() -> tuple[np.ndarray, np.ndarray]:
    """The chance of winning after a roll and after a hold, by score, rival's score and stake."""
    shape = TARGET, TARGET, TARGET + 6
    mine, _, stake = np.indices(shape)
    is_won, best = mine + stake >= TARGET, np.full(shape, 0.5)
    banked = np.minimum(mine + stake, TARGET - 1)
    while True:
        before, start = best[:, :, 0].copy(), best[:, :, 0].T.copy()
        hold, roll = 1 - start[banked, np.arange(TARGET)[:, None]], np.zeros(shape)
        best[is_won] = 1
        for at in reversed(range(TARGET)):
            roll[:, :, at] = (1 - start + best[:, :, at + 2 : at + 7].sum(2)) / 6
            best[:, :, at] = np.where(
                is_won[:, :, at], 1, np.maximum(roll[:, :, at], hold[:, :, at])
            )
        if np.abs(best[:, :, 0] - before).max() < 1e-7:
            return roll, hold


class PigJudge(Bot):
    """Plays as `bot`, or else perfectly, and adds up what its slips cost."""

    needs = LearnedBot.needs

    def __init__(self, solution, bot: Bot | None) -> None:
        self.solution, self.bot, self.cost = solution, bot, 0.0

    def choose(self, match, question, random):
        if len(question.shape.options) == 1:
            return (0,)
        seat = question.player.seat
        position = match.scores[seat], match.scores[1 - seat], match.game.at_risk
        worths = [float(table[position]) for table in self.solution]
        picks = self.bot.choose(match, question, random) if self.bot else (int(np.argmax(worths)),)
        self.cost += max(worths) - worths[picks[0]]
        return picks


def pig_share(policy: Policy, solution=None) -> tuple[float, float]:
    """With its margin of error."""
    setup, solution, shares = configure(load_game("pig").rules), solution or solve_pig(), []
    for seed in range(PIG_GAMES):
        seats = [judged := PigJudge(solution, LearnedBot(policy)), PigJudge(solution, None)]
        BotDirector(setup, seats[:: 1 if seed % 2 else -1], seed).match.run()
        shares.append(0.5 - judged.cost)
    return float(np.mean(shares)), 1.96 * float(np.std(shares)) / PIG_GAMES**0.5


if __name__ == "__main__":
    seconds = float(sys.argv[1]) if sys.argv[1:] else 60
    print(
        f"Leduc poker: exploitability {leduc_exploitability(trained(str(LEDUC), seconds)[1]):.2f}"
    )
    print(
        "Pig: {:.1%} of games against best play, ± {:.1%}".format(
            *pig_share(trained("pig", seconds)[1])
        )
    )
