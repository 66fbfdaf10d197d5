"""The learner: clipped policy gradients with a critic (PPO), on one small network.

The settings are the same for every game. A few scale with a pick's *stake*, which is 1 over the
root of the picks that a seat makes in a game: the more there are, the less each one tells.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from hashlib import sha256

import numpy as np

from kibitz.bots.learning.encoding.features import BIAS
from kibitz.bots.learning.play.policies import LEAK, UNIT, WIDTH, Weights
from kibitz.bots.learning.ppo.batches import Batch, Minibatch
from kibitz.bots.learning.ppo.credit import Aims, credit, scale_of, with_defeats
from kibitz.bots.learning.ppo.evidence import Evidence
from kibitz.bots.learning.ppo.experience import FORCED, Experience, Trajectories
from kibitz.bots.learning.ppo.parameters import F, Layer, Vocabulary

MOST_STATE_FEATURES, MOST_OPTION_FEATURES = 2500, 12_000
MINIBATCH, CLIP, LARGEST_RATIO = 512, 0.2, 3
EPOCHS, FIRST_PICKS = (3, 2), 5000  # The first rounds are small, and worth another pass.
RATE, LEAST_STAKE = 1e-2, 0.12
SLOWING, SLOWING_SEATS = 10_000, 450  # The rate falls after so many picks, and seats played.
WEIGHT_DECAY, SCORING_DECAY, CAUTION = 1.0, 2.0, 0.3
# A game of a few picks can be fitted more closely, once there are too many for luck to mislead.
SHORT_STAKE, SHORT_AFTER, SHORT_DECAY, SHORT_EPOCHS = 0.45, 20_000, 0.3, 3
ACTING_PACE, SCORING_PACE, USUAL_VARIETY = 2.0, (3.0, 0.3), 400
SETTLING = 100_000  # In picks. Entropy, greed and decay are then halfway to their last.
ENTROPY, GREED = (0.28, 0.11), (0.5, 0.15)
BARRIER, MAGNET = 0.002, 0.1
TRACE, LEVELLING = (0.78, 0.92), 0.3
FORCED_WEIGHT, WRITTEN_OFF = 0.5, 1e-3
GREEN_SEATS = 400
HASTE, LEAST_HASTE = 1.5, 0.01  # The length of the first and the last steps on plain evidence.
AVERAGING = 0.1, 0.35  # The share of all training that the average spans, at a stake of 0 and of 1.
GAIN, LINEAR_GAIN = 0.25, 8.0
LARGEST_WEIGHT = 500
# How far a round may move the policy (in KL divergence). A leap on a lucky batch can leave a good
# option so unlikely that it is never tried again.
FURTHEST, FURTHEST_A_PICK, QUICKENING = 0.15, 0.00025, 1.2

_GAINS = np.array([LINEAR_GAIN, *[GAIN] * (WIDTH - 1)], F)
_ACTING, _JUDGING = slice(0, WIDTH), slice(WIDTH, None)


class Learner:
    """The first hidden unit of the policy, and that of the value, is always 1.

    The critic learns how far the lead to come lies from its usual `level`, in units of `spread`.
    """

    def __init__(self, seed: int) -> None:
        self.seed, self.steps, self.picks, self.spread, self.stride = seed, 0, 0, 0.0, 1.0
        self.seats, self.level, self.evidence = 0, 0.0, Evidence()
        self.states = Vocabulary(MOST_STATE_FEATURES)
        self.options = Vocabulary(MOST_OPTION_FEATURES)
        self.hidden, self.scoring = (Layer.of(np.zeros((0, n))) for n in (2 * WIDTH, WIDTH))
        self.bias, self.valuing = Layer.of(np.zeros(2 * WIDTH)), Layer.of(np.zeros((WIDTH, 2)))

    @property
    def layers(self) -> tuple[Layer, ...]:
        return self.hidden, self.bias, self.scoring, self.valuing

    @property
    def has_diverged(self) -> bool:
        return not all((np.abs(layer.weights) < LARGEST_WEIGHT).all() for layer in self.layers)

    @property
    def greenness(self) -> float:
        """From 1 to 0 as games are played. A few wins are mostly luck, so it goes by the lead."""
        return 1 / (1 + self.seats / GREEN_SEATS)

    def _settled(self, first: float, last: float) -> float:
        """Every schedule follows the picks so far, so that training can stop or go on anywhere."""
        return last + (first - last) / (1 + self.picks / SETTLING)

    def learn(self, parts: Sequence[Experience]) -> None:
        random = np.random.default_rng([self.seed, self.picks])
        if (batch := self._admit(parts, random)) is None:
            return
        size, seats = len(batch.picks), len(batch.picks.lengths)
        self.seats += seats
        stake = max((seats / size) ** 0.5, LEAST_STAKE)
        # Long games make few rounds, so each needs more steps.
        minibatch = MINIBATCH if stake > LEAST_STAKE else MINIBATCH // 2
        order = np.array_split(random.permutation(size), max(size // minibatch, min(size, 4)))
        minibatches = [Minibatch(batch, picks) for picks in order]
        values, now, usual = self._look_over(batch.picks, minibatches)
        advantages, targets = self._credit(with_defeats(batch.picks), values)
        # What is plain at first is short-sighted, and a short game has rounds enough without it.
        haste = HASTE * (self.greenness * (LEAST_STAKE / stake) ** 2) ** 2
        is_hasty = haste > LEAST_HASTE
        plain = is_hasty and self.evidence.step(batch.contrasts(np.exp(now)), advantages, haste)
        slowing = max(SLOWING, SLOWING_SEATS / stake**2)
        rate = RATE * (stake / (1 + self.picks / slowing)) ** 0.5
        # Many features that vary together would move a hidden unit too far at each step.
        pace = min((USUAL_VARIETY / self.states.variety()) ** 0.5, 1)
        paces = pace * np.repeat([self.stride * ACTING_PACE, 1], WIDTH)
        scoring_pace = self.stride * (self._settled(*SCORING_PACE) + 6 * stake)
        rates = [rate * each for each in (paces, paces, scoring_pace, 1)]
        is_short = stake >= SHORT_STAKE and self.picks > SHORT_AFTER
        epochs = SHORT_EPOCHS if is_short else EPOCHS[self.picks > FIRST_PICKS]
        with self._trust_region(minibatches[0], now, min(FURTHEST_A_PICK * size, FURTHEST)):
            for some in minibatches * epochs:
                slopes = self._slopes(some, advantages, targets, usual, stake)
                self.steps += 1
                for layer, slope, each in zip(self.layers, slopes, rates, strict=True):
                    caution = CAUTION if layer is self.scoring else 0
                    layer.step(slope.astype(F, copy=False), each, self.steps, caution)
        self.scoring.weights[:, 0] += plain / F(LINEAR_GAIN)
        self.picks += size
        decay = rate * epochs * size / MINIBATCH / (1 + self.picks / SETTLING)
        self.hidden.weights *= F(1 - WEIGHT_DECAY * decay * (SHORT_DECAY if is_short else 1))
        self.scoring.weights[:, 1:] *= F(1 - SCORING_DECAY * decay * (1 - stake))
        share = min(size / (np.interp(stake, (0, 1), AVERAGING) * self.picks), 1)
        for layer in self.layers:
            layer.average += F(share) * (layer.weights - layer.average)

    @contextmanager
    def _trust_region(self, some: Minibatch, now: np.ndarray, furthest: float) -> Iterator[None]:
        """Take back part of a change that went too far, and set the stride of the next."""
        acting = self.hidden.weights[:, _ACTING], self.bias.weights[_ACTING], self.scoring.weights
        starts, before = [each.copy() for each in acting], now[some.rows]
        yield
        after = self._policy_in(some)
        moved = float((np.exp(before) - np.exp(after)) @ (before - after)) / len(some.picks) / 2
        share = (furthest / max(moved, 1e-9)) ** 0.5
        self.stride = min(self.stride * min(share**0.5, QUICKENING), 1.0)
        for weights, start in zip(acting, starts, strict=True) if share < 1 else ():
            weights += F(1 - share) * (start - weights)

    def _policy_in(self, some: Minibatch) -> np.ndarray:
        weights, bias = self.hidden.weights[:, _ACTING], self.bias.weights[_ACTING]
        hidden = self._activate(some.states, weights, bias)
        return _log_chances(some, self.scoring.weights, hidden)

    def _admit(self, parts: Sequence[Experience], random: np.random.Generator) -> Batch | None:
        """Make room for new features, and put the batch in terms of all that have weights."""
        states, options = [part.states for part in parts], [part.options for part in parts]
        self.states.admit(states)
        self.options.admit(options)
        if not (self.states.names and self.options.names):
            return None
        x, o = self.states.join(states), self.options.join(options)
        o.sort_indices()
        if not x.shape[0]:
            return None
        self.states.measure(x)
        self.options.measure(o)
        o.data /= self.options.units().astype(F)[o.indices]
        self._mean, self._scale = self.states.standard()
        new = len(self.states.names) - len(self.hidden.weights), 2 * WIDTH
        self.hidden.extend(random.normal(0, 0.7 / self.states.variety() ** 0.5, new))
        self.scoring.extend(np.zeros((len(self.options.names) - len(self.scoring.weights), WIDTH)))
        return Batch(x, o, Trajectories.joined([part.picks for part in parts]))

    def _activate(self, states: np.ndarray, weights: np.ndarray, bias: np.ndarray) -> np.ndarray:
        weights = weights * self._scale[:, None]
        hidden: np.ndarray = states @ weights
        hidden += bias - self._mean @ weights
        np.maximum(hidden, hidden * F(LEAK), out=hidden)
        hidden[:, ::WIDTH] = 1
        return hidden

    def _look_over(
        self, picks: Trajectories, minibatches: list[Minibatch]
    ) -> tuple[np.ndarray, ...]:
        """Each pick's value, and each option's log chance by the policy and by its average."""
        weights = np.hstack([self.hidden.weights, self.hidden.average[:, _ACTING]])
        bias = np.hstack([self.bias.weights, self.bias.average[_ACTING]])
        values = np.zeros((len(picks), 2), F)
        now, usual = np.zeros((2, len(picks.leanings)), F)
        for some in minibatches:
            hidden = self._activate(some.states, weights, bias)
            acting, judging, averaged = np.hsplit(hidden, 3)
            values[some.picks] = judging @ self.valuing.weights * GAIN
            now[some.rows] = _log_chances(some, self.scoring.weights, acting)
            usual[some.rows] = _log_chances(some, self.scoring.average, averaged)
        return values, now, usual

    def _credit(self, picks: Trajectories, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        share = max(len(values) / (self.picks + len(values)), 0.02)
        level, spread = scale_of(picks)
        self.level += max(share, LEVELLING) * (level - self.level)
        self.spread = max(self.spread + share * (spread - self.spread), abs(self.level) / 100)
        aims = Aims(1 - self.greenness, self._settled(*GREED), self.spread or 1, self.level)
        known = np.array([0, self.level / aims.spread], F)
        advantages, targets = credit(picks, values + known, aims, self._settled(*TRACE))
        return advantages, targets - known

    def _slopes(
        self,
        some: Minibatch,
        advantages: np.ndarray,
        targets: np.ndarray,
        usual: np.ndarray,
        stake: float,
    ) -> tuple[np.ndarray, ...]:
        """Of the loss, for each layer."""
        advantages, targets, size = advantages[some.picks], targets[some.picks], len(some.picks)
        hidden = self._activate(some.states, self.hidden.weights, self.bias.weights)
        acting, judging = _acting(some, hidden), hidden[:, _JUDGING] * F(GAIN)
        embedded = some.options @ self.scoring.weights
        log_p = some.log_chances(embedded, acting)
        p, taken, is_forced = np.exp(log_p), some.taken, some.chances == FORCED
        ratio = p[taken] / np.where(is_forced, 1, some.chances)
        is_past = np.where(advantages > 0, ratio > 1 + CLIP, ratio < 1 - CLIP)
        push = np.where(is_past | (ratio > LARGEST_RATIO), 0, advantages * ratio)
        # A rush that pays teaches the policy directly, however unlikely it had made that pick.
        is_moot = (advantages < 0) & (ratio < WRITTEN_OFF)
        push = np.where(is_forced, np.where(is_moot, 0, FORCED_WEIGHT * advantages), push)
        # Entropy keeps it mixing. The pull towards its own average damps the cycles of bluffing
        # games, and the barrier keeps an option that it has given up on within reach.
        pull = self._settled(stake * ENTROPY[0], stake**2 * ENTROPY[1]) * (log_p - some.untaught)
        pull += stake**2 * MAGNET * (log_p - usual[some.rows])
        slope = p * (push[some.owner] + pull - some.total(p * pull))
        slope += BARRIER * (p - np.exp(some.untaught))
        slope[taken] -= push
        slope = (slope / size).astype(F)[:, None]
        errors = (judging @ self.valuing.weights - targets) * np.array([2, 1], F) / size
        from_options = np.add.reduceat(embedded * slope, some.starts) * _GAINS
        inner = np.hstack([from_options, errors @ self.valuing.weights.T * F(GAIN)])
        inner *= np.where(hidden > 0, F(1), F(LEAK))
        inner[:, ::WIDTH] = 0
        total = inner.sum(0)
        return (
            (some.states.T @ inner - np.outer(self._mean, total)) * self._scale[:, None],
            total,
            some.options.T @ (acting * slope),
            judging.T @ errors,
        )

    def weights(self, averaged: bool = False) -> Weights | None:
        """The network in whole numbers, with the scaling of its inputs folded in."""
        if not self.steps:
            return None
        hidden, bias, scoring, valuing = (
            (layer.average if averaged else layer.weights).astype(float) for layer in self.layers
        )
        mean, scale = self.states.standard()
        hidden *= scale[:, None]
        hidden[:, ::WIDTH], bias[::WIDTH] = 0, 1
        hidden[self.states.names.index(BIAS)] += bias - mean @ hidden
        scoring *= _GAINS / self.options.units()[:, None]
        valuing *= GAIN
        valuing[0] += 0.5, self.level / (self.spread or 1)
        arrays = _whole(hidden), _whole(scoring), _whole(valuing)
        names = tuple(self.states.names), tuple(self.options.names)
        digest = sha256(b"".join([*(each.tobytes() for each in arrays), ascii(names).encode()]))
        greed = self._settled(*GREED)
        return Weights(digest.hexdigest(), *names, *arrays, self.spread or 1.0, greed)


def _whole(weights: np.ndarray) -> np.ndarray:
    return np.asarray(np.rint(weights * UNIT), np.int32)


def _acting(some: Minibatch, hidden: np.ndarray) -> np.ndarray:
    """For each option, the policy's hidden units in its position."""
    return np.asarray((hidden[:, _ACTING] * _GAINS)[some.owner])


def _log_chances(some: Minibatch, scoring: np.ndarray, hidden: np.ndarray) -> np.ndarray:
    return some.log_chances(some.options @ scoring, _acting(some, hidden))
