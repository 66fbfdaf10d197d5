"""Numbers for facts. A fact is a value in a place, both as they look from one seat."""

from collections.abc import Callable, Hashable
from enum import Enum, auto
from math import frexp, isfinite, ldexp
from typing import Any, NamedTuple

from kibitz.engine.components.players import Seated

MOST_VALUES = 2_000  # That one slot remembers.
EXACT_UP_TO = 256


class Source(Enum):
    """Where a fact comes from."""

    VALUE = auto()  # An attribute, a size, or a part of the question.
    ITEM = auto()  # A (key, value) pair in a list, a dict, a record or a board.
    HAND = auto()  # A card that only its owner sees.
    ZONE = auto()
    TOP = auto()
    EVENT = auto()  # A (player, verb, value).
    CODE = auto()  # A number that must not be rounded.


class Address(NamedTuple):
    """`owner` counts seats on from the reader's own, and is None for what is shared."""

    source: Source
    owner: int | None
    name: str


class Side(NamedTuple):
    """A player, so many seats on from the reader."""

    places: int

    def __str__(self) -> str:
        return f"rival {self.places}" if self.places else "me"


Numbering = Callable[[Address, Hashable], int]


class Outlook(NamedTuple):
    seat: int
    players: int
    number: Numbering

    def side(self, seat: int) -> Side:
        return Side((seat - self.seat) % self.players)

    def plain(self, value: Any) -> Hashable:
        """A value's key, with players counted from this seat, and large numbers rounded."""
        kind = type(value)
        if kind is tuple:
            if value and value[0] is Seated:
                return self.side(value[1])
            return tuple([self.plain(part) for part in value if not isinstance(part, type)])
        if kind is float or (kind is int and abs(value) > EXACT_UP_TO):
            return _rounded(value)
        found: Hashable = value
        return found


def _rounded(number: float) -> float:
    if type(number) is float and not isfinite(number):
        return 0
    fraction, power = frexp(min(max(number, -(2**200)), 2**200))
    return ldexp(round(fraction * 64), power - 6) if power > -3 else 0


NamedFact = tuple[Hashable, int]


class Slot(dict[Hashable, int]):
    """The number of each value's fact in one place, so that reading a fact is one look-up."""

    __slots__ = ("_groups", "_inner", "outlook", "place")

    def __init__(self, outlook: Outlook, place: Address) -> None:
        self.outlook, self.place = outlook, place
        self._inner: dict[Hashable, Slot] = {}
        self._groups: dict[tuple[NamedFact, ...], list[int]] = {}

    def __missing__(self, value: Any) -> int:
        place, outlook, said = self.place, self.outlook, value
        if place.source is Source.EVENT:
            said = ((Seated, value[0]), *value[1:])
        found = outlook.number(place, said if place.source is Source.CODE else outlook.plain(said))
        if len(self) < MOST_VALUES:
            self[value] = found
        return found

    def within(self, name: Hashable, source: Source = Source.VALUE) -> "Slot":
        if (slot := self._inner.get(name)) is None:
            words = f"{self.place.name} {label(self.outlook.plain(name))}".strip()
            slot = Slot(self.outlook, Address(source, self.place.owner, words))
            if len(self._inner) < MOST_VALUES:
                self._inner[name] = slot
        return slot

    def each_within(self, group: tuple[NamedFact, ...]) -> list[int]:
        """The numbers of several facts in one look-up. The list must not be changed."""
        if (found := self._groups.get(group)) is None:
            found = [self.within(name)[value] for name, value in group]
            if len(self._groups) < MOST_VALUES:
                self._groups[group] = found
        return found


def label(value: Any) -> str:
    """Words for a plain value, which are the same for any two that are equal."""
    if isinstance(value, Enum):
        return str(value.name if type(value).__base__ is Enum else value.value)
    if isinstance(value, int | float):
        return f"{value:g}"
    return " ".join(map(label, value)) if type(value) is tuple else str(value)
