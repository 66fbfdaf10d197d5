"""Looking for a pair of cards that the bots have not found, because neither pays by itself.

Seats rush pairs, and each round keeps those that ended furthest ahead (successive halving).
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np

from kibitz.lab.balance.figures.measuring import Measured
from kibitz.lab.balance.games.results import Results
from kibitz.lab.balance.games.subjects import SubjectKind
from kibitz.lab.balance.games.treated_games import Design
from kibitz.lab.balance.games.treatments import RUSH, Factor, Trigger
from kibitz.lab.balance.judging.pairs import Members
from kibitz.lab.balance.judging.screening import play_design
from kibitz.lab.study.scheduler import Scheduler

# Each round's share of the time, the share of the seats that rush, and how many pairs it keeps.
SCOUTING = {"pairs-1": (0.5, 0.9, 14), "pairs-2": (0.3, 0.8, 4), "pairs-3": (0.2, 0.6, 1)}
MOST_CARDS, OFTEN_OFFERED = 18, 0.3
PRIOR_SIDES, MANY_PAIRS = 2, 20
PROMISING = 0.3  # In standard deviations of a result, above that of a seat that plays as it likes.


def scout(
    stage: Scheduler, design: Design, measured: Sequence[Measured], seconds: float
) -> Members | None:
    """Among the cards that were `measured`, the pair that it pays most to rush, if any does."""
    cards = [
        each
        for each in measured
        if each.subject.kind is SubjectKind.CARD and each.usage.offered >= OFTEN_OFFERED
    ]
    cards = sorted(cards, key=lambda each: -round(each.usage.offered, 1))[:MOST_CARDS]
    pairs: list[Members] = [*combinations(sorted(each.number for each in cards), 2)]
    gains = defaultdict[Members, list[float]](list)
    for name, (share, rushing, kept) in SCOUTING.items() if pairs else ():
        arms = tuple(dict.fromkeys(pair, RUSH) for pair in pairs)
        factors = [Factor(Trigger.START, (), arms, rushing / len(arms))]
        played = play_design(stage, name, replace(design, factors=factors), seconds * share)
        for arm, gain in _gains(played):
            gains[pairs[arm]].append(gain)
        pairs = sorted(pairs, key=lambda pair: -_hope(gains[pair], len(pairs) > MANY_PAIRS))[:kept]
    return next((pair for pair in pairs if _hope(gains[pair], False) > PROMISING), None)


def _hope(gains: Sequence[float], is_optimistic: bool) -> float:
    """While there are few games for each pair, the benefit of the doubt keeps it in."""
    count = len(gains) + PRIOR_SIDES
    return float(round(sum(gains) / count + is_optimistic * count**-0.5, 6))


def _gains(played: Results) -> list[tuple[int, float]]:
    """For each seat that rushed, its arm, and how much better it did than those that did not."""
    rows = played.rows
    is_free = np.array([not row.arms for row in rows])
    if not is_free.any():
        return []
    results = np.array([row.lead for row in rows])
    results = results if results.std() else np.array([row.win for row in rows])
    gains = (results - results[is_free].mean()) / (results.std() or 1)
    return [(row.arms[0], gain) for row, gain in zip(rows, gains.tolist(), strict=True) if row.arms]
