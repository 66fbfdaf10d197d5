"""Loops: exchanges that can be repeated within a turn, and end with more than they began."""

from collections import Counter
from typing import NamedTuple

import numpy as np
from scipy.optimize import linprog

from kibitz.lab.balance.games.cataloguing import NEARLY_ALWAYS, free_actions
from kibitz.lab.balance.games.census import Census, Word
from kibitz.lab.balance.games.subjects import Catalogue

MOST_STEPS = 12


class Loop(NamedTuple):
    """`steps` says how often each subject is taken on one way round."""

    steps: dict[int, int]
    profit: dict[str, float]


def _exchanges(census: Census) -> dict[Word, dict[str, float]]:
    """The free actions that always give the same for the same."""
    free, totals = free_actions(census), Counter[Word]()
    for (word, _), times in census.exchanges.items():
        totals[word] += times
    found = {
        word: dict(change)
        for (word, change), times in sorted(census.exchanges.items())
        if word in free and times > NEARLY_ALWAYS * totals[word]
    }
    # What every one of them moves alike only counts the actions.
    changes = [set(each.items()) for each in found.values()]
    for name, _ in set.intersection(*changes) if len(changes) > 1 else ():
        for change in found.values():
            del change[name]
    return {word: change for word, change in found.items() if min(change.values(), default=0) < 0}


def loop_in(census: Census, catalogue: Catalogue) -> Loop | None:
    """The shortest, if there is one."""
    numbers = {(p, s.word): at for at, s in enumerate(catalogue.subjects) for p, _ in s.occasions}
    exchanges = {numbers[w]: change for w, change in _exchanges(census).items() if w in numbers}
    if len(exchanges) < 2:
        return None
    names = sorted({name for change in exchanges.values() for name in change})
    gains = np.array([[change.get(name, 0) for change in exchanges.values()] for name in names])
    least = np.append(np.zeros(len(names)), 0.5)  # Nothing is lost, and something is gained.
    found = linprog(
        np.ones(len(exchanges)),
        -np.vstack([gains, gains.sum(0)]),
        -least,
        bounds=(0, MOST_STEPS),
        integrality=1,
    )
    if found.x is None:
        return None
    times = np.rint(found.x).astype(int)
    return Loop(
        {at: n for at, n in zip(exchanges, times.tolist(), strict=True) if n},
        {name: gain for name, gain in zip(names, (gains @ times).tolist(), strict=True) if gain},
    )
