"""How the game looks at the table. Nothing here changes the rules."""

from rules import CROCODILES, FINISH, SHORTCUTS

from kibitz.kit import Look, Map, Tile

PADS_IN_A_ROW = 7


def tile(pad):
    """The track starts at the bottom left, and turns at the end of each row."""
    row, column = divmod(pad, PADS_IN_A_ROW)
    if row % 2:
        column = PADS_IN_A_ROW - 1 - column
    colour, icon, label = "mint", "", str(pad)
    if pad in SHORTCUTS:
        colour, icon, label = "gold", "🦆", f"{pad} → {SHORTCUTS[pad]}"
    elif pad in CROCODILES:
        colour, icon, label = "pink", "🐊", f"{pad} → {CROCODILES[pad]}"
    elif pad == 0:
        colour, label = "white", "Start"
    elif pad == FINISH:
        colour, icon, label = "white", "🏁", "Finish"
    return Tile(1.2 * column, -1.2 * row, pad, colour, icon, label, shape="rounded")


def pond(game):
    tiles = [tile(pad) for pad in range(FINISH + 1)]
    return Map(tiles, links=[(pad, pad + 1) for pad in range(FINISH)], colour="#2a7f9e")


LOOK = Look(icon="🐸", score="pads", maps={"pond": pond})
