"""The game as one seat sees it, for personas: the same attributes, with secrets left out."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from types import FunctionType, MethodType
from typing import Any, NoReturn

from kibitz.engine.base.errors import RulesError
from kibitz.engine.components.boards import Board
from kibitz.engine.components.cards import Card, Hidden, back_of
from kibitz.engine.components.knowledge import EVERYONE
from kibitz.engine.components.players import Player
from kibitz.engine.components.supplies import Supply
from kibitz.engine.components.values import UNCHANGING, field_names, rebuild
from kibitz.engine.components.zones import Zone
from kibitz.engine.observation.json_view import visible_cards
from kibitz.engine.rules.game import Game
from kibitz.engine.rules.match import Match

_READ_ONLY_HELPERS = ("after", "others", "leaders", "players", "turns", "now", "edition")


class Redactor:
    """Turns the match's values into copies that hold only what one seat knows."""

    def __init__(self, match: Match, seat_mask: int) -> None:
        self.match = match
        self.seat_mask = seat_mask
        self.known = {} if match.known is None else match.known
        self.zones: dict[Zone[Any], SeenZone] = {}
        self.players = [_seen(self, player) for player in match.players]
        self.game = _seen(self, match.game)

    def redact(self, value: Any) -> Any:
        kind = type(value)
        if isinstance(value, Card):
            return (
                value
                if self.known.get(value, EVERYONE) & self.seat_mask
                else Hidden(back_of(value))
            )
        if kind in UNCHANGING:
            return value
        if kind is Zone:
            if value not in self.zones:
                self.zones[value] = SeenZone(self, value)
            return self.zones[value]
        if isinstance(value, Player):
            return self.players[value.seat]
        if isinstance(value, tuple):
            for part in value:
                if self.redact(part) is not part:
                    return rebuild(value, self.redact)
            return value
        if kind is Supply:
            return SeenSupply(value)
        if kind is list:
            return [self.redact(part) for part in value]
        if isinstance(value, dict):
            twin = value.copy()
            twin.clear()
            for name, part in value.items():
                twin[self.redact(name)] = self.redact(part)
            return twin
        if isinstance(value, Board):
            return value._holding(list(map(self.redact, value._contents)))
        if field_names(kind) is not None:
            return rebuild(value, self.redact)
        return value


class SeenZone(Sequence[Any]):
    """Its cards are listed only when they are read: most piles are only counted."""

    def __init__(self, redactor: Redactor, zone: Zone[Any]) -> None:
        self._size = zone.__len__
        self._cards: Callable[[], list[Any]] = zone.copy
        if not zone._viewers & redactor.seat_mask:
            self._cards = partial(visible_cards, redactor.match, zone, redactor.seat_mask)
        self.name, self.seen_by = zone.name, zone.seen_by
        self.owner = redactor.redact(zone.owner)

    @property
    def top(self) -> Any:
        return self[-1]

    def __len__(self) -> int:
        return self._size()

    def __iter__(self) -> Iterator[Any]:
        return iter(self._cards())

    def __getitem__(self, position: Any) -> Any:
        return self._cards()[position]

    def __repr__(self) -> str:
        return f"the {self.name}"


class SeenSupply:
    def __init__(self, supply: Supply) -> None:
        self.name, self.size, self.left = supply.name, supply.size, supply.left

    def __bool__(self) -> bool:
        return self.left > 0

    def __eq__(self, other: object) -> bool:
        return isinstance(other, SeenSupply) and vars(self) == vars(other)


class _Seen:
    """A read-only game or player. The designer's own methods run on it, and so see no more."""

    __slots__ = ("_read",)

    def __getattribute__(self, name: str) -> Any:
        return object.__getattribute__(self, "_read")(name)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise RulesError(f"A persona only looks and chooses: it cannot set {name!r}.")

    def __repr__(self) -> str:
        return f"Player {self.seat + 1}" if isinstance(self, Player) else "the game"


def _seen(redactor: Redactor, real: Any) -> Any:
    kind = type(real)
    stats = redactor.match.setup.stats if isinstance(real, Game) else ()

    def read(name: str) -> Any:
        if name in (state := real.__dict__) and name not in stats:
            return redactor.redact(state[name])
        if name == "__class__":
            return kind
        member = getattr(kind, name, None)
        engines = hasattr(Game, name) and name not in Game._SETTINGS and isinstance(real, Game)
        if name.startswith("__") or name in stats or (engines and name not in _READ_ONLY_HELPERS):
            raise AttributeError(f"A persona only looks and chooses: it cannot use {name!r}.")
        if isinstance(member, FunctionType):
            is_static = not isinstance(getattr(real, name), MethodType)
            return member if is_static else MethodType(member, seen)
        if isinstance(member, property) and member.fget and not engines:
            return member.fget(seen)
        return redactor.redact(getattr(real, name))

    seen = _Seen()
    object.__setattr__(seen, "_read", read)
    return seen
