"""A game at a table: a session driven by stored events, which can also take an answer back."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, Literal, NamedTuple

from kibitz.engine.base.chance import state_of, stream_at
from kibitz.engine.base.errors import BadInput, Looping
from kibitz.engine.components.cards import Card
from kibitz.engine.components.knowledge import Glimpses
from kibitz.engine.components.values import Unsupported, face_key, to_json
from kibitz.engine.decisions.away import OneOrAway
from kibitz.engine.decisions.questions import RACE, SEALED, Question
from kibitz.engine.decisions.shapes import One, Picks
from kibitz.engine.observation.option_keys import OptionKeys
from kibitz.engine.replay.sessions import Session
from kibitz.engine.rules.match import Answer
from kibitz.engine.rules.setups import MOST_TURNS, Setup
from kibitz.engine.state.faults import Fault, fault_from, place_of
from kibitz.engine.state.log import Line
from kibitz.engine.state.outcomes import CRASHED, STOPPED, UNFINISHED, Outcome
from kibitz.engine.state.snapshots import restore
from kibitz.table.game_host.stills import Still, Stills
from kibitz.table.game_host.undo import Bookmark, RevealDetector, Undos

LINES_OF_A_LOOP = 20
LINES_KEPT = 600
STALL = "The rules go on from step to step without asking anyone anything."


class Event(NamedTuple):
    """`parts` are an answer's options as a record holds them. `time` is set in a race.

    "away" is the answer that real time gives. A stop's `parts` say how it came, and from whom.
    """

    kind: Literal["answer", "away", "pass", "undo", "stop"]
    seat: int | None = None
    parts: Sequence[Any] = ()
    time: int | None = None


class SavedPosition(NamedTuple):
    """All that a game needs in order to go on, with only the end of its log and answers."""

    now: Bookmark
    undos: Undos
    given: dict[int, Picks]
    keys: OptionKeys
    chance: Any
    log: list[Line]
    answers: list[Answer]
    stills: list[Still]
    caps: tuple[int, int]
    turns_away: int
    last_played_in: int


class LiveGame(Session):
    """A crash in the rules becomes the outcome. The caps count from the latest answer.

    `turns_away` counts the turns in which only time passed. Unless it `is_whole`, its log and
    answers lack their beginning.
    """

    def __init__(self, setup: Setup, seed: int, revision: int = 0) -> None:
        """No two revisions of a game share an option's key."""
        super().__init__(setup, seed)
        self.keys = OptionKeys(f"{revision}." if revision else "")
        self.stills, self._undos = Stills(self.match), Undos()
        self._chances = self.turns_away = 0
        self._last_played_in, self.is_whole = -1, True
        self._decisions_allowed = self.match.decision_cap
        self.match.known = self._glimpses = Glimpses()
        self.match.on_step, self.match.on_pause = self.stills.note_step, self._note_pause
        self._guarded(self.advance, refusals=(BadInput,))

    @property
    def timing(self) -> str | None:
        if self.match.outcome:
            return None
        return self.offer.timing if self.offer else self._asked[0].timing

    @property
    def fault(self) -> Fault | None:
        """Why the game cannot go on, unless it can, or has ended as a game should."""
        outcome = self.match.outcome
        if outcome is None or outcome.ending not in UNFINISHED:
            return None
        return outcome.fault or Fault(STALL, (place_of(self.match.setup.rules),))

    @property
    def invited(self) -> list[int]:
        """Who can act in a race may depend on hidden cards, so all who were invited are listed."""
        return list(self.offer.seats) if self.offer else [q.player.seat for q in self.pending]

    def question_for(self, seat: int | None) -> Question | None:
        return next((q for q in self.pending if q.player.seat == seat), None)

    def shown_to(self, seat: int | None) -> tuple[Question | None, list[str]]:
        """A person's question and its keys. They lack the bots' way to leave."""
        if seat is None or (question := self.question_for(seat)) is None:
            return None, []
        keys = self.keys.of(seat)
        if isinstance(question.shape, OneOrAway):
            return replace(question, shape=One(question.shape.options[:-1])), keys[:-1]
        return question, keys

    def can_undo(self, seat: int | None) -> bool:
        return self._undos.are_open_to(seat)

    def lets_time_pass(self, event: Event) -> bool:
        """Whether an event that fits is an absence, a real one or a bot's."""
        question = self.question_for(event.seat)
        if event.kind == "undo" or question is None or not isinstance(question.shape, OneOrAway):
            return False
        picks = question.shape.find(event.parts, to_json)
        return picks is not None and picks[0] == len(question.shape.options) - 1

    def fits(self, event: Event) -> bool:
        """Whether the event can come next."""
        timing, offer = self.timing, self.offer
        if event.kind == "undo":
            return self.can_undo(event.seat)
        if event.kind == "pass":
            return offer is not None and (timing != RACE or offer.clock.deadline is not None)
        if event.seat is None:
            return timing is not None
        question = self.question_for(event.seat)
        if question is None or question.shape.find(event.parts, to_json) is None:
            return False
        if offer is not None and timing == RACE:
            return event.time is not None and offer.allows(event.seat, event.time)
        return event.time is None

    def apply(self, event: Event) -> None:
        """The event must fit."""
        match = self.match
        self.stills.begin()
        match.turn_cap = min(match.turns + match.setup.max_turns, MOST_TURNS)
        match.decision_cap = max(match.decisions, match.steps) + self._decisions_allowed
        if event.kind != "away":
            self._last_played_in = match.turns
        if event.kind == "stop":
            self._finish(Outcome(STOPPED))
        elif (seat := event.seat) is None:
            self._undos.clear()
            self._guarded(self.let_pass)
        elif event.kind == "undo":
            self._guarded(lambda: self._undo(seat))
        elif event.kind == "away":
            self._pass_time(seat, event)
        else:
            self._answer(seat, event)

    def _guarded(self, run: Callable[[], None], refusals: tuple[type[Exception], ...] = ()) -> None:
        lines = len(self.match.log or ())
        try:
            run()
        except refusals:
            raise
        except (Exception, Looping, SystemExit) as error:
            if isinstance(error, Looping):
                del (self.match.log or [])[lines + LINES_OF_A_LOOP :]
            self._finish(Outcome(CRASHED, (), fault_from(error, place_of(self.match.setup.rules))))
        self.stills.end(self.pending)
        if self.match.outcome:
            self._undos.clear()

    def _finish(self, outcome: Outcome) -> None:
        self.match.outcome, self._asked, self.offer = outcome, (), None
        self._undos.clear()

    def _note_pause(self, milliseconds: int) -> None:
        is_shown_already = self._given or self._replied_at is not None  # The step is retraced.
        if not is_shown_already:
            self.stills.note_pause(milliseconds)

    def _pass_time(self, seat: int, event: Event) -> None:
        """If the same question comes back, its options keep their keys, so a click counts."""
        match, keys, turns = self.match, self.keys.offered(seat), self.match.turns
        about = _subject_of(self._question(seat))
        self._answer(seat, event)
        self.stills.clear()
        self.turns_away += max(match.turns - turns - (turns == self._last_played_in), 0)
        if (question := self.question_for(seat)) and _subject_of(question) == about:
            self.keys.issue(match, question, keys)

    # Checkpoints

    def standing(self) -> SavedPosition:
        """The game must not be over."""
        match, log = self.match, self.match.log or []
        steps = [*self._undos.bookmarks, Bookmark.of(match)]
        assert steps[0].step_start and match.answers is not None
        cut = max(min(steps[0].step_log_start, len(log) - LINES_KEPT), 0)
        first_answer = len(match.answers) - (match.decisions - steps[0].step_start.counters[3])
        *undoable, now = [s._replace(step_log_start=s.step_log_start - cut) for s in steps]
        return SavedPosition(
            now,
            Undos(self._undos.seat, undoable),
            self._given,
            self.keys,
            state_of(self.chance),
            log[cut:],
            match.answers[first_answer:],
            [still._replace(log_length=max(still.log_length - cut, 0)) for still in self.stills],
            (match.turn_cap, match.decision_cap),
            self.turns_away,
            self._last_played_in,
        )

    def resume(self, standing: SavedPosition) -> None:
        """Go on from where another game of this setup stood."""
        match = self.match
        standing.now.open_in(match)
        assert match.step_start
        match.turn_cap, match.decision_cap = standing.caps
        restore(match, match.step_start)
        match.log, match.answers, self.is_whole = standing.log, [], False
        self._retrace()
        match.answers, self.keys = standing.answers, standing.keys
        self.chance = stream_at(standing.chance)
        self._given, self._undos = standing.given, standing.undos
        self.stills[:], self.turns_away = standing.stills, standing.turns_away
        self._last_played_in = standing.last_played_in

    # Undo

    def _answer(self, seat: int, event: Event) -> None:
        match, question = self.match, self._question(seat)
        picks = question.shape.find(event.parts, to_json)
        assert picks is not None
        before, is_absence = Bookmark.of(match), self.lets_time_pass(event)
        unseals = question.timing == SEALED and len(self.pending) == 1 and len(self._asked) > 1
        lookout, chances = RevealDetector(match, self._glimpses), self._chances
        self._guarded(lambda: self.give(seat, picks, event.time))
        if (
            unseals
            or is_absence
            or question.timing == RACE
            or question.shape.kind == "attempt"
            or match.outcome
            or self._chances > chances
            or lookout.saw_a_reveal(seat)
        ):
            self._undos.clear()
        else:
            self._undos.add(seat, before)

    def _undo(self, seat: int) -> None:
        before = self._undos.bookmarks.pop()
        if self._given.pop(seat, None) is not None:
            return self.keys.issue(self.match, self._question(seat), {})
        before.open_in(self.match)
        self._retrace()
        self.stills.clear()

    def roll(self, sides: int) -> int:
        self._chances += 1
        return super().roll(sides)

    def blind_pick(self, cards: Sequence[Card]) -> int:
        self._chances += 1
        return super().blind_pick(cards)

    def shuffled(self, cards: Sequence[Card]) -> list[Card]:
        self._chances += 1
        return super().shuffled(cards)


def _subject_of(question: Question) -> object:
    """What a prompt names. To "Sell for {price}?" a yes means something else at another price."""
    try:
        return face_key(dict(question.values))
    except Unsupported:
        return object()
