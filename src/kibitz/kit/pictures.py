"""What is drawn for a card, a token and a board, on screen and on paper.

A colour is a name such as "red", or "#rrggbb". An icon is an emoji or a symbol.
"""

from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass
from math import isfinite
from typing import Literal, get_args

from kibitz.engine.base.errors import RulesError, unknown

TokenShape = Literal["disc", "chip", "square", "pawn", "none"]
TileShape = Literal["square", "rounded", "circle", "hex", "none"]
_TOKEN_SHAPES, _TILE_SHAPES = get_args(TokenShape), get_args(TileShape)


def insist(kind: str, word: str, allowed: Sequence[str]) -> None:
    if word not in allowed:
        raise RulesError(str(unknown(kind, str(word), allowed)))


def _insist_on_colour(colour: object) -> None:
    if not isinstance(colour, str):
        raise RulesError(f'A colour is a name or a code, such as "#cc3300", not {colour!r}.')


def _are_pairs(things: object) -> bool:
    return isinstance(things, Collection) and all(
        isinstance(pair, list | tuple) and len(pair) == 2 for pair in things
    )


@dataclass(frozen=True)
class Face:
    """A card's front. `corner` and the icon stay in sight when a hand is fanned."""

    title: str = ""
    icon: str = ""
    colour: str = ""
    text: str = ""
    subtitle: str = ""
    corner: str = ""
    count: int = 1  # How many times the icon is shown.
    pattern: str = ""  # Tells colours apart without colour.
    values: Sequence[tuple[str, str]] = ()
    image: str = ""  # A file in the game's folder, shown in place of the large icon.
    cells: Sequence[tuple[str, str]] = ()  # For a card.typ: the card's columns.

    def __post_init__(self) -> None:
        _insist_on_colour(self.colour)
        if not isinstance(self.count, int):
            raise RulesError(f"A face's count is a whole number, not {self.count!r}.")
        if not _are_pairs(self.values):
            raise RulesError('The values of a face are pairs, as in values=[("cost", "2")].')


@dataclass(frozen=True)
class Token:
    """A pawn, a chip or a marker. With the shape "none", the icon stands alone."""

    icon: str = ""
    colour: str = ""
    shape: TokenShape = "disc"

    def __post_init__(self) -> None:
        _insist_on_colour(self.colour)
        insist("token shape", self.shape, _TOKEN_SHAPES)


@dataclass(frozen=True)
class Spinner:
    """A dial of equal slices. Repeat a word to make it likelier."""

    slices: Sequence[str]

    def __post_init__(self) -> None:
        if isinstance(self.slices, str) or not isinstance(self.slices, Collection):
            raise RulesError('A spinner takes a list of words, as in Spinner(["sun", "rain"]).')


@dataclass(frozen=True)
class Part:
    """Things in the box, named in the plural. With no picture they are listed, but not printed."""

    name: str
    count: int = 1
    picture: "Token | Spinner | LooseTile | None" = None


@dataclass(frozen=True)
class Tile:
    """A patch of a board, placed by its top left corner. With no `space` it is scenery."""

    x: float
    y: float
    space: Hashable = None
    colour: str = ""
    icon: str = ""
    label: str = ""
    width: float = 1
    height: float = 1
    shape: TileShape = "square"
    image: str = ""  # A file in the game's folder, shown under the tile's icon and label.

    def __post_init__(self) -> None:
        _insist_on_colour(self.colour)
        insist("tile shape", self.shape, _TILE_SHAPES)
        for size in (self.x, self.y, self.width, self.height):
            if not (isinstance(size, int | float) and isfinite(size)):
                raise RulesError(f"A tile's x, y, width and height are numbers, not {size!r}.")
        if isinstance(self.space, list | dict | set):
            raise RulesError(f"A tile's space is a word, a number or a tuple, not {self.space!r}.")


@dataclass(frozen=True)
class Map:
    """A board's picture. Later tiles cover earlier ones; each link is a line between two spaces."""

    tiles: Sequence[Tile]
    links: Sequence[tuple[Hashable, Hashable]] = ()
    colour: str = ""
    screen_only: bool = False  # It shows the game, and is no board to print and play on.

    def __post_init__(self) -> None:
        _insist_on_colour(self.colour)
        if not isinstance(self.tiles, Sequence) or any(type(t) is not Tile for t in self.tiles):
            raise RulesError("A map takes a list of tiles, as in Map([Tile(0, 0), Tile(1, 0)]).")
        if not _are_pairs(self.links):
            raise RulesError('The links of a map are pairs of spaces, as in [("Rome", "Pisa")].')


@dataclass(frozen=True)
class Piece:
    """A token on a space. `name` is what a screen reader calls it."""

    space: Hashable
    token: Token
    name: str

    def __post_init__(self) -> None:
        if not isinstance(self.token, Token):
            raise RulesError(f"A piece takes a space, a Token and a name, not {self.token!r}.")


@dataclass(frozen=True)
class LooseTile:
    """A tile that is laid during play. Its `edges` go clockwise, each a word and a colour."""

    is_hex: bool
    colour: str
    icon: str
    title: str
    note: str
    image: str
    edges: tuple[tuple[str, str], ...]
