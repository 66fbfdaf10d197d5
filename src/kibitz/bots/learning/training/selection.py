"""The end of a training: its policies meet head to head, and the best is kept."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from kibitz.bots.learning.encoding.encoder import encoder_for
from kibitz.bots.learning.play.learned import LearnedBot
from kibitz.bots.learning.play.policies import CurvePoint, Policy, Weights
from kibitz.bots.learning.training.habits import count_habits, habits_from
from kibitz.bots.learning.training.rounds import DIVERGED, Training, shared_out
from kibitz.bots.learning.training.self_play import HasSetup, is_stuck, play, results_of
from kibitz.engine.base.chance import derive_seed
from kibitz.engine.base.processes import Workers, result_of
from kibitz.engine.base.watchdog import watchdog

# The work that all this may take, as a share of the training's, and how that is divided.
SHARE, MOST_WORK = 0.2, 1_200_000
FOR_SHARPNESS, FOR_THE_CURVE, FOR_HABITS = 0.25, 0.55, 0.2
FEWEST_SEEDS, MOST_SEEDS, MOST_HABIT_GAMES = 3, 2000, 1500

SHARP, MIXED = 6.0, 1.3
# What sharpening gains, in standard deviations of a game's result: what is believed before any
# game is played, and the least that makes up for being easier to read.
GAIN_A_PICK, USUAL_GAIN, GAIN_DOUBT, WORTHWHILE_GAIN = 0.02, 0.25, 0.1, 0.1
CLEARLY, PROBABLY = 2.5, 1.3  # In standard errors.

EARLIER_WAS_BETTER = "An earlier policy beat the last one, and was kept in its place."
WIN, LEAD = range(2)


def try_out(source: HasSetup, policy: Policy, rival: Policy, seeds: range) -> np.ndarray:
    """For each seed, its share of the win and its lead, over every seat that it can take."""
    setup, results = source.setup, np.zeros((len(seeds), 2))
    bot, others = LearnedBot(policy), LearnedBot(rival)
    is_apart = setup.competitive and policy != rival
    seatings = [[seat] for seat in range(setup.players)] if is_apart else [[*range(setup.players)]]
    with watchdog():
        for row, seed in zip(results, seeds, strict=True):
            for seats in seatings:
                bots = [bot if each in seats else others for each in range(setup.players)]
                match = play(
                    setup, bots, derive_seed(rival.seed, f"trial {seed}"), encoder_for(setup)
                )
                if is_stuck(match):
                    return results
                if found := results_of(match):
                    row += np.array(found)[:, seats].sum(1) / setup.players
    return results


class Selection:
    def __init__(self, training: Training, source: HasSetup, workers: Workers) -> None:
        self.training, self.source, self.workers = training, source, workers
        work = min(SHARE * training.work, MOST_WORK)
        self.games = work * training.games / max(training.work, 1)

    def policy(self) -> Policy:
        training = self.training
        plain = Policy(work=training.work, seed=training.learner.seed, games=training.games)
        entrants = [(each.games, each.weights) for each in training.league]
        if not training.has_diverged and (last := training.learner.weights(averaged=True)):
            entrants = [*entrants[-2::-2][::-1], (training.games, last)]
        if training.has_diverged:
            plain = replace(plain, fell_back=DIVERGED)
        if not entrants:
            return plain
        policy = replace(plain, weights=entrants[-1][1], sharpness=SHARP)
        if training.is_over and not training.has_diverged:
            return policy  # The rules loop.
        if not self._gains_by_sharpening(policy):
            policy = replace(policy, sharpness=MIXED)
        policy = self._best_of([(0, None), *entrants], policy)
        games = range(min(max(int(self.games * FOR_HABITS), 1), MOST_HABIT_GAMES))
        submit, shares = self.workers.executor.submit, shared_out(games, self.workers.count)
        counting = [submit(count_habits, self.source, policy, share) for share in shares]
        return replace(policy, habits=habits_from(result_of(each) for each in counting))

    def _gains_by_sharpening(self, sharp: Policy) -> bool:
        """Even with no secrets it may not: a policy can rely on chance to know when to stop."""
        mixed, has_secrets = replace(sharp, sharpness=MIXED), self.training.has_secrets
        picks = self.training.picks_a_game / self.source.setup.players
        usual = min(GAIN_A_PICK * picks, USUAL_GAIN)
        if not (results := self._contest([sharp, mixed], mixed, FOR_SHARPNESS)):
            return usual > WORTHWHILE_GAIN or not has_secrets
        one, other = (_worth(each, sharp) for each in results)
        assert sharp.weights
        # A seed's result is the mean of several games, which hides how much one game varies.
        spread = np.hypot(0.5 if results[0][:, WIN].any() else 0, sharp.weights.greed)
        gain, error = (each / spread for each in _mean(one - other))
        belief = (usual * error**2 + gain * GAIN_DOUBT**2) / (error**2 + GAIN_DOUBT**2)
        is_clearly_worse = gain < -max(CLEARLY * error, USUAL_GAIN)
        return bool(not is_clearly_worse and (belief > WORTHWHILE_GAIN or not has_secrets))

    def _best_of(self, entrants: Sequence[tuple[int, Weights | None]], last: Policy) -> Policy:
        policies = [replace(last, weights=weights) for _, weights in entrants]
        if not (results := self._contest(policies, last, FOR_THE_CURVE)):
            return last
        shown = WIN if any(each[:, WIN].any() for each in results) else LEAD
        curve = tuple(
            CurvePoint(games, *_mean(each[:, shown], is_a_share=shown == WIN))
            for (games, _), each in zip(entrants, results, strict=True)
        )
        leads = [_worth(each, last) - _worth(results[-1], last) for each in results]
        # A win and a loss are added, or a few seeds that happened to agree would pass for proof.
        padded = [_mean(np.append(each, [1, -1])) for each in leads[:-1]]
        floors = [*(gain - CLEARLY * error for gain, error in padded), 0]
        # What has learned nothing is never kept, so that there is always a value to search with.
        best = max(range(1, len(floors)), key=lambda at: (floors[at], at))
        if best < len(floors) - 1:
            last = replace(policies[best], fell_back=last.fell_back or EARLIER_WAS_BETTER)
        gain, error = _mean(leads[-2])
        is_improving = gain < -PROBABLY * error and not last.fell_back
        return replace(last, curve=curve, counts_wins=shown == WIN, still_improving=is_improving)

    def _contest(self, policies: list[Policy], rival: Policy, share: float) -> list[np.ndarray]:
        """Each one's results on the same seeds. There are none if too few games would fit."""
        setup, submit = self.source.setup, self.workers.executor.submit
        seatings = setup.players if setup.competitive else 1
        games_a_seed = (len(policies) - 1) * seatings + 1
        seeds = min(max(int(self.games * share / games_a_seed), FEWEST_SEEDS), MOST_SEEDS)
        if seeds * games_a_seed > share * self.training.games:
            return []
        shares = shared_out(range(seeds), self.workers.count)
        playing = [
            [submit(try_out, self.source, p, rival, each) for each in shares] for p in policies
        ]
        return [np.vstack([result_of(each) for each in parts]) for parts in playing]


def _worth(results: np.ndarray, policy: Policy) -> np.ndarray:
    assert policy.weights
    return np.asarray(results @ [1, policy.weights.greed / policy.weights.spread])


def _mean(values: np.ndarray, is_a_share: bool = False) -> tuple[float, float]:
    """With its standard error. A share gets a win and a loss, so that a short rout is not sure."""
    padded = np.append(values, [0, 1]) if is_a_share else values
    return float(values.mean()), float(padded.std(ddof=1) / len(padded) ** 0.5)
