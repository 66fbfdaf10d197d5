"""Maps that grow as tiles are laid, and tiles whose edges must match."""

import re
from collections.abc import Callable, Hashable
from functools import cache, lru_cache
from typing import Any, ClassVar, NamedTuple, Self

from kibitz.engine.base.errors import RulesError
from kibitz.engine.boards.boards import Board
from kibitz.engine.boards.grids import around_a_hex, around_a_square
from kibitz.engine.components.cards import Card
from kibitz.engine.components.cells import Cell
from kibitz.engine.components.notation import Miswritten, Notation
from kibitz.engine.components.values import OfCard, key, to_json

MIDDLE = Cell(12, 12)  # Of a map with no bounds: m13, so that most cells have a letter.
_EDGE = re.compile(r"[^\W\d]+(?: ?\d+)?")


class Edges(Notation):
    """What each side shows, clockwise, as in "road, field, road, city".

    Two that are alike but not joined have numbers: "city 1, field, city 2, field".
    """

    KIND = "a word for each side, such as road, field, road, city"

    sides: tuple[str, ...]
    kinds: tuple[str, ...]

    def __new__(cls, text: str = "") -> Self:
        made = super().__new__(cls, text)
        if _EDGE.sub("", text).strip(",;/ \n"):
            raise Miswritten(f"{text[:40]!r} is not {cls.KIND}.")
        made.sides = tuple(side.lower().replace(" ", "") for side in _EDGE.findall(text))
        made.kinds = tuple(side.rstrip("0123456789") for side in made.sides)
        if len(made.sides) not in (0, 4, 6):
            raise Miswritten(f"a tile has 4 edges or 6, and this has {len(made.sides)}.")
        made.figures = {}
        made.traits = [f"{made.kinds.count(kind)} of {kind}" for kind in sorted({*made.kinds})]
        return made


class TileCard(Card):
    """A card that is drawn and printed as a tile."""

    _sides: ClassVar[int]


class SquareTile(TileCard):
    """Its `edges`, if it has any, go clockwise from the top."""

    _sides = 4
    edges: Edges = Edges()


class HexTile(TileCard):
    """It stands on a point. Its `edges`, if it has any, go clockwise from the upper right."""

    _sides = 6
    edges: Edges = Edges()


class Placement(NamedTuple):
    """`turn` counts steps clockwise."""

    tile: Any
    cell: Cell
    turn: int = 0

    def __str__(self) -> str:
        degrees = self.turn * 360 // getattr(self.tile, "_sides", 4)
        return f"{self.tile} on {self.cell}" + (f", turned {degrees}°" if degrees else "")


class Stretch(NamedTuple):
    """A road, a city or a river. It `is_closed` once none of its edges faces an empty space."""

    cells: list[Cell]
    is_closed: bool


class _Neighbours(dict[Cell, tuple[Cell, ...]]):
    """Those within the bounds, worked out as the map reaches them."""

    def __init__(self, width: int | None, height: int | None, hexes: bool) -> None:
        self.shape = width, height, hexes
        self.around: Callable[[Cell], tuple[Cell, ...]] = cache(
            around_a_hex if hexes else around_a_square
        )
        self.first = Cell(
            MIDDLE.column if width is None else width // 2,
            MIDDLE.row if height is None else height // 2,
        )

    def holds(self, cell: Cell) -> bool:
        return all(
            most is None or 0 <= at < most for at, most in zip(cell, self.shape[:2], strict=True)
        )

    def __missing__(self, cell: Cell) -> tuple[Cell, ...]:
        return self.setdefault(cell, tuple(filter(self.holds, self.around(cell))))


_neighbours = cache(_Neighbours)


@lru_cache(maxsize=4096)
def _turned(sides: tuple[str, ...], turn: int) -> tuple[str, ...]:
    return tuple(sides[(side - turn) % len(sides)] for side in range(len(sides)))


