"""Estimates with 95% intervals, and tests of them against a threshold."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from math import inf, sqrt
from typing import Any

from kibitz.lab.stats.tallies import Moments

ALPHA = 0.05
_Z = 1.959963984540054


@dataclass(frozen=True)
class Estimate:
    value: float
    interval: tuple[float, float] | None
    observations: int

    def p_above(self, threshold: float) -> float:
        """The chance of a result this high if the truth were only `threshold`."""
        return 1.0

    def p_below(self, threshold: float) -> float:
        return 1.0

    def to_json(self) -> dict[str, Any]:
        return {"estimate": self.value, "interval": self.interval and list(self.interval)}


NO_ESTIMATE = Estimate(0.0, None, 0)


def as_json(estimates: Mapping[str, Estimate]) -> dict[str, Any]:
    return {name: estimate.to_json() for name, estimate in estimates.items()}


@dataclass(frozen=True)
class Rate(Estimate):
    hits: float

    def p_above(self, threshold: float) -> float:
        from scipy.special import bdtrc

        return float(bdtrc(self.hits - 1, self.observations, threshold)) if self.hits else 1.0

    def p_below(self, threshold: float) -> float:
        from scipy.special import bdtr

        return float(bdtr(self.hits, self.observations, threshold))


@dataclass(frozen=True)
class Mean(Estimate):
    centre: float
    error: float

    def p_above(self, threshold: float) -> float:
        from scipy.special import stdtr

        if not self.error:
            return float(self.centre <= threshold)
        return float(stdtr(self.observations - 1, (threshold - self.centre) / self.error))

    def p_below(self, threshold: float) -> float:
        return replace(self, centre=-self.centre).p_above(-threshold)


def rate(hits: float, games: int) -> Rate:
    """A share of games, with Wilson's interval."""
    share, pull = hits / games, _Z * _Z / games
    centre = (share + pull / 2) / (1 + pull)
    reach = _Z * sqrt((share * (1 - share) + pull / 4) / games) / (1 + pull)
    interval = (centre - reach if hits else 0.0, centre + reach if hits < games else 1.0)
    return Rate(share, interval, games, hits)


def mean(
    moments: Moments, bounds: tuple[float, float] | None = None, signed: bool = False
) -> Estimate:
    """A mean, with Student's interval.

    With `bounds`, two results at each are added first, so that a short run of equal results does
    not pass for certainty. Unless it is `signed`, what was never below 0 is not taken to be.
    """
    from scipy.special import stdtrit

    if moments.count < 2:
        return Estimate(moments.mean, None, moments.count)
    padded = replace(moments)
    for bound in bounds or ():
        padded.add(bound, times=2)
    error = sqrt(padded.variance / padded.count)
    reach = float(stdtrit(moments.count - 1, 1 - ALPHA / 2)) * error
    low, high = min(padded.mean - reach, moments.mean), max(padded.mean + reach, moments.mean)
    if not (bounds or signed or moments.negatives):
        low = max(low, 0.0)
    if bounds:
        low, high = float(max(low, bounds[0])), float(min(high, bounds[1]))
    return Mean(moments.mean, (low, high), moments.count, padded.mean, error)


def mean_if_any(moments: Moments, bounds: tuple[float, float]) -> Estimate:
    return mean(moments, bounds) if moments.count else NO_ESTIMATE


def holm(p_values: Sequence[float], alpha: float = ALPHA / 2) -> list[bool]:
    """Which one-sided tests pass, with at most `alpha` risk that any passes wrongly."""
    passed = [False] * len(p_values)
    for rank, position in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        if p_values[position] > alpha / (len(p_values) - rank):
            break
        passed[position] = True
    return passed


def by_seed(estimate: Estimate, group: int, ceiling: float = inf) -> Estimate:
    """Widen an interval for games that share a seed in groups, as if each group were one game."""
    if group == 1 or estimate.interval is None:
        return estimate
    value, (low, high) = estimate.value, estimate.interval
    floor = 0.0 if low >= 0 else -inf
    low, high = (value + (end - value) * sqrt(group) for end in (low, high))
    return Estimate(value, (max(low, floor), min(high, ceiling)), estimate.observations // group)
