"""Which picks deserve the credit for how a game went: generalised advantage estimation."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from kibitz.bots.learning.ppo.experience import Trajectories
from kibitz.bots.learning.ppo.parameters import F

DISCOUNT, LONG_TRACE = 0.985, 0.98  # For a usual pick.
DEFEAT = 2  # As many times as bad as falling for ever.
CIRCLING_COST, WINDOW_COST = 0.6, 0.2  # In standard deviations of an advantage.


class Aims(NamedTuple):
    """A pick is worth `heed` times the win, plus `greed` times the lead in units of `spread`.

    `level` is the lead that is usually still to come.
    """

    heed: float
    greed: float
    spread: float
    level: float


def with_defeats(picks: Trajectories) -> Trajectories:
    """Where the objective tends to fall, losing at once must not be a way to stop the fall."""
    fall = min(picks.gains.sum() / max(picks.times.sum(), 1), 0)
    gains = picks.gains.copy()
    gains[picks.lasts] += picks.beaten * DEFEAT * fall / (1 - DISCOUNT)
    return replace(picks, gains=gains)


def scale_of(picks: Trajectories) -> tuple[float, float]:
    """The usual level of the lead that is still to come, and its spread about that.

    Where a score only grows, the level dwarfs what any pick changes. A critic that had to learn it
    would drown those changes in its errors.
    """
    kept = DISCOUNT**picks.times
    kept[picks.lasts] = np.isnan(picks.wins)
    level = picks.gains.sum() / max((1 - kept).sum(), 1)
    luck = _discounted(picks.gains - level * (1 - kept), picks.lasts, kept)
    return float(level), float(np.sqrt(np.mean(luck**2)))


def credit(
    picks: Trajectories, values: np.ndarray, aims: Aims, trace: float
) -> tuple[np.ndarray, np.ndarray]:
    """Each pick's advantage, and what the critic should have said of it."""
    errors, heed, greed = _errors(picks, values, aims), aims.heed, aims.greed
    if not picks.gains.any():
        heed = 1
    elif len(np.unique(picks.wins[~np.isnan(picks.wins)])) < 2:
        heed = 0  # Where every game ends alike, guesses at the win are only noise.
    # What follows a forced pick says nothing of the picks before it.
    stops = np.union1d(picks.lasts, np.flatnonzero(picks.is_forced) - 1)
    # Where turns are very long, credit must also fade within one.
    traces = trace ** (picks.times + (1 - picks.times.mean()) * ~picks.optional)
    win, lead = (_discounted(each, stops, traces) for each in errors.T)
    advantages = heed * win + greed * lead
    # The critic knows little of what is neglected, so a forced pick looks further ahead.
    outcomes = _discounted(errors @ [heed, greed], picks.lasts, LONG_TRACE)
    usual, spread = advantages.mean(), advantages.std() + 1e-8
    advantages = (np.where(picks.is_forced, outcomes, advantages) - usual) / spread
    has_butted_in = picks.optional & (picks.chosen < picks.counts - 1)
    advantages -= CIRCLING_COST * picks.circled + WINDOW_COST * has_butted_in
    return advantages.astype(F), (values + np.transpose([win, lead])).astype(F)


def _errors(picks: Trajectories, values: np.ndarray, aims: Aims) -> np.ndarray:
    """By how much the win and the lead looked better at the seat's next pick.

    An unfinished game is taken to go on at the usual level. If its last pick were valued by its own
    position, what that pick gained would be counted again in every round.
    """
    later, lasts = np.roll(values, -1, 0).astype(float), picks.lasts
    is_open = np.isnan(picks.wins)
    later[lasts, 0] = np.where(is_open, values[lasts, 0], picks.wins - 0.5)
    later[lasts, 1] = is_open * aims.level / aims.spread
    later[:, 1] *= DISCOUNT**picks.times
    later[:, 1] += picks.gains / aims.spread
    return np.asarray(later - values)


def _discounted(amounts: np.ndarray, lasts: np.ndarray, factors: ArrayLike) -> np.ndarray:
    """For each amount, its sum with those that follow it up to the next of the `lasts`."""
    fading = np.full(len(amounts), factors, float)
    fading[lasts] = 0
    sums, kept, running = amounts.tolist(), fading.tolist(), 0.0
    for at in range(len(sums) - 1, -1, -1):
        sums[at] = running = sums[at] + kept[at] * running
    return np.array(sums)
