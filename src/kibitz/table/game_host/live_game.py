"""A game at a table: a session driven by stored events, which can also take an answer back."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import replace
from typing import NamedTuple

from kibitz.engine.base.errors import BadInput, Looping
from kibitz.engine.components.cards import Card
from kibitz.engine.components.knowledge import Glimpses
from kibitz.engine.components.values import face_key, to_json
from kibitz.engine.components.walker import Unsupported
from kibitz.engine.decisions.away import OneOrAway
from kibitz.engine.decisions.questions import RACE, SEALED, Question
from kibitz.engine.decisions.shapes import Free, One
from kibitz.engine.observation.option_keys import OptionKeys
from kibitz.engine.replay.sessions import SavedSession, Session
from kibitz.engine.rules.setups import MOST_TURNS, Setup
from kibitz.engine.state.faults import Fault, Place, fault_from, place_of
from kibitz.engine.state.outcomes import CRASHED, STOPPED, UNFINISHED, Outcome
from kibitz.folder.designs.free_table import FreeTable
from kibitz.table.base.messages import HALTED, LINES_KEPT, Asked, Event, Status
from kibitz.table.game_host.log_text import end_of
from kibitz.table.game_host.stills import Still, Stills
from kibitz.table.game_host.undo import RevealDetector, Undos

LINES_OF_A_LOOP = 20
STALL = "The rules go on from step to step without asking anyone anything."


class SavedPosition(NamedTuple):
    """All that a game needs in order to go on, with only the end of its log and answers."""

    session: SavedSession
    undoer: int | None
    stills: list[Still]
    turns_away: int
    last_played_in: int


class LiveGame(Session):
    """A crash in the rules becomes the outcome. The caps count from the latest answer.

    `turns_away` counts the turns in which only time passed. Unless it `is_whole`, its log and
    answers lack their beginning.
    """

    def __init__(self, setup: Setup, seed: int, revision: int = 0) -> None:
        """No two revisions of a game share an option's key."""
        self._glimpses = Glimpses()
        super().__init__(setup, seed, self._glimpses)
        self.keys = OptionKeys(f"{revision}." if revision else "")
        self.stills = Stills(self.match, lambda: not self._given and self._replied_at is None)
        self._undos = Undos()
        self._chances = self.turns_away = 0
        self._last_played_in, self.is_whole = -1, True
        self._decisions_allowed = self.match.decision_cap
        self.match.observe(self.stills)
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
        """A sealed answer can be taken back until all are in, whoever has answered since."""
        return self._undos.are_open_to(seat) or any(
            asked.player.seat == seat and seat in self._given and asked.shape.kind != "attempt"
            for asked in self._asked
        )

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

    def follow(self, events: Sequence[Event]) -> Generator[None, None, int]:
        """Apply as many events as fit, and count them. It yields after each, for other work."""
        for number, event in enumerate(events):
            if not self.fits(event):
                return number
            self.apply(event)
            yield
        return len(events)

    def status(self) -> Status:
        match, offer, asked = self.match, self.offer, {}
        for question in self.pending:
            seat = question.player.seat
            asked[seat] = Asked(
                str(question.prompt),
                self.keys.of(seat),
                self.shown_to(seat)[1],
                isinstance(question.shape, Free),
                offer.earliest(seat) if offer else match.clock.now,
                offer.things_to_scan(question) if offer else 0,
                isinstance(question.shape, OneOrAway),
            )
        hides_cards = any(zone.seen_by != "everyone" for zone in match.zones)
        return Status(
            self.timing,
            self.invited,
            asked,
            match.clock.now,
            match.clock.deadline if self.timing == RACE else None,
            match.turns,
            match.decisions,
            [player.seat for player in match.players if self.can_undo(player.seat)],
            hides_cards or self.timing == SEALED or any(q.private for q in self.pending),
            sum(still.milliseconds for still in self.stills),
            len(match.log or ()),
            end_of(match.log or []),
            match.outcome is not None,
            self.fault,
            offer is not None and str(offer.prompt).lower().startswith("last chance"),
        )

    def apply(self, event: Event) -> None:
        """The event must fit."""
        match = self.match
        self.stills.begin()
        decisions = max(match.decisions, match.steps) + self._decisions_allowed
        match.limit(min(match.turns + match.setup.max_turns, MOST_TURNS), decisions)
        if event.kind != "away":
            self._last_played_in = match.turns
        if event.kind == "stop" and [*event.parts[:1]] == [HALTED]:
            cause, file, line = event.parts[1:]
            place = Place(file, line) if line else place_of(match.setup.rules)
            self.finish(Outcome(CRASHED, (), Fault(cause, (place,))))
        elif event.kind == "stop":
            self.finish(Outcome(STOPPED))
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
                self.match.cut_log(lines + LINES_OF_A_LOOP)
            self.finish(Outcome(CRASHED, (), fault_from(error, place_of(self.match.setup.rules))))
        self.stills.end(self.pending)
        if self.match.outcome:
            self._undos.clear()

    def finish(self, outcome: Outcome) -> None:
        super().finish(outcome)
        self._undos.clear()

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

    def position(self) -> SavedPosition:
        """The game must not be over."""
        saved = self.save(self._undos.bookmarks, LINES_KEPT)
        stills = [
            s._replace(log_length=max(s.log_length - saved.lines_cut, 0)) for s in self.stills
        ]
        return SavedPosition(saved, self._undos.seat, stills, self.turns_away, self._last_played_in)

    def resume(self, position: SavedPosition) -> None:
        """Go on from where another game of this setup stood."""
        self.load(position.session)
        self._undos = Undos(position.undoer, position.session.bookmarks[:-1])
        self.stills[:], self.turns_away, self._last_played_in = position[2:]
        self.is_whole = False

    # Undo

    def _answer(self, seat: int, event: Event) -> None:
        match, question = self.match, self._question(seat)
        picks = question.shape.find(event.parts, to_json)
        assert picks is not None
        before, is_absence = self.bookmark(), self.lets_time_pass(event)
        unseals = question.timing == SEALED and len(self.pending) == 1 and len(self._asked) > 1
        lookout, chances = RevealDetector(match, self._glimpses), self._chances
        self._guarded(lambda: self.give(seat, picks, event.time))
        if (
            unseals
            or is_absence
            or (question.timing == RACE and not isinstance(match.game, FreeTable))
            or question.shape.kind == "attempt"
            or match.outcome
            or self._chances > chances
            or lookout.saw_a_reveal(seat)
        ):
            self._undos.clear()
        else:
            self._undos.add(seat, before)

    def _undo(self, seat: int) -> None:
        if self._given.pop(seat, None) is not None:
            if self._undos.are_open_to(seat):
                self._undos.bookmarks.pop()
            return self.keys.issue(self.match, self._question(seat), {})
        self.return_to(self._undos.bookmarks.pop())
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
