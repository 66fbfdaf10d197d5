"""What else a player loses when an action is forbidden. That tells a need from a bargain."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from kibitz.lab.balance.games.results import Row
from kibitz.lab.balance.games.subjects import Catalogue

FEWEST_SIDES, FEWEST_TAKES = 5, 0.7


class Reliance(NamedTuple):
    """`starved` is the largest share of another option's use that is lost for want of offers.

    `score_left` is the share of its usual objective that such a player still reaches.
    """

    starved: float = 0.0
    score_left: float = 1.0


def reliance_on(
    catalogue: Catalogue, number: int, free: Sequence[Row], banned: Sequence[Row]
) -> Reliance:
    """The `free` sides took the action, and the `banned` ones wanted to."""
    if min(len(free), len(banned)) < FEWEST_SIDES:
        return Reliance()
    occasions = catalogue.subjects[number].occasions
    subjects = enumerate(catalogue.subjects)
    rivals = [[at] for at, each in subjects if at != number and each.occasions == occasions]
    before, after = (
        [_use(rows, group) for group in (*rivals, [*catalogue.cards.values()])]
        for rows in (free, banned)
    )
    changes = [(was, now) for was, now in zip(before, after, strict=True) if was.offers]
    # A ban may also leave a player with fewer decisions of every kind.
    pace = min(max((now.offers / was.offers for was, now in changes), default=1), 1) or 1
    losses = [
        1 - max(now.offers / was.offers, now.takes / was.takes) / pace
        for was, now in changes
        if was.takes >= FEWEST_TAKES
    ]
    usual, left = (fmean(row.objective for row in rows) for rows in (free, banned))
    never_loses_points = all(row.objective >= 0 for row in (*free, *banned))
    return Reliance(max([0, *losses]), left / usual if usual and never_loses_points else 1)


class _Use(NamedTuple):
    offers: float
    takes: float


def _use(rows: Sequence[Row], subjects: Sequence[int]) -> _Use:
    return _Use(
        fmean(sum(row.offers[at] for at in subjects) for row in rows),
        fmean(sum(row.takes[at] for at in subjects) for row in rows),
    )
