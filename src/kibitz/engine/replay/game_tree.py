"""A walk over every answer and chance outcome, one step at a time."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import islice

from kibitz.engine.base.errors import Signal
from kibitz.engine.components.cards import Card
from kibitz.engine.decisions.clock import Offer, Reply
from kibitz.engine.decisions.directors import Director
from kibitz.engine.decisions.questions import WINDOW, Question
from kibitz.engine.decisions.shapes import Free, Picks
from kibitz.engine.rules.match import Match
from kibitz.engine.rules.setups import Setup
from kibitz.engine.state.snapshots import Snapshot, restore

MOST_ANSWERS = 5_000
MOST_FORKS = 500


class TooWide(Signal):
    """A step has too many ways to go for a walk to list them."""


class StepTree(Director):
    """Lists where a step can lead. `match` holds each result in turn."""

    def __init__(self, setup: Setup) -> None:
        super().__init__(float, float)
        self.match = Match(setup, self)
        self.match.limit()
        self._forks: list[list[int]] = []
        self._depth = 0

    def branches(self, start: Snapshot) -> Iterator[Fraction]:
        """Run the next step in every way. Yields each way's chance if all answers are as likely."""
        forks: list[list[int]] = []
        while True:
            self._forks, self._depth = forks, 0
            restore(self.match, start)
            self.match.step()
            ways = 1
            for _, count in forks:
                ways *= count
            yield Fraction(1, ways)
            while forks and forks[-1][0] + 1 == forks[-1][1]:
                forks.pop()
            if not forks:
                return
            forks[-1][0] += 1

    def roll(self, sides: int) -> int:
        if self._depth == len(self._forks):
            if self._depth == MOST_FORKS:
                raise TooWide
            self._forks.append([0, sides])
        self._depth += 1
        return self._forks[self._depth - 1][0]

    def answer(self, question: Question) -> Picks:
        if isinstance(question.shape, Free):
            raise TooWide
        answers = list(islice(question.shape.every(), MOST_ANSWERS + 1))
        if len(answers) > MOST_ANSWERS:
            raise TooWide
        return answers[self.roll(len(answers))]

    def reply(self, offer: Offer) -> Reply | None:
        """Any seat may be first, at the earliest moment that it can be."""
        is_window = offer.timing == WINDOW
        able = [
            question
            for question in offer.questions
            if is_window or offer.allows(question.player.seat, offer.earliest(question.player.seat))
        ]
        way = self.roll(len(able) + (is_window or offer.clock.deadline is not None))
        if way == len(able):
            return None
        return Reply(able[way], self.answer(able[way]), offer.earliest(able[way].player.seat))

    def blind_pick(self, cards: Sequence[Card]) -> int:
        return self.roll(len(cards))

    def shuffled(self, cards: Sequence[Card]) -> list[Card]:
        left = list(cards)
        return [left.pop(self.roll(len(left))) for _ in cards]
