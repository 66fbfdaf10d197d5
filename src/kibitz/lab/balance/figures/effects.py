"""One regression gives every treatment's effect on winning.

A lot less its chance is unrelated to all that came before it in the game, so it is an instrument
for the treatment. Without that, a ban on one thing would be set against the bans that it leads to.
Errors are clustered by game. Each policy has a fit of its own, and how far the fits differ is
added to the intervals, as is any spread among the placebos that the errors do not explain.
"""

from collections.abc import Mapping, Sequence
from itertools import compress
from math import sqrt
from statistics import NormalDist

import numpy as np
from threadpoolctl import threadpool_limits

from kibitz.lab.balance.games.results import Row
from kibitz.lab.stats.estimates import ALPHA, Mean

PRIOR_SPREAD = 0.7  # It keeps the effect of an arm that was never tried from being anything at all.
LOPSIDED = 0.1

_Z = NormalDist().inv_cdf(1 - ALPHA / 2)


def wins_of(rows: Sequence[Row], is_competitive: bool) -> tuple[np.ndarray, bool]:
    """Where games are nearly all won or all lost, a win is to end above the median objective.

    The second result says whether these are real wins.
    """
    wins, leads = np.array([(row.win, row.lead) for row in rows]).reshape(-1, 2).T
    tells_nothing = not wins.any() if is_competitive else not LOPSIDED < wins.mean() < 1 - LOPSIDED
    if tells_nothing and leads.std():
        return (1 + np.sign(leads - np.median(leads))) / 2, False
    return wins, True


class _Fit:
    def __init__(self, rows: Sequence[Row], wins: np.ndarray, noise: float) -> None:
        lots, doses = (
            np.array([r.lots for r in rows], float),
            np.array([r.doses for r in rows], float),
        )
        games, ridge = [row.game for row in rows], noise / PRIOR_SPREAD**2 * np.eye(lots.shape[1])
        wins, doses = wins - wins.mean(), doses - doses.mean(0)
        bread = np.linalg.inv(lots.T @ doses + ridge)
        self.effects = bread @ (lots.T @ wins)
        starts = np.flatnonzero(np.diff(games, prepend=-1))
        scores = np.add.reduceat(lots * (wins - doses @ self.effects)[:, None], starts) @ bread.T
        # The clustered errors are too small where few games had an arm, and the plain ones where
        # a game's rows say the same thing.
        rows_a_game = len(games) / len(starts)
        self._clustered = scores.T @ scores
        plain = bread @ (lots.T @ lots + ridge) @ bread.T
        self._plain = plain * noise * (rows_a_game / (rows_a_game - 1) if rows_a_game >= 2 else 1)

    def variance(self, weights: np.ndarray) -> float:
        return float(max(weights @ self._clustered @ weights, weights @ self._plain @ weights))

    @property
    def variances(self) -> np.ndarray:
        return np.asarray(np.maximum(self._clustered.diagonal(), self._plain.diagonal()))


class Effects:
    """`fair` is a side's usual share of the wins."""

    def __init__(
        self, rows: Sequence[Row], wins: np.ndarray, policies: int, placebos: Sequence[int]
    ) -> None:
        games = np.array([row.game for row in rows])
        self.fair, self.games = float(wins.mean()), len(set(games.tolist()))
        noise, self._columns = max(float(wins.var()), 0.02), len(rows[0].lots)
        with threadpool_limits(1):
            self._fits = [
                _Fit([*compress(rows, own)], wins[own], noise)
                for policy in range(policies)
                if (own := games % policies == policy).any()
            ]
        effects = np.array([fit.effects for fit in self._fits])
        variances = np.array([fit.variances for fit in self._fits]).mean(0)
        spreads = effects[:, placebos] ** 2 / variances[placebos]
        self._widening = max(float(spreads.mean()), 1) if placebos else 1
        self.training_variance = 0.0
        if len(self._fits) > 1:
            excess = effects.var(0, ddof=1) - variances
            self.training_variance = max(float(np.average(excess, weights=variances**-2)), 0)

    def of(self, weights: Mapping[int, float]) -> Mean:
        """A weighted sum of the effects of some columns."""
        vector = np.zeros(self._columns)
        vector[[*weights]] = [*weights.values()]
        values = [float(fit.effects @ vector) for fit in self._fits]
        variance = self._widening * sum(fit.variance(vector) for fit in self._fits) / len(values)
        between = float(np.var(values, ddof=1)) if len(values) > 1 else 0.0
        variance = max(variance + self.training_variance * float(vector @ vector), between)
        return normal(sum(values) / len(values), sqrt(variance / len(values)), self.games)


def normal(value: float, error: float, games: int) -> Mean:
    interval = max(value - _Z * error, -1.0), min(value + _Z * error, 1.0)
    return Mean(value, (min(interval[0], value), max(interval[1], value)), games, value, error)
