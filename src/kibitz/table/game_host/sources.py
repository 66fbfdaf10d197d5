"""A game's values as Python source, for a test in which the scenario is called `table`."""

from collections.abc import Iterator, Sequence
from enum import Enum
from typing import Any

from kibitz.engine.components.cards import Card
from kibitz.engine.components.cells import Cell
from kibitz.engine.components.players import Player
from kibitz.engine.components.supplies import Supply
from kibitz.engine.components.walker import SCALARS, field_names
from kibitz.engine.components.zones import Zone
from kibitz.engine.rules.match import Match

WIDTH = 96  # With a test's indent, 100.


class Unwritable(Exception):
    """No source is known for a value."""


def literal(value: object) -> str:
    text = repr(value)
    return f'"{text[1:-1]}"' if isinstance(value, str) and '"' not in value else text


def wrapped(opening: str, items: Sequence[str], closing: str) -> list[str]:
    """A call or a list, on one line if it fits."""
    if len(line := f"{opening}{', '.join(items)}{closing}") <= WIDTH:
        return [line]
    rows: list[str] = []
    for item in items:
        if not rows or len(rows[-1]) + len(item) + 2 > WIDTH:
            rows.append("   ")
        rows[-1] += f" {item},"
    return [opening, *rows, closing]


def holders(match: Match) -> Iterator[tuple[str, dict[str, Any]]]:
    yield "table.game", vars(match.game)
    for player in match.players:
        yield f"table.players[{player.seat}]", vars(player)


def is_component(value: Any) -> bool:
    return isinstance(value, Zone | Supply)


class Sources:
    """Zones and supplies go by where the game keeps them, and cards by where they lie."""

    def __init__(self, match: Match) -> None:
        self._zones = match.zones
        self._places: dict[int, str] = {}
        for holder, state in holders(match):
            self._places |= {id(v): f"{holder}.{n}" for n, v in state.items() if is_component(v)}
        for holder, state in holders(match):
            for name, value in state.items():
                for at, part in _items(value):
                    if is_component(part) and type(at) in SCALARS:
                        self._places.setdefault(id(part), f"{holder}.{name}[{literal(at)}]")

    def of(self, value: Any) -> str:
        kind = type(value)
        if kind in SCALARS or kind is range:
            return literal(value)
        if isinstance(value, Player):
            return f"table.players[{value.seat}]"
        if id(value) in self._places:
            return self._places[id(value)]
        if isinstance(value, Card):
            for zone in (zone for zone in self._zones if value in zone):
                return f"{self.of(zone)}[{zone.index(value)}]"
        if isinstance(value, Enum):
            return f"table.rules.{kind.__name__}.{value.name}"
        if (names := field_names(kind)) is not None:
            parts = ", ".join(self.of(getattr(value, name)) for name in names)
            return f"Cell({parts})" if kind is Cell else f"table.rules.{kind.__name__}({parts})"
        opening, items, closing = self.parts_of(value)
        return f"{opening}{', '.join(items)}{closing}"

    def parts_of(self, value: Any) -> tuple[str, list[str], str]:
        kind = type(value)
        if kind is dict:
            return "{", [f"{self.of(name)}: {self.of(part)}" for name, part in value.items()], "}"
        if kind is list:
            return "[", [self.of(part) for part in value], "]"
        if kind is tuple:
            return "(", [self.of(part) for part in value], ",)" if len(value) == 1 else ")"
        raise Unwritable

    def assignment(self, target: str, value: Any) -> list[str]:
        if type(value) not in (list, dict):
            return [f"{target} = {self.of(value)}"]
        opening, items, closing = self.parts_of(value)
        return wrapped(f"{target} = {opening}", items, closing)


def _items(value: Any) -> Iterator[tuple[Any, Any]]:
    if type(value) is dict:
        yield from value.items()
    elif type(value) in (list, tuple):
        yield from enumerate(value)
