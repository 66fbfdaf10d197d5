"""Watching a solo or endless game's numbers, and telling the shape of their growth in one game."""

from bisect import bisect_left
from fractions import Fraction
from itertools import pairwise
from math import isfinite

from kibitz.engine.components.resources import Resources
from kibitz.engine.rules.match import Match
from kibitz.engine.rules.setups import Setup
from kibitz.lab.stats.tallies import Exact, Tally
from kibitz.lab.stats.topics import Kind

SCORE, MILESTONES = "score", "milestones reached"
LEVEL = "level of "
FEWEST_TURNS = 12
SLOWDOWN, SPEEDUP = 10, 2
NEARLY_ALL = Fraction(19, 20)

Curve = list[tuple[int, Exact]]


def has_progress(setup: Setup) -> bool:
    return setup.endless or setup.players == 1


def quarters(turns: int) -> list[int]:
    """The turns that end each quarter of a game, after the first turn, where readings begin."""
    return [1 + (turns - 1) * quarter // 4 for quarter in range(5)]


class Growth:
    """`read` notes every public number of a match. The players' own are averaged."""

    def __init__(self, match: Match) -> None:
        self.match = match
        self.curves: dict[str, Curve] = {}
        self._turn = 0

    def read(self) -> None:
        match = self.match
        if match.turns == self._turn:
            return
        self._turn = match.turns
        shared, *own = map(_numbers, match.attributes())
        levels = {name: value for name, value in shared.items() if name not in match.setup.options}
        for name in own[0]:
            if name != "seat" and all(name in numbers for numbers in own):
                total = sum(numbers[name] for numbers in own)
                levels[name] = Fraction(total, len(own)) if len(own) > 1 else total
        levels[MILESTONES] = len(match.milestones)
        for name, level in levels.items():
            self.curves.setdefault(name, []).append((match.turns, level))

    def report(self, tally: Tally) -> None:
        for name, curve in self.curves.items():
            for turn, level in curve:
                tally.course[LEVEL + name, turn].add(level)
        self.read()  # The last turn of a game that ended is no checkpoint, and is not charted.
        for name, curve in self.curves.items():
            if any(later < earlier for (_, earlier), (_, later) in pairwise(curve)):
                tally.events[Kind.FELL, name] += 1
            if self.match.turns >= FEWEST_TURNS:
                _judge(tally, name, curve, self.match.turns)


def _numbers(attributes: dict[str, object]) -> dict[str, Exact]:
    for held in [value for value in attributes.values() if isinstance(value, Resources)]:
        attributes = {**held, **attributes}
    return {
        name: value if type(value) is int else Fraction(value)
        for name, value in attributes.items()
        if (type(value) is int or (type(value) is float and isfinite(value))) and name[0] != "_"
    }


def _judge(tally: Tally, name: str, curve: Curve, turns: int) -> None:
    tally.events[Kind.JUDGED, name] += 1
    levels = [_level_at(curve, turn) for turn in quarters(turns)]
    first, second, third, last = (after - before for before, after in pairwise(levels))
    earlier = first + second + third
    if earlier > 0 and last * 3 * SLOWDOWN < earlier:
        tally.events[Kind.PLATEAU, name] += 1
        enough = levels[0] + NEARLY_ALL * (max(level for _, level in curve) - levels[0])
        tally.details[Kind.PLATEAU, name][
            next(turn for turn, level in curve if level >= enough)
        ] += 1
    if second > 0 and third > SPEEDUP * second and last > SPEEDUP * third:
        tally.events[Kind.RUNAWAY, name] += 1


def _level_at(curve: Curve, turn: int) -> Exact:
    """Read off the straight line between two readings. Beyond them all, the nearest counts."""
    at = min(bisect_left(curve, turn, key=lambda reading: reading[0]), len(curve) - 1)
    after, high = curve[at]
    if at == 0 or after <= turn:
        return high
    before, low = curve[at - 1]
    return low + (high - low) * Fraction(turn - before, after - before)
