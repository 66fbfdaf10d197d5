"""A question put to one seat, and what it leaves in a step's trail."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from kibitz.engine.base.chance import Stream
from kibitz.engine.components.cards import Card
from kibitz.engine.components.players import Player
from kibitz.engine.decisions.shapes import WAIT, Free, Picks, Shape

SINGLE, SEALED, RACE, WINDOW = "single", "sealed", "race", "window"
RARELY = 0.1


@dataclass(slots=True)
class Question:
    player: Player
    prompt: str
    values: Mapping[str, Any]
    shape: Shape[Any]
    private: bool
    timing: str = SINGLE
    may_wait: bool = False
    rare: Sequence[Any] = ()

    def at_random(self, random: Stream, speed: float = 1.0) -> Picks:
        # If waiting were only one option among many, a window would hardly ever close.
        if self.timing == WINDOW and random() >= RARELY:
            return WAIT
        if self.rare and self.shape.kind == "one":
            is_rare = [option in self.rare for option in self.shape.options]
            if any(is_rare):
                rash = random() < RARELY
                places = [at for at, rare in enumerate(is_rare) if rare == rash]
                return (places[int(random() * len(places))],) if places else WAIT
        if not self.shape.options and isinstance(self.shape, Free):
            return self.shape.for_bot(random, speed)
        return self.shape.at_random(random)


class Answered(NamedTuple):
    seat: int
    parts: tuple[Hashable, ...]
    private: bool


class Rolled(NamedTuple):
    """Chance that everyone sees."""

    result: int


class Picked(NamedTuple):
    """A card picked blind."""

    card: Card


class Shuffled(NamedTuple):
    """`known_before` says, for each card, who knew it before it was mixed in."""

    cards: tuple[Card, ...]
    known_before: tuple[int, ...]


class Offered(NamedTuple):
    """A race or a window. If it was answered, the answer follows."""

    seats: tuple[int, ...]
    answered: bool
    time: int


TrailEntry = Answered | Rolled | Picked | Shuffled | Offered
