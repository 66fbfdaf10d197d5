"""A game that waits for its answers, with no thread of its own.

To go on, it restores the step's snapshot, retraces the step and unwinds at the next question.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from kibitz.engine.base.chance import BOTS, CHANCE, state_of, stream, stream_at
from kibitz.engine.base.errors import BadInput, Pause, RulesError
from kibitz.engine.components.knowledge import Knowledge
from kibitz.engine.decisions.clock import Offer, Reply
from kibitz.engine.decisions.directors import Director
from kibitz.engine.decisions.questions import RACE, Question, TrailEntry
from kibitz.engine.decisions.shapes import Picks
from kibitz.engine.observation.json_view import view
from kibitz.engine.observation.option_keys import OptionKeys
from kibitz.engine.replay.step_replay import Diverged, StepReplay
from kibitz.engine.rules.match import Match
from kibitz.engine.rules.referee import Answer
from kibitz.engine.rules.setups import Setup
from kibitz.engine.state.log import Line
from kibitz.engine.state.outcomes import Outcome
from kibitz.engine.state.snapshots import Snapshot, restore


class Bookmark(NamedTuple):
    """A point within a step, which a session reaches again by replaying the trail."""

    step_start: Snapshot
    trail: list[TrailEntry]
    step_log_start: int


class SavedSession(NamedTuple):
    """Of the log and the answers, only the ends are kept."""

    bookmarks: list[Bookmark]
    given: dict[int, Picks]
    keys: OptionKeys
    chance: Any
    log: list[Line]
    lines_cut: int
    answers: list[Answer]
    caps: tuple[int, int]


class Session(Director):
    def __init__(self, setup: Setup, seed: int, known: Knowledge | None = None) -> None:
        super().__init__(stream(seed, CHANCE), stream(seed, BOTS))
        self.seed = seed
        self.match = Match(setup, self).keep(known, trail=True, answers=True)
        self.offer: Offer | None = None
        self.keys = OptionKeys()
        self._asked: Sequence[Question] = ()
        self._given: dict[int, Picks] = {}
        self._replied_at: int | None = None

    @property
    def pending(self) -> list[Question]:
        """The questions that still need an answer, or in a race or a window may get one."""
        return [question for question in self._asked if question.player.seat not in self._given]

    def view(self, seat: int | None) -> dict[str, Any]:
        seen = view(self.match, seat, self.pending, self.offer)
        if seat is not None and seen["question"]:
            seen["question"]["keys"] = self.keys.of(seat)
        return seen

    def advance(self) -> None:
        """From between two steps, run to the next question or to the end."""
        self._given.clear()
        self.match.direct(self)
        self._run()

    def give(self, seat: int, picks: Picks, at: int | None = None) -> None:
        """Take one seat's answer, in a race at the time `at`, and go on unless others are due."""
        question = self._question(seat)
        if not question.shape.allows(picks):
            raise BadInput("That is not a complete answer to the question.")
        if self.offer is not None:
            time = self.offer.earliest(seat) if at is None or question.timing != RACE else at
            if question.timing == RACE and not self.offer.allows(seat, time):
                raise BadInput(f"Player {seat + 1} cannot answer at {time} ms.")
            self._replied_at = time if question.timing == RACE else self.match.clock.now
        keys = self.keys.of(seat)
        self.keys.retire(
            seat, [keys[p] for p in picks] if self.offer and question.shape.options else keys
        )
        self._given[seat] = picks
        if self.offer is not None or not self.pending:
            self._retrace()

    def let_pass(self) -> None:
        """Nobody answers: a race runs to its deadline, and a window closes."""
        if self.offer is None or (self.offer.timing == RACE and self.offer.clock.deadline is None):
            raise BadInput("Only a window, or a race with a deadline, can pass unanswered.")
        self._replied_at = self.match.clock.now
        self._retrace()

    def finish(self, outcome: Outcome) -> None:
        self.match.finish(outcome)
        self._asked, self.offer = (), None

    def bookmark(self) -> Bookmark:
        match = self.match
        assert match.step_start and match.trail is not None
        return Bookmark(match.step_start, match.trail[:], match.step_log_start)

    def return_to(self, bookmark: Bookmark) -> None:
        self.match.step_start, self.match.trail, self.match.step_log_start = bookmark
        self._retrace()

    def withdraw_question(self) -> None:
        """Go back to the start of this step."""
        start, _, lines = self.bookmark()
        self.match.cut_log(lines)
        restore(self.match, start)
        self._asked, self.offer = (), None

    def save(self, earlier: Sequence[Bookmark], lines: int) -> SavedSession:
        """Enough to go on from here, to return to the `earlier` points and to show some lines."""
        match, log, marks = self.match, self.match.log or [], [*earlier, self.bookmark()]
        cut, answers = max(min(marks[0].step_log_start, len(log) - lines), 0), match.answers or []
        return SavedSession(
            [mark._replace(step_log_start=mark.step_log_start - cut) for mark in marks],
            self._given,
            self.keys,
            state_of(self.chance),
            log[cut:],
            cut,
            answers[len(answers) - (match.decisions - marks[0].step_start.decisions) :],
            (match.turn_cap, match.decision_cap),
        )

    def load(self, saved: SavedSession) -> None:
        """Go on from where another session of this setup was saved."""
        match, now = self.match, saved.bookmarks[-1]
        match.limit(*saved.caps)
        restore(match, now.step_start)
        match.log, match.answers = saved.log, []
        self.return_to(now)
        match.answers, self.keys, self._given = saved.answers, saved.keys, saved.given
        self.chance = stream_at(saved.chance)

    def _question(self, seat: int) -> Question:
        for question in self.pending:
            if question.player.seat == seat:
                return question
        raise BadInput(f"Player {seat + 1} is not being asked anything.")

    def _retrace(self) -> None:
        match = self.match
        assert match.step_start and match.trail is not None
        assert match.log is not None and match.answers is not None
        del match.answers[len(match.answers) - (match.decisions - match.step_start.decisions) :]
        del match.log[match.step_log_start :]
        match.direct(StepReplay(match.trail, self))
        restore(match, match.step_start)
        self._run()

    def _run(self) -> None:
        self._asked, self.offer = (), None
        try:
            self.match.run()
        except Pause:
            pass
        except Diverged:
            raise RulesError(
                "A step went differently when it was run again. "
                "Keep all that changes on the game or its players, and run `kibitz check`."
            ) from None
        self.keys.renew(self.match, self._asked)

    def answer(self, question: Question) -> Picks:
        return self.answer_all([question])[0]

    def answer_all(self, questions: Sequence[Question]) -> list[Picks]:
        if not self._given:
            self._asked = questions
            raise Pause
        return [self._given.pop(question.player.seat) for question in questions]

    def reply(self, offer: Offer) -> Reply | None:
        time, self._replied_at = self._replied_at, None
        if time is None:
            self._asked, self.offer = offer.questions, offer
            raise Pause
        if not self._given:
            return None
        seat, picks = self._given.popitem()
        if (question := offer.question_for(seat)) is None:
            raise Diverged
        return Reply(question, picks, time)
