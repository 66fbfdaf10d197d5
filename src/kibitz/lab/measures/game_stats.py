"""What the lab notes about one game."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from math import isfinite
from typing import Any

from kibitz.engine.rules.match import Match
from kibitz.engine.rules.setups import Setup
from kibitz.engine.state.faults import Fault, assignment_of, place_of
from kibitz.engine.state.outcomes import CRASHED, DEAD_END, STALLED, Outcome
from kibitz.lab.measures import dead_ends
from kibitz.lab.measures.growth import quarters
from kibitz.lab.measures.turn_stats import report_roles
from kibitz.lab.stats.tallies import LARGEST, Example, Moments, Tally, Win
from kibitz.lab.stats.topics import Kind

Course = list[tuple[int, list[int]]]

LEADER, LAST = "leader", "last"
STALLED_LEADER, STALLED_LAST = "stalled leader", "stalled last"
STALL, BY_ORDER = (Kind.STALL, ""), (Kind.ORDER, "")
STALL_DRIFT, STALL_SCORE = (Kind.STALL, "drift"), (Kind.STALL, "score")
WINNING_SCORE = (Kind.SCORE, "winning")
MILLISECONDS, OBJECTIVE = (Kind.TIME, "playing"), (Kind.SCORE, "objective")
REAL_TIME = (Kind.MET, "real time")
RACED, ATTEMPTED, COMPOSED = (Kind.MET, "race"), (Kind.MET, "attempt"), (Kind.MET, "compose")
_MOST_BITS = 1000  # An endless game may go beyond, since the lab looks for numbers that run away.
THINKING_MS, HANDLING_MS = 3000, 3000


@cache
def checkpoints(max_turns: int) -> list[int]:
    """The turns after which scores are noted: every one at first, then ever fewer."""
    turns = [1]
    while turns[-1] < max_turns:
        turns.append(turns[-1] + 1 + turns[-1] // 6)
    marked = {max_turns // 2, *quarters(max_turns)} - {0}
    return sorted({turn for turn in turns if turn < max_turns} | marked)


def follow(match: Match, at_checkpoint: Callable[[], None]) -> tuple[Course, int]:
    """Play a match. Returns the scores at each checkpoint, and the seat that had the first turn."""
    course: Course = []
    starter = 0
    for turn in checkpoints(match.setup.max_turns):
        outcome = match.play(until_turn=turn)
        if turn == 1 and match.game._turn_takes_player:
            starter = max(match.mover, 0)
        if match.turns == turn:
            course.append((turn, match.scores))
            at_checkpoint()
        if outcome is not None:
            break
    return course, starter


def note_turn_order(tally: Tally, index: int, win: Win, starter: int, players: int) -> None:
    """The winners again, counted on from whoever began."""
    places = tuple(sorted((seat - starter) % players for seat in win.seats))
    tally.details[BY_ORDER][Win(places, win.teams)] += 1
    if starter:
        tally.note(BY_ORDER, index)
    for place in places if win.teams == 1 else ():
        tally.examples.setdefault((Kind.ORDER, str(place)), Example(index))


def vet(match: Match, outcome: Outcome | None) -> Outcome:
    """The outcome, or a crash if a score or a stat is not a number."""
    assert outcome is not None
    if not match.setup.stats:
        for player in match.players:
            if type(player.score) is not int or player.score.bit_length() > _MOST_BITS:
                break
        else:
            return outcome
    numbers = [("score", player.score) for player in match.players]
    numbers += [(name, value) for name, value in match.stats.items() if value is not None]
    for name, value in numbers:
        if type(value) is not int and not (isinstance(value, int | float) and isfinite(value)):
            why = f"`{name}` must be a number, not {value!r}."
        elif type(value) is int and value.bit_length() > _MOST_BITS and not match.setup.endless:
            why = f"`{name}` has grown to over 300 digits, too many to average. Put a cap on it."
        else:
            continue
        fault = Fault(why, (assignment_of(name, place_of(match.setup.rules)),))
        return outcome if outcome.ending == CRASHED else Outcome(CRASHED, (), fault)
    return outcome


@cache
def _sole_win(winners: tuple[int, ...]) -> Win:
    return Win(winners, len(winners))


def win_of(match: Match, outcome: Outcome) -> Win:
    winners = outcome.winners
    if len(winners) < 2:
        return _sole_win(winners)
    teams = match.teams
    return Win(winners, len({teams[seat] for seat in winners}))


def _is_real_time(match: Match) -> bool:
    return "race" in match.clock.met or "attempt" in match.clock.met


def playing_time(match: Match) -> int:
    """An estimate in milliseconds. A game in turns also spends time on handling each one."""
    clock = match.clock
    handling = 0 if clock.met and _is_real_time(match) else HANDLING_MS * match.turns
    return THINKING_MS * (match.decisions - clock.unprompted) + clock.now + handling


class Ledger:
    """Takes down each game's figures, and adds them to a tally by column, which is far quicker."""

    def __init__(self, tally: Tally, setup: Setup) -> None:
        self.tally, self.setup = tally, setup
        self._results: list[tuple[str, Win, int]] = []
        self._numbers: list[Any] = []

    def note(self, index: int, match: Match, outcome: Outcome) -> None:
        tally, setup, numbers = self.tally, self.setup, self._numbers
        ending, _, fault = outcome
        tally.games += 1
        tally.decisions += match.decisions
        self._results.append((ending, win := win_of(match, outcome), match.turns))
        if match.milestones:
            for name, turn in match.milestones.items():
                tally.milestones[name][turn] += 1
            tally.limit_milestones()
        if ending == CRASHED:
            assert fault is not None
            tally.note((Kind.CRASH, str(fault.place)), index, fault)
            return
        if win.teams > 1:
            tally.note((Kind.TIES, ""), index)
        if setup.has_teams:
            teams = match.teams
            for team in {team for team in teams if isinstance(team, str)}:
                has_won = any(teams[seat] == team for seat in win.seats)
                tally.team_wins[team, (win.teams if has_won else 0)] += 1
        if match.clock.met:
            tally.events.update((Kind.MET, kind) for kind in match.clock.met)
            if _is_real_time(match):
                tally.events[REAL_TIME] += 1
        numbers.append(playing_time(match))
        for player in match.players:
            numbers.append(player.score)
        for name in setup.stats:
            numbers.append(getattr(match.game, name))

    def add_up(self) -> None:
        """Until this is called, the tally lacks some figures of the games noted."""
        tally, setup = self.tally, self.setup
        counters: list[Counter[Any]] = [tally.endings, tally.winners, tally.turns]
        for counter, column in zip(counters, zip(*self._results, strict=True), strict=False):
            counter.update(column)
        sums: list[tuple[dict[Any, Moments], object]] = [(tally.measures, MILLISECONDS)]
        sums += [(tally.scores, seat) for seat in range(setup.players)]
        sums += [(tally.stats, name) for name in setup.stats]
        for at, (moments, name) in enumerate(sums):
            if values := [each for each in self._numbers[at :: len(sums)] if each is not None]:
                moments[name].add_all(values)
        self._results, self._numbers = [], []


