from rules import TURNS, keepers, matches, value

from kibitz import persona


def worth_a_hut(game, me, points):
    turns_left = (TURNS - game.turns) // len(game.players)
    return me.spare_huts > 0 and (points >= 3 or turns_left <= me.spare_huts + 2)


@persona
def surveyor(game, me, choice):
    """Makes the move that adds most to its lead, as if the regions were scored at once."""
    fen, rivals = game.fen, len(game.players) - 1

    def lead(cells, points):
        return sum(points if owner is me else -points / rivals for owner in keepers(fen, cells))

    def gain(tile, cell):
        beside = matches(fen, cell, tile)
        parts = {min(part): part for part in (fen.region(near, "terrain") for near in beside)}
        cells = [inside for part in parts.values() for inside in part]
        points = 1 + tile.birds + value(fen, cells)
        before = sum(lead(part, value(fen, part)) for part in parts.values())
        claims = not fen.pieces_on(*cells) and worth_a_hut(game, me, points)
        return len(beside) + (points if claims else lead(cells, points)) - before

    if choice.prompt == "Take a tile":
        return choice.best(lambda tile: max(gain(tile, cell) for cell in fen.empty_spaces()))
    if "tile" in choice.values:
        return choice.best(lambda cell: gain(choice.values["tile"], cell))
    cell = choice.options[0]
    return cell if worth_a_hut(game, me, value(fen, fen.region(cell, "terrain"))) else "pass"
