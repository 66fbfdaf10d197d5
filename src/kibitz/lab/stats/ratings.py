"""One rating for each bot, from how pairs of them did against each other."""

from collections.abc import Mapping, Sequence
from math import exp, log, sqrt

import numpy as np

from kibitz.lab.stats.estimates import Estimate

Z, ELO = 1.96, 400 / log(10)
ROUNDS = 30


def fit_ratings(
    bots: Sequence[str], gaps: Mapping[tuple[str, str], tuple[float, float]]
) -> dict[str, Estimate]:
    """By weighted least squares, around a mean of 0. Each pair's gap comes with its error.

    If the pairs disagree, as when A beats B, B beats C and C beats A, the intervals widen.
    """
    rows = np.array([[(bot == one) - (bot == other) for bot in bots] for one, other in gaps], float)
    values, errors = np.array([*gaps.values()]).T
    errors = np.maximum(errors, 1e-3 * max(errors.max(), 1e-9))
    rows, values = rows / errors[:, None], values / errors
    covariance = np.linalg.pinv(rows.T @ rows, rcond=1e-12)
    ratings = covariance @ rows.T @ values
    misfit = ((rows @ ratings - values) ** 2).sum() / max(len(gaps) - len(bots) + 1, 1)
    reaches = Z * np.sqrt(np.diag(covariance) * max(misfit, 1))
    return {
        bot: Estimate(rating, (rating - reach, rating + reach), len(gaps))
        for bot, rating, reach in zip(bots, ratings.tolist(), reaches.tolist(), strict=True)
    }


def fit_odds(
    bots: Sequence[str], results: Mapping[tuple[str, str], tuple[float, float]], rivals: int
) -> dict[str, Estimate]:
    """Bradley-Terry ratings in Elo points, from a bot's wins and those of its `rivals` together.

    Half a win is added to each side, so that a rout is not infinite.
    """
    ratings = dict.fromkeys(bots, Estimate(0.0, None, 0))
    for _ in range(ROUNDS):  # Reweighted least squares finds the most likely ratings.
        gaps = {}
        for (bot, rival), (won, lost) in results.items():
            gap, games = (ratings[bot].value - ratings[rival].value) / ELO, won + lost + 1
            expected = 1 / (1 + rivals * exp(-gap))
            variance = expected * (1 - expected)
            step = ((won + 0.5) / games - expected) / variance
            gaps[bot, rival] = ELO * (gap + step), ELO / sqrt(games * variance)
        ratings = fit_ratings(bots, gaps)
    return ratings
