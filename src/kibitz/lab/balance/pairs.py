"""Combinations: whether two subjects are worth more together than apart."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from kibitz.lab.balance.loops import Loop
from kibitz.lab.balance.measuring import Measured, Measurement
from kibitz.lab.balance.subjects import SubjectKind
from kibitz.lab.balance.treatments import FORBID, FORCE, Factor, Trigger, forbidding, forcing
from kibitz.lab.balance.verdicts import Yardstick, is_exempt
from kibitz.lab.stats.estimates import ALPHA, Mean

STANDS_OUT, FEWEST_COPIES, MOST_SUBJECTS = 3.5, 0.05, 120
FORBIDDEN_ARM, FORCED_ARM = range(2)


@dataclass(frozen=True)
class Pair:
    """`together` is the edge of a player who may have all its members over one who may have none.

    `synergy` is how much of that their edges alone do not add up to. A loop has none.
    """

    members: tuple[int, ...]
    names: tuple[str, ...]
    together: Mean
    synergy: Mean | None
    is_real: bool
    is_broken: bool
    loop: Loop | None = None


def combining(members: Sequence[int]) -> Factor:
    arms = dict.fromkeys(members, FORBID), dict.fromkeys(members, FORCE)
    return Factor(Trigger.OFFERED, tuple(members), arms)


def takes_of(found: Measurement, subjects: Sequence[int]) -> np.ndarray:
    return np.array([[row.takes[at] for at in subjects] for row in found.results.rows], float)


def pairs_that_go_with_winning(
    found: Measurement, measured: Sequence[Measured]
) -> Iterator[tuple[int, int]]:
    """Those whose takers end further ahead than each one's own copies explain, clearest first."""
    common = [m for m in measured if m.usage.copies >= FEWEST_COPIES and not is_exempt(m.subject)]
    common = sorted(common, key=lambda each: -each.usage.copies)[:MOST_SUBJECTS]
    if len(common) < 2:
        return
    takes = takes_of(found, [each.number for each in common])
    takes -= takes.mean(0)
    leads = np.array([row.lead for row in found.results.rows])
    results = leads - leads.mean() if leads.std() else found.wins - found.wins.mean()
    alone = np.hstack([takes, takes**2 - (takes**2).mean(0)])
    rest = results - alone @ np.linalg.lstsq(alone, results)[0]
    scores = takes.T @ (takes * rest[:, None])
    scores /= np.sqrt((takes**2).T @ (takes * rest[:, None]) ** 2) + 1e-9
    ranked = sorted(
        (-round(scores[one, other], 6), common[one].number, common[other].number)
        for one in range(len(common))
        for other in range(one)
        if scores[one, other] > STANDS_OUT
        and SubjectKind.CARD in (common[one].subject.kind, common[other].subject.kind)
    )
    yield from ((min(pair), max(pair)) for _, *pair in ranked)


def judge_combination(
    found: Measurement, members: tuple[int, ...], loop: Loop | None, strong: set[int]
) -> Pair:
    """`strong` are the subjects that are too strong by their own figures."""
    effects, yardstick, factor = found.effects, Yardstick(found.fair), combining(members)
    subjects = [found.design.catalogue.subjects[at] for at in members]
    names = tuple(subject.name for subject in subjects)
    none, forced = (
        dict([found.for_every_side(factor, arm)]) for arm in (FORBIDDEN_ARM, FORCED_ARM)
    )
    forcing_gains = effects.of(forced).value
    terms = [(-1, none), (forcing_gains > 0, forced)]
    together = effects.of(_sum(terms))
    is_clear = together.p_above(yardstick.small) < ALPHA / 2
    is_large = is_clear and together.value >= yardstick.huge
    if loop:
        return Pair(members, names, together, None, True, is_large, loop)
    # With one forbidden a player has the other alone. What forcing one gains is that one's own.
    terms = [(1, none), (forcing_gains > 0, forced)]
    without = [dict([found.for_every_side(forbidding(at))]) for at in members]
    terms += [(-1, each) for each in without]
    singles = [dict([found.for_every_side(forcing(at))]) for at in members]
    best = max(singles, key=lambda each: effects.of(each).value)
    terms.append((-(forcing_gains > 0 and effects.of(best).value > 0), best))
    synergy = effects.of(_sum(terms))
    is_real = (found.on_leads or effects).of(_sum(terms)).p_above(
        0
    ) < ALPHA / 2 and synergy.value > 0
    is_no_choice = strong.issuperset(members) or forcing_gains >= yardstick.large
    is_one_enough = any(
        effects.of(_sum([(1, w), (-1, none)])).value >= yardstick.large for w in without
    )
    explains_them = is_clear and strong.issuperset(members) and 2 * synergy.value > together.value
    is_broken = is_real and (is_large or explains_them) and is_no_choice
    is_broken &= not is_one_enough and not any(map(is_exempt, subjects))
    return Pair(members, names, together, synergy, is_real, is_broken)


def _sum(terms: Sequence[tuple[float, dict[int, float]]]) -> dict[int, float]:
    weights = defaultdict[int, float](float)
    for times, term in terms:
        for column, weight in term.items():
            weights[column] += times * weight
    return weights
