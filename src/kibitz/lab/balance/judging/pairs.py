"""Combinations: whether two subjects are worth more together than apart."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from heapq import nlargest

import numpy as np

from kibitz.lab.balance.figures.measuring import Measured, Measurement
from kibitz.lab.balance.games.loops import Loop
from kibitz.lab.balance.games.subjects import SubjectKind
from kibitz.lab.balance.games.treatments import FORBID, FORCE, RUSH, Factor, Trigger, forbidding
from kibitz.lab.balance.judging.verdicts import Yardstick, is_exempt
from kibitz.lab.stats.estimates import ALPHA, Mean

FEWEST_COPIES, MOST_SUBJECTS = 0.05, 120
STANDS_OUT, STANDS_OUT_AS_A_PARTNER = 3.5, 2.5  # In standard errors.
USUALLY_WANTED, ESSENTIAL = 0.6, 0.8
MAINLY_SYNERGY, ALL_SYNERGY = 0.45, 0.7  # As shares of all that a pair is worth.

Members = tuple[int, ...]
Weights = dict[int, float]  # Of the columns of a regression.


@dataclass(frozen=True)
class Pair:
    """`together` is the edge of a player who may have all its members over one who may have none.

    `synergy` is how much of that their edges alone do not add up to. A loop has none.
    """

    members: Members
    names: tuple[str, ...]
    together: Mean
    synergy: Mean | None
    is_real: bool
    is_broken: bool
    loop: Loop | None = None


def combining(members: Sequence[Measured], is_a_loop: bool) -> Factor:
    """A seat has none of the members. If bots leave them, others go for all, or for just one."""
    numbers = tuple(each.number for each in members)
    arms = [none := dict.fromkeys(numbers, FORBID)]
    if is_a_loop:
        arms.append(dict.fromkeys(numbers, FORCE))
    elif len(members) > 2 or any(each.usage.wanted < USUALLY_WANTED for each in members):
        arms += [dict.fromkeys(numbers, RUSH), *(none | {at: RUSH} for at in numbers)]
    return Factor(Trigger.OFFERED, numbers, tuple(arms))


def essential_pair(
    measured: Sequence[Measured], yardstick: Yardstick, strong: Sequence[int]
) -> Members | None:
    """If two cards pay only together, a player who is denied either one loses by it.

    The dearest card is essential in many a sound game, so it counts only beside a `strong` one.
    """
    may_be_dearest = bool(strong) and not yardstick.excess_loses
    losses = {
        each.number: round(edge.value - edge.error, 6)
        for each in measured
        if each.subject.kind is SubjectKind.CARD and (may_be_dearest or not is_exempt(each.subject))
        if (edge := each.edge) and edge.value >= ESSENTIAL * yardstick.large
    }
    return tuple(sorted(nlargest(2, losses, losses.__getitem__))) if len(losses) > 1 else None


def takes_of(found: Measurement, subjects: Sequence[int]) -> np.ndarray:
    return np.array([[row.takes[at] for at in subjects] for row in found.results.rows], float)


def pairs_that_go_with_winning(
    found: Measurement, measured: Sequence[Measured], strong: set[int]
) -> Iterator[tuple[int, int]]:
    """Those whose takers end further ahead than each one's own copies explain, clearest first.

    What seems `strong` may be so only with a partner, so less is asked of its pairs.
    """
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
    bars = [STANDS_OUT_AS_A_PARTNER if each.number in strong else STANDS_OUT for each in common]
    ranked = sorted(
        (-round(scores[one, other], 6), common[one].number, common[other].number)
        for one in range(len(common))
        for other in range(one)
        if scores[one, other] > min(bars[one], bars[other])
        and SubjectKind.CARD in (common[one].subject.kind, common[other].subject.kind)
    )
    yield from ((min(pair), max(pair)) for _, *pair in ranked)


def judge_combination(
    found: Measurement, factor: Factor, loop: Loop | None, strong: set[int]
) -> Pair:
    """`strong` are the subjects that are too strong by their own figures."""
    wins, yardstick, members = found.effects, Yardstick(found.fair), factor.subjects
    leads = found.on_leads or wins
    subjects = [found.design.catalogue.subjects[at] for at in members]
    names = tuple(subject.name for subject in subjects)

    def arms_of(factor: Factor) -> list[Weights]:
        return [dict([found.for_every_side(factor, at)]) for at in range(len(factor.arms))]

    def best(*ways: Weights) -> Weights:
        return max(ways, key=lambda way: leads.of(way).value)

    none, *rushes = arms_of(factor)
    whole = best({}, *rushes[:1])
    worth = _sum([(1, whole), (-1, none)])
    together = wins.of(worth)
    if loop:
        is_huge = _clearly_reaches(together, yardstick.huge, yardstick)
        return Pair(members, names, together, None, True, is_huge, loop)
    # A member is worth the best that can be done without the others: to leave it, to rush it, or
    # to take it at will.
    terms = [(1, whole), (len(members) - 1, none)]
    for place in range(len(members)):
        at_will = arms_of(forbidding(members[1 - place])) if len(members) == 2 else []
        terms.append((-1, best(none, *rushes[1 + place : 2 + place], *at_will)))
    synergy, in_leads = (effects.of(_sum(terms)) for effects in (wins, leads))
    is_real = in_leads.p_above(0) < ALPHA / 4 and synergy.value > yardstick.small / 2
    is_huge = _clearly_reaches(together, yardstick.overwhelming, yardstick)
    is_broken = (
        is_real
        and _may_be_blamed(found, members, strong)
        and _is_mostly_synergy(
            _share(synergy, together),
            _share(in_leads, leads.of(worth)),
            is_huge,
            any(subject.is_dearest for subject in subjects),
        )
        and (is_huge or _leaves_no_choice(found, members, strong, together, wins.of(whole)))
    )
    return Pair(members, names, together, synergy, is_real, is_broken)


def _clearly_reaches(edge: Mean, size: float, yardstick: Yardstick) -> bool:
    return edge.value >= size and edge.p_above(yardstick.small) < ALPHA / 2


def _share(part: Mean, whole: Mean) -> float:
    return part.value / max(whole.value, 1e-6)


def _may_be_blamed(found: Measurement, members: Members, strong: set[int]) -> bool:
    subjects = [found.design.catalogue.subjects[at] for at in members]
    has_a_strong_one = not strong.isdisjoint(members)
    if all(subject.kind is SubjectKind.CARD for subject in subjects):
        return has_a_strong_one or not any(map(is_exempt, subjects))
    # An action may be only how a strong card is used.
    return not (has_a_strong_one or any(map(is_exempt, subjects)))


def _is_mostly_synergy(in_wins: float, in_leads: float, is_huge: bool, has_dearest: bool) -> bool:
    """Each figure is a share of all that the pair is worth."""
    if has_dearest:
        return min(in_wins, in_leads) > ALL_SYNERGY
    return min(in_wins, in_leads) > MAINLY_SYNERGY or (is_huge and in_leads > ALL_SYNERGY)


def _leaves_no_choice(
    found: Measurement, members: Members, strong: set[int], together: Mean, rushed: Mean
) -> bool:
    """Where all compete for a pair, it gains them little, but one who misses half of it loses."""
    yardstick = Yardstick(found.fair)
    is_large = _clearly_reaches(together, yardstick.large, yardstick)
    if strong.isdisjoint(members):
        return is_large and rushed.value >= yardstick.small
    edges = (found.subject(at).edge for at in members)
    return is_large or all(edge and edge.value >= ESSENTIAL * yardstick.large for edge in edges)


def _sum(terms: Sequence[tuple[float, Weights]]) -> Weights:
    weights = defaultdict[int, float](float)
    for times, term in terms:
        for column, weight in term.items():
            weights[column] += times * weight
    return weights
