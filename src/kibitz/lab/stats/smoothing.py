"""Borrowing strength between nearby settings, when each has had only a few games."""

from collections.abc import Sequence

import numpy as np

from kibitz.lab.stats.estimates import Estimate

_REACHES = (0.05, 0.1, 0.2, 0.4, 0.8)


def smooth(
    places: Sequence[Sequence[float]], seen: Sequence[Estimate], at: Sequence[Sequence[float]]
) -> list[tuple[float, float]]:
    """A Gaussian process's value and doubt at each place in `at`. Coordinates run from 0 to 1."""
    known, values = np.array(places), np.array([estimate.value for estimate in seen])
    centre, spread = values.mean(), max(values.std(), 1e-9)
    widths = [e.interval[1] - e.interval[0] if e.interval else 4 * spread for e in seen]
    noise = np.diag((np.array(widths) / 4 / spread) ** 2 + 1e-4)
    scaled = (values - centre) / spread

    def likeness(rows: np.ndarray, reach: float) -> np.ndarray:
        distance = np.sqrt(3) * np.linalg.norm(rows[:, None] - known[None], axis=2) / reach
        return np.asarray((1 + distance) * np.exp(-distance))

    def surprise(reach: float) -> float:
        joint = likeness(known, reach) + noise
        return float(scaled @ np.linalg.solve(joint, scaled) + np.linalg.slogdet(joint)[1])

    reach = min(_REACHES, key=surprise)
    across = likeness(np.array(at), reach)
    weights = np.linalg.solve(likeness(known, reach) + noise, across.T).T
    doubts = spread * np.sqrt(np.clip(1 - (weights * across).sum(axis=1), 0, None))
    return list(zip((centre + spread * weights @ scaled).tolist(), doubts.tolist(), strict=True))
