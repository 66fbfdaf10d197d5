"""Boards: spaces, the links between them, and what stands on each."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from copy import copy
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from kibitz.engine.base.errors import RulesError
from kibitz.engine.components.cells import Cell
from kibitz.engine.components.players import Player
from kibitz.engine.components.protocol import Component
from kibitz.engine.components.values import Copier, OfCard, Viewer, key, keys, redact, to_json
from kibitz.engine.components.widget_json import plain

S = TypeVar("S", bound=Hashable)
T = TypeVar("T")


def _filled(value: T, count: int) -> list[T]:
    if value is not None and isinstance(value, list | dict):
        return [copy(value) for _ in range(count)]
    return [value] * count


class Board(Component, Generic[S, T]):
    """A map or a track. Each space links to others and holds one value, at first `fill`."""

    # Only `_contents` changes, and it is a list so that copying and scanning it are quick.
    __slots__ = ("_contents", "_links", "_places")

    _is_a_designers: ClassVar[bool] = False  # Then it may have attributes of its own.

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls._is_a_designers = cls.__module__ != __name__

    def __init__(self, links: Mapping[S, Iterable[S]], *, fill: T | None = None) -> None:
        self._links = {space: tuple(linked) for space, linked in links.items()}
        self._places = {space: place for place, space in enumerate(links)}
        self._contents: list[T | None] = _filled(fill, len(links))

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

    def _holding(self, contents: list[Any]) -> Self:
        twin = object.__new__(type(self))
        twin._links, twin._places, twin._contents = self._links, self._places, contents
        return twin

    def __repr__(self) -> str:
        return f"<board of {len(self)} spaces: {dict(self.pieces())}>"

    def _attributes(self) -> dict[str, Any]:
        """Only a subclass's."""
        every = super()._attributes() if self._is_a_designers else {}
        ours = Grid.__slots__ if isinstance(self, Grid) else ()
        return {name: every[name] for name in every if name not in (*Board.__slots__, *ours)}

    def _parts(self, _: None) -> Iterable[Any]:
        return [*self._contents, *self._attributes().values()]

    def _copied(self, copier: Copier) -> Any:
        if (twin := copier.copies.get(id(self))) is not None:
            return twin
        twin = copier.fill(self, self._holding(parts := self._contents.copy()), parts)
        return copier.furnish(self, twin, self._attributes()) if self._is_a_designers else twin

    def _keyed(self, card_key: OfCard) -> Hashable:
        own = key(self._attributes(), card_key) if self._is_a_designers else None
        return (Board, self._spaces_key(), own, *keys(self._contents, card_key))

    def _spaces_key(self) -> Hashable:
        return key([*self._places])

    def _seen(self, viewer: Viewer) -> Any:
        twin = self._holding([redact(part, viewer) for part in self._contents])
        for name, part in self._attributes().items():
            setattr(twin, name, redact(part, viewer))
        return twin

    def _as_json(self, card_json: OfCard) -> Any:
        # A record's digest, which has no `card_json`, has always left a subclass's attributes out.
        own = self._attributes() if card_json else {}
        data = {name: to_json(part, card_json) for name, part in own.items()}
        return data | {"board": to_json(self.pieces(), card_json)}

    def _for_widget(self, card_data: OfCard) -> Any:
        return plain(self.pieces(), card_data)

    def _logged(self, seats_knowing: Callable[[Any], int]) -> Any:
        return self.pieces()


# For each place, the next one in some direction, or None at the edge.
_Steps = tuple[int | None, ...]
# A cell's place, the places around it, and for each of those the way onward and the way back.
_Crossing = tuple[int, tuple[int, ...], dict[int, tuple[_Steps, _Steps]]]


class _Geometry(NamedTuple):
    links: dict[Cell, tuple[Cell, ...]]
    places: dict[Cell, int]
    columns: tuple[tuple[Cell, ...], ...]
    crossings: dict[Cell, _Crossing]


@cache
def _geometry(width: int, height: int, diagonals: bool) -> _Geometry:
    if not (1 <= width <= 300 and 1 <= height <= 300 and width * height <= 10_000):
        raise RulesError("A grid has 1 to 300 squares a side, and at most 10,000 in all.")
    cells = [Cell(x, y) for y in range(height) for x in range(width)]
    places = {cell: place for place, cell in enumerate(cells)}

    def steps(across: int, up: int) -> _Steps:
        return tuple(places.get(Cell(x + across, y + up)) for x, y in cells)

    axes = tuple((steps(x, y), steps(-x, -y)) for x, y in [(1, 0), (0, 1), (1, 1), (1, -1)])
    ways = [way for axis in axes[: 4 if diagonals else 2] for way in axis]
    links = {
        cell: tuple(cells[at] for way in ways if (at := way[place]) is not None)
        for cell, place in places.items()
    }
    crossings = {}
    both_ways = [pair for axis in axes for pair in (axis, (axis[1], axis[0]))]
    for cell, place in places.items():
        around = {at: pair for pair in both_ways if (at := pair[0][place]) is not None}
        crossings[cell] = place, tuple(around), around
    return _Geometry(links, places, tuple(tuple(cells[x::width]) for x in range(width)), crossings)


class Grid(Board[Cell, T]):
    """A board of squares. Neighbours share a side, or with `diagonals` a corner too."""

    __slots__ = ("_crossings", "columns", "height", "width")

    def __init__(
        self, width: int, height: int, *, fill: T | None = None, diagonals: bool = False
    ) -> None:
        self._links, self._places, self.columns, self._crossings = _geometry(
            width, height, diagonals
        )
        self.width, self.height = width, height
        self._contents = _filled(fill, width * height)

    if not TYPE_CHECKING:

        def __class_getitem__(cls, _):
            return cls  # Calling an alias such as Grid[Player] costs more than making the grid.

    def longest_line(self, cell: Cell) -> int:
        """The longest straight run through `cell` of what it holds, diagonals included."""
        place, around, ways = self._crossings[cell]
        contents = self._contents
        piece = contents[place]
        by_value = not isinstance(piece, Player)  # Comparing with == costs far more than `is`.
        longest = 1
        for near in around:
            if contents[near] is piece or (by_value and contents[near] == piece):
                onward, back = ways[near]
                length, at = 2, onward[near]
                while at is not None and (
                    contents[at] is piece or (by_value and contents[at] == piece)
                ):
                    length, at = length + 1, onward[at]
                at = back[place]
                while at is not None and (
                    contents[at] is piece or (by_value and contents[at] == piece)
                ):
                    length, at = length + 1, back[at]
                if length > longest:
                    longest = length
        return longest

    def _holding(self, contents: list[Any]) -> Self:
        twin = Board._holding(self, contents)
        twin._crossings, twin.columns = self._crossings, self.columns
        twin.width, twin.height = self.width, self.height
        return twin

    def _spaces_key(self) -> Hashable:
        return self.width, self.height

    def __reduce__(self) -> tuple[Any, ...]:
        """Its lines are far larger than its contents, and are worked out again."""
        shape = (self.width, self.height, Cell(1, 1) in self._links[Cell(0, 0)])
        state = {**self._attributes(), "_contents": self._contents}
        return _empty_grid, (type(self), *shape), (None, state)


def _empty_grid(kind: type[Grid[Any]], width: int, height: int, diagonals: bool) -> Grid[Any]:
    Grid.__init__(grid := object.__new__(kind), width, height, diagonals=diagonals)
    return grid
