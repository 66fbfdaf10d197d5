"""Playing a record again."""

from collections.abc import Sequence
from typing import Any, NamedTuple, NoReturn

from kibitz.engine.base.chance import BOTS, CHANCE, state_of, stream, stream_at
from kibitz.engine.base.errors import Pause
from kibitz.engine.base.watchdog import watchdog
from kibitz.engine.components.values import to_json
from kibitz.engine.decisions.clock import Offer, Reply
from kibitz.engine.decisions.directors import Director
from kibitz.engine.decisions.questions import RACE, Question
from kibitz.engine.decisions.shapes import Picks
from kibitz.engine.replay.records import Record, digest
from kibitz.engine.rules.match import Match
from kibitz.engine.rules.referee import Answer
from kibitz.engine.rules.setups import Setup
from kibitz.engine.state.faults import Place, caller
from kibitz.engine.state.log import Line
from kibitz.engine.state.observers import EachStep
from kibitz.engine.state.outcomes import CRASHED, STOPPED, Outcome
from kibitz.engine.state.snapshots import Snapshot, restore, take_snapshot


class RecordDirector(Director):
    """Gives recorded answers for as long as they fit."""

    def __init__(self, seed: int, answers: Sequence[Answer]) -> None:
        super().__init__(stream(seed, CHANCE), stream(seed, BOTS))
        self.answers = answers
        self.used = 0
        self.misfit: str | None = None
        self.last_asked: Place | None = None

    def _next(self) -> Answer:
        self.last_asked = caller()
        if self.used == len(self.answers):
            self.misfit = "the record ends, but the rules go on asking"
            raise Pause
        return self.answers[self.used]

    def _leave(self, why: str) -> NoReturn:
        self.misfit = f"answer {self.used + 1} {why}"
        raise Pause

    def answer(self, question: Question) -> Picks:
        seat, parts, *time = self._next()
        if seat != question.player.seat or bool(time) != (question.timing == RACE):
            self._leave(f"does not belong here, where {question.player} is asked")
        picks = question.shape.find(parts, to_json)
        if picks is None:
            self._leave(f"is not on offer for {question.prompt!r}")
        self.used += 1
        return picks

    def reply(self, offer: Offer) -> Reply | None:
        answer, clock = self._next(), offer.clock
        seat, time = answer[0], answer[2] if len(answer) == 3 else None
        if seat is None:
            due = max(clock.now, clock.deadline) if clock.deadline is not None else None
            if time != due:
                self._leave("is a time-out that does not fit the deadline")
            self.used += 1
            return None
        question = offer.question_for(seat)
        if question is None or (time is not None and not offer.allows(seat, time)):
            self._leave(f"comes when Player {seat + 1} cannot act")
        return Reply(question, self.answer(question), clock.now if time is None else time)


class Mark(NamedTuple):
    """A point between two turns of a replay, from which another can start."""

    snapshot: Snapshot
    chance: Any
    used: int
    log: list[Line]


class Replay:
    """A match that follows some answers, with its log."""

    def __init__(self, setup: Setup, director: RecordDirector, start: Mark | None = None) -> None:
        self.director, self.match = director, Match(setup, director).keep(log=True)
        if start:
            restore(self.match, start.snapshot)
            director.chance, director.used = stream_at(start.chance), start.used
            self.match.log = start.log[:]

    def resume(self, until_turn: int | None = None) -> bool:
        """Run straight on. False once the game is over, or the answers end or do not fit."""
        try:
            return not self.match.play(until_turn)
        except Pause:
            return False

    def mark(self, lines: int) -> Mark:
        match, director = self.match, self.director
        log = (match.log or [])[-lines:]
        return Mark(take_snapshot(match), state_of(director.chance), director.used, log)

    @property
    def divergence(self) -> str | None:
        """Where the game left its answers, if some are still unused."""
        director, count = self.director, len(self.director.answers)
        if director.used == count:
            return None
        return director.misfit or f"the game is over after {director.used} of {count} answers"


class ReplayedRecord(NamedTuple):
    """`divergence` says where the match left the record, if it did."""

    match: Match
    scores_by_turn: dict[int, list[int]]
    last_asked: Place | None
    divergence: str | None


def replay(setup: Setup, record: Record) -> ReplayedRecord:
    again = Replay(setup, director := RecordDirector(record.seed, record.answers))
    match, scores = again.match, dict[int, list[int]]()
    match.observe(EachStep(lambda: scores.__setitem__(match.turns, match.scores)))
    with watchdog():
        again.resume()
    scores[match.turns] = match.scores
    divergence = again.divergence
    if not divergence and record.ending == STOPPED and not match.outcome:
        match.finish(Outcome(STOPPED))
    if not divergence and record.ending != CRASHED:  # A crash may have been a bot's.
        divergence = None if match.outcome else director.misfit
        if match.outcome and digest(match) != record.digest:
            divergence = "every answer fits, but the game does not end as it did"
    return ReplayedRecord(match, scores, director.last_asked, divergence)
