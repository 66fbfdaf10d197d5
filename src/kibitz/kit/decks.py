"""The decks that can be bought anywhere."""

from kibitz.engine.components.cards import Card
from kibitz.sheets.cards import read_cards

SUITS = ("clubs", "diamonds", "hearts", "spades")


class PlayingCard(Card):
    """Named like 10♥ or Q♠. `rank` is "2" to "10", "J", "Q", "K" or "A"; `value` runs 2 to 14."""

    rank: str
    suit: str
    colour: str
    value: int

    @property
    def is_court(self) -> bool:
        return self.rank in ("J", "Q", "K")


STANDARD_DECK = read_cards("standard.csv", PlayingCard, encoding="utf-8")
JOKER = PlayingCard(name="Joker", rank="joker", suit="", colour="", value=0)
