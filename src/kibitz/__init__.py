"""Write a tabletop game's rules once, and let bots playtest them."""

from kibitz.engine.components.boards import Board, Grid
from kibitz.engine.components.cards import Card
from kibitz.engine.components.cells import Cell
from kibitz.engine.components.declarations import option, stat
from kibitz.engine.components.players import Player
from kibitz.engine.components.supplies import Supply
from kibitz.engine.components.zones import Zone, zone
from kibitz.engine.decisions.attempts import Attempt, attempt
from kibitz.engine.decisions.away import Away, or_away
from kibitz.engine.decisions.clock import Move
from kibitz.engine.decisions.compositions import compose
from kibitz.engine.decisions.personas import Choice, persona
from kibitz.engine.decisions.shapes import number, ordering, some
from kibitz.engine.rules.game import Game
from kibitz.sheets.cards import read_cards

__version__ = "0.1.0"

__all__ = [
    "Attempt",
    "Away",
    "Board",
    "Card",
    "Cell",
    "Choice",
    "Game",
    "Grid",
    "Move",
    "Player",
    "Supply",
    "Zone",
    "attempt",
    "compose",
    "number",
    "option",
    "or_away",
    "ordering",
    "persona",
    "read_cards",
    "some",
    "stat",
    "zone",
]
