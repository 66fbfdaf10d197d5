"""A director gives a match what the rules cannot: answers and chance."""

from collections.abc import Callable, Sequence
from math import ceil
from operator import itemgetter
from typing import Any

from kibitz.engine.base.chance import Stream, shuffle
from kibitz.engine.components.cards import Card
from kibitz.engine.components.values import key
from kibitz.engine.decisions.clock import Intent, Offer, Reply
from kibitz.engine.decisions.questions import RACE, Question
from kibitz.engine.decisions.reactions import reaction_time
from kibitz.engine.decisions.shapes import WAIT, Picks

LONGEST_SILENCE_MS = 120_000


class Director:
    """Answers at random. Subclasses ask bots, follow a record or wait for people.

    A match that keeps nothing spares itself the making of a question for one of a list, if its
    director `plays_at_random` or has a way to `pick_from_list` by seat, prompt and options.
    """

    plays_at_random = False
    pick_from_list: Callable[[int, str, Sequence[Any]], int] | None = None

    def __init__(self, chance: Stream, bot_random: Stream) -> None:
        self.chance = chance
        self.bot_random = bot_random

    def answer(self, question: Question) -> Picks:
        return question.shape.at_random(self.bot_random)

    def answer_all(self, questions: Sequence[Question]) -> list[Picks]:
        return [self.answer(question) for question in questions]

    def reply(self, offer: Offer) -> Reply | None:
        """The first answer to a race or a window, or None if there is none in time."""
        return self._race(offer) if offer.timing == RACE else self._window(offer)

    def intend(self, question: Question) -> Picks:
        """What a seat means to do in a race or a window. It may be `WAIT`."""
        return question.at_random(self.bot_random)

    def react(self, seat: int, things: int) -> float:
        return reaction_time(self.bot_random, things)

    def first_to_hold(self, offer: Offer) -> int:
        """Which of a window's questions is put first."""
        return int(self.bot_random() * len(offer.questions))

    def _window(self, offer: Offer) -> Reply | None:
        first = self.first_to_hold(offer)
        for question in (*offer.questions[first:], *offer.questions[:first]):
            if (picks := self.intend(question)) is not WAIT:
                return Reply(question, picks, offer.clock.now)
        return None

    def _race(self, offer: Offer) -> Reply | None:
        """An intent survives others' moves while it is on offer, or a slow seat would starve."""
        clock, began = offer.clock, offer.clock.now
        earlier, clock.intents = clock.intents, {}
        plans = [self._plan(offer, q, earlier.get(q.player.seat)) for q in offer.questions]
        try:
            while plans:
                due, question, picks = first = min(plans, key=itemgetter(0))
                seat, time = question.player.seat, ceil(due)
                is_silent = clock.deadline is None and time > began + LONGEST_SILENCE_MS
                if not offer.allows(seat, time) or (picks is WAIT and is_silent):
                    break
                if picks is not WAIT:
                    del clock.intents[seat]
                    return Reply(question, picks, time)
                clock.now = int(due)  # A seat that waited looks up, and thinks again.
                plans[plans.index(first)] = self._plan(offer, question, None)
            return None
        finally:
            clock.now = began

    def _plan(
        self, offer: Offer, question: Question, intent: Intent | None
    ) -> tuple[float, Question, Picks]:
        seat, shape, picks = question.player.seat, question.shape, None
        if intent is not None and intent.due >= offer.earliest(seat) - 1:
            if intent.waiting:
                picks = WAIT if intent.parts == (key(shape.options),) else None
            else:
                picks = shape.find(intent.parts, key)
        if intent is None or picks is None:
            picks = self.intend(question)
            due = offer.earliest(seat) + self.react(seat, offer.things_to_scan(question))
            parts = [shape.options] if picks is WAIT else shape.parts(picks)
            intent = Intent(tuple([key(part) for part in parts]), due, picks is WAIT)
        offer.clock.intents[seat] = intent
        return intent.due, question, picks

    def roll(self, sides: int) -> int:
        """From 0 to `sides` - 1."""
        return int(self.chance() * sides)

    def blind_pick(self, cards: Sequence[Card]) -> int:
        return int(self.chance() * len(cards))

    def shuffled(self, cards: Sequence[Card]) -> list[Card]:
        mixed = list(cards)
        shuffle(mixed, self.chance)
        return mixed


class RandomDirector(Director):
    plays_at_random = True
