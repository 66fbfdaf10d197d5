"""How the game looks at the table."""

from collections.abc import Iterator
from functools import cache

from rules import LONG, Grass, MowMasters, Setback

from kibitz import Cell
from kibitz.kit import Face, Look, Map, Part, Piece, Tile, Token

SEATS = [Token("🚜", "red"), Token("🚜", "blue", "square")]
STRIPES = ("#bfe68a", "#a3d56a", "#8ac453")  # Mown both ways, so that each square shows.
TUFTS = [Token(icon, "#1f6b2d", "square") for icon in "🌿🌿🌿🌱🌿🌾🌿🌿🌼🌿🌱"]
ON_THE_DASHBOARD = ["rolled", "steps_left", "tries", "progress", "deadline", "rolling_until"]
BORDER = "🌻🌷🐝🌹🌷🦔🌻🌹🦋🌷"


def face(card: Grass | Setback) -> Face:
    if isinstance(card, Grass):
        return Face(card.name, card.icon, "green", subtitle="grass", corner="1", pattern="bars")
    colour, pattern = ("red", "stripes") if card.timed else ("brown", "dots")
    limit = "timed" if card.timed else "no time limit"
    return Face(card.name, card.icon, colour, subtitle=limit, corner="!", pattern=pattern)


@cache
def garden(width: int, height: int) -> Map:
    """The lawn as it is when mown. The long grass stands on it, as pieces."""
    lawn = [
        Tile(column, height - 1 - row, Cell(column, row), STRIPES[column % 2 + row % 2])
        for column in range(width)
        for row in range(height)
    ]
    flowers = [Tile(x, -1, icon=BORDER[x % len(BORDER)], shape="none") for x in range(width)]
    return Map([*lawn, *flowers], colour="#6b4a2f")


def grass_and_mowers(game: MowMasters) -> Iterator[Piece]:
    for square in game.lawn:
        if game.lawn[square] == LONG:
            yield Piece(square, TUFTS[(square.column**2 + 7 * square.row) % len(TUFTS)], LONG)
    for mower in game.players:
        if mower.square is not None:
            yield Piece(mower.square, SEATS[mower.seat], str(mower))


def parts(game: MowMasters) -> list[Part]:
    return [
        *[Part(f"{mower}'s mower", 1, SEATS[mower.seat]) for mower in game.players],
        Part("meebles", len(game.lawn), Token("✕", "cream")),
        Part("6-sided die", 4),
        Part("timer", 2),
    ]


LOOK = Look(
    icon="🚜",
    felt="#23484f",
    countdown=3,
    bot="tidy",
    score="grass",
    face=face,
    hide=["deck", "compost", "dice", "timed_tasks", "failed_tasks", *ON_THE_DASHBOARD],
    labels={"clippings": "bag"},
    seats=SEATS,
    maps={"lawn": lambda game: garden(game.lawn_width, game.lawn_height)},
    pieces={"lawn": grass_and_mowers},
    parts=parts,
    card_size="mini",
)
