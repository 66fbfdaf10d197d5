"""Boards of squares and of hexes."""

from collections.abc import Hashable
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple, Self, TypeVar

from kibitz.engine.base.errors import RulesError
from kibitz.engine.boards.boards import Board, filled
from kibitz.engine.components.cells import Cell
from kibitz.engine.components.players import Player

T = TypeVar("T")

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
        self._contents, self._standing = filled(fill, width * height), None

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
        state = {**self._attributes(), "_contents": self._contents, "_standing": self._standing}
        return _empty_grid, (type(self), *shape), (None, state)


def _empty_grid(kind: type[Grid[Any]], width: int, height: int, diagonals: bool) -> Grid[Any]:
    Grid.__init__(grid := object.__new__(kind), width, height, diagonals=diagonals)
    return grid


def around_a_square(cell: Cell) -> tuple[Cell, ...]:
    """Clockwise from the one above."""
    x, y = cell
    return Cell(x, y + 1), Cell(x + 1, y), Cell(x, y - 1), Cell(x - 1, y)


def around_a_hex(cell: Cell) -> tuple[Cell, ...]:
    """Clockwise from the upper right. Hexes stand on a point, and odd rows lie further right."""
    x, y = cell
    right, left = x + y % 2, x + y % 2 - 1
    return (
        *(Cell(right, y + 1), Cell(x + 1, y), Cell(right, y - 1)),
        *(Cell(left, y - 1), Cell(x - 1, y), Cell(left, y + 1)),
    )


def hexes_apart(one: Cell, other: Cell) -> int:
    across = (one.column - one.row // 2) - (other.column - other.row // 2)
    up = one.row - other.row
    return max(abs(across), abs(up), abs(across + up))


@cache
def _hexes(width: int, height: int, radius: int | None) -> tuple[dict[Cell, Any], dict[Cell, int]]:
    cells = [*_geometry(width, height, False).places]
    if radius is not None:
        cells = [cell for cell in cells if hexes_apart(cell, Cell(radius, radius)) <= radius]
    places = {cell: place for place, cell in enumerate(cells)}
    return {cell: tuple(filter(places.__contains__, around_a_hex(cell))) for cell in cells}, places


class HexGrid(Board[Cell, T]):
    """Hexes in rows, `HexGrid(7, 5)`, or in rings round a middle one, `HexGrid(radius=2)`."""

    __slots__ = ()

    def __init__(
        self, width: int = 0, height: int = 0, *, radius: int | None = None, fill: T | None = None
    ) -> None:
        if radius is not None:
            width = height = 2 * radius + 1
        self._links, self._places = _hexes(width, height, radius)
        self._contents, self._standing = filled(fill, len(self._places)), None

    @property
    def centre(self) -> Cell:
        return [*self._places][len(self._places) // 2]

    def distance(self, one: Cell, other: Cell) -> int:
        """In steps, whatever lies between."""
        return hexes_apart(one, other)

    def _spaces_key(self) -> Hashable:
        return len(self._places), next(reversed(self._places))
