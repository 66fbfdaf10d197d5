"""A worker's job: play some games of a trial, and tally them."""

import time
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from statistics import fmean
from typing import Any, NamedTuple

from kibitz.bots.base.evaluation import LARGEST
from kibitz.bots.base.specs import BotSpec
from kibitz.engine.base.chance import seeds_of
from kibitz.engine.base.errors import Signal
from kibitz.engine.base.watchdog import watchdog
from kibitz.engine.rules.match import Match
from kibitz.engine.state.observers import EachStep
from kibitz.engine.state.outcomes import CRASHED, Outcome
from kibitz.lab.measures.game_stats import (
    Course,
    Ledger,
    follow,
    note_turn_order,
    observe_closely,
    vet,
    win_of,
)
from kibitz.lab.measures.growth import Growth, has_progress
from kibitz.lab.measures.turn_stats import Survey
from kibitz.lab.simulation.forced_answer import Declaring
from kibitz.lab.simulation.forced_deal import rigged
from kibitz.lab.simulation.trials import Trial
from kibitz.lab.stats.tallies import Tally, Win
from kibitz.lab.stats.topics import Kind

EDGE = (Kind.EDGE, "")


@dataclass(frozen=True)
class BatchOptions:
    """`closely` adds what a playtest needs. `deadline` is a reading of `time.time()`.

    A game by random bots that has begun goes on until the `cutoff`.
    `most_decisions` also cuts a batch short, but at the same game on every computer.
    """

    rows: bool = False
    closely: bool = False
    past_crashes: bool = False
    deadline: float | None = None
    most_decisions: int | None = None
    cutoff: float | None = None


@dataclass
class Batch:
    """`cut_short` means that no later game may be counted."""

    tally: Tally = field(default_factory=Tally)
    rows: list[dict[str, Any]] = field(default_factory=list)
    seconds: float = 0.0
    cut_short: bool = False


class OutOfTime(Signal):
    pass


class GameResult(NamedTuple):
    game: int
    match: Match
    outcome: Outcome
    course: Course
    survey: Survey | None
    growth: Growth | None
    starter: int