def observe_closely(
    tally: Tally, index: int, match: Match, outcome: Outcome, course: Course, seed: int
) -> None:
    if outcome.ending == CRASHED:
        return
    for name, value in match.stats.items():
        if value is not None:
            tally.stat_values[name][float(f"{max(min(value, LARGEST), -LARGEST):.3g}")] += 1
    for name, (turn, place, _) in match.shortages.items():
        if turn < match.turns:  # To use the last piece in the last turn is no lack.
            tally.note((Kind.SHORTAGE, name), index, place and Fault("", (place,)))
            tally.details[Kind.SHORTAGE, name][turn] += 1
    if not match.setup.competitive or match.setup.endless:
        tally.measures[OBJECTIVE].add(Fraction(sum(match.objectives)) / len(match.players))
    if outcome.ending == DEAD_END:
        tally.note((Kind.DEAD_END, dead_ends.NO_OPTIONS), index, outcome.fault)
    elif outcome.ending == STALLED:
        _observe_capped(tally, index, match, course, seed)
    else:
        _note_course(tally, course, LEADER, LAST)
        if win_of(match, outcome).teams == 1:
            for seat in outcome.winners:
                tally.note((Kind.WIN, str(seat)), index)
        if match.setup.has_roles and match.finished:
            report_roles(tally, index, match, win_of(match, outcome))
        if not outcome.winners:
            tally.note((Kind.LOSS, ""), index)
        else:
            tally.measures[WINNING_SCORE].add(match.scores[outcome.winners[0]])


def _observe_capped(tally: Tally, index: int, match: Match, course: Course, seed: int) -> None:
    if proof := dead_ends.diagnose(match, seed):
        tally.note((Kind.DEAD_END, "stuck"), index)
        tally.details[Kind.DEAD_END, "proof"][proof] += 1
        tally.details[Kind.DEAD_END, "facts"].update(dead_ends.describe(match))
        return
    tally.note(STALL, index)
    tally.details[STALL][match.turns] += 1
    _note_course(tally, course, STALLED_LEADER, STALLED_LAST)
    halfway = dict(course).get(match.setup.max_turns // 2, [0])
    average = sum(match.scores) / len(match.players)
    tally.measures[STALL_SCORE].add(average)
    tally.measures[STALL_DRIFT].add(average - sum(halfway) / len(halfway))


def _note_course(tally: Tally, course: Course, leader: str, last: str) -> None:
    for turn, scores in course:
        tally.course[leader, turn].add(max(scores))
        tally.course[last, turn].add(min(scores))
