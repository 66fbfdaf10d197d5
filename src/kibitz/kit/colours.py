"""The usual 108-card colour deck: numbers and action cards in four colours, and wilds."""

from typing import Literal

from kibitz.engine.components.cards import Card
from kibitz.sheets.cards import read_cards

COLOURS = ("red", "yellow", "green", "blue")


class ColourCard(Card):
    """Named like Red 7, Blue Skip, Green Draw Two, Wild or Draw Four.

    `number` is 0 to 9, or None on any other kind. `colour` is "" on a Wild or a Draw Four.
    """

    colour: str
    kind: Literal["number", "skip", "reverse", "draw two", "wild", "draw four"]
    number: int | None

    @property
    def is_number(self) -> bool:
        return self.kind == "number"


COLOUR_DECK = read_cards("colours.csv", ColourCard, encoding="utf-8")
