"""Playing a record again."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NoReturn

from kibitz.engine.base.chance import BOTS, CHANCE, stream
from kibitz.engine.base.errors import Pause
from kibitz.engine.base.watchdog import watchdog
from kibitz.engine.components.values import to_json
from kibitz.engine.decisions.clock import Offer, Reply
from kibitz.engine.decisions.directors import Director
from kibitz.engine.decisions.questions import RACE, Question
from kibitz.engine.decisions.shapes import Picks
from kibitz.engine.replay.records import Record, digest
from kibitz.engine.rules.match import Answer, Match
from kibitz.engine.rules.setups import Setup
from kibitz.engine.state.faults import Place, caller
from kibitz.engine.state.outcomes import CRASHED, STOPPED, Outcome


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


@dataclass(frozen=True)
class Replay:
    """A replayed match, with its log. `divergence` says where it left the record, if it did."""

    match: Match
    scores_by_turn: dict[int, list[int]]
    last_asked: Place | None
    divergence: str | None


def replay(setup: Setup, record: Record) -> Replay:
    director = RecordDirector(record.seed, record.answers)
    match = Match(setup, director).keep(log=True)
    scores: dict[int, list[int]] = {}
    match.on_step = lambda: scores.__setitem__(match.turns, match.scores)
    with watchdog():
        try:
            match.play()
        except Pause:
            pass
    scores[match.turns] = match.scores
    divergence = director.misfit
    if record.ending == STOPPED and not match.outcome and director.used == len(record.answers):
        match.outcome, divergence = Outcome(STOPPED), None
    if record.ending == CRASHED and director.used == len(record.answers):
        divergence = None  # A record ends at its crash, which may have been a bot's.
    elif divergence is None and director.used < len(record.answers):
        divergence = f"the game is over after {director.used} of {len(record.answers)} answers"
    elif divergence is None and digest(match) != record.digest:
        divergence = "every answer fits, but the game does not end as it did"
    return Replay(match, scores, director.last_asked, divergence)
