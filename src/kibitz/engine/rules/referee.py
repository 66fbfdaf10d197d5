"""What the rules call on while a step runs: answers and chance, which come from a director."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, NoReturn, TypeVar

from kibitz.engine.base.chance import Stream
from kibitz.engine.base.errors import Over, RulesError
from kibitz.engine.components.cards import Card, back_of
from kibitz.engine.components.history import CHOSE
from kibitz.engine.components.knowledge import Knowledge, mask_of
from kibitz.engine.components.players import Player
from kibitz.engine.components.values import key, to_json
from kibitz.engine.components.walker import UNCHANGING
from kibitz.engine.components.zones import Zone
from kibitz.engine.decisions.directors import Director
from kibitz.engine.decisions.questions import (
    SEALED,
    Answered,
    Picked,
    Question,
    Rolled,
    Shuffled,
    TrailEntry,
)
from kibitz.engine.decisions.shapes import Free, Picks, Some, shape_of
from kibitz.engine.state import log
from kibitz.engine.state.answer_lines import answer_lines
from kibitz.engine.state.faults import Fault, caller, place_of
from kibitz.engine.state.observers import Observer
from kibitz.engine.state.outcomes import DEAD_END, STALLED, Outcome
from kibitz.engine.state.state import GameState

T = TypeVar("T")
# The seat (None if nobody answered), what it picked, and in a race the time.
Answer = tuple[int | None, list[Any]] | tuple[int | None, list[Any], int]


class Referee(GameState):
    """It extends the state, so that a game and its zones are one attribute away from both.

    The `trail` of this step's answers and chance, and the record's `answers`, are None unless kept.
    """

    __slots__ = (
        *("answers", "decision_cap", "director", "observers", "trail"),
        *("quick_answers", "quick_chance", "quick_pick"),
    )

    answers: list[Answer] | None
    decision_cap: int
    observers: tuple[Observer, ...]
    trail: list[TrailEntry] | None
    quick_answers: Stream | None
    quick_chance: Stream | None
    quick_pick: Callable[[int, str, Sequence[Any]], int] | None

    def direct(self, director: Director) -> None:
        """Hand over to a director, or take note that the present one has changed its ways."""
        self.director, keeps_nothing = director, self.known is None
        if keeps_nothing and director.plays_at_random:
            self.quick_answers, self.quick_chance = director.bot_random, director.chance
            self.quick_pick = None
        else:
            self.quick_answers = self.quick_chance = None
            self.quick_pick = director.pick_from_list if keeps_nothing else None

    def finish(self, outcome: Outcome) -> None:
        """End the game from outside its rules."""
        self.outcome = outcome

    def stall(self) -> NoReturn:
        self.outcome = Outcome(STALLED)
        raise Over

    def stop_at_the_cap(self) -> None:
        if self.decisions >= self.decision_cap:
            self.stall()

    def stop_without_options(self, message: str) -> NoReturn:
        place = caller() or place_of(self.setup.rules)
        self.outcome = Outcome(DEAD_END, (), Fault(message, (place,)))
        raise Over

    # Asking

    def ask(
        self, player: Player, prompt: str, options: Any, private: bool, values: Mapping[str, Any]
    ) -> Any:
        pick = self.quick_pick
        if pick and isinstance(options, list) and options and self.decisions < self.decision_cap:
            self.decisions += 1
            return options[pick(player.seat, prompt, tuple(options))]
        question = self._question(player, prompt, options, private, values)
        return self.settle(question, self.director.answer(question))

    def ask_all(
        self, prompt: str, options: Mapping[Any, Any], private: bool, values: Mapping[str, Any]
    ) -> dict[Player, Any]:
        if not isinstance(options, Mapping):
            raise RulesError("ask_all takes each player's options: {p: p.hand for p in players}.")
        questions = [
            self._question(player, prompt, offered, private, values)
            for player, offered in options.items()
        ]
        for question in questions:
            question.timing = SEALED
        answers = self.director.answer_all(questions) if questions else []
        return {
            q.player: self.settle(q, picks) for q, picks in zip(questions, answers, strict=True)
        }

    def _question(
        self, player: Player, prompt: str, options: Any, private: bool, values: Mapping[str, Any]
    ) -> Question:
        if not isinstance(player, Player):
            raise RulesError(f"Ask a player, such as self.players[0], not {player!r}.")
        shape = shape_of(options)
        if not shape.possible():
            self.stop_without_options(f"{player} is asked {prompt!r} and has no possible answer.")
        self.stop_at_the_cap()
        return Question(player, prompt, values, shape, private)

    def settle(self, question: Question, picks: Picks, time: int | None = None) -> Any:
        """Note an answer wherever it is kept, and return its value."""
        self.decisions += 1
        shape, seat = question.shape, question.player.seat
        said = value = shape.value(picks)
        if not shape.options and isinstance(shape, Free):
            said, spent = shape.shown(value), shape.milliseconds(value)
            self.clock.meet(shape.kind)
            self.clock.now += spent
            self.clock.unprompted += spent > 0
        elif self.known is not None:
            _remember(self.known, seat, value, question.private)
        if self.answers is not None:
            saved = [to_json(part) for part in shape.parts(picks)]
            self.answers.append((seat, saved) if time is None else (seat, saved, time))
        if self.trail is not None:
            parts = tuple([key(part) for part in shape.parts(picks)])
            self.trail.append(Answered(seat, parts, question.private))
        if self.log is not None:
            self.log += answer_lines(self, question, picks, said)
        return value

    # Zones

    def excess_of(self, zone: Zone[Any], count: int) -> list[Any]:
        """The cards that a zone sheds: its owner's choice, or else the oldest."""
        if zone.owner is None or not zone._viewers >> zone.owner.seat & 1:
            return zone[:count]
        prompt = "Your {zone} holds only {size}: give up {count}"
        values = {"zone": zone.name, "size": len(zone) - count, "count": count}
        return self.ask(zone.owner, prompt, Some(zone, count, count), False, values)  # type: ignore[no-any-return]

    def show_to_its_team(self, zone: Zone[Any]) -> None:
        if zone.seen_by != "team":
            return
        team = zone._rules.team or self.game.team(zone.owner)
        seats = [player.seat for player in self.players if team and self.game.team(player) == team]
        zone._viewers |= sum(map(mask_of, seats))
        if self.known is not None:
            self.known.show(zone, zone._viewers, zone)

    # Chance

    def roll(self, sides: int) -> int:
        result = self._public_chance(sides) + 1
        if self.known is not None:
            self.known.history.note_roll(result)
        if self.log is not None:
            self.log.append(
                log.Line("chance", self.turns, log.DIE, (result, sides), self.clock.now)
            )
        return result

    def pick(self, options: Sequence[T]) -> T:
        if not options:
            raise RulesError("There is nothing to pick from.")
        if isinstance(options[0], Card):
            result = options[self.blind_pick(options)]  # type: ignore[arg-type]
        else:
            result = options[self._public_chance(len(options))]
            if self.known is not None:
                self.known.history.note_roll(key(result, _face_down))
        self.say("Chance picks {result}", {"result": result}, "chance")
        return result

    def _public_chance(self, sides: int) -> int:
        result = self.director.roll(sides)
        if self.trail is not None:
            self.trail.append(Rolled(result))
        return result

    def blind_pick(self, cards: Sequence[Card]) -> int:
        position = self.director.blind_pick(cards)
        if self.trail is not None:
            self.trail.append(Picked(cards[position]))
        return position

    def shuffled(self, cards: Sequence[Card]) -> list[Any]:
        mixed = self.director.shuffled(cards)
        if self.trail is not None:
            known = self.knowledge
            self.trail.append(Shuffled(tuple(mixed), tuple([known[card] for card in mixed])))
        return mixed


def _remember(known: Knowledge, seat: int, answer: Any, is_private: bool) -> None:
    """Others are never told which cards were chosen. They learn of those that come into sight."""
    history = known.history
    if type(answer) in UNCHANGING:
        own = public = answer
    elif isinstance(answer, Card):
        own, is_private = answer if known[answer] >> seat & 1 else _face_down(answer), True
    else:
        own = key(answer, lambda card: card if known[card] >> seat & 1 else _face_down(card))
        public = key(answer, _face_down)
    history.this_step.append((seat, own))
    if not is_private:
        history.note((seat, CHOSE, public))


def _face_down(card: Card) -> Hashable:
    return (back_of(card),)
