"""Which picks deserve the credit for how a game went: generalised advantage estimation."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from kibitz.bots.learning.batches import Batch
from kibitz.bots.learning.parameters import F

DISCOUNT, LONG_TRACE = 0.985, 0.98  # For a usual pick.
MOST_PICKS_A_TURN = 10
CIRCLING_COST, WINDOW_COST = 0.6, 0.2  # In standard deviations of an advantage.


class Aims(NamedTuple):
    """A pick is worth `heed` times the win, plus `greed` times the lead in units of `spread`."""

    heed: float
    greed: float
    spread: float


def scale_of(batch: Batch) -> tuple[float, float]:
    """The usual level of the lead that is still to come, and its spread about that.

    Where a score only grows, the level dwarfs what any pick changes. A critic that had to learn it
    would drown those changes in its errors.
    """
    kept = DISCOUNT ** _time(batch)
    kept[batch.lasts] = np.isnan(batch.wins)
    level = batch.gains.sum() / max((1 - kept).sum(), 1)
    luck = _discounted(batch.gains - level * (1 - kept), batch.lasts, kept)
    return float(level), float(np.sqrt(np.mean(luck**2)))


def credit(
    batch: Batch, values: np.ndarray, aims: Aims, trace: float
) -> tuple[np.ndarray, np.ndarray]:
    """Each pick's advantage, and what the critic should have said of it."""
    errors, (heed, greed, _) = _errors(batch, values, aims.spread), aims
    if not batch.gains.any():
        heed = 1
    elif len(np.unique(batch.wins[~np.isnan(batch.wins)])) < 2:
        heed = 0  # Where every game ends alike, guesses at the win are only noise.
    # What follows a forced pick says nothing of the picks before it.
    stops = np.union1d(batch.lasts, np.flatnonzero(batch.is_forced) - 1)
    # Where turns are very long, credit must also fade within one.
    time = _time(batch)
    traces = trace ** (time + (1 - time.mean()) * ~batch.optional)
    win, lead = (_discounted(each, stops, traces) for each in errors.T)
    advantages = heed * win + greed * lead
    # The critic knows little of what is neglected, so a forced pick looks further ahead.
    outcomes = _discounted(errors @ [heed, greed], batch.lasts, LONG_TRACE)
    usual, spread = advantages.mean(), advantages.std() + 1e-8
    advantages = (np.where(batch.is_forced, outcomes, advantages) - usual) / spread
    has_butted_in = batch.optional & (batch.chosen < batch.counts - 1)
    advantages -= CIRCLING_COST * batch.circled + WINDOW_COST * has_butted_in
    return advantages.astype(F), (values + np.transpose([win, lead])).astype(F)


def _errors(batch: Batch, values: np.ndarray, spread: float) -> np.ndarray:
    """By how much the win and the lead looked better at the seat's next pick."""
    later, lasts = np.roll(values, -1, 0).astype(float), batch.lasts
    later[lasts] = np.where(np.isnan(batch.wins)[:, None], values[lasts], 0)
    later[lasts, 0] += np.nan_to_num(batch.wins - 0.5)
    later[:, 1] *= DISCOUNT ** _time(batch)
    later[:, 1] += batch.gains / spread
    return np.asarray(later - values)


def _time(batch: Batch) -> np.ndarray:
    """How long it is until the seat's next pick, going by turns. A usual pick takes 1 at most.

    If time passed with every pick, it would pay to hurry towards good news by doing little in a
    turn, and to put off bad news by asking for more questions.
    """
    return np.asarray(batch.waits / max(batch.waits.mean(), 1 / MOST_PICKS_A_TURN))


def _discounted(amounts: np.ndarray, lasts: np.ndarray, factors: ArrayLike) -> np.ndarray:
    """For each amount, its sum with those that follow it up to the next of the `lasts`."""
    fading = np.full(len(amounts), factors, float)
    fading[lasts] = 0
    sums, kept, running = amounts.tolist(), fading.tolist(), 0.0
    for at in range(len(sums) - 1, -1, -1):
        sums[at] = running = sums[at] + kept[at] * running
    return np.array(sums)
