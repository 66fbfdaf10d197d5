"""Write a tabletop game's rules once, and let bots playtest them."""

from kibitz.engine.boards.boards import Board
from kibitz.engine.boards.grids import Grid, HexGrid
from kibitz.engine.boards.tiles import HexTile, SquareTile, TileMap
from kibitz.engine.components.card_states import attachments, state
from kibitz.engine.components.cards import Card
from kibitz.engine.components.cells import Cell
from kibitz.engine.components.declarations import option, stat
from kibitz.engine.components.players import Player
from kibitz.engine.components.prices import Price
from kibitz.engine.components.resources import Resources, resources
from kibitz.engine.components.supplies import Supply
from kibitz.engine.components.zones import Zone, pass_round, zone
from kibitz.engine.decisions.attempts import Attempt, attempt
from kibitz.engine.decisions.away import Away, or_away
from kibitz.engine.decisions.clock import Move
from kibitz.engine.decisions.compositions import compose
from kibitz.engine.decisions.personas import Choice, persona
from kibitz.engine.decisions.shapes import number, ordering, some
from kibitz.engine.effects.effects import Effect, Trigger
from kibitz.engine.effects.verbs import verb
from kibitz.engine.rules.actions import action
from kibitz.engine.rules.game import Game
from kibitz.sheets.cards import read_cards

__version__ = "0.2.0"

__all__ = [
    "Attempt",
    "Away",
    "Board",
    "Card",
    "Cell",
    "Choice",
    "Effect",
    "Game",
    "Grid",
    "HexGrid",
    "HexTile",
    "Move",
    "Player",
    "Price",
    "Resources",
    "SquareTile",
    "Supply",
    "TileMap",
    "Trigger",
    "Zone",
    "action",
    "attachments",
    "attempt",
    "compose",
    "number",
    "option",
    "or_away",
    "ordering",
    "pass_round",
    "persona",
    "read_cards",
    "resources",
    "some",
    "stat",
    "state",
    "verb",
    "zone",
]
