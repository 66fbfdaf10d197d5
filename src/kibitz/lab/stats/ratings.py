"""One rating for each bot, from how pairs of them did against each other."""

from collections.abc import Mapping, Sequence

import numpy as np

from kibitz.lab.stats.estimates import Estimate

Z = 1.96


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
