"""A cell that is written in one of Kibitz's small languages, such as a price or an effect."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

from kibitz.engine.base.errors import RulesError
from kibitz.engine.components.protocol import Fixture
from kibitz.engine.components.values import Copier, OfCard, Viewer

LARGEST_AMOUNT = 9_999


class Miswritten(RulesError, ValueError):
    """Its message follows the name of the cell, so it starts with a small letter."""


class Figure(NamedTuple):
    """A number, and where its digits are in the text."""

    value: int
    start: int
    end: int


class Notation(str, Fixture):
    """It is the text as typed, and an empty one is false.

    `figures` are its numbers, by name. `traits` are short phrases that say what it does.
    """

    KIND: ClassVar[str]

    figures: Mapping[str, Figure]
    traits: Sequence[str] = ()
    waits = False  # Whether it has a trigger or a lasting effect.

    @property
    def numbers(self) -> dict[str, int]:
        return {name: figure.value for name, figure in self.figures.items()}

    def is_signed(self, name: str) -> bool:
        return not self[self.figures[name].start].isdigit()

    def with_figure(self, name: str, value: int) -> str:
        _, start, end = self.figures[name]
        return self[:start] + format(value, "+" * self.is_signed(name)) + self[end:]

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (str(self),)

    def _copied(self, copier: Copier) -> Any:
        return self

    def _seen(self, viewer: Viewer) -> Any:
        return self

    def _keyed(self, card_key: OfCard) -> Hashable:
        return str(self)

    def _as_json(self, card_json: OfCard) -> Any:
        return str(self)

    def _for_widget(self, card_data: OfCard) -> Any:
        return str(self)

    def _logged(self, seats_knowing: Callable[[Any], int]) -> Any:
        return str(self)


def numbered(name: str, taken: Mapping[str, object]) -> str:
    """The second figure of a name is `name_2`."""
    spellings = (f"{name}_{nth}" if nth > 1 else name for nth in range(1, len(taken) + 2))
    return next(each for each in spellings if each not in taken)
