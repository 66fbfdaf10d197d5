"""Policy gradients: do more of what was followed by a better score, or by a win."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from math import sqrt

from kibitz.bots.learning.policies import WAITING, Habit, LearnedBot, Pick, Policy, Tactic
from kibitz.engine.decisions.questions import WINDOW

STEP_SIZE = 0.3
FIRST_DOUBT = 4.0
SCORE_DECAY, WIN_DECAY = 0.88, 0.98
WIN_REWARD, WINDOW_COST = 2.0, 0.1
BATCH_PICKS = 60
FORGETTING = 0.01
NEGLIGIBLE = 0.002


class Learner(LearnedBot):
    """Plays a copy of a policy, and improves it. `work` counts the options that it has weighed."""

    sharpness = 1.0

    def __init__(self, start: Policy) -> None:
        super().__init__(replace(start, weights={p: dict(w) for p, w in start.weights.items()}))
        self.work = 0
        self.picks: defaultdict[int, list[Pick]] = defaultdict(list)
        self._slopes: defaultdict[str, defaultdict[str, float]] = defaultdict(_floats)
        self._doubts: defaultdict[str, dict[str, float]] = defaultdict(dict)
        self._usual: dict[str, tuple[int, float, float]] = {}
        self._waiting = 0

    def note(self, pick: Pick) -> None:
        self.work += len(pick.options)
        if pick.question.timing == WINDOW and pick.options[pick.chosen] is not WAITING:
            pick.reward -= WINDOW_COST
        self.picks[pick.question.player.seat].append(pick)

    def reward(self, seat: int, amount: float) -> None:
        if picks := self.picks[seat]:
            picks[-1].reward += amount

    def finish_game(self, wins: Sequence[float]) -> None:
        for seat, picks in self.picks.items():
            scores, win = 0.0, WIN_REWARD * wins[seat]
            for pick in reversed(picks):
                # A window takes no time, or a bot would use it for ever to put off bad news.
                in_window = pick.question.timing == WINDOW
                scores = pick.reward + (1.0 if in_window else SCORE_DECAY) * scores
                self._credit(pick, self._surprise(pick.question.prompt, scores + win))
                win *= 1.0 if in_window else WIN_DECAY
            self._waiting += len(picks)
        self.picks.clear()
        if self._waiting >= BATCH_PICKS:
            self._step()

    def _surprise(self, prompt: str, result: float) -> float:
        """How far a result lies from this prompt's usual ones, in standard deviations."""
        count, mean, spread = self._usual.get(prompt, (0, 0.0, 1.0))
        rate, gap = max(1 / (count + 2), FORGETTING / 4), result - mean
        self._usual[prompt] = (count + 1, mean + rate * gap, spread + rate * (gap * gap - spread))
        return max(-4.0, min(4.0, gap / sqrt(spread + 0.01)))

    def _credit(self, pick: Pick, surprise: float) -> None:
        slopes = self._slopes[pick.question.prompt]
        kinds: dict[int, tuple[Sequence[str], float]] = {}
        for position, (own, shared) in enumerate(pick.features):
            push = surprise * ((position == pick.chosen) - pick.chances[position])
            if abs(push) > NEGLIGIBLE:
                for feature in own:
                    slopes[feature] += push
                if shared:
                    kinds[id(shared)] = (shared, kinds.get(id(shared), ((), 0.0))[1] + push)
        for shared, push in kinds.values():
            for feature in shared:
                slopes[feature] += push / 2

    def _step(self) -> None:
        """AdaGrad: a feature that has been pushed about a lot moves less."""
        for prompt, slopes in self._slopes.items():
            weights, doubts = self.policy.weights.setdefault(prompt, {}), self._doubts[prompt]
            for feature, slope in slopes.items():
                doubt = doubts[feature] = doubts.get(feature, FIRST_DOUBT) + slope * slope
                weights[feature] = weights.get(feature, 0.0) + STEP_SIZE * slope / sqrt(doubt)
        self._slopes.clear()
        self._waiting = 0


def _floats() -> defaultdict[str, float]:
    return defaultdict(float)


class Diarist(LearnedBot):
    """Plays a policy as it is, and counts its habits."""

    def __init__(self, policy: Policy) -> None:
        super().__init__(policy)
        self.work = 0
        self.habits: dict[Tactic, Habit] = {}

    def note(self, pick: Pick) -> None:
        options, features, chosen = pick.options, pick.features, pick.chosen
        self.work += 2 * len(options)
        holders: dict[str, int] = {}
        for own, shared in features:
            for feature in dict.fromkeys([*own, *shared]):
                holders[feature] = holders.get(feature, 0) + 1
        taken = {*features[chosen].own, *features[chosen].shared}
        fixed = {feature for traits in options for feature in traits.fixed}
        for feature, count in holders.items():
            if count < len(options):
                tactic = Tactic(pick.question.prompt, feature)
                was = self.habits.get(tactic) or Habit(0, 0, 0.0, feature in fixed)
                by_chance = was.by_chance + count / len(options)
                self.habits[tactic] = Habit(
                    was.offered + 1, was.taken + (feature in taken), by_chance, was.fixed
                )
