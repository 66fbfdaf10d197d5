"""The learner: clipped policy gradients with a critic (PPO), on one small network.

The settings are the same for every game. A few scale with a pick's *stake*, which is 1 over the
root of the picks that a seat makes in a game: the more there are, the less each one tells.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from hashlib import sha256
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from kibitz.bots.learning.features import BIAS
from kibitz.bots.learning.parameters import F, Layer, Vocabulary
from kibitz.bots.learning.policies import UNIT, WIDTH, Weights
from kibitz.bots.learning.self_play import FORCED, Experience

MOST_STATE_FEATURES, MOST_OPTION_FEATURES = 2500, 12_000
MINIBATCH, CLIP, LARGEST_RATIO = 512, 0.2, 3
EPOCHS, FIRST_PICKS = (3, 2), 5000  # The first rounds are small, and worth another pass.
RATE, LEAST_STAKE = 1e-2, 0.12
SLOWING, SLOWING_SEATS = 10_000, 450  # The rate falls after so many picks, and seats played.
WEIGHT_DECAY, SCORING_DECAY, CAUTION = 1.0, 2.0, 0.3
# A game of a few picks can be fitted more closely, once there are too many for luck to mislead.
SHORT_STAKE, SHORT_AFTER, SHORT_DECAY, SHORT_EPOCHS = 0.45, 20_000, 0.3, 3
SCORING_PACE, USUAL_VARIETY = (3.0, 0.3), 400
SETTLING = 100_000  # In picks. Entropy and greed are then halfway from their first to their last.
ENTROPY, GREED = (0.28, 0.11), (0.5, 0.15)
BARRIER, MAGNET = 0.002, 0.1
DISCOUNT, TRACE, LONG_TRACE = 0.985, (0.78, 0.92), 0.98
FORCED_WEIGHT, WRITTEN_OFF = 0.5, 1e-3
CIRCLING_COST = 0.6
AVERAGING = 0.1, 0.35  # The share of all training that the average spans, at a stake of 0 and of 1.
GAIN, LINEAR_GAIN = 0.25, 8.0
LARGEST_WEIGHT = 500
# How far a round may move the policy (in KL divergence). A leap on a lucky batch can leave a good
# option so unlikely that it is never tried again.
FURTHEST, FURTHEST_A_PICK, QUICKENING = 0.15, 0.00025, 1.2

_GAINS = np.array([LINEAR_GAIN, *[GAIN] * (WIDTH - 1)], F)
_ACTING, _JUDGING = slice(0, WIDTH), slice(WIDTH, None)


class _Batch(NamedTuple):
    """`states` has a row for each pick, and `options` one for each of its `counts` options."""

    states: csr_array
    options: csr_array
    counts: np.ndarray
    leanings: np.ndarray
    chosen: np.ndarray
    chances: np.ndarray


class _Picks:
    """Some of a batch's picks. `owner` says to which of them each option belongs."""

    def __init__(self, batch: _Batch, picks: np.ndarray) -> None:
        counts, firsts = batch.counts[picks], (np.cumsum(batch.counts) - batch.counts)[picks]
        self.starts, self.owner = (
            np.cumsum(counts) - counts,
            np.repeat(np.arange(len(picks)), counts),
        )
        self.rows = np.arange(len(self.owner)) + (firsts - self.starts)[self.owner]
        self.states, self.options = batch.states[picks].toarray(), batch.options[self.rows]
        self.picks, self.leanings = picks, batch.leanings[self.rows]
        self.taken, self.chances = self.starts + batch.chosen[picks], batch.chances[picks]
        self.untaught = np.exp(self.log_softmax(np.zeros_like(self.leanings)))

    def acting(self, hidden: np.ndarray) -> np.ndarray:
        """For each option, the policy's hidden units in its position."""
        return np.asarray((hidden[:, _ACTING] * _GAINS)[self.owner])

    def log_chances(self, embedded: np.ndarray, acting: np.ndarray) -> np.ndarray:
        return self.log_softmax(np.einsum("ij,ij->i", embedded, acting))

    def log_softmax(self, scores: np.ndarray) -> np.ndarray:
        scores = scores + self.leanings
        scores -= np.maximum.reduceat(scores, self.starts)[self.owner]
        return np.asarray(scores - np.log(self.total(np.exp(scores))))

    def total(self, amounts: np.ndarray) -> np.ndarray:
        """For each option, the sum over those of its pick."""
        return np.add.reduceat(amounts, self.starts)[self.owner]


