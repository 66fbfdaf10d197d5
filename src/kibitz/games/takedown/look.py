"""How the game looks at the table: two towers on a bench, with the spinner between them."""

from collections.abc import Iterator
from math import cos, sin, tau

from rules import BLOCKS_A_COLOUR, COLOURS, Builder, Spot, Takedown, risks
from towers import PLACES, WEDGE, Block, Tower, balances

from kibitz.kit import Look, Map, Part, Spinner, Tile, Token

SIGNS = dict(zip(COLOURS, "♥●★♣■◆", strict=True))
SEATS = [Token("1", "teal"), Token("2", "magenta")]
WALL, BENCH, FLOOR, PALE = "#f3e9d6", "#8a5a30", "#b08a5a", "#fffdf8"
MIDDLES = (-2.8, 2.8)
BLOCK, STOREY = 0.7, 0.8  # A block's height, and that of a block with its floor.
HEADROOM, DIAL, WIDTH = 10, 2.3, 11


def sign_of(game: Takedown, colour: str) -> str:
    return game.marking(colour) if game.numbered else SIGNS[colour]


def paint_of(game: Takedown, colour: str) -> str:
    return "wood" if game.numbered else colour


def corner(spot: Spot) -> tuple[float, float]:
    return MIDDLES[spot.seat] + spot.place - 0.5, -spot.level * STOREY - BLOCK


def words(x: float, y: float, text: str, width: float = 1, ink: str = "black") -> Tile:
    return Tile(x, y, colour=ink, label=text, width=width, height=0.5, shape="none")


def wooden(game: Takedown, block: Block, x: float, y: float) -> Iterator[Tile]:
    if block == WEDGE:
        yield Tile(x, y, image="wedge.svg", height=BLOCK, shape="none")
        return
    paint, sign = paint_of(game, block.colour), sign_of(game, block.colour)
    yield Tile(x + 0.02, y + 0.02, None, paint, sign, "", 0.96, BLOCK - 0.04, image="grain.svg")
    if block.weight > 1:
        yield Tile(x, y, image="iron.svg", height=BLOCK, shape="none")


def tower_of(game: Takedown, builder: Builder) -> Iterator[Tile]:
    middle = MIDDLES[builder.seat]
    for number, level in enumerate(builder.tower):
        if number:
            yield Tile(middle - 2.5, -number * STOREY, None, FLOOR, width=len(PLACES), height=0.08)
        for place, block in level.items():
            yield from wooden(game, block, *corner(Spot(builder.seat, number, place)))
    for balance in balances(builder.tower):
        paint = "red" if balance.margin < 4 else "orange" if balance.margin < 6 else "white"
        x, y = middle + balance.centre, -(balance.level + 1) * STOREY + 0.05
        yield Tile(x - 0.16, y - 0.16, None, "black", width=0.32, height=0.32, shape="circle")
        yield Tile(x - 0.125, y - 0.125, None, paint, width=0.25, height=0.25, shape="circle")


def offers(game: Takedown) -> Iterator[tuple[Spot, Tower | None, int]]:
    """Each spot that the mover may choose, with the tower that would be shaken, and how gently."""
    mover = game.mover
    if game.held and not game.falling:
        yield from ((spot, game.after_stacking(spot), game.gentleness) for spot in game.tops())
    elif game.spun:
        yield from ((spot, game.after_pulling(spot), 0) for spot in game.pulls(mover))
        yield from ((spot, None, 0) for spot in game.wedge_spots(mover))


def odds(game: Takedown) -> Iterator[Tile]:
    """A tag on each spot gives the chance that something falls."""
    for spot, tower, gentleness in offers(game):
        x, y = corner(spot)
        yield Tile(x, y, spot, height=BLOCK, shape="none")
        if tower is None:
            yield Tile(x + 0.25, y + 0.2, image="wedge.svg", width=0.5, height=0.35, shape="none")
            continue
        chance = round(100 * sum(chance for chance, _ in risks(tower, gentleness)))
        if not game.held:
            yield Tile(x + 0.1, y + 0.13, colour=PALE, width=0.8, height=0.46, shape="rounded")
        text = "safe" if not chance else "falls" if chance == 100 else f"{chance}%"
        yield words(x + 0.17, y + 0.1, text, 0.66, "red" if chance else "#17632e")


