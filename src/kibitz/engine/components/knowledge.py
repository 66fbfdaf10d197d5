"""Who knows which card.

Knowledge maps each card in play to a mask with one bit a seat. Every bit above the seats' stands
for a spectator, so a card that everyone knows has the mask -1.
"""

from collections.abc import Iterable

from kibitz.engine.components.cards import Card

Knowledge = dict[Card, int]

EVERYONE = -1
NOBODY = 0
SPECTATOR = 1 << 60


def mask_of(seat: int | None) -> int:
    return SPECTATOR if seat is None else 1 << seat


def forget(known: Knowledge, cards: Iterable[Card], seats: int) -> None:
    for card in cards:
        known[card] &= ~seats


def show_from_hiding(known: Knowledge, card: Card, among: Iterable[Card], seats: int) -> None:
    """Show `seats` one of some cards that they cannot see.

    A seat that knew of an identical copy there must take this card to be that one: if it went on
    knowing the other, it would have told the two apart.
    """
    surprised = seats & ~known[card]
    known[card] |= seats
    for other in among:
        if (mistaken := known[other] & surprised) and other is not card and other.same_as(card):
            known[other] &= ~mistaken
            surprised &= ~mistaken


class Glimpses(dict[Card, int]):
    """Knowledge that also remembers who has seen each card at any time."""

    def __init__(self) -> None:
        super().__init__()
        self.ever: dict[Card, int] = {}

    def __setitem__(self, card: Card, seats: int) -> None:
        super().__setitem__(card, seats)
        self.ever[card] = self.ever.get(card, 0) | seats