class Learner:
    """The first hidden unit of the policy, and that of the value, is always 1."""

    def __init__(self, seed: int) -> None:
        self.seed, self.steps, self.picks, self.spread, self.stride = seed, 0, 0, 0.0, 1.0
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

    def _settled(self, first: float, last: float) -> float:
        """Every schedule follows the picks so far, so that training can stop or go on anywhere."""
        return last + (first - last) / (1 + self.picks / SETTLING)

    def learn(self, parts: Sequence[Experience]) -> None:
        random = np.random.default_rng([self.seed, self.picks])
        if (batch := self._admit(parts, random)) is None:
            return
        size = len(batch.counts)
        stake = max((sum(len(part.ends) for part in parts) / size) ** 0.5, LEAST_STAKE)
        # Long games make few rounds, so each needs more steps.
        minibatch = MINIBATCH if stake > LEAST_STAKE else MINIBATCH // 2
        order = np.array_split(random.permutation(size), max(size // minibatch, min(size, 4)))
        minibatches = [_Picks(batch, picks) for picks in order]
        values, usual = self._look_over(batch, minibatches)
        advantages, targets = self._credit(parts, values)
        slowing = max(SLOWING, SLOWING_SEATS / stake**2)
        rate = RATE * (stake / (1 + self.picks / slowing)) ** 0.5
        # Many features that vary together would move a hidden unit too far at each step.
        pace = min((USUAL_VARIETY / self.states.variety()) ** 0.5, 1)
        paces = pace * np.repeat([self.stride, 1], WIDTH)
        scoring_pace = self.stride * (self._settled(*SCORING_PACE) + 6 * stake)
        rates = [rate * each for each in (paces, paces, scoring_pace, 1)]
        is_short = stake >= SHORT_STAKE and self.picks > SHORT_AFTER
        epochs = SHORT_EPOCHS if is_short else EPOCHS[self.picks > FIRST_PICKS]
        with self._trust_region(minibatches[0], min(FURTHEST_A_PICK * size, FURTHEST)):
            for some in minibatches * epochs:
                slopes = self._slopes(some, advantages, targets, usual, stake)
                self.steps += 1
                for layer, slope, each in zip(self.layers, slopes, rates, strict=True):
                    caution = CAUTION if layer is self.scoring else 0
                    layer.step(slope.astype(F, copy=False), each, self.steps, caution)
        self.picks += size
        decay = rate * epochs * size / MINIBATCH
        self.hidden.weights *= F(1 - WEIGHT_DECAY * decay * (SHORT_DECAY if is_short else 1))
        self.scoring.weights[:, 1:] *= F(1 - SCORING_DECAY * decay * (1 - stake))
        share = min(size / (np.interp(stake, (0, 1), AVERAGING) * self.picks), 1)
        for layer in self.layers:
            layer.average += F(share) * (layer.weights - layer.average)

    @contextmanager
    def _trust_region(self, some: _Picks, furthest: float) -> Iterator[None]:
        """Take back part of a change that went too far, and set the stride of the next."""
        acting = self.hidden.weights[:, _ACTING], self.bias.weights[_ACTING], self.scoring.weights
        starts, before = [each.copy() for each in acting], self._log_chances(some)
        yield
        after = self._log_chances(some)
        moved = float((np.exp(before) - np.exp(after)) @ (before - after)) / len(some.picks) / 2
        share = (furthest / max(moved, 1e-9)) ** 0.5
        self.stride = min(self.stride * min(share**0.5, QUICKENING), 1.0)
        for weights, start in zip(acting, starts, strict=True) if share < 1 else ():
            weights += F(1 - share) * (start - weights)

    def _log_chances(self, some: _Picks) -> np.ndarray:
        weights, bias = self.hidden.weights[:, _ACTING], self.bias.weights[_ACTING]
        hidden = self._activate(some.states, weights, bias)
        return some.log_chances(some.options @ self.scoring.weights, some.acting(hidden))

    def _admit(self, parts: Sequence[Experience], random: np.random.Generator) -> _Batch | None:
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
        return _Batch(x, o, *(_joined(parts, name) for name in _Batch._fields[2:]))

    def _activate(self, states: np.ndarray, weights: np.ndarray, bias: np.ndarray) -> np.ndarray:
        weights = weights * self._scale[:, None]
        hidden: np.ndarray = states @ weights
        hidden += bias - self._mean @ weights
        np.maximum(hidden, 0, out=hidden)
        hidden[:, ::WIDTH] = 1
        return hidden

    def _look_over(self, batch: _Batch, minibatches: list[_Picks]) -> tuple[np.ndarray, np.ndarray]:
        """The critic's value of each pick, and the average policy's log chance of each option."""
        weights = np.hstack([self.hidden.average[:, _ACTING], self.hidden.weights[:, _JUDGING]])
        bias = np.hstack([self.bias.average[_ACTING], self.bias.weights[_JUDGING]])
        values, usual = np.zeros((len(batch.counts), 2), F), np.zeros_like(batch.leanings)
        for some in minibatches:
            hidden = self._activate(some.states, weights, bias)
            values[some.picks] = hidden[:, _JUDGING] @ self.valuing.weights * GAIN
            embedded = some.options @ self.scoring.average
            usual[some.rows] = some.log_chances(embedded, some.acting(hidden))
        return values, usual

    def _credit(
        self, parts: Sequence[Experience], values: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """Each pick's advantage (GAE), and what the critic should have said of it."""
        offsets = np.cumsum([0, *(len(part.counts) for part in parts)])
        lasts = np.concatenate([p.ends + at for p, at in zip(parts, offsets, strict=False)]) - 1
        gains, wins = _joined(parts, "gains"), _joined(parts, "wins")
        spread = float(np.sqrt(np.mean(_discounted(gains, lasts, DISCOUNT) ** 2)))
        self.spread += max(len(gains) / (self.picks + len(gains)), 0.02) * (spread - self.spread)
        later = np.roll(values, -1, 0).astype(float)
        later[lasts] = np.where(np.isnan(wins)[:, None], values[lasts], 0)
        later[lasts, 0] += np.nan_to_num(wins - 0.5)
        # A discount on each answer in a window would make it pay to put off a loss there.
        lingered = _joined(parts, "lingered")
        discount = np.where(lingered, 1, DISCOUNT)
        surprises = later[:, 0], gains / (self.spread or 1) + discount * later[:, 1]
        trace = self._settled(*TRACE)
        # What follows a forced pick says nothing of the picks before it.
        is_forced, greed = _joined(parts, "chances") == FORCED, self._settled(*GREED)
        stops = np.union1d(lasts, np.flatnonzero(is_forced) - 1)
        errors = [each - values[:, at] for at, each in enumerate(surprises)]
        win, lead = (_discounted(each, stops, trace) for each in errors)
        # Where every game ends alike, as an endless one does, guesses at the win are only noise.
        heed = float(len(np.unique(wins[~np.isnan(wins)])) > 1 or not gains.any())
        # The critic knows little of what is neglected, so a forced pick looks further ahead.
        outcomes = _discounted(heed * errors[0] + greed * errors[1], lasts, LONG_TRACE)
        advantages = heed * win + greed * lead
        usual, spread = advantages.mean(), advantages.std() + 1e-8
        advantages = (np.where(is_forced, outcomes, advantages) - usual) / spread
        advantages -= CIRCLING_COST * (
            _joined(parts, "circled") | (lingered & np.roll(lingered, -1))
        )
        return advantages.astype(F), (values + np.transpose([win, lead])).astype(F)

    def _slopes(
        self,
        some: _Picks,
        advantages: np.ndarray,
        targets: np.ndarray,
        usual: np.ndarray,
        stake: float,
    ) -> tuple[np.ndarray, ...]:
        """Of the loss, for each layer."""
        advantages, targets, size = advantages[some.picks], targets[some.picks], len(some.picks)
        hidden = self._activate(some.states, self.hidden.weights, self.bias.weights)
        acting, judging = some.acting(hidden), hidden[:, _JUDGING] * F(GAIN)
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
        pull = self._settled(
            stake * ENTROPY[0], stake**2 * ENTROPY[1]
        ) * log_p + stake**2 * MAGNET * (log_p - usual[some.rows])
        slope = p * (push[some.owner] + pull - some.total(p * pull))
        slope += BARRIER * (p - some.untaught)
        slope[taken] -= push
        slope = (slope / size).astype(F)[:, None]
        errors = (judging @ self.valuing.weights - targets) * np.array([2, 1], F) / size
        from_options = np.add.reduceat(embedded * slope, some.starts) * _GAINS
        inner = np.hstack([from_options, errors @ self.valuing.weights.T * F(GAIN)])
        inner *= hidden > 0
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
        valuing[0, 0] += 0.5
        arrays = _whole(hidden), _whole(scoring), _whole(valuing)
        names = tuple(self.states.names), tuple(self.options.names)
        digest = sha256(b"".join([*(each.tobytes() for each in arrays), ascii(names).encode()]))
        greed = self._settled(*GREED)
        return Weights(digest.hexdigest(), *names, *arrays, self.spread or 1.0, greed)


def _whole(weights: np.ndarray) -> np.ndarray:
    return np.asarray(np.rint(weights * UNIT), np.int32)


def _joined(parts: Sequence[Experience], name: str) -> np.ndarray:
    return np.concatenate([getattr(part, name) for part in parts])


def _discounted(amounts: np.ndarray, lasts: np.ndarray, factor: float) -> np.ndarray:
    """For each amount, its sum with those that follow it up to the next of the `lasts`."""
    sums, running, ends = amounts.tolist(), 0.0, set(lasts.tolist())
    for at in range(len(sums) - 1, -1, -1):
        sums[at] = running = sums[at] + (0.0 if at in ends else factor * running)
    return np.array(sums)