class TileMap(Board[Cell, Any]):
    """It begins as one empty space. Its spaces are the tiles, and the empty ones beside them.

    With a `width` and a `height` it begins in the middle of those bounds, and stays inside.
    """

    __slots__ = ("_turns",)

    _links: _Neighbours

    def __init__(
        self, width: int | None = None, height: int | None = None, *, hexes: bool = False
    ) -> None:
        if not all(most is None or (type(most) is int and most > 0) for most in (width, height)):
            raise RulesError("A tile map's width and height are whole numbers, from 1.")
        self._links = _neighbours(width, height, bool(hexes))
        self._places, self._contents, self._standing = {self._links.first: 0}, [None], None
        self._turns: dict[Cell, int] = {}

    @property
    def centre(self) -> Cell:
        """Where the first tile goes."""
        return self._links.first

    def __getitem__(self, cell: Cell) -> Any:
        place = self._places.get(cell)
        return None if place is None else self._contents[place]

    def __setitem__(self, cell: Cell, tile: Any) -> None:
        if not (type(cell) is Cell and self._links.holds(cell)):
            raise RulesError(f"{cell} is not on the board.")
        places, contents = self._places, self._contents
        for space in (cell, *self._links[cell]):
            if space not in places:
                places[space] = len(contents)
                contents.append(None)
        contents[places[cell]] = tile
        self._turns.pop(cell, None)

    def lay(self, tile: Any, cell: Cell, turn: int = 0) -> None:
        """It must fit there. A tile stays in a zone too, as every card does."""
        if not self.fits(tile, cell, turn):
            raise RulesError(
                f"{Placement(tile, cell, turn)} does not fit. Offer only the map's `placements`."
            )
        self[cell] = tile
        if turn := turn % self._side_count:
            self._turns[cell] = turn

    def fits(self, tile: Any, cell: Cell, turn: int = 0) -> bool:
        """Whether the cell is empty, is beside a tile, and has no edge against an unlike one."""
        if cell not in self._places or self[cell] is not None:
            return False
        if not (kinds := self._edges_of(tile).kinds):
            return True
        wanted = zip(self._facing(cell), _turned(kinds, turn), strict=True)
        return all(facing in (None, kind) for facing, kind in wanted)

    def placements(self, *tiles: Any) -> list[Placement]:
        """Every way to lay any of these tiles. Turns that look the same count once."""
        found, cells = [], self.empty_spaces()
        for tile in tiles:
            sides = self._edges_of(tile).sides
            turns = {_turned(sides, turn): turn for turn in reversed(range(len(sides) or 1))}
            found += [
                Placement(tile, cell, turn)
                for cell in cells
                for turn in sorted(turns.values())
                if not sides or self.fits(tile, cell, turn)
            ]
        return found

    def turn_at(self, cell: Cell) -> int:
        return self._turns.get(cell, 0)

    def edges_at(self, cell: Cell) -> tuple[str, ...]:
        """Those of the tile there, as it lies."""
        return _turned(self._edges_of(self[cell]).sides, self.turn_at(cell))

    def stretch(self, cell: Cell, edge: str) -> Stretch:
        """All the tiles that this one's `edge`, such as "road", runs on through."""
        parts, is_closed = [(cell, edge.lower().replace(" ", ""))], True
        if parts[0][1] not in self.edges_at(cell):
            return Stretch([], False)
        for inside, name in parts:
            for side, near in enumerate(self._links.around(inside)):
                if self.edges_at(inside)[side] != name or not self._links.holds(near):
                    continue
                if self[near] is None:
                    is_closed = False
                elif theirs := self.edges_at(near):
                    part = near, theirs[self._opposite(side)]
                    parts += [part] if part not in parts else []
        return Stretch([*dict.fromkeys(inside for inside, _ in parts)], is_closed)

    @property
    def _side_count(self) -> int:
        return 6 if self._links.shape[2] else 4

    def _opposite(self, side: int) -> int:
        return (side + self._side_count // 2) % self._side_count

    def _edges_of(self, tile: Any) -> Edges:
        if not isinstance(tile, SquareTile | HexTile):
            return SquareTile.edges
        if len(tile.edges.sides) not in (0, self._side_count) or tile._sides != self._side_count:
            raise RulesError(
                f"{tile} has the wrong number of sides. A SquareTile has 4 edges. "
                "A HexTile has 6, and goes on a `TileMap(hexes=True)`."
            )
        return tile.edges

    def _facing(self, cell: Cell) -> list[str | None]:
        facing: list[str | None] = []
        for side, near in enumerate(self._links.around(cell)):
            kinds = _turned(self._edges_of(self[near]).kinds, self.turn_at(near))
            facing.append(kinds[self._opposite(side)] if kinds else None)
        return facing

    def _holding(self, contents: list[Any]) -> Self:
        twin = Board._holding(self, contents)
        twin._places, twin._turns = self._places.copy(), self._turns.copy()
        return twin

    def _spaces_key(self) -> Hashable:
        return *self._places, key(sorted(self._turns.items()))

    def _as_json(self, card_json: OfCard) -> Any:
        return super()._as_json(card_json) | {"turns": to_json(sorted(self._turns.items()))}

    def __reduce__(self) -> tuple[Any, ...]:
        own = {name: getattr(self, name) for name in self._engines_slots if name != "_links"}
        return _empty_map, (type(self), *self._links.shape), (None, self._attributes() | own)


def _empty_map(kind: type[TileMap], width: int | None, height: int | None, hexes: bool) -> TileMap:
    TileMap.__init__(made := object.__new__(kind), width, height, hexes=hexes)
    return made
