"""What everyone at the table has lately seen done. It is cheap enough to keep for any bot."""

from collections import defaultdict
from collections.abc import Hashable

from kibitz.engine.components.cards import EVERYONE, Card
from kibitz.engine.components.players import Player

EVENTS_KEPT = 8
CHOSE, GAVE_UP, GAINED = "chose", "gave up", "gained"

Deed = tuple[int, str, Hashable]  # A seat, a verb, and the key of what it was done to.
SavedHistory = tuple[tuple[Deed, ...], dict[int, int], int, int]


class PublicHistory:
    """`events` are public, and the latest is first.

    `lost_track` has, by a player's seat, a mask of the seats that have seen a card that they did
    not know come or go. The others can tell which cards that player has, all zones together.
    Only the seats in `remembering` may know a card that lies out of their sight.
    `this_step` has each seat's own answers, secret or not, and under None the rolls.
    """

    __slots__ = ("events", "lost_track", "remembering", "rolls", "this_step")

    def __init__(self) -> None:
        self.events: tuple[Deed, ...] = ()
        self.lost_track = defaultdict[int, int](int)
        self.remembering = self.rolls = 0
        self.this_step: list[tuple[int | None, Hashable]] = []

    def note(self, event: Deed) -> None:
        self.events = (event, *self.events)[:EVENTS_KEPT]

    def note_roll(self, result: Hashable) -> None:
        self.rolls += 1
        self.this_step.append((None, result))

    def note_transfer(
        self, giver: Player | None, taker: Player | None, card: Card, seats_knowing: int
    ) -> None:
        """A card goes from one owner's zones to another's. None stands for the shared zones."""
        if seats_knowing != EVERYONE:
            if giver is not None:
                self.lost_track[giver.seat] |= ~seats_knowing
            if taker is not None:
                self.lost_track[taker.seat] |= ~seats_knowing
            return
        if giver is not None:
            self.note((giver.seat, GAVE_UP, card))
        if taker is not None:
            self.note((taker.seat, GAINED, card))

    def save(self) -> SavedHistory:
        """Only between steps."""
        return self.events, dict(self.lost_track), self.remembering, self.rolls

    def load(self, saved: SavedHistory) -> None:
        self.events, lost_track, self.remembering, self.rolls = saved
        self.lost_track, self.this_step = defaultdict(int, lost_track), []