def dial(game: Takedown) -> Iterator[Tile]:
    yield Tile(-DIAL / 2, 0.05, colour=PALE, width=DIAL, height=DIAL, shape="circle")
    for at, colour in enumerate(COLOURS):
        angle = tau * at / len(COLOURS)
        x, y = 0.78 * sin(angle) - 0.35, DIAL / 2 - 0.78 * cos(angle) - 0.3
        yield Tile(
            x, y, None, paint_of(game, colour), sign_of(game, colour), "", 0.7, 0.7, "circle"
        )
    if shown := game.held.colour if game.held else game.spun:
        needle = f"needle-{COLOURS.index(shown) + 1}.svg"
        yield Tile(-DIAL / 2, 0.05, image=needle, width=DIAL, height=DIAL, shape="none")


def bench_of(game: Takedown, builder: Builder) -> Iterator[Tile]:
    """A builder's number, the block in their hand, and the rubble that counts against them."""
    seat, middle = SEATS[builder.seat], MIDDLES[builder.seat] * 1.15
    yield Tile(middle - 0.9, 0.15, None, seat.colour, seat.icon, "", 0.8, 0.8, "circle")
    if game.held and game.mover.seat == builder.seat:
        yield from wooden(game, game.held, middle + 0.1, 0.2)
        yield Tile(middle + 0.95, 0.05, icon="🤏", shape="none")
    for at, block in enumerate(builder.fallen):
        row, column = divmod(at, 6)
        x, y = middle - 1.9 + 0.6 * column + 0.3 * (row % 2), 1.1 + 0.2 * row + 0.07 * (at * 5 % 3)
        yield Tile(x, y, None, paint_of(game, block.colour), "", "", 0.55, 0.385, image="grain.svg")


def in_the_air(game: Takedown) -> Iterator[Tile]:
    """Falling blocks burst outwards from the level that gave way."""
    for at, (spot, block) in enumerate(game.falling.items()):
        x, y = corner(spot)
        if not at:
            yield Tile(MIDDLES[spot.seat] - 1, y - 0.6, icon="💥", width=2, height=2, shape="none")
        x += 0.35 * spot.place + 0.3 * (at * 7 % 5 - 2)
        x = max(-WIDTH / 2, min(x, WIDTH / 2 - 1))
        yield from wooden(game, block, x, y - 0.2 * (at * 3 % 4))


def bench(game: Takedown) -> Map:
    height = STOREY * max(HEADROOM, *[spot.level + 1 for spot in [*game.tops(), *game.falling]])
    tiles = [
        Tile(-WIDTH / 2, -height, colour=WALL, width=WIDTH, height=height),
        Tile(-WIDTH / 2, 0, colour=BENCH, width=WIDTH, height=DIAL + 0.1),
        *dial(game),
    ]
    for builder in game.players:
        tiles += [*tower_of(game, builder), *bench_of(game, builder)]
    return Map([*tiles, *in_the_air(game), *odds(game)], colour=WALL, screen_only=True)


def notes(game: Takedown, builder: Builder) -> list[str]:
    fallen = f"{len(builder.fallen)} of {game.limit_of(builder)} fallen"
    return [fallen, f"wedges: {builder.wedges_left}"] if game.wedges else [fallen]


def parts(game: Takedown) -> list[Part]:
    markings = [game.marking(colour) for colour in COLOURS]
    return [
        Part("spinner", 1, Spinner(markings)),
        *[Part(f"blocks marked {marking}", 2 * BLOCKS_A_COLOUR) for marking in markings],
        Part("strips of stiff card, five blocks wide", 30),
        *([Part("wedges", 2 * game.wedges)] if game.wedges else []),
    ]


LOOK = Look(
    icon="🧱",
    felt="#33404d",
    bot="canny",
    reconstruction=True,
    shuffle_seats=True,
    score="",
    hide=["tower", "fallen", "wedges_left", "mover", "first_to_fall", "spun", "held", "falling"],
    seats=SEATS,
    maps={"bench": bench},
    notes=notes,
    parts=parts,
)
