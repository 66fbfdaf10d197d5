"""Running a step again from its snapshot, along the trail that it left."""

from collections.abc import Hashable, Sequence
from typing import Any, TypeVar

from kibitz.engine.base.chance import shuffle
from kibitz.engine.base.errors import Signal
from kibitz.engine.components.cards import Card
from kibitz.engine.components.values import key
from kibitz.engine.decisions.clock import Offer, Reply
from kibitz.engine.decisions.directors import Director
from kibitz.engine.decisions.questions import (
    Answered,
    Offered,
    Picked,
    Question,
    Rolled,
    Shuffled,
    TrailEntry,
)
from kibitz.engine.decisions.shapes import Picks
from kibitz.engine.state.state import Relabel

E = TypeVar("E", Answered, Rolled, Picked, Shuffled, Offered)


class Diverged(Signal):
    """The step did not go as it went before."""


class AtTrailsEnd(Director):
    """Takes over where a retraced trail ends. No more chance or questions can come."""

    def answer(self, question: Question) -> Picks:
        raise Diverged

    def reply(self, offer: Offer) -> Reply | None:
        raise Diverged

    def roll(self, sides: int) -> int:
        raise Diverged

    def blind_pick(self, cards: Sequence[Card]) -> int:
        raise Diverged

    def shuffled(self, cards: Sequence[Card]) -> list[Card]:
        raise Diverged


class StepReplay(Director):
    """Repeats a trail, with cards swapped for others. After that, `onward` directs.

    `relabellings` has one map for the start, and one for after each shuffle.
    The private answers of seats in `guess_for` are drawn afresh.
    """

    def __init__(
        self,
        trail: Sequence[TrailEntry],
        onward: Director,
        relabellings: Sequence[Relabel] = (),
        guess_for: int = 0,
    ) -> None:
        super().__init__(onward.chance, onward.bot_random)
        self.left = list(reversed(trail))
        self.onward = onward
        self.relabellings = iter(relabellings)
        self.relabel = next(self.relabellings, {})
        self.guess_for = guess_for

    def _next(self, kind: type[E]) -> E:
        event = self.left.pop()
        if not isinstance(event, kind):
            raise Diverged
        return event

    def _relabelled(self, part: Any) -> Hashable:
        if type(part) is tuple:
            return tuple([self._relabelled(inner) for inner in part])
        return self.relabel.get(part, part)

    def answer(self, question: Question) -> Picks:
        if not self.left:
            return self.onward.answer(question)
        event, shape = self._next(Answered), question.shape
        if event.seat != question.player.seat:
            raise Diverged
        if event.private and self.guess_for >> event.seat & 1:
            return shape.at_random(self.bot_random)
        wanted = [self._relabelled(part) for part in event.parts] if self.relabel else event.parts
        picks = shape.find(wanted, key)
        if picks is None:
            raise Diverged
        return picks

    def answer_all(self, questions: Sequence[Question]) -> list[Picks]:
        if not self.left:
            return self.onward.answer_all(questions)
        if len(self.left) < len(questions):
            raise Diverged
        return super().answer_all(questions)

    def reply(self, offer: Offer) -> Reply | None:
        if not self.left:
            return self.onward.reply(offer)
        _, answered, time = self._next(Offered)
        if not answered:
            return None
        answer = self.left[-1]
        question = offer.question_for(answer.seat) if isinstance(answer, Answered) else None
        if question is None:
            raise Diverged
        return Reply(question, self.answer(question), time)

    def roll(self, sides: int) -> int:
        if not self.left:
            return self.onward.roll(sides)
        result = self._next(Rolled).result
        if result >= sides:
            raise Diverged
        return result

    def blind_pick(self, cards: Sequence[Card]) -> int:
        if not self.left:
            return self.onward.blind_pick(cards)
        card = self._next(Picked).card
        card = self.relabel.get(card, card)
        if card not in cards:
            raise Diverged
        return cards.index(card)

    def shuffled(self, cards: Sequence[Card]) -> list[Card]:
        if not self.left:
            return self.onward.shuffled(cards)
        self.relabel = next(self.relabellings, self.relabel)
        before = [self.relabel.get(card, card) for card in self._next(Shuffled).cards]
        if len(before) != len(cards):
            raise Diverged
        # The relabelling has mixed the unknown cards again. Any that it did not foresee here
        # take the places of those that are missing.
        present, foreseen = set(cards), set(before)
        strangers = [card for card in cards if card not in foreseen]
        shuffle(strangers, self.bot_random)
        return [card if card in present else strangers.pop() for card in before]
