"""Fenland: a tile-layer, on a map that grows."""

from typing import Literal

from kibitz import Game, Player, SquareTile, TileMap, action, option, read_cards, stat, zone
from kibitz.kit import leaders


class Plot(SquareTile):
    terrain: Literal["reed", "water", "meadow", "wood"]
    birds: int = 0


TILES = read_cards("tiles.csv", Plot)
TURNS = 36


def matches(fen, cell, tile):
    """The cells beside this one that have the tile's terrain."""
    return [
        near for near in fen.neighbours(cell) if fen[near] and fen[near].terrain == tile.terrain
    ]


def value(fen, cells):
    return sum(1 + fen[cell].birds for cell in cells)


def keepers(fen, cells):
    """The players with the most huts on these cells."""
    return leaders(dict(enumerate(fen.pieces_on(*cells))))


class Warden(Player):
    spare_huts = 0


class Fenland(Game[Warden]):
    """Lay tiles to grow a shared fen, and claim its best regions with huts."""

    player_count = 2, 4

    huts_each = option(3, "Huts that each player has", between=(1, 8))
    largest_region = stat("Tiles in the largest region")

    stack = zone(seen_by="nobody")
    row = zone(refill="stack", size=3)
    laid = zone()
    fen = TileMap(7, 7)

    def setup(self):
        self.stack.add(TILES)
        self.stack.shuffle()
        self.fen.lay(self.stack.draw(to=self.laid), self.fen.centre)
        for player in self.players:
            player.spare_huts = self.huts_each

    def turn(self, player):
        self.act(player, "Take a tile", self.lay)
        if self.turns == TURNS:
            self.then(self.survey)

    @action(
        "Lay {tile} on {cell}",
        tile="row",
        cell=lambda self, player: self.fen.empty_spaces(),
        say="{player} lays {tile} on {cell}",
    )
    def lay(self, player, tile, cell):
        self.fen.lay(tile, cell)
        player.score += len(matches(self.fen, cell, tile))
        if player.spare_huts and not self.fen.pieces_on(*self.fen.region(cell, "terrain")):
            self.offer_hut(player, cell)
        self.row.move(tile, to=self.laid)  # Only now does the next tile show.

    def offer_hut(self, player, cell):
        if self.ask(player, "Build a hut?", [cell, "pass"]) != "pass":
            self.fen.put(player, cell)
            player.spare_huts -= 1
            self.say("{player} builds a hut on {cell}", player=player, cell=cell)

    def survey(self):
        for cells in self.fen.regions("terrain"):
            self.largest_region = max(self.largest_region, len(cells))
            for player in keepers(self.fen, cells):
                player.score += (points := value(self.fen, cells))
                self.say("{player} scores {n} at {cell}", player=player, n=points, cell=cells[0])
        self.end("surveyed")
