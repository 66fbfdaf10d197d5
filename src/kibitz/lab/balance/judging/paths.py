"""The distinct ways to win: clusters of what players take, set against each other."""

import warnings
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import permutations

import numpy as np
from scipy.cluster.vq import kmeans2

from kibitz.lab.balance.figures.measuring import Measured, Measurement
from kibitz.lab.balance.games.results import Results, Row
from kibitz.lab.balance.games.treatments import Factor, Trigger
from kibitz.lab.balance.judging.pairs import takes_of
from kibitz.lab.measures.formatting import listing
from kibitz.lab.simulation.metrics import SHARE
from kibitz.lab.stats.estimates import Estimate, mean
from kibitz.lab.stats.tallies import Moments

MOST_PATHS, MOST_SUBJECTS, FEWEST_SIDES, MOST_SIDES = 4, 40, 150, 3000
CLEARER, RAREST = 0.06, 0.08  # A cluster must explain this much more than chance, and be so common.
NAMED, STANDS_OUT = 3, 0.35
LEANING, SHUNNING = 1.0, 8.0  # Added to scores. A firm habit would outweigh much less.


@dataclass(frozen=True)
class Path:
    """`share` is of all the wins, and `players` of all the players.

    `against` is its share of the wins that went to it or to each other path, when they met.
    """

    members: tuple[int, ...]
    names: tuple[str, ...]
    players: float
    share: Estimate
    against: dict[str, Estimate]

    @property
    def name(self) -> str:
        return listing(self.names) or "nothing in particular"


def _clusters(points: np.ndarray, count: int) -> tuple[np.ndarray, float]:
    """Each point's cluster, and the share of the variance that they explain."""
    tries = []
    for seed in range(3):
        with warnings.catch_warnings(action="ignore"):  # An empty cluster is simply rare.
            centres, labels = kmeans2(points, count, minit="++", seed=seed)
        tries.append((float(((points - centres[labels]) ** 2).sum()), seed, labels))
    spread, _, labels = min(tries)
    return labels, 1 - spread / float((points**2).sum())


def paths_in(found: Measurement, measured: Sequence[Measured]) -> list[Path]:
    """Among the players who were left alone. One path means that nothing set any apart."""
    varied = [
        m for m in measured if m.usage.copies and not (m.subject.declines or m.subject.is_gateway)
    ]
    varied = sorted(varied, key=lambda each: -each.usage.copies)[:MOST_SUBJECTS]
    alone = np.flatnonzero([not row.arms for row in found.results.rows])[:MOST_SIDES]
    if len(alone) < FEWEST_SIDES or not varied:
        return []
    takes, wins = takes_of(found, [each.number for each in varied])[alone], found.wins[alone]
    # Shares, so that a long game is not a way of playing.
    points = np.sqrt(takes / np.maximum(takes.sum(1, keepdims=True), 1))
    points -= points.mean(0)
    labels, best = np.zeros(len(alone), int), 0.0
    mixed = np.random.default_rng(0).permuted(points, axis=0)
    kinds = min(len(np.unique(points, axis=0)), len(np.unique(mixed, axis=0)))
    for count in range(2, min(MOST_PATHS, kinds) + 1):
        tried, explained = _clusters(points, count)
        gap = explained - _clusters(mixed, count)[1]
        if gap > best + CLEARER and np.bincount(tried, minlength=count).min() > RAREST * len(alone):
            labels, best = tried, gap
    paths = {}
    for label in range(labels.max() + 1):
        own, won = labels == label, Moments()
        marks = points[own].mean(0) / (points.std(0) + 1e-9)
        named = [varied[at] for at in np.argsort(-marks)[:NAMED] if marks[at] > STANDS_OUT]
        for is_own in own[wins > 0].tolist():
            won.add(int(is_own))
        if won.count:
            names = tuple(each.subject.name for each in named)
            members = tuple(each.number for each in named)
            paths[names] = Path(members, names, float(own.mean()), mean(won, SHARE), {})
    return sorted(paths.values(), key=lambda path: -path.share.value)


def leaning_to(paths: Sequence[Path]) -> Factor:
    """Every player favours one path, and shuns the others."""
    shunned = {at: -SHUNNING for path in paths for at in path.members}
    arms = tuple(shunned | dict.fromkeys(path.members, LEANING) for path in paths)
    return Factor(Trigger.START, (), arms, 1 / len(paths))


def with_meetings(paths: Sequence[Path], results: Results) -> list[Path]:
    games, shares = (
        defaultdict[int, list[Row]](list),
        defaultdict[tuple[int, int], Moments](Moments),
    )
    for row in results.rows:
        games[row.game] += [row] if row.arms else []
    for rows in games.values():
        wins = defaultdict[int, list[float]](list)
        for row in rows:
            wins[row.arms[0]].append(row.win)
        for pair in permutations(wins, 2):
            one, other = (sum(wins[arm]) / len(wins[arm]) for arm in pair)
            if one + other:
                shares[pair[0], pair[1]].add(one / (one + other))
    return [
        replace(
            path,
            against={
                other.name: mean(shares[at, to], SHARE)
                for to, other in enumerate(paths)
                if shares[at, to].count > 1
            },
        )
        for at, path in enumerate(paths)
    ]
