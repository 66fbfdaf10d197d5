"""How the game looks at the table."""

from collections.abc import Iterator

from rules import HEAD_HOME, Dog, DogWalker, Gear, Walker
from town import BLOCKS, GRASSY, HOME, TOWN, way_home

from kibitz import Cell
from kibitz.kit import Face, Look, Map, Part, Piece, Tile, Token

ICONS = {
    **{"home": "🏠", "hill": "⛰️", "lawn": "🌼", "bench": "🪑", "street": "🏘️"},
    **{"park": "🌳", "pond": "🦆", "bakery": "🥐", "fountain": "⛲"},
    **{"squirrel": "🐿️", "cat": "🐈", "postie": "📮"},
}
GROUNDS = {"home": "#ffd9a0", "hill": "#d8c3a0"} | dict.fromkeys(GRASSY, "#a5d98a")
TEMPERS = [("easy", "green", "dots"), ("lively", "gold", "waves"), ("hard", "red", "zigzag")]
WALKER, PAWS = Token("🐕", "blue"), Token("🐾", "#ffe9a8")
PITCH, BADGE = 1.14, 0.5


def face(card: Dog | Gear) -> Face:
    if isinstance(card, Gear):
        icon = {"shoes": "👟", "leash": "🪢", "bags": "🛍️", "comfort": "🛁"}[card.shelf]
        return Face(card.name, icon, "teal", corner=str(card.price), subtitle=f"{card.price} coins")
    temper, colour, pattern = TEMPERS[min(card.pull, 2)]
    pulls = f"\nPulls {card.pull} near {ICONS[card.chases]}" * bool(card.pull)
    text = f"{card.blocks} blocks\nLoves {ICONS[card.loves]}{pulls}"
    subtitle = f"{temper}, pays {card.pay}"
    icon = ("🐶", "🐩", "🐕")[min(card.pull, 2)]
    return Face(card.name, icon, colour, text, subtitle, "★" * card.stars, pattern=pattern)


def block(cell: Cell) -> list[Tile]:
    """A block, with corners for its effort and for a distraction."""
    x, y, place = PITCH * cell.column, -PITCH * cell.row, TOWN[cell]
    near, far = -0.07, 1.07 - BADGE
    corners = {"effort": (far, far), "distraction": (near, near)}
    return [
        *[
            Tile(x + right, y + down, (name, cell), shape="none", width=BADGE, height=BADGE)
            for name, (right, down) in corners.items()
        ],
        Tile(x, y, cell, GROUNDS.get(place, "#e9e6df"), shape="rounded"),
        Tile(x + 0.08, y + 0.06, icon=ICONS[place], shape="none", width=0.8, height=0.8),
    ]


STREETS = Map(
    [tile for cell in TOWN for tile in block(cell)],
    colour="#5f6875",
)


def on_the_streets(game: DogWalker) -> Iterator[Piece]:
    (walker,), route = game.players, game.route
    yield Piece(route[-1] if route else HOME, WALKER, "you")
    for cell in route[:-1]:
        yield Piece(cell, PAWS, "walked")
    for name, cell in game.distractions.items():
        yield Piece(("distraction", cell), Token(ICONS[name], "white"), name)
    if game.time_of_day != "evening":
        efforts, spring = game.efforts(walker, list(walker.pack)), game.spring(walker)
        for cell in (cell for cell in BLOCKS if cell not in route):
            effort = efforts[cell] - spring
            colour = "green" if effort < 1 else "white" if effort == 1 else "red"
            yield Piece(("effort", cell), Token(str(effort), colour, "square"), f"effort {effort}")


def notes(game: DogWalker, walker: Walker) -> Iterator[str]:
    bags = game.bags_left(walker)
    yield f"bags: {bags}" if bags >= 0 else f"fine: {-bags * game.fine}"
    if game.route:
        yield f"way home: {way_home(game.route[-1])}"


def out_of_sight(game: DogWalker) -> list[str]:
    """The dogs and the shop are drawn by widget.js."""
    zones = ["kennel", "wary", "stockroom", "waiting", "pack", "shop", "gear"]
    details = ["distractions", "route", "effort_so_far", "time_of_day"]
    return [*zones, *details, *["happy_dogs", "stars", "coins"] * (game.time_of_day == "walk")]


def parts(game: DogWalker) -> list[Part]:
    distractions = [
        Part(name, 1, Token(ICONS[name], "white")) for name in ("squirrel", "cat", "postie")
    ]
    paws = Part("paw prints", 12, PAWS)
    return [Part("walker", 1, WALKER), *distractions, paws, Part("die")]


LOOK = Look(
    icon="🦮",
    felt="#35523f",
    bot="planner",
    reconstruction=True,
    score="earned",
    face=face,
    hide=out_of_sight,
    labels={"wellbeing": "well-being"},
    meters={"wellbeing": "most_wellbeing"},
    seats=[WALKER],
    verbs={"Buy something?": "Buy"},
    maps={"town": lambda game: STREETS},
    pieces={"town": on_the_streets},
    spaces=lambda game, option: [HOME] * (option == HEAD_HOME),
    notes=notes,
    parts=parts,
)
