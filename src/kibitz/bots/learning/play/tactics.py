"""Tactics: what a bot tends to choose, and what it can be made to choose or to leave."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from kibitz.bots.learning.encoding.traits import Traits
from kibitz.engine.decisions.questions import Question
from kibitz.engine.rules.match import Match

BARRED = -40.0  # So far down a score that the option is never taken.
STAGES = 3
MATCHING = "what matches the "  # Begins a habit that depends on the position, and cannot be forced.


class Tactic(NamedTuple):
    """Answering a prompt with an option of which a phrase is true."""

    prompt: str
    feature: str


class Habit(NamedTuple):
    """Of the times when a tactic was one choice among others, how often it was taken.

    `by_stage` has the first two counts for each third of the game. A `subject` is a card or a word.
    """

    offered: int
    taken: int
    by_chance: float
    is_a_subject: bool
    by_stage: tuple[tuple[int, int], ...]


class Constraint(Protocol):
    """What a bot is held to. It is `told` of that, so that it can learn to play round it."""

    @property
    def told(self) -> list[str]: ...

    def bars(
        self, match: Match, question: Question, offered: Sequence[Any], options: Sequence[Traits], /
    ) -> list[float] | None:
        """What to add to each option's score."""


class Restriction(NamedTuple):
    """Always, or never, use a tactic, whenever there is a choice about it."""

    tactic: Tactic
    always: bool

    @property
    def told(self) -> list[str]:
        return [f"{'always' if self.always else 'never'} {self.tactic.feature}"]

    def bars(
        self, match: Match, question: Question, offered: Sequence[Any], options: Sequence[Traits]
    ) -> list[float] | None:
        if question.prompt != self.tactic.prompt:
            return None
        allowed = [(self.tactic.feature in each) == self.always for each in phrases_of(options)]
        return [0.0 if each else BARRED for each in allowed] if len(set(allowed)) > 1 else None


def phrases_of(options: Sequence[Traits]) -> list[list[str]]:
    """Each option's own phrases, and which of its numbers are the highest or lowest on offer."""
    ranges: dict[tuple[str, str], list[float]] = {}
    for traits in options:
        for noun, name, number in traits.numbers:
            ranges.setdefault((noun, name), []).append(number)
    ends = {name: (min(numbers), max(numbers)) for name, numbers in ranges.items()}
    found = [traits.phrases.copy() for traits in options]
    for traits, phrases in zip(options, found, strict=True):
        for noun, name, number in traits.numbers:
            low, high = ends[noun, name]
            if low < high and number in (low, high):
                phrases.append(f"{noun} with the {'lowest' if number == low else 'highest'} {name}")
    return found
