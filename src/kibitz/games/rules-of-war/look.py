"""How the game looks at the table."""

from moves import in_check
from rules import Army, RulesOfWar

from kibitz import Cell
from kibitz.kit import Look, Map, Part, Tile, Token

SIGNS = {"king": "♚", "queen": "♛", "rook": "♜", "bishop": "♝", "knight": "♞", "pawn": "♟"}
DARK, LIGHT = "#b58863", "#f0d9b5"
BOOKKEEPING = ["castling", "en_passant", "promoted", "history", "colour", "wait"]

SQUARES = [
    Tile(column, -row, Cell(column, row), LIGHT if (column + row) % 2 else DARK)
    for row in reversed(range(8))
    for column in range(8)
]
EDGES = [
    *[Tile(n, 1.04, None, LIGHT, "", "abcdefgh"[n], 1, 0.3, "none") for n in range(8)],
    *[Tile(-0.34, 0.35 - n, None, LIGHT, "", str(n + 1), 0.3, 0.3, "none") for n in range(8)],
]


def respawning(game: RulesOfWar, army: Army) -> list[str]:
    if game.respawn == "never" or not army.lost:
        return []
    if army.wait:
        return [f"moves to a respawn: {army.wait}"]
    if (short := game.losses_needed() - len(army.lost)) > 0:
        return [f"losses to a respawn: {short}"]
    return ["may respawn"]


def notes(game: RulesOfWar, army: Army) -> list[str]:
    is_checked = in_check(dict(game.board.pieces()), army.colour)
    return ["in check!"] * is_checked + respawning(game, army)


def parts(game: RulesOfWar) -> list[Part]:
    """With a second queen each, for promotion."""
    counts = {"king": int(game.kings), "queen": 2, "rook": 2, "bishop": 2, "knight": 2, "pawn": 8}
    return [
        Part(f"{colour} {kind}{'s' * (count > 1)}", count, Token(SIGNS[kind], colour, "none"))
        for colour in ("white", "black")
        for kind, count in counts.items()
    ]


LOOK = Look(
    icon="♞",
    felt="#3a3f47",
    bot="grabber",
    hide=BOOKKEEPING,
    seats=[Token("W", "white"), Token("B", "black")],
    tokens={kind: Token(sign, "silver", "none") for kind, sign in SIGNS.items()},
    maps={"board": lambda game: Map([*SQUARES, *EDGES], colour="#4a3020")},
    face_to_face=True,
    notes=notes,
    parts=parts,
)
