"""Training in rounds. Its length is counted in work, not seconds, so that it can be repeated."""

from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from kibitz.bots.learning.play.policies import Weights
from kibitz.bots.learning.play.tactics import Constraint, Tactic
from kibitz.bots.learning.ppo.learner import Learner
from kibitz.bots.learning.training.self_play import (
    LONGEST_GAME,
    Harvest,
    HasSetup,
    Orders,
    Survey,
    gather,
)
from kibitz.engine.base.processes import Workers, result_of

# A round grows with the picks so far. It begins larger where games are long, to have several.
FEWEST_PICKS, MOST_PICKS, GROWTH = 200, 2500, 0.04
SEVERAL_GAMES, PICKS_FOR_SEVERAL = 15, 500
FEWEST_GAMES, GAMES_TO_MEET_A_CHOICE = 4, 30
ROUNDS_IN_STEP = 15  # After these, the workers play on while the learner learns.
LEAGUE_SIZE, LEAGUE_SPACING, FIRST_CHECKPOINT = 7, 1.5, 1500
MOST_TACTICS, NEGLECTED_BELOW = 100, 0.04
FORGETTING = 10  # In rounds. Then what was surveyed counts for half.
# Bots that have yet to learn how a game ends would spend all their time in a few endless ones.
OVERTIME, SHORTEST_LIMIT, LENGTH_MEMORY = 2.2, 200, 30
# Rivals who have learned nothing lead to positions that good play never reaches. They are met most
# at first, and when games are drawn, since players who all risk nothing teach each other nothing.
AGAINST_NOVICES, AT_FIRST, DRAW_MEMORY = ((0.1, 0.7), (0.03, 0.5)), 0.35, 15

DIVERGED = "Training diverged, so the best of its earlier policies was kept."


class Checkpoint(NamedTuple):
    games: int
    picks: int
    weights: Weights


@dataclass
class Training:
    """All that it takes to go on. What follows depends on this alone, and not on the workers.

    The next round is played by the `acting` weights. The `league` has earlier ones, oldest first.
    """

    learner: Learner
    rounds: int = 0
    games: int = 0
    picks: int = 0
    work: int = 0
    work_before: int = 0  # The last round.
    finished: int = 0
    usual_length: float = 0.0  # Of the games that were lately finished.
    drawn: float = 0.0  # The share of draws in its latest games against itself.
    is_over: bool = False
    has_diverged: bool = False
    has_secrets: bool = False
    acting: Weights | None = None
    league: list[Checkpoint] = field(default_factory=list)
    survey: Survey = field(default_factory=Counter)
    restrictions: list[Constraint] = field(default_factory=list)

    def leads_to(self, work: int) -> bool:
        """Whether training for so much work from the start would pass through this state."""
        return self.work_before < work

    def run(
        self, source: HasSetup, workers: Workers, goes_on: Callable[[], bool]
    ) -> Iterator[None]:
        """Yields after each round, when the state is whole."""
        playing: list[Future[Harvest]] = []
        while not self.is_over and (playing or goes_on()):
            parts = [result_of(each) for each in playing or self._start(source, workers)]
            self._count(parts)
            playing = []
            if is_ahead := self.rounds > ROUNDS_IN_STEP:
                self.acting = self.learner.weights()
                playing = self._start(source, workers) if not self.is_over and goes_on() else []
            if not self.is_over:
                self.learner.learn([part.experience for part in parts])
                self.is_over = self.has_diverged = self.learner.has_diverged
            if not (is_ahead or self.is_over):
                self.acting = self.learner.weights()
            yield

    def _count(self, parts: list[Harvest]) -> None:
        self.games = self._games().stop
        self.rounds, self.work_before = self.rounds + 1, self.work
        # Where a worker stopped at a loop depends on how the games were shared out.
        if any(part.is_stuck for part in parts):
            self.work, self.is_over = self.work + 1, True
            return
        if self.rounds % FORGETTING == 0:
            self.survey = +Survey({name: count // 2 for name, count in self.survey.items()})
        for part in parts:
            self.work += part.work
            self.picks += len(part.experience.picks)
            self.survey += part.survey
            self.has_secrets |= part.has_secrets
            for is_drawn in part.draws:
                self.drawn += (is_drawn - self.drawn) / DRAW_MEMORY
            for length in part.lengths:
                self.finished += 1
                weight = max(1 / self.finished, 1 / LENGTH_MEMORY)
                self.usual_length += weight * (length - self.usual_length)
        self.is_over = not self.picks and self.games >= GAMES_TO_MEET_A_CHOICE
        due = self.league[-1].picks * LEAGUE_SPACING if self.league else FIRST_CHECKPOINT
        if self.picks >= due and (weights := self.learner.weights(averaged=True)):
            self.league = [*self.league, Checkpoint(self.games, self.picks, weights)][-LEAGUE_SIZE:]

    @property
    def picks_a_game(self) -> float:
        return max(self.picks, 1) / max(self.games, 1)

    def _games(self) -> range:
        a_game = self.picks_a_game
        several = min(SEVERAL_GAMES * a_game, PICKS_FOR_SEVERAL)
        fitting = int(min(max(GROWTH * self.picks, several, FEWEST_PICKS), MOST_PICKS) / a_game)
        return range(self.games, self.games + max(min(fitting, 2 * self.games), FEWEST_GAMES))

    def _start(self, source: HasSetup, workers: Workers) -> list[Future[Harvest]]:
        games, league = self._games(), self.league[-LEAGUE_SIZE // 2 :]
        past = league[self.rounds % len(league)].weights if league else None
        by_draws = float(np.interp(self.drawn, *AGAINST_NOVICES))
        novices = max(by_draws, AT_FIRST * self.learner.greenness)
        survey, neglected, favoured = self.survey, list[Tactic](), list[Tactic]()
        offers = {tactic: survey[tactic, False] + survey[tactic, True] for tactic, _ in survey}
        for tactic in sorted(offers, key=lambda each: (-offers[each], each))[:MOST_TACTICS]:
            is_neglected = survey[tactic, True] < NEGLECTED_BELOW * offers[tactic]
            (neglected if is_neglected else favoured).append(tactic)
        longest = max(int(OVERTIME * self.usual_length), SHORTEST_LIMIT)
        longest = min(longest, LONGEST_GAME) if self.finished else LONGEST_GAME
        opposition = self.acting, past, novices, neglected, favoured, self.restrictions
        orders = Orders(games, self.learner.seed, longest, self.picks_a_game, *opposition)
        return [
            workers.executor.submit(gather, source, orders._replace(games=share))
            for share in shared_out(games, workers.count)
        ]


def shared_out(games: range, count: int) -> list[range]:
    size = -(-len(games) // count)
    return [games[at : at + size] for at in range(0, len(games), size)]
