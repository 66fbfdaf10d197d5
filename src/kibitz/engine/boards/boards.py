"""Boards: spaces, the links between them, and what stands on each."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from copy import copy
from heapq import heappop, heappush
from operator import attrgetter
from typing import Any, ClassVar, Generic, Self, TypeVar

from kibitz.engine.base.errors import RulesError
from kibitz.engine.components.protocol import Component
from kibitz.engine.components.values import (
    Copier,
    OfCard,
    Viewer,
    face_key,
    key,
    keys,
    redact,
    to_json,
)
from kibitz.engine.components.widget_json import plain

S = TypeVar("S", bound=Hashable)
T = TypeVar("T")
Alike = str | Callable[[Any], Hashable] | None  # A card's column, or a function of a space's value.


def filled(value: T, count: int) -> list[T]:
    if value is not None and isinstance(value, list | dict):
        return [copy(value) for _ in range(count)]
    return [value] * count


class Board(Component, Generic[S, T]):
    """A map or a track. Each space links to others and holds one value, at first `fill`.

    Any number of pieces may stand on top of that value.
    """

    # `_contents` is a list, so that copying and scanning it are quick.
    __slots__ = ("_contents", "_links", "_places", "_standing")

    _is_a_designers: ClassVar[bool] = False  # Then it may have attributes of its own.
    _engines_slots: ClassVar[tuple[str, ...]] = __slots__

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls._is_a_designers = not cls.__module__.startswith(str(__package__))
        if not cls._is_a_designers:
            cls._engines_slots += cls.__slots__

    def __init__(self, links: Mapping[S, Iterable[S]], *, fill: T | None = None) -> None:
        self._links = {space: tuple(linked) for space, linked in links.items()}
        self._places = {space: place for place, space in enumerate(links)}
        self._contents: list[T | None] = filled(fill, len(links))
        self._standing: dict[S, tuple[Any, ...]] | None = None

    def __getitem__(self, space: S) -> T | Any:  # Any is None, which a filled board never gives.
        try:
            return self._contents[self._places[space]]
        except KeyError:
            raise RulesError(f"{space} is not on the board.") from None

    def __setitem__(self, space: S, value: T | None) -> None:
        try:
            self._contents[self._places[space]] = value
        except KeyError:
            raise RulesError(f"{space} is not on the board.") from None

    def __contains__(self, space: object) -> bool:
        return space in self._places

    def __iter__(self) -> Iterator[S]:
        return iter(self._places)

    def __len__(self) -> int:
        return len(self._places)

    def neighbours(self, space: S) -> tuple[S, ...]:
        return self._links[space]

    def empty_spaces(self) -> list[S]:
        contents, empty = self._contents, []
        for space, place in self._places.items():
            if contents[place] is None:
                empty.append(space)
        return empty

    @property
    def is_full(self) -> bool:
        return None not in self._contents

    def pieces(self) -> list[tuple[S, T]]:
        """Every space that holds something, with what it holds."""
        held = zip(self._places, self._contents, strict=True)
        return [(space, value) for space, value in held if value is not None]

    # Several pieces on a space

    def put(self, piece: Any, space: S) -> None:
        """Stand a piece there, beside any others. It may be a player, a word or a record."""
        self._standing = {**(self._standing or {}), space: (*self._pieces_on(space), piece)}

    def take(self, piece: Any, space: S) -> None:
        if piece not in (there := [*self._pieces_on(space)]):
            raise RulesError(f"{piece} does not stand on {space}.")
        there.remove(piece)
        standing = {**(self._standing or {}), space: tuple(there)}
        self._standing = {space: pieces for space, pieces in standing.items() if pieces} or None

    def move(self, piece: Any, start: S, to: S) -> None:
        Board.take(self, piece, start)
        Board.put(self, piece, to)

    def take_all(self) -> None:
        """Every piece leaves the board. The spaces keep their values."""
        self._standing = None

    def pieces_on(self, *spaces: S) -> list[Any]:
        """Those that stand on a space, or on any of several."""
        return [piece for space in spaces for piece in self._pieces_on(space)]

    def spaces_of(self, piece: Any) -> list[S]:
        """Where it stands, once for each such piece."""
        return [at for at, each in self._each_standing() if each == piece]

    def _pieces_on(self, space: S) -> tuple[Any, ...]:
        if space not in self._places:
            raise RulesError(f"{space} is not on the board.")
        return self._standing.get(space, ()) if self._standing else ()

    def _each_standing(self) -> list[tuple[S, Any]]:
        return [(space, piece) for space, all in (self._standing or {}).items() for piece in all]

    # Regions and paths

    def region(self, space: S, alike: Alike = None) -> list[S]:
        """The space, and all that are joined to it by spaces that hold the like of what it does."""
        kind_of = _kind_reader(alike)
        contents, places, links = self._contents, self._places, self._links
        held, found, met = self[space], [space], {space}
        kind = None if held is None else kind_of(held)
        for inside in found:
            for near in links[inside]:
                if near not in met and near in places:
                    met.add(near)
                    other = contents[places[near]]
                    if other is held or (
                        other is not None and held is not None and kind_of(other) == kind
                    ):
                        found.append(near)
        return found

    def regions(self, alike: Alike = None) -> list[list[S]]:
        """Those of all the spaces that hold something."""
        found, met = [], set[S]()
        for space, _ in Board.pieces(self):
            if space not in met:
                found.append(spaces := Board.region(self, space, alike))
                met.update(spaces)
        return found

    def path(
        self,
        start: S,
        goal: S,
        *,
        cost: Callable[[S], float] | None = None,
        blocked: Iterable[S] = (),
    ) -> list[S] | None:
        """The spaces to enter on the cheapest way, or None. By default each costs 1."""
        self[start], self[goal]
        came_from, closed = {start: start}, {*blocked}
        edge: list[tuple[float, int, S]] = [(0, 0, start)]
        while edge and goal not in came_from:
            spent, _, space = heappop(edge)
            for near in self.neighbours(space):
                if near in self._places and near not in came_from and near not in closed:
                    came_from[near] = space
                    heappush(edge, (spent + (cost(near) if cost else 1), len(came_from), near))
        if goal not in came_from:
            return None
        way = [goal]
        while way[-1] != start:
            way.append(came_from[way[-1]])
        return way[-2::-1]

    def _holding(self, contents: list[Any]) -> Self:
        twin = object.__new__(type(self))
        twin._links, twin._places, twin._contents = self._links, self._places, contents
        twin._standing = None
        return twin

    def __repr__(self) -> str:
        return f"<board of {len(self)} spaces: {dict(self.pieces())}>"

    def _attributes(self) -> dict[str, Any]:
        """Only a subclass's."""
        every = super()._attributes() if self._is_a_designers else {}
        return {name: every[name] for name in every if name not in self._engines_slots}

    def _parts(self, _: None) -> Iterable[Any]:
        return [*self._contents, self._standing, *self._attributes().values()]

    def _copied(self, copier: Copier) -> Any:
        if (twin := copier.copies.get(id(self))) is not None:
            return twin
        twin = copier.fill(self, self._holding(parts := self._contents.copy()), parts)
        twin._standing = self._standing and copier.copy(self._standing)
        return copier.furnish(self, twin, self._attributes()) if self._is_a_designers else twin

    def _keyed(self, card_key: OfCard) -> Hashable:
        own = key(self._attributes(), card_key) if self._is_a_designers else None
        standing = key([*map(self._standing.get, self._places)], card_key) if self._standing else 0
        return (Board, self._spaces_key(), own, standing, *keys(self._contents, card_key))

    def _spaces_key(self) -> Hashable:
        return key([*self._places])

    def _seen(self, viewer: Viewer) -> Any:
        twin = self._holding([redact(part, viewer) for part in self._contents])
        twin._standing = redact(self._standing, viewer)
        for name, part in self._attributes().items():
            setattr(twin, name, redact(part, viewer))
        return twin

    def _as_json(self, card_json: OfCard) -> Any:
        # A record's digest, which has no `card_json`, has always left a subclass's attributes out.
        own = self._attributes() if card_json else {}
        data = {name: to_json(part, card_json) for name, part in own.items()}
        if self._standing:
            data["standing"] = to_json(self._each_standing(), card_json)
        return data | {"board": to_json(self.pieces(), card_json)}

    def _for_widget(self, card_data: OfCard) -> Any:
        return plain([*self.pieces(), *self._each_standing()], card_data)

    def _logged(self, seats_knowing: Callable[[Any], int]) -> Any:
        return self.pieces()


def _kind_reader(alike: Alike) -> Callable[[Any], Hashable]:
    return attrgetter(alike) if isinstance(alike, str) else alike or face_key
