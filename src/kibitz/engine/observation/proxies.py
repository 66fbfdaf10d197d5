"""Read-only stand-ins for the game, its players and its zones, with secrets left out."""

from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from functools import partial
from types import FunctionType, MethodType
from typing import Any, NoReturn, Protocol

from kibitz.engine.base.errors import RulesError
from kibitz.engine.components.players import Player, Seated
from kibitz.engine.components.protocol import Fixture
from kibitz.engine.components.values import OfCard
from kibitz.engine.components.widget_json import plain
from kibitz.engine.components.zone_rules import SeenBy
from kibitz.engine.components.zones import Zone
from kibitz.engine.rules.game import Game
from kibitz.engine.rules.scripting import READ_ONLY, Scripting

_READ_ONLY_HELPERS = ("after", "others", "leaders", "players", "turns", "now", "edition")


class Onlooker(Protocol):
    seat_mask: int

    def redact(self, value: Any) -> Any: ...
    def cards_in(self, zone: Zone[Any]) -> list[Any]: ...
    def known_cards(self, zones: Sequence[Zone[Any]]) -> list[Any]: ...


class SeenZone(Sequence[Any], Fixture):
    """Its cards are listed only when they are read: most piles are only counted."""

    def __init__(self, zone: Zone[Any], onlooker: Onlooker) -> None:
        self._zone, self._onlooker, self._index = zone, onlooker, zone._index

    @property
    def name(self) -> str:
        return self._zone.name

    @property
    def seen_by(self) -> SeenBy:
        return self._zone.seen_by

    @property
    def owner(self) -> Any:
        return self._onlooker.redact(self._zone.owner)

    @property
    def top(self) -> Any:
        return self[-1]

    @property
    def is_full(self) -> bool:
        return self._zone.is_full

    @property
    def _is_in_sight(self) -> bool:
        return bool(self._zone._viewers & self._onlooker.seat_mask)

    def known_cards(self, *others: "SeenZone") -> list[Any]:
        """The cards that are sure to be here or in the `others`, though the seat may see none."""
        return self._onlooker.known_cards([each._zone for each in (self, *others)])

    def __len__(self) -> int:
        return len(self._zone)

    def __iter__(self) -> Iterator[Any]:
        return iter(self._onlooker.cards_in(self._zone))

    def __getitem__(self, position: Any) -> Any:
        return self._onlooker.cards_in(self._zone)[position]

    def __repr__(self) -> str:
        return f"the {self.name}"

    def _keyed(self, card_key: OfCard) -> Hashable:
        return self._zone._keyed(None)

    def _as_json(self, card_json: OfCard) -> Any:
        return self._zone._as_json(None)

    def _for_widget(self, card_data: OfCard) -> Any:
        return [] if self._zone._is_backstage else plain([*self], card_data)

    def _logged(self, seats_knowing: Callable[[Any], int]) -> Any:
        return str(self._zone)


class _Proxy(Seated):
    """A game or a player. The designer's own methods run on it, and so see no more."""

    __slots__ = ("_read",)

    def __getattribute__(self, name: str) -> Any:
        return object.__getattribute__(self, "_read")(name)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise RulesError(f"A persona only looks and chooses: it cannot set {name!r}.")

    def __repr__(self) -> str:
        return f"Player {self.seat + 1}" if isinstance(self, Player) else "the game"


def proxy_for(real: Any, redact: Callable[[Any], Any], stats: Collection[str] = ()) -> Any:
    kind = type(real)

    def read(name: str) -> Any:
        if name in (state := real.__dict__) and name not in stats:
            return redact(state[name])
        if name == "__class__":
            return kind
        member = getattr(kind, name, None)
        engines = hasattr(Game, name) and name not in Game._SETTINGS and isinstance(real, Game)
        if engines and name[0] != "_" and name in vars(Scripting):
            engines = member is vars(Scripting)[name]
            if engines and name in READ_ONLY:
                return partial(_on_the_real_game, real, member)
        if name.startswith("__") or name in stats or (engines and name not in _READ_ONLY_HELPERS):
            raise AttributeError(f"A persona only looks and chooses: it cannot use {name!r}.")
        if isinstance(member, FunctionType):
            is_static = not isinstance(getattr(real, name), MethodType)
            return member if is_static else MethodType(member, proxy)
        if isinstance(member, property) and member.fget and not engines:
            return member.fget(proxy)
        return redact(getattr(real, name))

    proxy = _Proxy()
    object.__setattr__(proxy, "_read", read)
    return proxy


def _on_the_real_game(game: Any, method: Any, /, *given: Any, **named: Any) -> Any:
    """While a persona runs its seat is the onlooker, so this leaves out what it cannot see."""

    def real(value: Any) -> Any:
        return game.players[value.seat] if isinstance(value, Player) else value

    return method(game, *map(real, given), **{name: real(each) for name, each in named.items()})