class Runner:
    def __init__(self, trial: Trial, wanted: BatchOptions) -> None:
        self.trial, self.wanted = trial, wanted
        self.needs = max(bot.needs for bot in trial.cast.values())
        self.batch = Batch()
        self.ledger = Ledger(self.batch.tally, trial.setup)

    def check_time(self) -> None:
        if self.wanted.deadline is not None and time.time() > self.wanted.deadline:
            self.batch.cut_short = True
            raise OutOfTime

    def _at_checkpoint(self, growth: Growth | None) -> None:
        if self.wanted.cutoff is not None and time.time() > self.wanted.cutoff:
            self.batch.cut_short = True
            raise OutOfTime
        if growth:
            growth.read()

    def play(self, index: int) -> GameResult:
        self.check_time()
        trial, director = self.trial, self.trial.seat(index)
        match, survey, growth, starter = director.match, None, None, 0
        course: Course = []
        if trial.deal and trial.bots[0] in (names := trial.bots_of(index)):
            seat, seed = names.index(trial.bots[0]), trial.seed_of(index)
            match.swap_new_cards(rigged(lambda: trial.seat(index).match, seat, trial.deal, seed))
        if self.needs and self.wanted.deadline is not None:
            match.observe(EachStep(self.check_time))
        if self.wanted.closely:
            if self.needs and trial.group == 1:
                match.observe(survey := Survey(director))
            growth = Growth(match) if has_progress(trial.setup) else None
            course, starter = follow(match, partial(self._at_checkpoint, growth))
        return GameResult(index, match, vet(match, match.play()), course, survey, growth, starter)

    def play_all(self, games: range) -> None:
        trial, wanted = self.trial, self.wanted
        is_plain = wanted == BatchOptions(wanted.rows, past_crashes=wanted.past_crashes)
        with suppress(OutOfTime):
            if games and is_plain and trial.is_plain:
                self._play_plainly(games)
            else:
                for start in range(0, len(games), trial.group):
                    self._play_group(games[start : start + trial.group])
                    if self.batch.cut_short:
                        break
        self.ledger.add_up()

    def _play_plainly(self, games: range) -> None:
        """With random bots and nothing to watch for, one match serves for every game."""
        director, seed_of = self.trial.seat(games[0]), seeds_of(self.trial.seed)
        match, ledger, wants_rows = director.match, self.ledger, self.wanted.rows
        for index in games:
            director.restart(seed_of(index))
            outcome = vet(match, match.play())
            ledger.note(index, match, outcome)
            if wants_rows:
                self._add_row(index, director.seed, match, outcome)
            if outcome.fault and self._stops_at(outcome):
                break

    def _stops_at(self, outcome: Outcome) -> bool:
        if outcome.ending == CRASHED and outcome.fault:
            self.batch.cut_short = outcome.fault.looping or not self.wanted.past_crashes
        return self.batch.cut_short

    def play_group(self, games: range) -> list[GameResult]:
        group = self._play_group(games)
        self.ledger.add_up()
        return group

    def _play_group(self, games: range) -> list[GameResult]:
        """Games that share a seed are tallied together or not at all."""
        group = []
        for index in games:
            group.append(played := self.play(index))
            if self._stops_at(played.outcome):
                break
        for played in group:
            self._tally(played)
        if len(self.trial.cast) > 1:
            self._credit_bots(
                [(self.trial.bots_of(p.game), win_of(p.match, p.outcome)) for p in group]
            )
            if self.trial.setup.endless or not self.trial.setup.competitive:
                self._credit_objectives(group)
        most, tally = self.wanted.most_decisions, self.batch.tally
        self.batch.cut_short |= most is not None and tally.decisions + tally.games >= most
        return group

    def _tally(self, played: GameResult) -> None:
        index, match, outcome, course, survey, growth, starter = played
        tally, trial = self.batch.tally, self.trial
        self.ledger.note(index, match, outcome)
        if isinstance(match.director, Declaring) and match.director.won_on_the_spot:
            tally.note(match.director.wanted.topic, index)
        if self.wanted.closely:
            observe_closely(tally, index, match, outcome, course, trial.seed_of(index))
            note_turn_order(tally, index, win_of(match, outcome), starter, trial.players)
        if survey and outcome.ending != CRASHED:
            survey.report(tally, index, win_of(match, outcome))
        if growth and outcome.ending != CRASHED:
            growth.report(tally)
        if self.wanted.rows:
            self._add_row(index, trial.seed_of(index), match, outcome)

    def _add_row(self, index: int, seed: int, match: Match, outcome: Outcome) -> None:
        self.batch.rows.append(
            {
                "seed": seed,
                "bots": [bot.name for bot in self.trial.bots_of(index)],
                "ending": outcome.ending,
                "winners": list(outcome.winners),
                "scores": match.scores,
                "turns": match.turns,
                "decisions": match.decisions,
                "stats": match.stats,
            }
        )

    def _credit_objectives(self, group: list[GameResult]) -> None:
        """How far the first bot's objective ends above the others', where wins may tell nothing."""
        ours, theirs = list[float](), list[float]()
        for played in group:
            if played.outcome.fault:
                return
            for bot, value in zip(
                self.trial.bots_of(played.game), played.match.objectives, strict=True
            ):
                (ours if bot == self.trial.bots[0] else theirs).append(
                    max(min(value, LARGEST), -LARGEST)
                )
        if ours and theirs:
            self.batch.tally.measures[Kind.MARGIN, ""].add(Fraction(fmean(ours) - fmean(theirs)))

    def _credit_bots(self, games: list[tuple[tuple[BotSpec, ...], Win]]) -> None:
        """Each bot's share of the wins, for one of its seats; and the first bot's edge."""
        won: defaultdict[BotSpec, Fraction] = defaultdict(Fraction)
        seats = Counter(name for names, _ in games for name in names)
        for names, win in games:
            for seat in win.seats:
                won[names[seat]] += win.share(seat)
        tally, first = self.batch.tally, self.trial.bots[0]
        for name, count in seats.items():
            tally.bot_shares[str(name)].add(won[name] / count)
        if others := seats.total() - seats[first]:
            rest = (sum(won.values()) - won[first]) / others
            tally.measures[EDGE].add(won[first] / seats[first] - rest)


def play_batch(trial: Trial, games: range, wanted: BatchOptions) -> Batch:
    runner = Runner(trial, wanted)
    batch, began = runner.batch, time.perf_counter()
    with watchdog():
        guesses = sum(bot.guesses for bot in trial.cast.values())
        runner.play_all(games)
    batch.tally.guesses = sum(bot.guesses for bot in trial.cast.values()) - guesses
    batch.seconds = time.perf_counter() - began
    return batch
