"""What the learned bots cost: time as a game grows, the rules' own share, and `hard`'s answers.

Usage: python benchmarks/learned_costs.py

Memory is measured in a training of Saltmarket.
"""

import resource
import time
from statistics import median

from learned import CASES, trained

from kibitz import Card, Game, Grid, Player, zone
from kibitz.bots.base.director import BotDirector
from kibitz.bots.base.specs import parse_bot
from kibitz.bots.learning.play.learned import LearnedBot
from kibitz.bots.learning.play.policies import Policy
from kibitz.bots.learning.ppo.learner import Learner
from kibitz.bots.learning.training.rounds import Training
from kibitz.bots.registry import make_bot
from kibitz.engine.base.processes import THIS_PROCESS
from kibitz.engine.rules.setups import Setup, configure
from kibitz.table.game_host.thinkers import THINKING_SECONDS

TRAINING_SECONDS, SECONDS, PAIRS = 30, 1.0, 7


class Good(Card):
    suit: str
    value: int


class Trader(Player):
    hand = zone(seen_by="owner")


class Cards(Game[Trader]):
    """Every card is different, and half of them are on offer."""

    size = 1
    deck = zone(seen_by="nobody")
    market = zone()

    def setup(self):
        self.deck.add([Good(f"Good {n}", "abcd"[n % 4], n % 9) for n in range(60 * self.size)])
        self.deck.shuffle()
        self.deck.deal(30 * self.size, to=self.market)

    def turn(self, player):
        self.market.move(card := self.ask(player, "Take", self.market), to=player.hand)
        player.score += card.value
        if self.turns == 20 * self.size:
            self.end("sold")


class Cells(Game):
    size = 1

    def setup(self):
        self.board = Grid(6, 6) if self.size == 1 else Grid(18, 20)

    def turn(self, player):
        self.board[cell := self.ask(player, "Place", self.board.empty_spaces())] = player
        player.score += self.board.longest_line(cell)
        if self.turns == 20 * self.size:
            self.end("placed")


class Source:
    def __init__(self, setup):
        self.setup = setup


def timed_games(setup, bot, seconds: float) -> tuple[float, list[float]]:
    """The seconds of a decision in all, and of each of the bot's answers."""
    answers, choose, began, seed, decisions = [], bot.choose, time.process_time(), 0, 0

    def timed(*asked):
        start = time.perf_counter()
        picks = choose(*asked)
        answers.append(time.perf_counter() - start)
        return picks

    bot.choose = timed
    while time.process_time() - began < seconds:
        (match := BotDirector(setup, [bot] * setup.players, seed).match).run()
        seed, decisions = seed + 1, decisions + match.decisions
    return (time.process_time() - began) / decisions, answers


def sized(rules, size: int) -> tuple[Setup, Policy]:
    setup, training = configure(type("Sized", (rules,), {"size": size})), Training(Learner(0))
    for _ in training.run(Source(setup), THIS_PROCESS, lambda: training.rounds < 5):
        pass
    return setup, Policy(training.learner.weights())


def growth(rules) -> float:
    """The median of several pairs of timings, since the computer's pace drifts."""
    games, ratios = (sized(rules, 1), sized(rules, 10)), []
    for _ in range(PAIRS):
        small, large = (timed_games(setup, LearnedBot(own), SECONDS)[0] for setup, own in games)
        ratios.append(large / small)
    return median(ratios)


if __name__ == "__main__":
    trial, policy = trained(CASES[-1], TRAINING_SECONDS)
    own, worker = (resource.getrusage(who).ru_maxrss for who in (0, resource.RUSAGE_CHILDREN))
    print(f"Training: {own / 1024:.0f} MB, and {worker / 1024:.0f} MB for each worker.")
    whole, answers = timed_games(trial.setup, LearnedBot(policy), 3 * SECONDS)
    thinking = sum(answers) / len(answers)
    print(
        f"Saltmarket: {whole * 1e6:.0f} µs a decision, of which {thinking * 1e6:.0f} are the bot's."
    )
    (hard := make_bot(parse_bot("hard"), {}, {"hard": policy})).seconds = THINKING_SECONDS
    print(f"The slowest answer of hard: {max(timed_games(trial.setup, hard, SECONDS)[1]):.2f} s.")
    for rules in (Cards, Cells):
        ratio = growth(rules)
        print(f"Ten times the {rules.__name__.lower()} cost {ratio:.1f} times as much a decision.")
