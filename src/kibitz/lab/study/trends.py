"""A playtest's progress: each number over time, and whether it levels off or runs away."""

from typing import NamedTuple

from kibitz.lab.measures.game_stats import OBJECTIVE
from kibitz.lab.measures.growth import LEVEL, SCORE
from kibitz.lab.stats.estimates import Estimate, by_seed, holm, mean, rate
from kibitz.lab.stats.tallies import Tally, median_of
from kibitz.lab.stats.topics import Kind
from kibitz.lab.study.studies import Sample, Study

MOST_GAMES = 0.5
STILL_PLAYING = 0.25


class Trend(NamedTuple):
    """A shape that a number takes in most games of one line-up. A plateau begins at `turn`."""

    kind: Kind
    number: str
    bots: str
    games: int
    share: Estimate
    turn: int | None


def tables_of(study: Study) -> list[Sample]:
    """The line-ups that played fresh games, weakest first."""
    tables = [table for table in study.tables if table.confirm.games > table.confirm.crashes]
    if study.trial.setup.competitive:
        return sorted(tables, key=lambda table: study.strength(table.bot))
    return sorted(tables, key=lambda t: (t.confirm.won / t.confirm.games, _standing(t.confirm)))


def _standing(tally: Tally) -> float:
    return tally.measures[OBJECTIVE].mean


def curve_of(table: Sample, number: str) -> list[tuple[int, Estimate]]:
    """Averages by turn, for as long as a quarter of the games were still going."""
    tally = table.confirm
    return [
        (turn, by_seed(mean(levels), table.trial.group))
        for (line, turn), levels in sorted(tally.course.items())
        if line == LEVEL + number and levels.count >= STILL_PLAYING * tally.games
    ]


def numbers_in(tables: list[Sample]) -> list[str]:
    """The score first. What never changes, or only counts the turns, says nothing."""
    readings: dict[str, set[tuple[int, float]]] = {}
    for table in tables:
        for (line, turn), levels in table.confirm.course.items():
            if line.startswith(LEVEL):
                readings.setdefault(line.removeprefix(LEVEL), set()).add((turn, levels.mean))
    telling = [
        name
        for name, points in readings.items()
        if len({level for _, level in points}) > 1
        and (name == SCORE or len({level - turn for turn, level in points}) > 1)
    ]
    return sorted(telling, key=lambda name: (name != SCORE, name))


def trends_in(tables: list[Sample]) -> list[Trend]:
    """Those that hold in over half the games, with Holm's correction over all that are tested."""
    candidates = [
        _trend(kind, number, table)
        for number in numbers_in(tables)
        for kind in (Kind.PLATEAU, Kind.RUNAWAY)
        # A stock that is spent may well stay level while the game moves on.
        if kind == Kind.RUNAWAY
        or number == SCORE
        or not any(table.confirm.events[Kind.FELL, number] for table in tables)
        for table in tables
        if table.confirm.events[Kind.JUDGED, number]
    ]
    passed = holm([trend.share.p_above(MOST_GAMES) for trend in candidates])
    return [trend for trend, holds in zip(candidates, passed, strict=True) if holds]


def _trend(kind: Kind, number: str, table: Sample) -> Trend:
    tally = table.confirm
    games = tally.events[Kind.JUDGED, number]
    turn = median_of(tally.details[Kind.PLATEAU, number]) if kind == Kind.PLATEAU else None
    return Trend(kind, number, table.label, games, rate(tally.events[kind, number], games), turn)
