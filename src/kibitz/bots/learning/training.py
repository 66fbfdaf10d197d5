"""Self-play. Its length is counted in work, not seconds, so that it gives one result anywhere."""

import time
from collections.abc import Sequence
from dataclasses import replace
from math import fsum

from kibitz.bots.base.bot import Bot
from kibitz.bots.base.director import BotDirector
from kibitz.bots.base.evaluation import against_the_rest
from kibitz.bots.learning.learners import Diarist, Learner
from kibitz.bots.learning.policies import Policy, Restriction
from kibitz.engine.base.chance import derive_seed
from kibitz.engine.base.watchdog import watchdog
from kibitz.engine.rules.match import Match
from kibitz.engine.rules.setups import Setup
from kibitz.engine.state.observers import EachStep

DEFAULT_WORK = 450_000
WORK_PER_DECISION, WORK_PER_GAME = 3, 20
LONGEST_GAME = 1200
MOST_GAMES, GAMES_TO_MEET_A_CHOICE = 6_000, 30
HABIT_SHARE = 0.1
FEWEST_SIGHTINGS = 10


class Coach:
    """Plays training games, and rewards each seat whenever its standing changes."""

    def __init__(self, setup: Setup, seed: int) -> None:
        self.setup, self.seed = setup, seed
        self.games = self.work = 0
        self.stuck = False
        self._changes, self._size = 0, 0.0

    def play(self, bots: Sequence[Bot]) -> None:
        match = BotDirector(self.setup, bots, derive_seed(self.seed, self.games)).match
        learners = [(seat, bot) for seat, bot in enumerate(bots) if isinstance(bot, Learner)]
        before: list[float] | None = None

        def reward_changes() -> None:
            nonlocal before
            if learners and match.turns and (now := match.objectives) != before:
                self._reward(match, learners, now, before or [0.0] * len(now))
                before = now

        match.limit(min(match.turn_cap, LONGEST_GAME // 2), LONGEST_GAME)
        match.observe(EachStep(reward_changes))
        outcome = match.play()
        self.stuck = bool(outcome and outcome.fault and outcome.fault.looping)
        if match.finished:
            reward_changes()
        wins = [0.0] * len(bots)
        if outcome and match.finished:
            wins = against_the_rest(match, [float(s in outcome.winners) for s in range(len(bots))])
        for learner in dict.fromkeys(learner for _, learner in learners):
            learner.finish_game(wins)
        self.games += 1
        self.work += WORK_PER_GAME + WORK_PER_DECISION * (match.decisions + match.turns // 2)

    def _reward(
        self,
        match: Match,
        learners: list[tuple[int, Learner]],
        now: list[float],
        before: list[float],
    ) -> None:
        gains = against_the_rest(match, [new - old for new, old in zip(now, before, strict=True)])
        if size := fsum(map(abs, gains)) / len(gains):
            self._changes += 1
            self._size += (size - self._size) / self._changes
            for seat, learner in learners:
                learner.reward(seat, gains[seat] / self._size)


def train(setup: Setup, seed: int, work: int, deadline: float | None = None) -> Policy:
    """Train for `work`, or until the deadline. The policy's own `work` repeats the result."""
    coach, learner = Coach(setup, seed), Learner(Policy())
    done = 0
    with watchdog():
        while done < work and coach.games < MOST_GAMES and not coach.stuck:
            coach.play([learner] * setup.players)
            done = coach.work + learner.work
            has_nothing_to_learn = not learner.work and coach.games == GAMES_TO_MEET_A_CHOICE
            if has_nothing_to_learn or (deadline is not None and time.time() > deadline):
                break
        diarist = Diarist(learner.policy)
        while (
            coach.work + diarist.work + learner.work < done * (1 + HABIT_SHARE) and not coach.stuck
        ):
            coach.play([diarist] * setup.players)
    habits = {t: habit for t, habit in diarist.habits.items() if habit.offered >= FEWEST_SIGHTINGS}
    return Policy(learner.policy.weights, habits, None, done)


def adapt(
    setup: Setup, seed: int, work: int, policy: Policy, restriction: Restriction
) -> tuple[Policy, Policy]:
    """Train on, with one seat restricted. Returns that seat's policy, and its opponents'.

    Each side learns apart, so that the opponents can exploit what the one seat must do.
    """
    start = Policy(policy.weights)
    subject, others = Learner(replace(start, restriction=restriction)), Learner(start)
    coach = Coach(setup, seed)
    with watchdog():
        while coach.work + subject.work + others.work < work and not coach.stuck:
            bots = [others if setup.competitive else subject] * setup.players
            bots[coach.games % setup.players] = subject
            coach.play(bots)
    return subject.policy, others.policy
