"""Personas: short functions that play a game in one way, to test a hunch."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from kibitz.engine.base.chance import Stream, normal
from kibitz.engine.decisions.shapes import WAIT, listed

T = TypeVar("T")


@dataclass(slots=True)
class Choice:
    """The question before a persona. `limits` are those of `some` or `number`.

    `values` are what the prompt names in braces, such as the earlier targets of an action.
    """

    prompt: str
    options: list[Any]
    limits: tuple[int, ...]
    timing: str
    _random: Stream
    speed: float = 1.0
    values: Mapping[str, Any] = field(default_factory=dict)

    @property
    def wait(self) -> object:
        """Return this to let a race or a window go by."""
        return WAIT

    def any_of(self, options: Iterable[T]) -> T | None:
        """One of `options` at random, or None if there are none."""
        offered = listed(options)
        return offered[int(self._random() * len(offered))] if offered else None

    def best(self, value: Callable[[Any], Any], options: Iterable[Any] | None = None) -> Any:
        """The option with the highest value. Ties fall at random."""
        offered = self.options if options is None else list(options)
        if not offered:
            return None
        values = list(map(value, offered))
        top = max(values)
        best = [option for option, worth in zip(offered, values, strict=True) if worth == top]
        return best[int(self._random() * len(best))]

    def about(self, mean: float, spread: float) -> float:
        """A number from a bell curve."""
        return mean + spread * normal(self._random)

    def sometimes(self, rate: float) -> bool:
        """True in about this share of calls."""
        return self._random() < rate


@dataclass(frozen=True)
class Persona:
    name: str
    decide: Callable[[Any, Any, Choice], object]

    def __call__(self, game: Any, me: Any, choice: Choice) -> object:
        """So that one persona can fall back on another."""
        return self.decide(game, me, choice)


def persona(decide: Callable[[Any, Any, Choice], object]) -> Persona:
    """Make `decide(game, me, choice)` a bot, named after the function: hold_20 plays as hold-20.

    It sees what its seat sees, and returns its answer, or None to answer at random.
    """
    return Persona(decide.__name__.replace("_", "-"), decide)
